"""A puzzle's pzprv3 file, with what its page says as puzz.link's metadata."""

from __future__ import annotations

import json

from roomscan.book.storing.captions import Wording
from solver import Puzzle
from solver.formats import to_pzprv3


def pzprv3_path(name: str) -> str:
    return f"pzprv3/{name}.pzprv3"


def pzprv3_file(puzzle: Puzzle, wording: Wording) -> bytes | None:
    """None if puzz.link has no form for it."""
    text = to_pzprv3(puzzle)
    told = {"author": wording.author, "hard": wording.printed_grade, "comment": wording.caption}
    if text and (metadata := {key: value for key, value in told.items() if value}):
        text += f"info:{json.dumps({'metadata': metadata}, indent=1, ensure_ascii=False)}\n"
    return text.encode(errors="replace") if text else None

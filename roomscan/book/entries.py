"""A line of puzzles.jsonl, and the seal that tells whether a person has edited it."""

from __future__ import annotations

import hashlib
import json
import re
from typing import Any

from roomscan.jobs.run import run_on_transcript
from roomscan.notes import parse_notes
from roomscan.request import Request
from roomscan.result import FORMAT, Result
from roomscan.transcript import Transcript
from solver import Puzzle
from solver.formats import from_dict
from solver.hints import difficulty

Entry = dict[str, Any]
PUZZLE_KEYS = ("genre", "rows", "cols", "rooms", "clues", "walls")


def make_entry(result: Result, timeout: float) -> Entry:
    grade = difficulty(result.puzzle, timeout) if result.status == "unique" else None
    return {"format": FORMAT, **result.to_dict(), "difficulty": grade, "confirmed": False, "corrected": False}


def corrected(entry: Entry, puzzle: Puzzle, label: str | None) -> Entry:
    """The entry with a person's puzzle in it, solved afresh. Where it was found, and any keys of theirs, stay."""
    request = Request("read")
    fresh = make_entry(run_on_transcript(Transcript(puzzle, label=label), request), request.timeout)
    kept = {
        key: value
        for key, value in entry.items()
        if key not in PUZZLE_KEYS and (key not in fresh or key in ("page", "corners"))
    }
    return sealed(fresh | kept | {"corrected": True})


def puzzle_of(entry: Entry) -> Puzzle:
    return from_dict(entry).puzzle


def place(item: dict[str, Any]) -> str:
    return f"{item.get('input') or 'added by hand'}, page {item['page']}"


def caption_number(label: str | None) -> int | None:
    found = re.search(r"(\d{1,6})\D*$", label or "")
    return int(found[1]) if found else None


def needs_look(entry: Entry) -> bool:
    return entry["status"] != "unique" or bool(entry["doubts"])


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def sealed(entry: Entry) -> Entry:
    """The seal has a digest of the puzzle, and one of the rest but for the corners, which editors reformat."""
    printed = [entry.get(key) for key in PUZZLE_KEYS]
    rest = {key: value for key, value in entry.items() if key not in (*PUZZLE_KEYS, "seal", "corners")}
    return entry | {"seal": "-".join(digest(json.dumps(part, sort_keys=True).encode()) for part in (printed, rest))}


def edits(entry: Entry) -> tuple[bool, bool]:
    """Whether its puzzle was changed since it was sealed, and whether anything at all was."""
    was, now = str(entry.get("seal")), sealed(entry)["seal"]
    return was.split("-")[0] != now.split("-")[0], was != now


def annotated(entry: Entry, label: str | None) -> Entry:
    """An entry in which only a label, a note or the like was changed: what was said of its reading stands."""
    puzzle = puzzle_of(entry)
    notes = {key: [note.to_dict() for note in parse_notes(entry.get(key), puzzle)] for key in ("doubts", "repairs")}
    return sealed(corrected(entry, puzzle, label) | notes | {"confirmed": entry.get("confirmed") is True})

"""Puzzles, unsolved, in the forms that `read --to` offers."""

from __future__ import annotations

import json
from collections.abc import Sequence

from roomscan.errors import InputError, RoomscanError
from roomscan.render.shapes import grid_shapes
from roomscan.render.svg import to_svg
from roomscan.render.text import describe_print
from roomscan.result import FORMAT, Result
from roomscan.transcript import Transcript
from solver.formats import to_dict, to_pzprv3, to_url
from solver.genres import GENRES
from vision.draw.shapes import Caption

FORMS = {
    "text": ".txt",
    "json": ".json",
    "url": ".url.txt",
    "pzprv3": ".pzprv3",
    "svg": ".svg",
}  # with file endings


def convert(
    results: Sequence[Result | Transcript], form: str, ascii_only: bool
) -> tuple[list[str], list[RoomscanError]]:
    """The documents that hold the puzzles, and an error for each that the form cannot hold.

    Only pzprv3 needs a document for each puzzle.
    """
    if form == "svg":
        return [
            to_svg([(result.puzzle, grid_shapes(result.puzzle), Caption()) for result in results])
        ] if results else [], []
    texts, errors = [], list[RoomscanError]()
    for result in results:
        if (text := _written(result, form, ascii_only)) is None:
            title = GENRES[result.puzzle.genre].title
            errors.append(InputError("no-form", f"puzz.link has no form for this {title} puzzle; use --to json"))
        else:
            texts.append(text.rstrip("\n") + "\n")
    return (texts if form == "pzprv3" or not texts else ["".join(texts)]), errors


def _written(result: Result | Transcript, form: str, ascii_only: bool) -> str | None:
    if form == "text":
        return describe_print(result, ascii_only)
    if form == "json":
        extra = {key: value for key in ("label", "marks") if (value := getattr(result, key))}
        notes = {
            key: [note.to_dict() for note in told] for key in ("doubts", "repairs") if (told := getattr(result, key))
        }
        return json.dumps({"format": FORMAT, **to_dict(result.puzzle), **extra, **notes})
    return to_url(result.puzzle) if form == "url" else to_pzprv3(result.puzzle, result.marks)

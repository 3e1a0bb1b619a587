"""What a worker does with one upload. Bytes go in and plain JSON comes out."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from roomscan.errors import InputError, RoomscanError
from roomscan.inputs import open_inputs
from roomscan.jobs import solve_typed
from roomscan.request import Request
from roomscan.result import Note, Result
from roomscan.verdict import ABOUT_A_MARK, without
from roomscan.web.views import picture_view, place_view, result_view
from solver import Puzzle
from solver.formats import Entry, read_text

if TYPE_CHECKING:
    from vision.load import Page


@dataclass(frozen=True)
class Answer:
    """One page's part of the JSON. A picture without a puzzle has both an error and the picture."""

    puzzles: list[dict[str, Any]] = field(default_factory=list)
    picture: dict[str, Any] | None = None
    error: RoomscanError | None = None
    pages: int = 1


def warm_up() -> None:
    """Import the picture stages before the first upload needs them."""
    import_module("roomscan.pipeline")


def answer_upload(data: bytes, request: Request, page: int, given: str | None, blue: bool) -> Answer:
    """Do the job on one page of a picture or PDF, or on one puzzle of a text."""
    parts = next(open_inputs(data, request.genre)).parts
    if page > len(parts):
        raise InputError("not-found", f"there is no page {page}; the last is {len(parts)}")
    part = parts[page - 1]
    if isinstance(part, InputError):
        answer = Answer(error=part)
    elif isinstance(part, Entry):
        answer = Answer([result_view(_typed(part, request), blue)])
    else:
        answer = _scanned(part, replace(request, puzzle=one_entry(given).puzzle) if given else request)
    return replace(answer, pages=len(parts))


def one_entry(text: str | bytes) -> Entry:
    """The puzzle in a text from a client, which is never taken for a file name."""
    entries = read_text(text)
    if len(entries) != 1:
        raise InputError("malformed", "give exactly one puzzle, as JSON or a puzz.link URL")
    if not isinstance(entries[0], Entry):
        raise InputError("malformed", str(entries[0]))
    return entries[0]


def label_of(entry: Entry) -> str | None:
    label = entry.extra.get("label")
    return label.strip() or None if isinstance(label, str) else None


def _scanned(page: Page, request: Request) -> Answer:
    from roomscan.pipeline import scan_page

    scan = scan_page(page, request)
    puzzles = [
        result_view(result, place.blue) | {"place": place_view(place, scan.picture)}
        for result in scan.results
        if (place := result._place)
    ]
    return Answer(puzzles, picture_view(scan.picture), scan.error)


def _typed(entry: Entry, request: Request) -> Result:
    """It may be a corrected reading: the doubts left in it stand, and unclear marks go unjudged."""
    doubts, repairs = (_notes(entry.extra.get(key), entry.puzzle) for key in ("doubts", "repairs"))
    unclear = [note for note in doubts if note.message.startswith(ABOUT_A_MARK)]
    marks = entry.marks and without(entry.marks, [cell for note in unclear for cell in note.cells])
    if request.command == "solve":
        doubts = tuple(note for note in doubts if note not in unclear)
    result = solve_typed(entry.puzzle, marks, replace(request, puzzle_doubts=doubts))
    return replace(result, repairs=repairs, label=label_of(entry))


def _notes(records: Any, puzzle: Puzzle) -> tuple[Note, ...]:
    """The well-formed ones; a puzzle file may use the same keys for something else."""
    notes = []
    for record in records if isinstance(records, list) else []:
        match record:
            case {"cells": list(cells), "message": str(message)} if all(_is_cell(c, puzzle) for c in cells):
                notes.append(Note(tuple((r, c) for r, c in cells), message))
    return tuple(notes)


def _is_cell(value: Any, puzzle: Puzzle) -> bool:
    match value:
        case [int(r), int(c)]:
            return 0 <= r < puzzle.rows and 0 <= c < puzzle.cols
    return False

"""What a worker does with one upload. Bytes go in and plain JSON comes out."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from roomscan.errors import InputError, RoomscanError, UsageError, as_expected
from roomscan.pipeline import Task, load_picture_stages, run_task
from roomscan.request import Request
from roomscan.skipped import Corners
from roomscan.system.inputs import open_inputs
from roomscan.transcript import Transcript
from roomscan.web.reveals import Reveal
from roomscan.web.views import picture_view, place_view, result_view, skipped_view
from solver.formats import Entry, read_text
from vision.errors import PictureError

if TYPE_CHECKING:
    from roomscan.scan import Scan

OUTLINE_SIDES = range(4, 51)  # rows or columns that an Outline may have


@dataclass(frozen=True)
class Answer:
    """One page's part of the JSON. A picture without a puzzle has both an error and the picture."""

    puzzles: list[dict[str, Any]] = field(default_factory=list)
    skipped: list[dict[str, Any]] = field(default_factory=list)
    picture: dict[str, Any] | None = None
    error: RoomscanError | None = None
    pages: int = 1


def warm_up() -> None:
    """Load this module and the picture stages before the first upload needs them."""
    load_picture_stages()


def answer_upload(data: bytes, request: Request, page: int, given: str | None, blue: bool, reveal: Reveal) -> Answer:
    """Do the job on one page of a picture or PDF, or on one puzzle of a text."""
    parts = next(open_inputs(data, request.genre)).parts
    if page > len(parts):
        raise InputError("not-found", f"there is no page {page}; the last is {len(parts)}")
    picture = None
    places: list[dict[str, Any]] = []

    def keep_pictures(scan: Scan) -> None:
        nonlocal picture
        picture = picture_view(scan.picture, scan.page.colour_profile())
        places.extend(place_view(result.place, scan.picture) for result in scan.results if result.place)

    part = parts[page - 1]
    stand_in = _transcripts(given) if given and not isinstance(part, Entry) else ()
    report = run_task(Task(part, request, stand_in), keep_pictures)
    puzzles = [result_view(result, blue, reveal) for result in report.results]
    for puzzle, place in zip(puzzles, places, strict=False):
        puzzle["place"] = place
    if isinstance(part, Entry) and puzzles:
        puzzles[0]["given_marks"] = part.marks  # solving reports no marks, and a check not the unclear ones
    return Answer(puzzles, [skipped_view(one) for one in report.skipped], picture, report.error, len(parts))


def count_cells(data: bytes, corners: Corners) -> dict[str, int] | None:
    """The size of the grid between four corners of a picture; None if its lines show none that can be read."""
    import numpy as np

    from vision.grid.counting import suggest_size

    part = next(open_inputs(data)).parts[0]
    if isinstance(part, InputError):
        raise part
    if isinstance(part, Entry):
        raise InputError("unreadable", "cells are counted in a picture; send one")
    try:
        picture = part.load()
    except PictureError as error:
        raise as_expected(error) from None
    height, width = picture.shape[:2]
    if not all(-width <= x <= 2 * width and -height <= y <= 2 * height for x, y in corners):
        raise UsageError("usage", "a corner lies far outside the picture; put each on the grid's frame")
    size = suggest_size(picture, np.array(corners))
    return {"rows": size[0], "cols": size[1]} if size and all(side in OUTLINE_SIDES for side in size) else None


def one_entry(text: str | bytes) -> Entry:
    entries = _entries(text)
    if len(entries) != 1:
        raise InputError("malformed", "give exactly one puzzle, as JSON or a puzz.link URL")
    return entries[0]


def _transcripts(text: str) -> tuple[Transcript, ...]:
    return tuple(Transcript(entry.puzzle) for entry in _entries(text))


def _entries(text: str | bytes) -> list[Entry]:
    """The puzzles in a text from a client, which is never taken for a file name."""
    entries = []
    for entry in read_text(text):
        if not isinstance(entry, Entry):
            raise InputError("malformed", str(entry))
        entries.append(entry)
    return entries

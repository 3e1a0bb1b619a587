"""What an engine does with one upload: a job on one of its pages, or a count of cells."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from roomscan.errors import InputError, UsageError
from roomscan.pipeline import Task, load_picture_stages, run_task
from roomscan.report import Report
from roomscan.request import Command, Request
from roomscan.system.inputs import open_inputs
from roomscan.transcript import Transcript
from roomscan.web.options import flag, parse_corners, parse_request, parse_reveal, whole_number
from roomscan.web.pictures import picture_view, place_view
from roomscan.web.reveals import Reveal
from roomscan.web.views import result_view, skipped_view
from solver.formats import Entry, read_text

if TYPE_CHECKING:
    from roomscan.scan import Scan
    from vision.arrays import Array

Body: TypeAlias = "bytes | Array"  # a file or a text, or pixels that the browser has decoded
OUTLINE_SIDES = range(4, 51)  # rows or columns that an Outline may have


def warm_up() -> None:
    """Load this module and the picture stages before the first upload needs them."""
    load_picture_stages()


def answer_upload(job: Command, body: Body, query: Mapping[str, str], shared: Request) -> dict[str, Any]:
    """Do the job on one page of a picture or PDF, or on one puzzle of a text.

    A picture without a puzzle gives both an error and the picture.
    """
    request, reveal, blue = parse_request(job, query, shared), parse_reveal(query), flag(query, "blue")
    page, given = whole_number(query, "page", 1), query.get("puzzle")
    parts = next(open_inputs(body, request.genre)).parts
    if page > len(parts):
        raise InputError("not-found", f"there is no page {page}; the last is {len(parts)}")
    part = parts[page - 1]
    stand_in = _transcripts(given) if given and not isinstance(part, Entry) else ()
    scans: list[Scan] = []
    report = run_task(Task(part, request, stand_in), scans.append)
    extra = part.extra if isinstance(part, Entry) else {}
    view = page_view(report, scans[0] if scans else None, blue, reveal, extra)
    if isinstance(part, Entry) and report.results:
        view["puzzles"][0]["given_marks"] = part.marks  # solving reports no marks, and a check not the unclear ones
    return view | {"pages": len(parts)}


def page_view(
    report: Report, scan: Scan | None, blue: bool, reveal: Reveal, extra: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The answer for one page. A text has no `scan`, and a picture no `extra`."""
    puzzles = [result_view(result, blue, reveal, extra) for result in report.results]
    for puzzle, result in zip(puzzles, report.results, strict=True):
        if scan and result.place:
            puzzle["place"] = place_view(result.place, scan.picture)
    return {
        "error": report.error,
        "pages": 1,
        "picture": scan and picture_view(scan.picture, scan.page.colour_profile()),
        "puzzles": puzzles,
        "skipped": [skipped_view(one) for one in report.skipped],
        "cautions": report.cautions,
    }


def count_cells(body: Body, query: Mapping[str, str], _: Request) -> dict[str, Any]:
    """The size of the grid between four corners of a picture; None if its lines show none that can be read."""
    import numpy as np

    from vision.grid.counting import suggest_size

    corners = parse_corners(query.get("corners", ""))
    part = next(open_inputs(body)).parts[0]
    if isinstance(part, InputError):
        raise part
    if isinstance(part, Entry):
        raise InputError("unreadable", "cells are counted in a picture; send one")
    picture = part.load()
    height, width = picture.shape[:2]
    if not all(-width <= x <= 2 * width and -height <= y <= 2 * height for x, y in corners):
        raise UsageError("usage", "a corner lies far outside the picture; put each on the grid's frame")
    size = suggest_size(picture, np.array(corners))
    if not size or not all(side in OUTLINE_SIDES for side in size):
        return {"size": None}
    return {"size": {"rows": size[0], "cols": size[1]}}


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

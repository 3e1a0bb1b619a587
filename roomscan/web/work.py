"""What a worker does with one upload. Bytes go in and plain JSON comes out."""

from __future__ import annotations

from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any

from roomscan.errors import InputError, RoomscanError
from roomscan.pipeline import PICTURE_STAGES, Task, run_task
from roomscan.request import Request
from roomscan.system.inputs import open_inputs
from roomscan.transcript import Transcript
from roomscan.web.views import picture_view, place_view, result_view
from solver.formats import Entry, read_text

if TYPE_CHECKING:
    from roomscan.scan import Scan


@dataclass(frozen=True)
class Answer:
    """One page's part of the JSON. A picture without a puzzle has both an error and the picture."""

    puzzles: list[dict[str, Any]] = field(default_factory=list)
    skipped: list[dict[str, Any]] = field(default_factory=list)
    picture: dict[str, Any] | None = None
    error: RoomscanError | None = None
    pages: int = 1


def warm_up() -> None:
    """Import the picture stages before the first upload needs them."""
    import_module(PICTURE_STAGES)


def answer_upload(data: bytes, request: Request, page: int, given: str | None, blue: bool) -> Answer:
    """Do the job on one page of a picture or PDF, or on one puzzle of a text."""
    parts = next(open_inputs(data, request.genre)).parts
    if page > len(parts):
        raise InputError("not-found", f"there is no page {page}; the last is {len(parts)}")
    picture = None
    places: list[dict[str, Any]] = []

    def keep_pictures(scan: Scan) -> None:
        nonlocal picture
        picture = picture_view(scan.picture)
        places.extend(place_view(result.place, scan.picture) for result in scan.results if result.place)

    part = parts[page - 1]
    stand_in = (Transcript(one_entry(given).puzzle),) if given and not isinstance(part, Entry) else ()
    report = run_task(Task(part, request, stand_in), keep_pictures)
    puzzles = [result_view(result, blue) for result in report.results]
    for puzzle, place in zip(puzzles, places, strict=False):
        puzzle["place"] = place
    return Answer(puzzles, [one.to_dict() for one in report.skipped], picture, report.error, len(parts))


def one_entry(text: str | bytes) -> Entry:
    """The puzzle in a text from a client, which is never taken for a file name."""
    entries = read_text(text)
    if len(entries) != 1:
        raise InputError("malformed", "give exactly one puzzle, as JSON or a puzz.link URL")
    if not isinstance(entries[0], Entry):
        raise InputError("malformed", str(entries[0]))
    return entries[0]

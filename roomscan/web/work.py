"""What a worker does with one upload. Bytes go in and plain JSON comes out."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from roomscan.errors import InputError, RoomscanError
from roomscan.jobs import solve_entry
from roomscan.request import Request
from roomscan.system.inputs import open_inputs
from roomscan.web.views import picture_view, place_view, result_view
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
        answer = Answer([result_view(solve_entry(part, request, keep_notes=True), blue)])
    else:
        answer = _scanned(part, replace(request, given=(one_entry(given).puzzle,)) if given else request)
    return replace(answer, pages=len(parts))


def one_entry(text: str | bytes) -> Entry:
    """The puzzle in a text from a client, which is never taken for a file name."""
    entries = read_text(text)
    if len(entries) != 1:
        raise InputError("malformed", "give exactly one puzzle, as JSON or a puzz.link URL")
    if not isinstance(entries[0], Entry):
        raise InputError("malformed", str(entries[0]))
    return entries[0]


def _scanned(page: Page, request: Request) -> Answer:
    from roomscan.pipeline import scan_page
    from roomscan.system.decoding import decode

    scan = scan_page(page, decode(page), request)
    puzzles = [
        result_view(result, place.blue) | {"place": place_view(place, scan.picture)}
        for result in scan.results
        if (place := result._place)
    ]
    return Answer(puzzles, picture_view(scan.picture), scan.error)

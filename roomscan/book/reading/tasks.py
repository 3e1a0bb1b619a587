"""A page of a book as a unit of work, which a broken run need not repeat."""

from __future__ import annotations

from dataclasses import dataclass, field

from roomscan.book.storing.book_folder import BookFolder
from roomscan.book.storing.records import Settings
from roomscan.request import Request
from roomscan.skipped import Corners
from vision.load import Page


@dataclass(frozen=True)
class PageTask:
    page: Page
    name: str  # unique in the collection; the stem of its grids' ids
    folder: BookFolder
    request: Request
    settings: Settings
    unclaimed: tuple[Corners, ...] = ()  # shaded grids that answer no puzzle of the book, so are puzzles themselves
    listed: dict[str, Corners] = field(default_factory=dict)  # the list's puzzles on it, if its record was lost
    seconds: float | None = None  # into the film from which it is taken
    fleeting: bool = False

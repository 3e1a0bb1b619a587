"""A page of a book as a unit of work, which a broken run need not repeat."""

from __future__ import annotations

from dataclasses import dataclass

from roomscan.book.storing.book_folder import Folder
from roomscan.book.storing.records import Settings
from roomscan.request import Request
from roomscan.skipped import Corners
from vision.load import Page


@dataclass(frozen=True)
class PageTask:
    page: Page
    name: str  # unique in the collection; the stem of its grids' ids
    folder: Folder
    request: Request
    settings: Settings
    unclaimed: tuple[Corners, ...] = ()  # shaded grids that answer no puzzle of the book, so are puzzles themselves

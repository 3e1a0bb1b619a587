"""A page of a book as a unit of work, which a broken run need not repeat. The picture stages load only to do one."""

from __future__ import annotations

from dataclasses import dataclass

from roomscan.batch import NOTHING_THERE
from roomscan.book.folder import Folder
from roomscan.book.records import Settings
from roomscan.errors import RoomscanError
from roomscan.pipeline import Task, run_task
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


def read_page(task: PageTask) -> RoomscanError | None:
    """Write the page's picture and crops, then its record; or return why it cannot be read."""
    from roomscan.book.pages import PageReader

    reader = PageReader(task)
    report = run_task(Task(task.page, task.request, name=task.name), reader.save, reader.interpret)
    return next((error for error in report.errors if error.code not in NOTHING_THERE), None)

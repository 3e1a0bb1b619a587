"""Read a grid between the corners that a person gave: one that was missed, or whose size was wrong."""

from __future__ import annotations

from dataclasses import replace

from roomscan.book.assembling.assemble import Book
from roomscan.book.assembling.places import overlap
from roomscan.book.reading.pages import PageReader
from roomscan.book.reading.tasks import PageTask
from roomscan.book.review.commands import Done
from roomscan.book.storing.book_folder import Folder, digest_of
from roomscan.book.storing.changes import Placing
from roomscan.book.storing.old_history import History
from roomscan.book.storing.records import GridRecord, Leaf, Settings
from roomscan.book.storing.register import load_scan
from roomscan.errors import InputError
from roomscan.pipeline import Task, run_task
from roomscan.request import Outline, Request
from roomscan.scan import Scan
from vision.load import Page


def read_outline(folder: Folder, book: Book, page: str, outline: Outline, request: Request) -> GridRecord:
    """The grid, with its crop written. Where it covers a grid that was found, it takes that one's id and caption."""
    leaf = find_leaf(book, page)
    spots = [spot for spot in book.spots if spot.leaf is leaf and overlap(spot.grid.corners, outline.corners)]
    covered = max(spots, key=lambda spot: spot.grid.id in book.by_id).grid if spots else None
    mark = digest_of([outline.corners, outline.rows, outline.cols])[:6]
    name = covered.id if covered else f"{page}-{mark}"
    settings = leaf.record.settings or Settings(request.genre, request.ocr, request.timeout, folder.state().lang)
    request = replace(request, command="read", genre=request.genre or settings.genre, outline=outline)
    picture = Page(load_scan(folder, leaf), "ARRAY", leaf.record.page)
    reader, grids = PageReader(PageTask(picture, page, folder, request, settings)), []

    def keep(scan: Scan) -> None:
        grids.append(reader.describe(scan, 0, name, f"crops/{name}-{mark}.jpg" if covered else f"crops/{name}.jpg"))

    error = run_task(Task(picture, request), keep, reader.interpret).error
    if error:
        raise error
    return replace(grids[0], wording=covered.wording) if covered and covered.wording.label else grids[0]


def place(page: str, grid: GridRecord, book: Book, _: History) -> Done:
    leaf, size = find_leaf(book, page), "{} x {}".format(*grid.size or ())
    action = Placing(grid.id, page, grid.to_dict())
    if grid.id in book.by_id:
        return action, f"read {book.by_id[grid.id].name} again as {size}"
    return action, f"added {grid.wording.label or f'a {size} grid'} ({leaf.where})"


def find_leaf(book: Book, name: str) -> Leaf:
    for leaf in book.leaves:
        if leaf.name == name:
            return leaf
    raise InputError("not-found", "the collection has no such page; reload the list")

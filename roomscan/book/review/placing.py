"""Read a grid between the corners that a person gave: one that was missed, or whose size was wrong."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from roomscan.book.assembling.assemble import Book
from roomscan.book.reading.tasks import PageTask
from roomscan.book.review.commands import Desk
from roomscan.book.storing.book_folder import BookFolder
from roomscan.book.storing.changes import Edit, Placing
from roomscan.book.storing.folder import digest_of
from roomscan.book.storing.inputs import load_scan
from roomscan.book.storing.outlines import overlap
from roomscan.book.storing.records import BookPage, GridRecord, Settings
from roomscan.errors import InputError
from roomscan.request import Outline, Request
from roomscan.skipped import Corners
from vision.load import Page

NEW = "new"  # in place of an id: the grid is a further one, and stands in for no puzzle
SAME_GRID = 0.5  # share of two outlines' joint area that both cover, from which they are of one grid
MOST_DRIFT = 0.4  # cells by which a vertex may lie elsewhere in a second outline of the same lattice


@dataclass(frozen=True)
class Target:
    """Where an outline is, and the grid that is read again there, if any."""

    page: BookPage
    outline: Outline
    earlier: GridRecord | None


def find_target(book: Book, page_name: str, outline: Outline, name: str | None) -> Target:
    """Without a `name`, an outline that is much the same as a grid's reads that grid again."""
    page = book.page(page_name)
    grids = [one.grid for one in book.grids if one.page.name == page_name]
    if name in (None, NEW):
        same = (grid for grid in grids if grid.corners and _shared_area(grid.corners, outline.corners) > SAME_GRID)
        return Target(page, outline, next((grid for grid in same if name is None or grid.id not in book.by_id), None))
    if (earlier := next((grid for grid in grids if grid.id == name), None)) is None:
        raise InputError("not-found", "the page has no such grid; reload the list")
    return Target(page, outline, earlier)


def read_outline(folder: BookFolder, target: Target, request: Request) -> GridRecord:
    """The grid, with its crop written. One that is read again keeps its id and its caption."""
    from roomscan.book.reading.pages import PageReader
    from roomscan.pipeline import Task, run_task

    page, outline, earlier = target.page, target.outline, target.earlier
    mark = digest_of([outline.corners, outline.rows, outline.cols])[:6]
    name = earlier.id if earlier else f"{page.name}-{mark}"
    crop = f"crops/{name}-{mark}.jpg" if earlier else f"crops/{name}.jpg"
    settings = page.record.settings or Settings(request.genre, request.ocr, request.timeout, folder.state().lang)
    request = replace(request, command="read", genre=request.genre or settings.genre, outline=outline)
    picture = Page(load_scan(folder, page), "ARRAY", page.record.page)
    reader, grids = PageReader(PageTask(picture, page.name, folder, request, settings)), []
    report = run_task(
        Task(picture, request), lambda scan: grids.append(reader.describe(scan, 0, name, crop)), reader.interpret
    )
    if report.error:
        raise report.error
    return replace(grids[0], wording=earlier.wording) if earlier and earlier.wording.label else grids[0]


def place(page_name: str, grid: GridRecord, desk: Desk) -> None:
    """The grid stands in for the pieces under it that gave no puzzle, and never for a puzzle but its own."""
    book, size = desk.book, "{} x {}".format(*grid.size or ())
    page, earlier = book.page(page_name), book.survey.grids.get(grid.id)
    if earlier and earlier.by_hand and earlier.grid.crop == grid.crop and grid.id in book.by_id:
        return
    under = (
        one.grid.id for one in book.grids if one.page.name == page_name and overlap(one.grid.corners, grid.corners)
    )
    covers = [name for name in under if name not in (grid.id, *book.by_id, *book.answers)]
    shift = _shift(earlier.grid, grid) if earlier else None
    summary = f"added {grid.wording.label or f'a {size} grid'} ({page.where})"
    if grid.id in book.by_id:
        summary = f"read {book.by_id[grid.id].name} again as {size}"
        actions = (change.action for change in desk.history.in_force())
        edits = (action for action in actions if isinstance(action, Edit) and action.id == grid.id and action.parts)
        if any(shift is None or edit.whole for edit in edits):
            summary += "; its corrections do not fit these cells, and come back if this is undone"
    desk.history.add(Placing(grid.id, page_name, grid.to_dict(), covers, shift), summary, "review")


def _shared_area(first: Corners, second: Corners) -> float:
    outlines = [np.array(corners, np.float32) for corners in (first, second)]
    shared = cv2.intersectConvexConvex(outlines[0], outlines[1])[0]
    return shared / max(sum(map(cv2.contourArea, outlines)) - shared, 1)


def _shift(earlier: GridRecord, grid: GridRecord) -> tuple[int, int] | None:
    """The row and column of `grid` at which the first cell of `earlier` lies; None if their cells are not the same."""
    if not (earlier.corners and earlier.size and grid.corners and grid.size):
        return None
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    to_cells = cv2.getPerspectiveTransform(
        np.array(grid.corners, np.float32), square * np.array(grid.size[::-1], np.float32)
    )
    moves = cv2.perspectiveTransform(np.array([earlier.corners], np.float32), to_cells)[0] - square * earlier.size[::-1]
    across, down = whole = moves.mean(0).round()
    if np.abs(moves - whole).max() < MOST_DRIFT:
        return int(down), int(across)
    return (0, 0) if earlier.size == grid.size else None

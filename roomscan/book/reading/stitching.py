"""Read two halves as one puzzle: lay their flattened pictures side by side, and let the rules judge the seam."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.assembling.halves import ACROSS, Halves
from roomscan.book.reading.pages import crop_of
from roomscan.book.storing.book_folder import BookFolder
from roomscan.book.storing.inputs import load_scan
from roomscan.book.storing.listing import graded
from roomscan.book.storing.records import GridRecord
from roomscan.errors import UsageError
from roomscan.pipeline import Task, run_task
from roomscan.request import Outline, Request
from roomscan.result import Result
from roomscan.system.files import write_atomically
from vision.arrays import Array
from vision.grid.lattice import snap_to_lines
from vision.load import Page
from vision.mesh import Mesh

CELL = 48  # pixels
CLOSED = 0.6  # of the frame's ink, which a thin line stays below
MARGIN = 2  # cells around a flattened half, within which its true end is sought
SECONDS_A_SEAM = 5.0


def stitch(halves: Halves, folder: BookFolder, request: Request) -> GridRecord | None:
    """The whole puzzle, if some way of joining the halves has exactly one solution."""
    flats = [_flat(placed, folder, halves.axis) for placed in (halves.first, halves.second)]
    if _are_whole(halves, flats):
        return None
    best: tuple[Result, Array] | None = None
    for seam in _seams(flats):
        picture = _side_by_side(flats, seam, halves.axis)
        result = _read(picture, replace(request, timeout=min(request.timeout, SECONDS_A_SEAM)))
        if result and result.status == "unique" and (best is None or _flaws(result) < _flaws(best[0])):
            best = result, picture
        if best and not _flaws(best[0]):
            break
    if best is None:
        return None
    (result, picture), first, second = best, halves.first.grid, halves.second.grid
    assert result.place
    crop = f"crops/{first.id}-joined.jpg"
    write_atomically(folder.path / crop, crop_of(picture, result.place.mesh))
    wording = first.wording if first.wording.label else second.wording
    return replace(first, crop=crop, outcome=graded(result, request.timeout), wording=wording, choices={})


def _are_whole(halves: Halves, flats: list[Array]) -> bool:
    """Whether both are squares with a frame all round, as most misread puzzles and show-through are."""
    sizes = [one.grid.size for one in (halves.first, halves.second)]
    return all(size and size[0] == size[1] for size in sizes) and _is_closed(flats[0]) and _is_closed(flats[1][:, ::-1])


def _is_closed(flat: Array) -> bool:
    """Whether the right side of a half has as much ink as the left, along every cell."""
    pad, reach = MARGIN * CELL, CELL // 6
    ink = 255 - flat[pad:-pad].mean(2)
    strips = (ink[:, at - reach : at + reach] for at in (pad, flat.shape[1] - pad))
    left, right = (
        np.median((strip.sum(1) - strip.shape[1] * strip.min(1)).reshape(-1, CELL), axis=1) for strip in strips
    )
    return bool(right.min() > CLOSED * np.median(left))


def _flaws(result: Result) -> int:
    return len(result.doubts) + len(result.repairs)


def _flat(placed: PlacedGrid, folder: BookFolder, axis: int) -> Array:
    """A half on white paper with a margin, transposed if need be so that the seam is upright."""
    assert placed.grid.corners and placed.grid.size
    picture = load_scan(folder, placed.page)
    mesh = snap_to_lines(picture, Mesh.from_corners(np.array(placed.grid.corners), *placed.grid.size))
    rim = round(MARGIN * max(mesh.cell_shape))  # of white, or the lines of a half at the page's edge would run on
    padded = cv2.copyMakeBorder(picture, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    flat = Mesh(mesh.points + rim).flatten(padded, CELL, MARGIN)
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((2 * CELL, CELL // 2), np.uint8))  # the fold is darker
    flat = cv2.divide(flat, cv2.blur(paper, (5, CELL)), scale=250)
    return flat if axis == ACROSS else flat.swapaxes(0, 1)


def _seams(flats: list[Array]) -> list[tuple[float, float]]:
    """The cells to add to each half where they meet, the likeliest first.

    A half that is open there is easily found a cell too long or too short, the cut may run through the middle of a
    cell, and some books print the first half's last cells again.
    """
    first, second = _overrun(flats[0]), _overrun(flats[1][:, ::-1])
    whole = round(first + second)
    lost = (whole - first - second) / 2  # in the fold
    if abs(first + lost - round(first + lost)) < 0.25:
        first = round(first + lost)
    else:
        first += lost
    return [(first, whole - first), (first - 1, whole - first), (first + 0.5, whole - first + 0.5)]


def _overrun(flat: Array) -> float:
    """How many cells the frame's top and bottom run on past the right side of a half's mesh."""
    pad, reach = MARGIN * CELL, CELL // 6
    lines = [flat[at - reach : at + reach].mean(2).min(0) for at in (pad, len(flat) - pad)]
    darkest = np.median([line[pad:-pad] for line in lines])
    start = max(pad, flat.shape[1] - 2 * pad)
    is_paper = np.minimum(*lines)[start:] > (darkest + 255) / 2
    end = start + (int(is_paper.argmax()) if is_paper.any() else pad) - CELL // 16  # less half a line's width
    return float(np.clip((end - (flat.shape[1] - pad)) / CELL, 0.75 - MARGIN, MARGIN - 0.75))


def _side_by_side(flats: list[Array], seam: tuple[float, float], axis: int) -> Array:
    """The halves as one grid, with a margin of one cell."""
    first, second = (round((MARGIN - extra) * CELL) for extra in seam)
    joined = np.hstack([flats[0][CELL:-CELL, CELL:-first], flats[1][CELL:-CELL, second:-CELL]])
    return np.ascontiguousarray(joined if axis == ACROSS else joined.swapaxes(0, 1))


def _read(picture: Array, request: Request) -> Result | None:
    bottom, right = (side - CELL for side in picture.shape[:2])
    corners = (CELL, CELL), (right, CELL), (right, bottom), (CELL, bottom)
    try:
        outline = Outline(corners, bottom // CELL - 1, right // CELL - 1)
    except UsageError:  # together they are larger than any grid that can be read
        return None
    report = run_task(Task(Page(picture, "ARRAY"), replace(request, outline=outline, debug=None)))
    if report.error and report.error.trace:
        raise report.error
    return report.results[0] if report.results else None

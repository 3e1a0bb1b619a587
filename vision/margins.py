"""The paper around a sheet's grids: what was written on it, such as a name, and where it is bare."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np
from skimage.measure import label, regionprops
from skimage.transform import ProjectiveTransform, estimate_transform

from vision.align import reduced
from vision.arrays import Array
from vision.mesh import Mesh

COMPARED_CELL = 24  # pixels a cell at which whole pages are compared
PAGE_SPREAD = 5  # pixels, at that size, by which print may still be displaced after following the paper's curl
MIN_WRITING, MIN_PRINT = 0.2, 0.12  # darkness against the paper; show-through is fainter than writing
MIN_WRITING_AREA = 0.05  # of a cell; less is a speck
WORD_GAP, LINE_GAP = 1.5, 0.3  # cells across and down within which ink is one piece of writing
MAX_WRITINGS = 3  # pieces that are shown, the largest
MAX_CROP_WIDTH = 1000  # pixels
PAGE_CELLS = 40  # about how many cells long a page is
LABEL = 3.6, 0.5  # cells: the width and height of the words that are set beside a grid


def is_blank(picture: Array) -> bool:
    """Whether a picture shows bare paper, as the back of a sheet does in a two-sided scan."""
    small, _ = reduced(picture, PAGE_CELLS * COMPARED_CELL)
    inner = _darkness(small)[COMPARED_CELL:-COMPARED_CELL, COMPARED_CELL:-COMPARED_CELL]  # a scanner leaves a dark rim
    return bool(np.median(small) > 127 and np.sum(inner > MIN_WRITING) < MIN_WRITING_AREA * COMPARED_CELL**2)


def writing_outside(picture: Array, clean: Array, grids: Sequence[Mesh], view: ProjectiveTransform) -> Array | None:
    """What was written outside the clean page's `grids`, upright, each piece below the last. None if nothing was."""
    scale = COMPARED_CELL / float(np.median([grid.cell_size for grid in grids]))
    small = cv2.resize(clean, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    to_sheet = view.params @ np.diag([1 / scale, 1 / scale, 1])
    sheet = cv2.resize(_rectified(picture, to_sheet, (0, 0, *small.shape[1::-1]), 2), small.shape[1::-1])
    written, printed = _darkness(sheet), _darkness(small)
    is_print = _followed(printed, written) > MIN_PRINT
    added = (written > MIN_WRITING) & _on_paper(sheet, [grid.scaled(scale) for grid in grids], COMPARED_CELL // 3)
    added &= cv2.dilate(is_print.astype(np.uint8), np.ones((PAGE_SPREAD, PAGE_SPREAD), np.uint8)) == 0
    added &= _in_view(picture, to_sheet, small.shape)
    reach = np.ones((int(LINE_GAP * COMPARED_CELL), int(WORD_GAP * COMPARED_CELL)), np.uint8)
    pieces = regionprops(label(cv2.dilate(added.astype(np.uint8), reach)) * added)
    pieces = [one for one in pieces if one.area > MIN_WRITING_AREA * COMPARED_CELL**2 and not _is_edge(one)]
    crops = []
    for top, left, bottom, right in sorted(
        one.bbox for one in sorted(pieces, key=lambda one: -one.area)[:MAX_WRITINGS]
    ):
        box = left - COMPARED_CELL, top - COMPARED_CELL // 2, right + COMPARED_CELL, bottom + COMPARED_CELL // 2
        crops.append(_rectified(picture, to_sheet, box, min(2.5, MAX_CROP_WIDTH / (box[2] - box[0]))))
    if not crops:
        return None
    width = max(crop.shape[1] for crop in crops)
    return np.vstack(
        [np.pad(crop, ((0, 4), (0, width - crop.shape[1]), (0, 0)), constant_values=255) for crop in crops]
    )


def heading(picture: Array, meshes: Sequence[Mesh]) -> Array | None:
    """The part of a picture above its grids, upright. That is where a name is looked for without a clean page."""
    mesh = meshes[0]
    corners = np.array([[0, 0], [mesh.cols, 0], [mesh.cols, mesh.rows], [0, mesh.rows]]) * COMPARED_CELL
    to_sheet = estimate_transform("affine", corners, mesh.corners)
    height, width = picture.shape[:2]
    page = to_sheet.inverse(np.array([[0, 0], [width, 0], [width, height], [0, height]]))
    (left, top), right = page.min(0).astype(int), int(page[:, 0].max())
    bottom = int(to_sheet.inverse(np.vstack([one.corners for one in meshes]))[:, 1].min())
    if bottom - top < COMPARED_CELL / 2:
        return None
    return _rectified(picture, to_sheet.params, (left, top, right, bottom), MAX_CROP_WIDTH / (right - left))


def bare_boxes(picture: Array, meshes: Sequence[Mesh]) -> list[list[int] | None]:
    """For each upright grid, the (left, top, right, bottom) of bare paper just above or below it, if there is any."""
    if not meshes:
        return []
    scale = COMPARED_CELL / meshes[0].cell_size
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grids = [mesh.scaled(scale) for mesh in meshes]
    taken = (_darkness(small) > MIN_PRINT) | ~_on_paper(small, grids, 3)
    width, height = (round(side * COMPARED_CELL) for side in LABEL)
    boxes: list[list[int] | None] = []
    for grid in grids:
        rows = np.array([-0.55, -0.8, -1.1, grid.rows + 0.55, grid.rows + 0.8])
        middles = grid.at(rows, np.arange(grid.cols - LABEL[0] / 2, LABEL[0] / 2 - 1, -0.5)).reshape(-1, 2)
        for left, top in np.round(middles - [width / 2, height / 2]).astype(int).tolist():
            area = taken[max(top, 0) : top + height, max(left, 0) : left + width]
            if area.shape == (height, width) and not area.any():
                area[:] = True
                boxes.append([round(side / scale) for side in (left, top, left + width, top + height)])
                break
        else:
            boxes.append(None)
    return boxes


def _rectified(picture: Array, to_sheet: Array, box: tuple[int, ...], zoom: float) -> Array:
    """The (left, top, right, bottom) of a flat page, `zoom` times enlarged, from a picture of it at an angle."""
    left, top, right, bottom = box
    matrix = to_sheet @ np.array([[1 / zoom, 0, left], [0, 1 / zoom, top], [0, 0, 1]])
    size = max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _in_view(picture: Array, to_sheet: Array, shape: tuple[int, ...]) -> Array:
    """A mask of the part of a flat page that the picture shows."""
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return np.asarray(
        cv2.warpPerspective(np.ones(picture.shape[:2], np.uint8), to_sheet, shape[1::-1], flags=flags) > 0
    )


def _paper(grey: Array) -> Array:
    return cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((COMPARED_CELL // 2 + 1,) * 2, np.uint8))


def _darkness(picture: Array) -> Array:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return np.asarray(1 - (grey + np.float32(1)) / (_paper(grey) + np.float32(1)))


def _followed(printed: Array, written: Array) -> Array:
    """The clean page's darkness, moved by optical flow to where the sheet's curl has put it."""
    sheet, page = (
        (np.clip(cv2.GaussianBlur(one, (0, 0), 1.5) * 3, 0, 1) * 255).astype(np.uint8) for one in (written, printed)
    )
    places = np.dstack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in sheet.shape[::-1])))
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST).calc(sheet, page, np.zeros_like(places))
    return cv2.remap(printed, places + cv2.blur(flow, (2 * COMPARED_CELL,) * 2), None, cv2.INTER_LINEAR)


def _on_paper(sheet: Array, grids: Sequence[Mesh], rim: int) -> Array:
    """A mask of the sheet without its grids or a darker table beyond its edge, and `rim` pixels clear of both."""
    paper = _paper(cv2.cvtColor(sheet, cv2.COLOR_BGR2GRAY))
    free = (paper > 0.4 * np.median(paper)).astype(np.uint8)
    for grid in grids:
        cv2.fillPoly(free, [grid.outline.astype(np.int32)], (0,))
    return np.asarray(cv2.erode(free, np.ones((2 * rim + 1,) * 2, np.uint8), borderValue=(0,)) > 0)


def _is_edge(piece: regionprops) -> bool:
    """Whether a piece of ink is one thin line, such as the paper's edge, a fold or a rule that was out of place."""
    return bool(piece.axis_minor_length < COMPARED_CELL / 6)

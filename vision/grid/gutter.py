"""Two grids that look like one, and one grid that looks like two."""

from __future__ import annotations

import math
from itertools import combinations

import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL
from vision.grid.sides import JOINED, Lattice
from vision.grid.view import BEYOND, EDGE, HALF, View, view_of
from vision.mesh import Gutter, Mesh, undo

GUTTER = 0.35  # how far the ink falls between two frames, as a share of the boldest line's
MIN_GAP = 0.65  # cells without a line, from which the gap may have been counted as a column
WIDEST = 8  # cells between the parts of a grid; two inner margins of a book come to less
ASKEW = 1.0  # cells by which the parts may be out of line, or differ in length
WHOLE = 0.2  # cells; a gap this near a whole number of cells may be cells that something covers
NO_CORNER = 0.18  # cells; a frame whose ends miss a side by more does not turn there
SWALLOWED = 0.4  # cells that both parts may show; a spine may swallow the rest of a cell


def split_at_gutter(whole: View) -> tuple[Mesh, Mesh] | None:
    """Two grids set close together look like one with a double line: two frames, and no line between them."""
    for orientation in (0, 1):
        view = whole.sides[orientation]
        rows, cols = view.mesh.rows, view.mesh.cols
        lines = view.ink[EDGE:-EDGE, BEYOND * CELL : -BEYOND * CELL].reshape(rows, CELL, -1, CELL)
        along = np.sort(np.sort(lines, 1)[:, CELL // 6], 0)[rows // 3]  # the ink that is there nearly all the way
        around, steady, frame = lines[:, :, 1:-1], along[1:-1], along[:, HALF - 3 : HALF + 3].max()
        before, after = np.maximum.accumulate(steady, 1), np.maximum.accumulate(steady[:, ::-1], 1)[:, ::-1]
        dips = (np.minimum(before, after) - steady) * (np.abs(np.arange(CELL) - HALF) < CELL // 4)
        line, gap = map(int, np.unravel_index(dips.argmax(), dips.shape))
        crossing = np.median(around[1:, :2, line].max(1), axis=0) - steady[line]
        if dips[line, gap] > max(GUTTER * frame, 0.05) and crossing[gap] < 0.6 * crossing[[1, -2]].mean():
            ridges = np.array([steady[line, :gap].argmax(), gap + steady[line, gap:].argmax()])
            frames = line + 1 + (ridges + 0.5 - HALF) / CELL
            parts = np.r_[: line + 1, frames[0]], np.r_[frames[1], line + 2 : cols + 1]
            first, second = (Mesh(view.mesh.at(np.arange(rows + 1), part).astype(float)) for part in parts)
            return first.turned(undo(orientation)), second.turned(undo(orientation))
    return None


def without_gutter_column(whole: View) -> Mesh | None:
    """The grid less a column or row that is only the gap at a spine, where no line runs across.

    Glare leaves such a gap too, so the grid must also become square by it, or get the even sides of most others.
    """
    for orientation in (0, 1):
        view = whole.sides[orientation]
        rows, cols = view.mesh.rows, view.mesh.cols
        if cols != rows + 1 and (rows % 2 or not cols % 2 or cols == rows - 1):
            continue
        across = view.ink[BEYOND * CELL : -BEYOND * CELL, EDGE:-EDGE].reshape(rows + 1, CELL, -1)
        lines = (across[:, HALF - 3 : HALF + 3].max(1) - across[:, [HALF - 7, HALF + 6]].max(1)).mean(0)
        gap = np.convolve(lines < GUTTER * np.median(lines), np.ones(CELL) / CELL, "valid")
        at = float(np.flatnonzero(gap == gap.max()).mean() + 0.25) / CELL  # a quarter pixel keeps it off a line
        if gap.max() > MIN_GAP and 2 < at < cols - 3:
            points, lost = view.mesh.points, math.floor(at) + 1
            gutter = Gutter(1, at, (points[:, lost + 1] - points[:, lost - 1]) / 2)
            return Mesh(np.delete(points, lost, 1), gutter).turned(undo(orientation))
    return None


def join_across_gutters(grey: Array, lattices: list[Lattice]) -> list[Lattice]:
    """Make one grid of two parts that face each other with sides that are no frames."""
    if len(lattices) < 2:
        return lattices
    sides = [
        (lattice, side, state in ("open", "hidden") or abs(_overhang(side)) > NO_CORNER)
        for lattice in lattices
        if not lattice.looks_whole
        for side, state in zip(lattice.view.sides, lattice.sides, strict=True)
    ]
    for (first, one, is_open), (second, other, other_is_open) in combinations(sides, 2):
        if first is second or not (is_open or other_is_open):
            continue
        mesh = _joined(one, other)
        # A part may end on a line that is bold all along, but so does a whole grid beside one that is covered.
        if mesh and ((is_open and other_is_open) or mesh.rows == mesh.cols):
            rest = [lattice for lattice in lattices if lattice not in (first, second)]
            return join_across_gutters(grey, [*rest, Lattice(view_of(grey, mesh))])
    return lattices


def _joined(one: View, other: View) -> Mesh | None:
    """The grid whose parts face each other with their top sides, if they line up."""
    upper, lower = other.mesh.turned(2), one.mesh
    if upper.cols != lower.cols or upper.gutter or lower.gutter:
        return None
    down = (upper.points[-1] - upper.points[-2] + lower.points[1] - lower.points[0]) / 2
    jump = lower.points[0] - upper.points[-1]
    along = (lower.points[0, -1] - lower.points[0, 0]) / lower.cols
    aside, gaps = np.linalg.lstsq(np.column_stack([along, down.mean(0)]), jump.T, rcond=None)[0]
    gap = float(np.median(gaps))
    if np.abs(aside).max() > ASKEW or not -1 - WHOLE < gap < WIDEST:
        return None
    # The print goes on where it broke off, so the lines' overhangs add up to the rows between the parts.
    overhang = _overhang(other), _overhang(one)
    between = math.ceil(sum(overhang) - SWALLOWED)
    covered = round(gap)  # the rows between them, if the page is whole and something lies on it
    in_step = abs(gap - covered) < WHOLE and np.abs(aside).max() < WHOLE
    if in_step and (covered == between or upper.rows + between + lower.rows != upper.cols):
        rows = np.linspace(upper.points[-1], lower.points[0], max(covered, 0) + 1)[1:]
        return Mesh(np.concatenate([upper.points, rows, lower.points[1 + max(-covered, 0) :]]))
    if between < -1 or gap < between:
        return None
    at = upper.rows + overhang[0] + (between - sum(overhang)) / 2
    last = math.floor(at + 1e-3)  # the last line that lies on the upper part
    above = upper.block(0, last, 0, upper.cols)
    below = lower.block(last + 1 - upper.rows - between, lower.rows, 0, lower.cols)
    gutter = Gutter(0, max(at, last + 1e-3), jump - between * down)
    return Mesh(np.concatenate([above.points, below.points]), gutter)


def _overhang(side: View) -> float:
    """How far the frame's two ends run on past a side, in cells; negative if they stop short of it."""
    lines = side.ink[: EDGE + CELL].reshape(EDGE + CELL, -1, CELL)[:, [BEYOND, -BEYOND - 1]]
    stroke = (lines[..., HALF - 4 : HALF + 4].max(2) - lines[..., [HALF - 8, HALF + 7]].min(2)).mean(1)[::-1]
    usual = np.median(stroke[CELL // 8 : CELL // 3])
    faint = stroke[CELL // 8 :] < JOINED * usual
    breaks = np.append(faint[:-2] & faint[1:-1] & faint[2:], True)
    return float(breaks.argmax() + CELL // 8) / CELL - 1

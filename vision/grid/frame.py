"""Where a grid ends, judged by its ink, and whether the picture shows the whole of it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.grid.growth import FEWEST_LINES, crossings_beyond
from vision.grid.overview import MAX_SHOW_THROUGH
from vision.grid.sides import CROPPED, FRAME, JOINED, Lattice, Side
from vision.grid.view import BEYOND, PAST_EDGE, SHADING, View, view_of
from vision.mesh import Mesh, turn

SOLID = 0.55  # a line's ink as a share of the frame's, from which it is a frame or a border
KEY_ROWS = 2  # of bold print that may lie outside a frame, and yet be taken for rows
MOST_OF_ROW = 0.7  # of a further row's crossings
MOST_OVERHANG = 4  # columns by which a lattice may be wider than the frame that is sought in it


@dataclass(frozen=True, eq=False)
class Framing:
    """Whether the picture shows the whole of a grid."""

    sides: tuple[Side, ...]  # top, right, bottom and left
    clipped: Array  # a boolean per cell: part of it lies outside the picture

    def turned(self, orientation: int) -> Framing:
        top, right, bottom, left = self.sides
        sides = (top, left, bottom, right) if orientation >= 4 else self.sides
        return Framing(sides[orientation % 4 :] + sides[: orientation % 4], turn(self.clipped, orientation))

    def cells_along(self, side: int) -> list[tuple[int, int]]:
        """The (row, col) of the cells along one of `sides`."""
        cells = turn(np.moveaxis(np.indices(self.clipped.shape), 0, 2), side)[0]
        return sorted((row, col) for row, col in cells.tolist())


def judge_framing(lattice: Lattice) -> Framing:
    mesh = lattice.mesh
    room = np.minimum(mesh.points, np.array(lattice.view.size) - 1 - mesh.points).min(2) / mesh.cell_size
    clipped = np.minimum.reduce([room[:-1, :-1], room[1:, :-1], room[:-1, 1:], room[1:, 1:]]) < -PAST_EDGE
    return Framing(lattice.sides, clipped)


def fit_to_frame(grey: Array, view: View) -> Mesh:
    """Move each side that lies on no frame towards one; the same mesh if all do."""
    mesh, bold = view.mesh, _bold_ink(view)
    spans = [_rows_outside_frame(side, bold) for side in view.sides]
    if not any(spans):
        spans = [-_has_further_row(grey, side, bold) for side in view.sides]
    if min(spans) < 0 and Lattice(view).looks_whole:
        # It looks complete, and lettering can pass for lines, so the network must see most of the further row.
        spans = [
            span if span and crossings_beyond(grey, side.mesh).mean() > MOST_OF_ROW else 0
            for span, side in zip(spans, view.sides, strict=True)
        ]
    top, right, bottom, left = spans
    if not any(spans) or top + bottom >= mesh.rows - 1 or left + right >= mesh.cols - 1:
        return mesh
    return mesh.block(top, mesh.rows - bottom, left, mesh.cols - right)


def with_hidden_rows(grey: Array, lattice: Lattice) -> Lattice:
    """Add a row beyond the one side that is an inner line: something covers it. Two, if that makes a square.

    Nine in ten published grids that are not square have even sides, so such a one stays as it is, with its open side.
    """
    mesh, sides = lattice.mesh, lattice.sides
    if sides.count("open") != 1 or "cut" in sides or mesh.rows == mesh.cols:
        return lattice
    short = mesh.turned(sides.index("open"))
    count = 2 if short.cols - short.rows == 2 else 1
    if count == 1 and short.rows % 2 == short.cols % 2 == 0:
        return lattice
    top, right, bottom, left = (count * (side == "open") for side in sides)
    return Lattice(view_of(grey, mesh.block(-top, mesh.rows + bottom, -left, mesh.cols + right)))


def _rows_outside_frame(side: View, bold: float) -> int:
    """How many rows lie beyond a frame that no print crosses."""
    # One stroke may be a caption's letter, unless the grid looks complete as it is.
    spared = int(side.mesh.rows != side.mesh.cols and side.margin > PAST_EDGE)
    for line in range(1, side.mesh.rows - 2):
        if line > KEY_ROWS and side.upright_edges[:line].max() > SOLID * bold:
            break  # so much bold print is the grid's own, beyond a gutter
        strokes = side.strokes(line - 1, SHADING)
        crossing = max(strokes[0], strokes[-1], np.sort(strokes)[-1 - spared])
        if crossing < SOLID * bold and crossing < MAX_SHOW_THROUGH * _frame_at(side, line, bold):
            return line
    return 0


def _frame_at(side: View, line: int, bold: float) -> float:
    """The ink of a level line if it is a frame: long, bold, with a corner and no bold print beside it. Else 0."""
    edges = side.edges_near(line)
    solid = np.flatnonzero(edges > SOLID * bold)
    if len(solid) < max(FEWEST_LINES, side.mesh.cols - MOST_OVERHANG):
        return 0
    first, last = solid[0], solid[-1] + 1
    beside = np.delete(side.upright_edges[line:], np.s_[first : last + 1], axis=1)
    corner = side.upright_edges[line : line + 2, [first, last]].max()
    ink = float(min(np.sort(edges[first:last])[(last - first) // 5], corner))
    return ink if ink > SOLID * bold and np.count_nonzero(beside > SOLID * bold) <= 1 else 0


def _has_further_row(grey: Array, side: View, bold: float) -> bool:
    """Whether print runs on through a whole cell beyond the side, and is more than a title's box."""
    if side.margin < 1 - CROPPED:
        return False
    beyond, within = (side.strokes(row) > SOLID * bold for row in (-1, 0))
    if (beyond & within)[[0, -1]].all() and beyond[1:-1].any():  # the frame's two ends, and a border between them
        return True
    is_cropped = side.margin < 1 + CROPPED  # then the frame may be out of the picture
    if is_cropped and side.joins(1 / 8, 3 / 4) > JOINED:
        return True
    if side.level_lines()[BEYOND] >= FRAME * bold or not beyond.any():
        return False
    if is_cropped:
        return True
    crossings = crossings_beyond(grey, side.mesh)
    return bool((crossings & beyond).any() and crossings.sum() >= 2)


def _bold_ink(view: View) -> float:
    """The ink of the second boldest side, or where the frame is out of sight, of a room border."""
    sides = np.sort([side.level_lines()[BEYOND] for side in view.sides])
    edges = np.sort(view.upright_edges[:, 1:-1], axis=None)
    return float(max(sides[-2], FRAME * edges[len(edges) * 9 // 10]))

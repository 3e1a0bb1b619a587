"""Whether the whole of a grid is in the picture."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.board import CELL, PAD, Board
from vision.mesh import Mesh, turn

PAST_EDGE = 0.3  # cells; a frame this little outside the picture hides nothing that matters
NEAR_EDGE = 0.9  # cells; with less room than this beyond a side, a further line of cells could not be seen
STUB = slice(PAD - 9, PAD - 5)  # pixels outside the frame, clear of its own width


def clipped_cells(mesh: Mesh, shape: tuple[int, ...]) -> Array:
    """A boolean per cell: part of it lies outside a picture of `shape`."""
    room = _room(mesh, shape)
    return np.asarray(np.minimum.reduce([room[:-1, :-1], room[1:, :-1], room[:-1, 1:], room[1:, 1:]]) < -PAST_EDGE)


def runs_out(board: Board, mesh: Mesh, shape: tuple[int, ...]) -> bool:
    """Whether the grid's lines carry on past its last whole cells, out of a picture of `shape`."""
    room = _room(mesh, shape)
    for way in range(4):
        spare = turn(room, way)[0, 1:-1]
        visible = spare > (PAD - STUB.stop) / CELL
        if spare.min() < NEAR_EDGE and visible.sum() > 1 and _runs_on(turn(board.ink[..., 0], way), visible):
            return True
    return False


def _room(mesh: Mesh, shape: tuple[int, ...]) -> Array:
    """How far inside the picture each vertex lies, in cells."""
    return np.asarray(np.minimum(mesh.points, np.array(shape[1::-1]) - 1 - mesh.points).min(2) / mesh.cell_size)


def _runs_on(ink: Array, visible: Array) -> bool:
    """Whether the upright lines carry on above the top line, as strongly as below it."""

    def ridges(band: Array) -> Array:
        across = band.mean(0)[CELL:-CELL].reshape(-1, CELL)[visible]
        return np.asarray(across[:, PAD - 3 : PAD + 3].max(1) - across[:, [PAD - 7, PAD + 6]].max(1))

    outside, inside = ridges(ink[STUB]), ridges(ink[PAD + 5 : PAD + 12])
    return bool(np.mean(outside > np.maximum(inside / 2, 0.04)) > 0.6)

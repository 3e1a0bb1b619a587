"""Plain measures of a board's ink."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, tiles

INNER = 24  # pixels; a cell without its lines


def darkness(board: Board) -> Array:
    """How evenly dark each cell is, from 0 for paper to about 1 for solid print: shape (rows, cols)."""
    return np.asarray(np.sort(tiles(board.ink, INNER)[:, :, 0].reshape(*board.shape, -1))[..., INNER**2 // 8])


def has_blue_ink(board: Board) -> bool:
    """Whether much of what stands in the cells is blue."""
    blue, _, red = tiles(board.colour, INNER).transpose(2, 0, 1, 3, 4)[:, tiles(board.ink, INNER)[:, :, 0] > 0.4]
    return bool(np.count_nonzero(blue > red.astype(int) + 40) > blue.size / 4)

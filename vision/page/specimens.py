"""Clues cut out of their cells' corners, and set in the middle of fresh cells.

The cell network judges the way up of a corner clue mostly by its corner. A specimen shows it the shape alone.
"""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, PAD, Board, cut_board
from vision.mesh import Mesh

STROKE = 0.4  # of a cell's darkest ink
OFF_CENTRE = 0.12  # cells from the middle, both across and down, at which a glyph stands in a corner
LARGEST = 0.6  # cells; a larger piece of ink is more than a corner clue
HEIGHT = 0.5  # of its new cell
RULING = 150  # the grey of that cell's lines


def corner_clues(board: Board, cells: Array) -> dict[tuple[int, int], Array]:
    """The ink of each glyph that stands in a corner, by (row, col), of the cells in a boolean mask."""
    found = {}
    for r, c in np.argwhere(cells).tolist():
        ink = board.contents[r, c]
        x, y, width, height = cv2.boundingRect((ink > STROKE * ink.max()).astype(np.uint8))
        offset = np.abs(np.array([x + width / 2, y + height / 2]) - len(ink) / 2)
        if offset.min() > OFF_CENTRE * CELL and 0 < max(width, height) < LARGEST * CELL:
            found[r, c] = ink[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1] / ink.max()
    return found


def specimen_board(clues: list[Array]) -> Board:
    """One row of cells, each with a clue in its middle."""
    mesh = Mesh(np.dstack(np.meshgrid(np.arange(len(clues) + 1), np.arange(2))) * CELL + PAD - 0.5)
    page = np.full((2 * CELL, (len(clues) + 1) * CELL), 255, np.uint8)
    page[PAD::CELL, PAD:-PAD], page[PAD:-PAD, PAD::CELL] = RULING, RULING
    for index, ink in enumerate(clues):
        scale = HEIGHT * CELL / max(max(ink.shape) - 2, CELL // 4)
        large = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC).clip(0, 1)
        top, left = CELL - large.shape[0] // 2, (index + 1) * CELL - large.shape[1] // 2
        page[top : top + large.shape[0], left : left + large.shape[1]] = 255 - 230 * large
    return cut_board(cv2.cvtColor(page, cv2.COLOR_GRAY2BGR), mesh)

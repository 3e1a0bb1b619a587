"""Doubts about whether the picture shows the whole of a grid."""

from __future__ import annotations

import numpy as np

from roomscan.notes import Note
from solver import Puzzle
from solver.model import name_cell
from vision.grid.frame import Framing

SIDES = "top", "right", "bottom", "left"


def doubt_framing(framing: Framing, puzzle: Puzzle) -> list[Note]:
    if clipped := tuple((r, c) for r, c in np.argwhere(framing.clipped).tolist()):
        return [
            Note(
                clipped, f"the picture cuts off part of the grid at {name_cell(clipped[0])}; include all of it", "frame"
            )
        ]
    is_whole = puzzle.rows == puzzle.cols == len(puzzle.room_cells)  # as a sudoku is, and no part of a larger grid
    doubts = []
    for index, (name, side) in enumerate(zip(SIDES, framing.sides, strict=True)):
        cells = tuple(framing.cells_along(index))
        if side == "cut":
            message = f"lines run on from the grid's {name} side out of the picture; check that none of it is cut off"
        elif side == "cropped" and not is_whole:
            message = f"the picture ends at the grid's {name} side and shows no frame; check that none of it is cut off"
        elif side == "hidden":
            message = f"something covers the grid's {name} side, so its size is a guess; take it again uncovered"
        elif side == "open":
            message = f"the grid's {name} side has no frame; check that no part of the grid is covered or missing"
        else:
            continue
        doubts.append(Note(cells, message, "frame"))
    return doubts

"""Real puzzles as layouts for the simulator, with labels in the form that the scorer reads."""

from __future__ import annotations

from typing import Any

import numpy as np

from solver import Puzzle
from solver.formats import to_dict
from solver.genres import GENRES
from solver.model import BLACK, Cell, Grid
from training.simulator.canvas import Rng, chance
from training.simulator.layouts import BLOCKED, Layout


def layout_of(puzzle: Puzzle, caption: str = "", marks: dict[Cell, int] | None = None) -> Layout:
    rooms = np.array([[BLOCKED if room is None else room for room in row] for row in puzzle.rooms])
    return Layout(rooms, dict(puzzle.clue_cells), GENRES[puzzle.genre].shading, marks or {}, caption)


def answer_marks(
    rng: Rng, puzzle: Puzzle, solution: Grid, done: float = 1.0, slips: int = 0, dots: bool | None = None
) -> dict[Cell, int]:
    """What a person writes who has filled in the share `done` of the cells, with `slips` wrong marks.

    With `dots` white cells are marked too, with or without a clue. By default half of the people dot the empty ones.
    """
    shading, over_clues = GENRES[puzzle.genre].shading, bool(dots)
    dots = chance(rng, 0.5) if dots is None else dots
    due = {(r, c): value for r, row in enumerate(solution) for c, value in enumerate(row) if value is not None}
    open_cells = [cell for cell in due if cell not in puzzle.clue_cells]
    marks = {
        cell: value
        for cell, value in due.items()
        if chance(rng, done)
        and ((shading and (value == BLACK or over_clues)) or (cell in open_cells and (dots or not shading)))
    }
    candidates = [cell for cell in open_cells if not shading or due[cell] != BLACK]
    for index in rng.choice(len(candidates), slips, replace=False):
        cell = candidates[index]
        marks[cell] = BLACK if shading else int(rng.choice([d for d in range(1, 7) if d != due[cell]]))
    return marks


def label_of(puzzle: Puzzle, solution: Grid, marks: dict[Cell, int] | None = None) -> dict[str, Any]:
    label = to_dict(puzzle) | {"solution": solution}
    if marks is not None:
        label["marks"] = [[marks.get((r, c)) for c in range(puzzle.cols)] for r in range(puzzle.rows)]
    return label

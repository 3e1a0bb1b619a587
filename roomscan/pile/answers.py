"""Read one answer beside its clean grid, and have `check` judge it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from roomscan.jobs.check import Marks, judge
from roomscan.notes import Note
from roomscan.recognise.marks import read_marks
from roomscan.request import Request
from roomscan.result import Result
from solver.genres import GENRES
from solver.model import BLACK, WHITE, Cell, name_cell
from vision.arrays import Array
from vision.reading import Reading

Chances = dict[int | None, float]

MAX_LOST_CHANCE = 0.001  # that a cell holds what is due, under which it costs the points whatever it holds
MIN_SHADED_SHARE, MAX_BARE_SHARE = 0.6, 0.15  # of the ink that the sheet's black cells usually add to the clean page


def check_answer(picture: Array, reading: Reading, added: Array | None, solved: Result, request: Request) -> Result:
    """`added` is the ink that each cell has beyond the clean page's, and `solved` the puzzle with its solution."""
    marks = read_marks(reading, solved.puzzle, request.black)
    if GENRES[solved.genre].shading and added is not None:
        marks = with_added_ink(marks, added.mean((2, 3)))
    hidden = [cell for cell in marks.chances if reading.visibility.washed[cell]]
    return judge_for_points(solved, marks, hidden, request.timeout)


def with_added_ink(marks: Marks, amounts: Array) -> Marks:
    """Print is no mark, and a cell with as much new ink as the black ones is not passed as white."""
    blacks = [cell for cell in marks.chances if marks.grid[cell[0]][cell[1]] == BLACK]
    whites = [cell for cell in marks.chances if cell not in blacks]
    if not (blacks and whites):
        return marks
    black, white = (float(np.median([amounts[cell] for cell in cells])) for cells in (blacks, whites))
    if black < 3 * white:
        return marks
    shares = (amounts - white) / max(black - white, 1e-6)
    open_chances: Chances = {None: 1 / 2, BLACK: 1 / 2}
    changed = {cell: open_chances for cell in blacks if shares[cell] < MAX_BARE_SHARE}
    changed |= {cell: open_chances for cell in whites if shares[cell] > MIN_SHADED_SHARE}
    return _with_chances(marks, changed)


def judge_for_points(solved: Result, marks: Marks, hidden: list[Cell], timeout: float) -> Result:
    """A cell is in doubt just if it may hold what is due. One that is "5 or nothing" where 2 is due is a fault."""
    asked = [Note((cell,), f"{name_cell(cell)} cannot be seen", "mark") for cell in hidden]
    certain: dict[Cell, Chances] = {}
    shading = GENRES[solved.genre].shading
    for cell in marks.chances if solved.status == "unique" and solved.solution else ():
        assert solved.solution
        due, mark = solved.solution[cell[0]][cell[1]], marks.grid[cell[0]][cell[1]]
        right = (WHITE, None) if shading and due == WHITE else (due,)
        if mark not in right and cell not in hidden:
            if marks.chance(cell, *right) * marks.benefit.get(cell, {}).get(due or 0, 1) < MAX_LOST_CHANCE:
                certain[cell] = {mark: 1.0}
            elif mark is None:
                asked.append(Note((cell,), f"{name_cell(cell)} may be empty", "mark"))
    marks = _with_chances(marks, certain)
    return judge(solved, replace(marks, doubts=(*marks.doubts, *asked)), timeout)


def _with_chances(marks: Marks, chances: dict[Cell, Chances]) -> Marks:
    best = {cell: max(options, key=options.__getitem__) for cell, options in chances.items()}
    grid = tuple(tuple(best.get((r, c), mark) for c, mark in enumerate(row)) for r, row in enumerate(marks.grid))
    return replace(marks, grid=grid, chances=marks.chances | chances)

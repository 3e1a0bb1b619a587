"""Read one answer beside its clean grid, and have `check` judge it.

`check` asks about every unclear cell. A marker is asked only where the points are in real doubt, so the reader's
chances are first settled by what is at stake in each cell.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import compress

import numpy as np

from roomscan.jobs.check import ACCUSE, Marks, judge
from roomscan.notes import Note
from roomscan.recognise.marks import read_marks
from roomscan.request import Request
from roomscan.result import Result
from solver.genres import GENRES
from solver.model import BLACK, WHITE, Cell, name_cell
from vision.align import lacks_lines
from vision.arrays import Array
from vision.corrections import LONG_NUMBER, NO_DIGIT, Corrections, read_corrections
from vision.reading import Reading

Chances = dict[int | None, float]

SECOND_OPINION = 0.35  # the correction network's weight on a plain digit, where the reader has the rest
MAX_BARE_SHARE, MIN_SHADED_SHARE = 0.01, 0.6  # of the ink that a sheet's black cells usually add to the clean page
CONFIRMING_SHARE, MIN_CONFIRMED = 0.3, 0.95  # so much of it makes a black cell sure, from this chance of the reader's
MIN_SHADING_RATIO = 3.0  # of that ink to the white cells'; under it, as with crosses and rings, amounts tell nothing
MAX_PLAIN, MIN_CORRECTED = 0.005, 0.5  # the chance of a correction under which a cell has none, and over which one
# The chance that a cell holds what is due, under which it costs the points whatever it holds. Less evidence convicts
# an empty or a corrected cell, since those are faults far more often; for that reason a correction needs more to pass.
MAX_LOST, MAX_LOST_EMPTY, MAX_LOST_CORRECTED, MIN_PASSED_CORRECTED = 1 - ACCUSE, 0.005, 0.005, 0.95
# About one cell in a thousand holds any given wrong digit, so one that looks 50 times more like that digit is still
# right 19 times in 20. A gap is several times commoner than a given wrong digit.
MAX_ODDS_AGAINST, GAPS_PER_SLIP = 50.0, 5.0


def check_answer(picture: Array, reading: Reading, added: Array | None, solved: Result, request: Request) -> Result:
    """`added` is the ink that each cell has beyond the clean page's, and `solved` the puzzle with its solution."""
    marks, shading = read_marks(reading, solved.puzzle, request.black), GENRES[solved.genre].shading
    corrected = np.zeros(reading.board.shape)
    if not shading:
        corrections = read_corrections(picture, reading.mesh, np.array(marks.grid, float))
        marks, corrected = with_corrections(marks, corrections), corrections.chance
    elif added is not None:
        marks = with_added_ink(marks, added.mean((2, 3)))
    damaged = lacks_lines(reading.board, (np.array(marks.grid, float) == BLACK) & shading)
    return judge(solved, settled(solved, marks, corrected, reading.visibility.washed, damaged), request.timeout)


def with_corrections(marks: Marks, corrections: Corrections) -> Marks:
    """What stands beside a crossed-out digit counts. On other digits, two networks seldom make the same mistake."""
    chances = {}
    for cell, first in marks.chances.items():
        places = [NO_DIGIT if value is None else value if value < NO_DIGIT else LONG_NUMBER for value in first]
        plain = np.array([*first.values()]) ** (1 - SECOND_OPINION) * corrections.plain[cell][places] ** SECOND_OPINION
        beside, share = corrections.beside[cell][places], corrections.chance[cell]
        mixed = (1 - share) * plain / plain.sum() + share * beside / beside.sum()
        chances[cell] = dict(zip(first, mixed.tolist(), strict=True))
    return _with_chances(marks, chances)


def with_added_ink(marks: Marks, amounts: Array) -> Marks:
    """A black cell with no new ink may be print, and a white one with as much as the black ones may be black."""
    blacks = [cell for cell in marks.chances if marks.grid[cell[0]][cell[1]] == BLACK]
    whites = [cell for cell in marks.chances if cell not in blacks]
    if not (blacks and whites):
        return marks
    black, white = (float(np.median([amounts[cell] for cell in cells])) for cells in (blacks, whites))
    if black <= MIN_SHADING_RATIO * white:
        return marks
    shares = (amounts - white) / (black - white)
    odd = [cell for cell in blacks if shares[cell] < MAX_BARE_SHARE]
    odd += [cell for cell in whites if shares[cell] > MIN_SHADED_SHARE]
    sure = [cell for cell in blacks if shares[cell] > CONFIRMING_SHARE and marks.chance(cell, BLACK) > MIN_CONFIRMED]
    chances: dict[Cell, Chances] = {cell: {None: 1 / 2, BLACK: 1 / 2} for cell in odd}
    return _with_chances(marks, chances | {cell: {BLACK: 1.0} for cell in sure})


def settled(solved: Result, marks: Marks, corrected: Array, hidden: Array, damaged: Array) -> Marks:
    """The marks with doubts just where a cell may or may not hold what is due. "5 or nothing" is a fault if 2 is.

    `corrected` is each cell's chance of a correction. A seeming fault is asked about in the cells of either mask, and
    in the `hidden` ones so is an empty cell.
    """
    asked: dict[Cell, str] = {}
    certain: dict[Cell, Chances] = {}
    against: dict[Cell, float] = {}
    dues, shading = _dues(solved, marks), GENRES[solved.genre].shading
    habits = set() if shading else _habits(marks, dues)
    for cell, due in dues.items():
        mark, right = marks.grid[cell[0]][cell[1]], (WHITE, None) if shading and due == WHITE else (due,)
        chance, is_corrected = marks.chance(cell, *right), corrected[cell] > MIN_CORRECTED
        lost = MAX_LOST_CORRECTED if is_corrected else MAX_LOST_EMPTY if mark is None else MAX_LOST
        if (hidden[cell] and mark is None) or (chance < lost and (hidden[cell] or damaged[cell])):
            asked[cell] = "may be covered"
        elif chance < lost and cell in habits:
            asked[cell] = f"looks like {mark}, as does another where {due} is due"
        elif chance < lost or (is_corrected and chance > MIN_PASSED_CORRECTED):
            certain[cell] = {mark: 1.0}
        elif not shading and corrected[cell] < MAX_PLAIN:
            against[cell] = (1 - chance + GAPS_PER_SLIP * marks.chance(cell, None)) / chance
        elif is_corrected or mark not in right:
            asked[cell] = "was corrected, and is unclear" if is_corrected else "is unclear"
    passed = _within_odds(against)
    certain |= {cell: {dues[cell]: 1.0} for cell in passed}
    asked |= {cell: "is unclear" for cell in against if cell not in passed}
    understood = {cell for cell in certain if not shading and (cell in passed or corrected[cell] > MIN_CORRECTED)}
    doubts = [replace(one, cells=tuple(cell for cell in one.cells if cell not in understood)) for one in marks.doubts]
    doubts = [one for one in doubts if one.cells or one.kind not in ("mark", "ink")]
    doubts += [Note((cell,), f"the cell at {name_cell(cell)} {why}", "mark") for cell, why in asked.items()]
    return replace(_with_chances(marks, certain), doubts=tuple(doubts))


def _dues(solved: Result, marks: Marks) -> dict[Cell, int]:
    """What each cell should hold. With several solutions that is open, and `judge` alone decides."""
    solution = solved.solution if solved.status == "unique" else None
    return {(r, c): solution[r][c] or 0 for r, c in marks.chances} if solution else {}


def _habits(marks: Marks, dues: dict[Cell, int]) -> set[Cell]:
    """The cells with the same wrong digit for the same due one as another. It may be how this writer forms it."""
    swaps = {(r, c): (marks.grid[r][c], due) for (r, c), due in dues.items() if marks.grid[r][c] not in (due, None)}
    counts = Counter(swaps.values())
    return {cell for cell, swap in swaps.items() if counts[swap] > 1}


def _within_odds(against: dict[Cell, float]) -> set[Cell]:
    """The digits that get the benefit of the doubt: the clearest, while the odds against them all stay small."""
    cells = sorted(against, key=against.__getitem__)
    return set(compress(cells, np.cumsum([against[cell] for cell in cells]) < MAX_ODDS_AGAINST))


def _with_chances(marks: Marks, chances: dict[Cell, Chances]) -> Marks:
    best = {cell: max(options, key=options.__getitem__) for cell, options in chances.items()}
    grid = tuple(tuple(best.get((r, c), mark) for c, mark in enumerate(row)) for r, row in enumerate(marks.grid))
    return replace(marks, grid=grid, chances=marks.chances | chances)

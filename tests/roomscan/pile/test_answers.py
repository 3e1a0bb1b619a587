"""Which unclear cells the points depend on."""

import numpy as np
import pytest

import roomscan
from roomscan.jobs.check import Marks, judge
from roomscan.pile.answers import settled, with_added_ink
from tests.roomscan.pile.sheets import CELL_IN_PLAY, OPEN_CELLS
from tests.support import label, puzzle

OTHER_CELL = OPEN_CELLS[0]  # 1 is due here, and 3 in the next and in CELL_IN_PLAY


def marks_with(name, cells, changes):
    solution = label(name)["solution"]
    chances = {(r, c): {solution[r][c]: 1.0} for r, c in cells} | changes
    best = {cell: max(options, key=options.get) for cell, options in chances.items()}
    return Marks(tuple(tuple(best.get((r, c)) for c in range(len(row))) for r, row in enumerate(solution)), chances)


@pytest.mark.parametrize(
    ("changes", "corrected", "outcome"),
    [
        ({CELL_IN_PLAY: {5: 0.5, None: 0.5}}, 0, "fault"),
        ({CELL_IN_PLAY: {None: 0.95, 3: 0.05}}, 0, "asked"),
        ({CELL_IN_PLAY: {5: 0.9, 3: 0.1}}, 0, "right"),
        ({CELL_IN_PLAY: {5: 0.97, 3: 0.03}, OTHER_CELL: {7: 0.97, 1: 0.03}}, 0, "asked"),
        ({CELL_IN_PLAY: {5: 0.2, 3: 0.8}}, 1, "asked"),
        ({CELL_IN_PLAY: {5: 0.997, 3: 0.003}}, 1, "fault"),
        ({CELL_IN_PLAY: {9: 1.0}}, 0, "fault"),
        ({CELL_IN_PLAY: {9: 1.0}, OTHER_CELL: {9: 1.0}}, 0, "fault"),
        ({CELL_IN_PLAY: {9: 1.0}, OPEN_CELLS[1]: {9: 1.0}}, 0, "asked"),
    ],
)
def test_a_cell_is_asked_about_only_if_the_points_depend_on_it(changes, corrected, outcome):
    solved, nowhere, corrections = roomscan.solve(puzzle("ripple"))[0], np.zeros((8, 8), bool), np.zeros((8, 8))
    corrections[CELL_IN_PLAY] = corrected
    marks = settled(solved, marks_with("ripple", OPEN_CELLS, changes), corrections, nowhere, nowhere)
    result = judge(solved, marks, 30)
    assert ("fault" if result.mistakes or result.missing else "asked" if result.doubts else "right") == outcome


def test_print_is_not_taken_for_shading_nor_shading_for_print():
    amounts = np.array(label("heyawake")["solution"], float)
    black, white = (tuple(np.argwhere(amounts == value)[0].tolist()) for value in (1, 0))
    amounts[black], amounts[white] = 0, 1
    marks = with_added_ink(marks_with("heyawake", list(np.ndindex(10, 10)), {}), amounts)
    assert {cell for cell, chances in marks.chances.items() if len(chances) > 1} == {black, white}

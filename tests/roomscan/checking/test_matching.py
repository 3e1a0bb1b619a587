import json

import numpy as np
import pytest

import roomscan
from solver.formats import to_dict
from tests.roomscan.checking.pages import handwritten, open_cells
from tests.support import label, puzzle, with_clues

SUDOKU = puzzle("sudoku")  # its rooms are the same in every turn
ANSWER = {(r, c): label("sudoku")["solution"][r][c] for r, c in open_cells(SUDOKU)}
PAGE = handwritten(SUDOKU, ANSWER)


def given(*puzzles):
    return "\n".join(json.dumps(to_dict(one)) for one in puzzles).encode()


def swapped(first, second):
    """The puzzle with two digits exchanged, which is as sound."""
    other = {first: second, second: first}
    return with_clues(SUDOKU, {cell: other.get(clue, clue) for cell, clue in SUDOKU.clue_cells.items()})


@pytest.mark.parametrize("step", [1, -1])
def test_the_order_of_the_given_puzzles_does_not_matter(step):
    (result,) = roomscan.check(PAGE, puzzle=given(*[swapped(1, 2), SUDOKU][::step]))
    assert (result.puzzle, result.verdict, result.sure) == (SUDOKU, "correct", True)


def test_the_clues_settle_the_turn_where_the_rooms_are_symmetric():
    (result,) = roomscan.check(np.rot90(PAGE), puzzle=SUDOKU)
    assert (result.verdict, result.sure) == ("correct", True)


def test_a_doubtful_match_accuses_no_one():
    (result,) = roomscan.check(PAGE, puzzle=swapped(1, 2))
    assert (result.doubts[0].kind, result.mistakes) == ("match", ())


def test_two_answers_to_one_puzzle_on_a_page_are_both_checked():
    cell = next(iter(ANSWER))
    second = handwritten(SUDOKU, ANSWER | {cell: 4 if ANSWER[cell] != 4 else 2})
    results = roomscan.check(np.hstack([PAGE, second]), puzzle=SUDOKU)
    assert [result.mistakes for result in results] == [(), (cell,)]

import numpy as np
import pytest

import roomscan
from tests.roomscan.checking.pages import BIRO, GREY, RED, digits, fills, handwritten, open_cells, signs
from tests.support import label, printed, puzzle, with_clues

RIPPLE = puzzle("ripple")
ANSWER = {(r, c): label("ripple")["solution"][r][c] for r, c in open_cells(RIPPLE)}
SOME, REST = dict(list(ANSWER.items())[::2]), list(ANSWER)[1::2]
INK = 20, 20, 24


def written(result):
    return {(r, c): mark for r, row in enumerate(result.marks) for c, mark in enumerate(row) if mark is not None}


@pytest.mark.parametrize("colour", [BIRO, GREY], ids=["coloured", "lighter"])
def test_typed_entries_are_marks_and_an_error_on_red_is_a_mistake(colour):
    wrong = {REST[0]: ANSWER[REST[0]] % 3 + 1}
    extra = [*fills(wrong, (255, 170, 170)), *fills(REST[1:2], (255, 220, 0)), *digits(SOME | wrong, colour)]
    (result,) = roomscan.check(printed(RIPPLE, extra=extra)[0])
    assert (result.puzzle, written(result), result.mistakes) == (RIPPLE, SOME | wrong, (REST[0],))


def test_a_finished_screen_with_a_dark_theme_is_checked():
    (result,) = roomscan.check(255 - printed(RIPPLE, extra=digits(ANSWER, (200, 120, 0)))[0])
    assert (result.puzzle, result.verdict, result.sure) == (RIPPLE, "correct", True)


def test_entries_set_like_the_clues_are_told_by_the_ground_under_those():
    wrong = {REST[0]: ANSWER[REST[0]] % 3 + 1}
    extra = [*fills(RIPPLE.clue_cells, (225, 225, 225)), *digits(SOME | wrong, INK)]
    (result,) = roomscan.check(printed(RIPPLE, extra=extra)[0])
    assert (result.puzzle, result.mistakes) == (RIPPLE, (REST[0],))


def test_a_finished_grid_in_one_type_is_checked_by_the_rules():
    assert roomscan.check(printed(with_clues(RIPPLE, ANSWER))[0])[0].verdict == "correct"
    (result,) = roomscan.check(printed(with_clues(RIPPLE, ANSWER | {REST[0]: ANSWER[REST[0]] % 3 + 1}))[0])
    assert result.verdict == "mistakes"
    assert any(REST[0] in note.cells for note in result.broken)


def test_red_digits_are_clues_where_the_puzzle_needs_them():
    red = dict(list(RIPPLE.clue_cells.items())[::2])
    (result,) = roomscan.solve(printed(with_clues(RIPPLE, dict.fromkeys(red)), extra=digits(red, RED))[0])
    assert (result.puzzle, result.sure) == (RIPPLE, True)


@pytest.mark.parametrize("place", [(0.25, 0.27), (0.5, 0.5)], ids=["corner", "middle"])
def test_candidates_in_the_clues_own_type_are_neither_clues_nor_answers(place):
    (result,) = roomscan.check(printed(RIPPLE, extra=digits(dict.fromkeys(REST, 2), INK, 0.26, place))[0])
    assert (result.puzzle, written(result), result.sure) == (RIPPLE, {}, True)


def test_print_that_shows_through_from_behind_is_no_clue():
    page = printed(RIPPLE)[0]
    behind = {(r, RIPPLE.cols - 1 - c): 2 + r % 3 for r, c in REST}
    back = printed(with_clues(RIPPLE, dict.fromkeys(RIPPLE.clue_cells) | behind))[0][:, ::-1]
    (result,) = roomscan.solve((page * (0.76 + 0.24 * (back / 255))).astype(np.uint8))
    assert (result.puzzle, result.sure) == (RIPPLE, True)


def test_a_doodle_in_an_open_cell_is_a_doubt():
    page = np.minimum(handwritten(RIPPLE, SOME), printed(RIPPLE, 64, signs("cross", REST[:1]))[0])
    (result,) = roomscan.check(page)
    assert [doubt.cells for doubt in result.doubts] == [(REST[0],)]
    assert "right so far" not in str(result)


def test_the_chosen_cell_of_a_dark_theme_is_not_blocked():
    (result,) = roomscan.read(255 - printed(RIPPLE, extra=fills(REST[:1], (10, 50, 255)))[0])
    assert result.puzzle == RIPPLE

import re

import numpy as np
import pytest

import roomscan
from roomscan.jobs.check import Marks, judge
from solver.formats import to_pzprv3
from tests.roomscan.checking.pages import as_json, handwritten, open_cells
from tests.support import SAMPLES, label, lists, printed, puzzle, with_clues
from vision.draw.overlay import draw
from vision.draw.shapes import Stroke


def test_the_filled_sample_has_its_one_mistake_found():
    truth = label("ripple-filled")
    (result,) = roomscan.check(SAMPLES / "ripple-filled.jpg")
    assert result.puzzle == puzzle("ripple")
    assert lists(result.marks) == truth["marks"]
    assert list(result.mistakes) == [
        (r, c) for r, c in open_cells(result.puzzle) if truth["marks"][r][c] != truth["solution"][r][c]
    ]
    assert (result.verdict, len(result.mistakes)) == ("mistakes", 1)
    assert result.mistakes[0] in result.broken[0].cells


def test_solving_a_filled_page_gives_the_printed_puzzle():
    assert roomscan.solve(SAMPLES / "ripple-filled.jpg")[0].puzzle == puzzle("ripple")


def test_shading_is_checked_against_a_clean_picture_of_the_puzzle():
    (result,) = roomscan.check(SAMPLES / "heyawake-filled.jpg", puzzle=SAMPLES / "heyawake.jpg")
    assert (result.verdict, result.sure) == ("correct", True)


@pytest.mark.parametrize("seed", range(3))
def test_a_clearly_written_wrong_digit_is_always_caught(seed):
    original, solution, rng = puzzle("sudoku"), label("sudoku")["solution"], np.random.default_rng(seed)
    marks = {(r, c): int(rng.integers(1, 10)) for r, c in open_cells(original)}
    (result,) = roomscan.check(handwritten(original, marks, seed))
    assert set(result.mistakes) == {(r, c) for (r, c), digit in marks.items() if digit != solution[r][c]}


@pytest.mark.parametrize("over", [6, 7])
def test_an_unclear_mark_is_a_doubt_and_no_accusation(over):
    """A 3 with either digit written over it looks like an 8."""
    original, solution = puzzle("sudoku"), label("sudoku")["solution"]
    r, c = spot = next((r, c) for r, c in open_cells(original) if solution[r][c] == 3)
    right = {(r, c): solution[r][c] for r, c in open_cells(original)}
    both = np.minimum(handwritten(original, right), handwritten(original, right | {spot: over}))
    page = handwritten(original, right)
    cell = np.s_[64 * r + 32 : 64 * r + 96, 64 * c + 32 : 64 * c + 96]
    page[cell] = both[cell]
    (result,) = roomscan.check(page)
    assert not result.mistakes
    (doubt,) = (doubt for doubt in result.doubts if spot in doubt.cells)
    assert (doubt.options[0], len(doubt.options) > 1) == (result.marks[r][c], True)


@pytest.mark.parametrize("seed", range(3))
def test_a_lone_seven_for_a_one_is_never_passed(seed):
    """An uncrossed 7 is some writers' 1, so it may be a doubt; but the rules must not read it as the 1 that is due."""
    original, solution, rng = puzzle("ripple"), label("ripple")["solution"], np.random.default_rng(seed)
    marks = {(r, c): solution[r][c] for r, c in open_cells(original)}
    ones = [cell for cell, digit in marks.items() if digit == 1]
    slip = ones[rng.integers(len(ones))]
    (result,) = roomscan.check(handwritten(original, marks | {slip: 7}, seed))
    assert result.marks[slip[0]][slip[1]] == 7
    assert [*result.mistakes, *(cell for doubt in result.doubts for cell in doubt.cells)] == [slip]


def test_a_page_in_faint_ink_is_read_whole():
    original, solution = puzzle("ripple"), label("ripple")["solution"]
    page = handwritten(original, {(r, c): solution[r][c] for r, c in open_cells(original)})
    faint = (0.3 * page + 0.7 * printed(original, 64)[0]).astype(np.uint8)
    (result,) = roomscan.check(faint)
    assert (result.verdict, result.sure) == ("correct", True)


def test_an_answer_that_fits_another_close_reading_is_not_accused():
    original, solution = puzzle("heyawake"), label("heyawake")["solution"]
    (r, c), clue = next(iter(original.clue_cells.items()))
    marks = [[value or None for value in row] for row in solution]
    spare = next(cell for cell in original.room_cells[original.rooms[r][c]] if not solution[cell[0]][cell[1]])
    marks[spare[0]][spare[1]] = 1
    (solved,) = roomscan.solve(original)
    grid = tuple(map(tuple, marks))
    assert judge(solved, Marks(grid), 5).mistakes == (spare,)
    unsure = judge(solved, Marks(grid, other_prints=(with_clues(original, {(r, c): clue + 1}),)), 5)
    assert (unsure.mistakes, [doubt.cells for doubt in unsure.doubts]) == ((), [(spare,)])


def test_a_clue_under_solid_shading_is_unknown_and_not_guessed():
    original, solution = puzzle("heyawake"), label("heyawake")["solution"]
    page, mesh = printed(original)
    for r, c in np.argwhere(solution).tolist():
        square = tuple((c + x, r + y) for x, y in ((0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)))
        draw(page, mesh, [Stroke(square, (20, 20, 24))])
    hidden = {(r, c) for r, c in original.clue_cells if solution[r][c]}
    (result,) = roomscan.check(page, genre="heyawake")
    assert hidden
    assert hidden <= set(result.covered)
    assert {result.puzzle.clues[r][c] for r, c in hidden} == {"?"}
    assert not result.mistakes
    assert "may hide a clue" in str(result)


def test_the_right_values_show_only_on_request(tmp_path):
    original, solution = puzzle("ripple"), label("ripple")["solution"]
    r, c = open_cells(original)[0]
    marks = [[None] * original.cols for _ in range(original.rows)]
    marks[r][c] = 9
    for reveal, digits in ((False, len(original.clue_cells) + 1), (True, original.rows * original.cols + 1)):
        (result,) = roomscan.check(as_json("ripple", marks), reveal=reveal)
        result.save(tmp_path / "out.svg")
        assert (f"should be {solution[r][c]}" in str(result)) == reveal
        assert len(re.findall(r">\d+</text>", (tmp_path / "out.svg").read_text())) == digits


def test_with_several_solutions_any_that_keeps_the_rules_is_correct():
    loose = with_clues(puzzle("heyawake"), dict.fromkeys(puzzle("heyawake").clue_cells))
    marks = [[value or None for value in row] for row in label("heyawake")["solution"]]
    (result,) = roomscan.check(to_pzprv3(loose, marks).encode())
    assert (result.status, result.verdict) == ("multiple", "correct")


def test_a_hint_points_out_a_mistake_first():
    (result,) = roomscan.hint(SAMPLES / "ripple-filled.jpg", steps=5)
    assert [(step.rule, step.cells, step.values) for step in result.steps] == [("mistake", result.mistakes, ())]


def test_a_hint_goes_on_from_the_marks_on_the_photo():
    original, solution = puzzle("sudoku"), label("sudoku")["solution"]
    *done, (r, c) = open_cells(original)
    (result,) = roomscan.hint(handwritten(original, {(r, c): solution[r][c] for r, c in done}), steps=9)
    assert [(step.cells, step.values) for step in result.steps] == [(((r, c),), (solution[r][c],))]
    assert result.difficulty


def test_marks_that_fit_some_solution_are_never_accused_however_short_the_time():
    loose = roomscan.Puzzle("sudoku", [[r // 4 * 4 + c // 4 for c in range(16)] for r in range(16)], [[None] * 16] * 16)
    marks = [[(4 * r + r // 4 + c) % 16 + 1 if (r + c) % 3 == 0 else None for c in range(16)] for r in range(16)]
    for timeout, verdicts in ((0.05, (None, "unfinished")), (30, ("unfinished",))):
        (result,) = roomscan.check(to_pzprv3(loose, marks).encode(), timeout=timeout)
        assert not result.mistakes
        assert result.verdict in verdicts

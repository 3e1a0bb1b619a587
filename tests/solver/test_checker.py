import pytest

from solver import PuzzleError, violations
from tests.solver.boards import draw, grid


@pytest.mark.parametrize(
    ("genre", "rooms", "clues", "answer", "rule", "cells"),
    [
        ("ripple", "aa", "1.", "2.", "given", [(0, 0)]),
        ("ripple", "aa", None, "3.", "room-range", [(0, 0)]),
        ("ripple", "aaa", "1..", "..1", "room-repeat", [(0, 0), (0, 2)]),
        ("ripple", "aabb", None, "2.2.", "too-near", [(0, 0), (0, 2)]),
        ("ripple", "a a # b b", None, ". 2 . 2 .", "too-near", [(1, 0), (3, 0)]),
        ("suguru", "aa bb", None, ".1 1.", "touching", [(0, 1), (1, 0)]),
        ("sudoku", "ab ab", None, "11 ..", "row-repeat", [(0, 0), (0, 1)]),
        ("sudoku", "aa bb", None, "2. 2.", "column-repeat", [(0, 0), (1, 0)]),
        ("sudoku", "aa ab", None, ".. ..", "shape", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("heyawake", "aaa", None, "##.", "adjacent", [(0, 0), (0, 1)]),
        ("heyawake", "aaa aaa", None, "o#o #..", "connected", [(0, 0)]),
        ("heyawake", "aa", "0.", ".#", "count", [(0, 0), (0, 1)]),
        ("heyawake", "aa", "1.", "oo", "count", [(0, 0), (0, 1)]),
        ("heyawake", "abc", None, "ooo", "spanner", [(0, 0), (0, 1), (0, 2)]),
        ("heyawacky", "aba aaa", None, "ooo ...", "spanner", [(0, 0), (0, 1), (0, 2)]),
        ("heyawake", "a", None, "2", "colour", [(0, 0)]),
        ("heyawake", "a", "S", ".", "letter", [(0, 0)]),
        ("ayeheya", "aaa", None, "#.o", "symmetry", [(0, 0), (0, 2)]),
        ("symmetry-heyawake", "aaa", "S..", "#.o", "symmetry", [(0, 0), (0, 2)]),
        ("symmetry-heyawake", "aaa", "A..", "#o#", "asymmetry", [(0, 0), (0, 1), (0, 2)]),
        ("norinori", "aaa", None, "oo.", "count", [(0, 0), (0, 1), (0, 2)]),
        ("norinori", "aaaa", None, "#o..", "domino", [(0, 0)]),
        ("norinori", "aabb", None, "###.", "domino", [(0, 1), (0, 0), (0, 2)]),
        ("norinori", "aa", "2.", "..", "clue", [(0, 0)]),
        ("lits", "aaaa", None, "o...", "count", [(0, 0), (0, 1), (0, 2), (0, 3)]),
        ("lits", "aaaaa", None, "##.##", "tetromino", [(0, 0), (0, 1), (0, 3), (0, 4)]),
        ("lits", "aa aa", None, "## ##", "square", [(0, 0), (0, 1), (1, 0), (1, 1)]),
        ("lits", "aaaabbbb", None, "########", "same-shape", [(0, c) for c in range(8)]),
        ("lits", "aaaaabbbb", None, "####o#...", "connected", [(0, 5), (0, 6), (0, 7), (0, 8)]),
        ("star-battle", "aaa bbb ccc", None, "#.. .#. ...", "touching", [(0, 0), (1, 1)]),
        ("star-battle", "aaa bbb ccc", None, "#.. ... #..", "count", [(0, 0), (1, 0), (2, 0)]),
        ("aqre", "aaaa", None, "oooo", "run", [(0, 0), (0, 1), (0, 2), (0, 3)]),
        ("aqre", "a a a a", None, "# # # #", "run", [(0, 0), (1, 0), (2, 0), (3, 0)]),
        ("aqre", "aaaa", None, "##o#", "connected", [(0, 3)]),
    ],
)
def test_a_board_that_breaks_one_rule(genre, rooms, clues, answer, rule, cells):
    (violation,) = violations(draw(genre, rooms, clues), grid(answer))
    assert (violation.rule, list(violation.cells)) == (rule, cells)


@pytest.mark.parametrize(
    ("genre", "rooms", "clues", "answer"),
    [
        ("ripple", "aabb", "?...", "2..2"),
        ("heyawake", "abc", "..1", "oo."),
        ("heyawake", "aaa aaa", None, ".#o #.."),
        ("heyawake", "ab#cd eeeee", None, "oo.oo ....."),
        ("symmetry-heyawake", "aaa", "A..", "#o."),
    ],
)
def test_what_can_still_go_right_is_not_reported(genre, rooms, clues, answer):
    assert violations(draw(genre, rooms, clues), grid(answer)) == []


def test_a_wall_inside_a_room_counts_as_a_border():
    puzzle = draw("heyawake", "aab aab", walls=[(0, 0, "right")])
    (violation,) = violations(puzzle, grid("ooo ooo"))
    assert violation.message == "The white run from row 1, column 1 to row 1, column 3 crosses 2 borders."


def test_an_answer_of_another_size_is_refused():
    with pytest.raises(PuzzleError, match="1 rows of 2 cells"):
        violations(draw("ripple", "aa"), grid("1"))

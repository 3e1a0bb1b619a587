import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import solver
from solver import Puzzle, PuzzleError, solve
from solver.genres import GENRES, genre_named
from tests.solver.boards import draw


def test_equal_puzzles_are_equal_however_they_were_written():
    first = Puzzle("Ripple Effect", [[7, 7, 3]], [[None, 2, None]], [[0, 1, "right"]])
    second = Puzzle("ripple", ((0, 0, 1),), ((None, 2, None),))
    assert first == second == pickle.loads(pickle.dumps(first))
    assert hash(first) == hash(second)


def test_from_borders_keeps_dangling_walls_and_blocks_cells():
    borders = [(0, 0, "right"), (0, 1, "right"), (1, 1, "right")]
    puzzle = Puzzle.from_borders("heyawake", [[None] * 3] * 2, borders, blocked=[(1, 2)])
    assert puzzle == draw("heyawake", "aab aa#", walls=[(0, 0, "right")])
    assert puzzle.borders == {*borders, (0, 2, "below")}


@pytest.mark.parametrize(
    ("rooms", "clues", "walls", "complaint"),
    [
        ([], [], (), "1 to 100 rows"),
        ([[0] * 101], [[None] * 101], (), "1 x 101"),
        ("ab", [[None]], (), "list of rows"),
        ([[0, 0], [0]], [[None]], (), "row 2 of rooms"),
        ([[0, 0]], [[None]], (), "clues is 1 x 1"),
        ([[0, 1, 0]], [[None] * 3], (), "separate piece at row 1, column 3"),
        ([[0, 0]], [[None] * 2], [(0, 0, "right")], "separate piece"),
        ([[True]], [[None]], (), "whole number"),
        ([[None]], [[None]], (), "at least one room"),
        ([[0]], [[-1]], (), "the clue at row 1, column 1"),
        ([[0]], [["x"]], (), "the clue at row 1, column 1"),
        ([[0, None]], [[None, 1]], (), "blocked"),
        ([[0]], [[None]], [(0, 0, "right")], "not between two cells"),
        ([[0]], [[None]], [(0, 0, "up")], "a wall must be"),
    ],
)
def test_faults_of_structure_are_refused(rooms, clues, walls, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        Puzzle("ripple", rooms, clues, walls)


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("HAKYUU", "ripple"),
        ("ripple-effect", "ripple"),
        ("ekawayeH", "symmetry-heyawake"),
        ("Ayaheya", "symmetry-heyawake"),
        ("tectonic", "suguru"),
        ("jigsaw", "sudoku"),
    ],
)
def test_other_names(alias, name):
    assert genre_named(alias).name == name


def test_an_unknown_genre_lists_the_known_ones():
    with pytest.raises(PuzzleError, match=r"'kakuro'.*heyawake"):
        genre_named("kakuro")


@pytest.mark.parametrize(
    ("genre", "rooms", "clues", "misfits", "status"),
    [
        ("ripple", "aa", "3.", [(0, 0)], "none"),
        ("suguru", "aa", ".0", [(0, 1)], "none"),
        ("ripple", "aa", "S.", [(0, 0)], "none"),
        ("sudoku", "aa", "..", [(0, 0), (0, 1)], "none"),
        ("heyawake", "aa ab", "0. .0", [(0, 0), (0, 1), (1, 0)], "unique"),
        ("heyawacky", "aa ab", "0. .0", [], "unique"),
        ("ayeheya", "aa ab", "0. .0", [(0, 0), (0, 1), (1, 0)], "unique"),
        ("heyawake", "aaa", "1.2", [(0, 0), (0, 2)], "none"),
        ("heyawake", "aa aa", "3. ..", [(0, 0)], "none"),
        ("heyawake", "aaa", "A..", [(0, 0)], "none"),
        ("symmetry-heyawake", "aaa", "S.2", [], "unique"),
    ],
)
def test_misfits_are_well_formed(genre, rooms, clues, misfits, status):
    puzzle = draw(genre, rooms, clues)
    assert GENRES[genre].misfits(puzzle) == misfits
    assert solve(puzzle).status == status


def test_importing_the_solver_loads_nothing_heavy():
    heavy = "{'pysat', 'numpy', 'cv2', 'solver.hints', 'solver.formats'}"
    code = f"import sys, solver; print(sorted({heavy} & set(sys.modules)))"
    root = Path(solver.__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "[]"

from dataclasses import replace

import pytest

from solver import PuzzleError, solve
from solver.genres import GENRES
from training.simulator.generate import generate


@pytest.mark.parametrize("genre", GENRES)
def test_a_seed_gives_one_puzzle_with_one_solution(genre):
    puzzle = generate(genre, 6, 6, seed=1)
    assert puzzle == generate(genre, 6, 6, seed=1) != generate(genre, 6, 6, seed=2)
    assert (puzzle.genre, puzzle.rows, puzzle.cols) == (genre, 6, 6)
    assert solve(puzzle).status == "unique"
    assert GENRES[genre].misfits(puzzle) == []


def test_variants_need_their_extra_rule():
    assert solve(replace(generate("ayeheya", 6, 7, seed=0), genre="heyawake")).status == "multiple"
    lettered = generate("symmetry-heyawake", 6, 7, seed=0)
    numbers = [[clue if isinstance(clue, int) else None for clue in row] for row in lettered.clues]
    assert solve(replace(lettered, clues=numbers)).status == "multiple"


def test_a_sudoku_without_boxes_is_a_jigsaw():
    puzzle = generate("sudoku", 5, 5, seed=0)
    assert solve(puzzle).status == "unique"
    assert GENRES["heyawake"].misfits(replace(puzzle, clues=[[None] * 5] * 5))
    with pytest.raises(PuzzleError, match="square"):
        generate("sudoku", 5, 6, seed=0)

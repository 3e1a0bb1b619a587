"""How unlike its genre a puzzle looks."""

from solver import Puzzle
from solver.genres import GENRES


def look_cost(puzzle: Puzzle) -> float:
    return GENRES[puzzle.genre].look(puzzle)

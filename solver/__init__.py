"""Puzzle logic, with no pixels in it. `solver.hints` and `solver.formats` are imported separately."""

from solver.analysis import clash, nearest, settled
from solver.checker.violation import Violation
from solver.model import Puzzle, PuzzleError
from solver.solving import Outcome, solve, violations, with_stars

__all__ = [
    "Outcome",
    "Puzzle",
    "PuzzleError",
    "Violation",
    "clash",
    "nearest",
    "settled",
    "solve",
    "violations",
    "with_stars",
]

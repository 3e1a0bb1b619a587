"""Solve, check and digitise room puzzles from pictures. Only the names in `__all__` are public."""

from roomscan.api import check, digitise, hint, read, solve
from roomscan.book.summary import Summary
from roomscan.errors import InputError, OutputError, RoomscanError, UsageError
from roomscan.notes import Note
from roomscan.result import Result, Results
from roomscan.skipped import Skipped
from solver import Puzzle, PuzzleError

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "Note",
    "OutputError",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Results",
    "RoomscanError",
    "Skipped",
    "Summary",
    "UsageError",
    "__version__",
    "check",
    "digitise",
    "hint",
    "read",
    "solve",
]

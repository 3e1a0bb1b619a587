"""Solve, check, mark and digitise room puzzles from pictures. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from roomscan.api import check, digitise, hint, mark, read, solve
from roomscan.book.summary import Summary
from roomscan.errors import InputError, OutputError, RoomscanError, UsageError
from roomscan.notes import Note
from roomscan.result import Result, Results
from roomscan.skipped import Skipped
from solver import Puzzle, PuzzleError

if TYPE_CHECKING:
    from roomscan.pile.table import Marking
else:

    def __getattr__(name: str) -> object:
        """`Marking` is imported when it is first asked for, since solving a photo needs none of a pile's code."""
        if name != "Marking":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from roomscan.pile.table import Marking

        return Marking


__version__ = "0.3.0"
__all__ = [
    "InputError",
    "Marking",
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
    "mark",
    "read",
    "solve",
]

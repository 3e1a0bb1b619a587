"""What can be done to a book's collection. Each action holds only what it changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import get_args

from roomscan.book.storing.folder import Json, digest_of
from roomscan.book.storing.history import History
from solver import Puzzle
from solver.formats import to_dict


@dataclass(frozen=True)
class Edit:
    """A puzzle is corrected, checked or annotated."""

    id: str
    parts: Json = field(default_factory=dict)  # as in `parts.py`
    size: Sequence[int] = ()  # of the puzzle to which those belong
    whole: bool = False  # they are all the parts of another puzzle, which owes nothing to the reading
    keys: Json = field(default_factory=dict)
    dropped: Sequence[str] = ()  # a person's own keys that they took out again
    doubts: Sequence[Json] = ()  # that they wrote themselves
    settled: Sequence[str] = ()  # the keys of the doubts that they answered


@dataclass(frozen=True)
class Addition:
    """Puzzles come from lines of the list, not from pages: typed in, or kept from a copy without the records."""

    lines: Sequence[Json]
    keys: dict[str, Json]  # by id: what a line has besides what this program wrote


@dataclass(frozen=True)
class Placing:
    """A grid is read between corners that a person gave: a missed one, or one of another size."""

    id: str
    page: str
    grid: Json  # a GridRecord
    covers: Sequence[str] = ()  # the ids of further grids that it stands in for
    shift: Sequence[int] | None = None  # rows and columns by which earlier corrections move; None if they do not fit


@dataclass(frozen=True)
class Removal:
    id: str


@dataclass(frozen=True)
class Withdrawal:
    """A run no longer finds a puzzle that was listed, or finds it to be none. Undoing this keeps its line."""

    line: Json


@dataclass(frozen=True)
class Dismissal:
    points: Sequence[str]  # their keys
    item: str = ""  # the key of the item that they made up


Action = Edit | Addition | Placing | Removal | Withdrawal | Dismissal
BookHistory = History[Action]
ACTIONS: tuple[type[Action], ...] = get_args(Action)


def point_key(name: str, puzzle: Puzzle, message: str) -> str:
    """By which something that is said of a puzzle is dismissed. It is another once the puzzle is."""
    return digest_of([[name, to_dict(puzzle)], message])

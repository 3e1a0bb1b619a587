"""What a marker can decide. Each decision is one change in the folder's history, so any can be undone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from roomscan.pile.records import Points
from solver.model import Cell

Award = Points | Literal["full"]  # "full" follows the puzzle's points, should they be changed


@dataclass(frozen=True)
class Naming:
    sheets: list[str]  # all those of a row
    name: str  # empty takes it away


@dataclass(frozen=True)
class CellChoice:
    """What a cell holds."""

    sheet: str
    puzzle: int  # the index of the question
    row: int
    col: int
    value: int | None


@dataclass(frozen=True)
class Override:
    sheet: str
    puzzle: int
    points: Award


@dataclass(frozen=True)
class Comparison:
    """Whether two pictures are one person's."""

    sheet: str
    other: str
    same: bool


@dataclass(frozen=True)
class Exclusion:
    """A picture is nobody's answer, and has no row."""

    sheet: str


@dataclass(frozen=True)
class Acceptance:
    """The marker has seen a warning, and the table may stand."""

    key: str


Decision = Naming | CellChoice | Override | Comparison | Exclusion | Acceptance


@dataclass
class Decided:
    """The sum of the decisions in force. A later one takes the place of an earlier."""

    names: dict[str, str] = field(default_factory=dict)
    cells: dict[tuple[str, int], dict[Cell, int | None]] = field(default_factory=dict)
    overrides: dict[tuple[str, int], Award] = field(default_factory=dict)  # the latest last
    same: dict[frozenset[str], bool] = field(default_factory=dict)
    excluded: set[str] = field(default_factory=set)
    accepted: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, actions: Iterable[object]) -> Decided:
        total = cls()
        for action in actions:
            match action:
                case Naming(sheets, name):
                    total.names |= dict.fromkeys(sheets, " ".join(name.split()))
                case CellChoice(sheet, puzzle, row, col, value):
                    total.cells.setdefault((sheet, puzzle), {})[row, col] = value
                case Override(sheet, puzzle, points):
                    total.overrides.pop((sheet, puzzle), None)
                    total.overrides[sheet, puzzle] = points
                case Comparison(sheet, other, same):
                    total.same[frozenset((sheet, other))] = same
                case Exclusion(sheet):
                    total.excluded.add(sheet)
                case Acceptance(key):
                    total.accepted.add(key)
        return total

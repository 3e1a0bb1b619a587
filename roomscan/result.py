"""What is known about one puzzle."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from roomscan.notes import Note
from roomscan.request import Request
from roomscan.skipped import Corners, Skipped
from solver import Puzzle
from solver.model import Cell, Clue, Grid, Wall
from solver.solving import Status

if TYPE_CHECKING:
    from solver.hints import Step
    from vision.load import Page
    from vision.mesh import Mesh

FORMAT = 1  # of the JSON that is printed and stored
Verdict = Literal["correct", "unfinished", "mistakes"]

KEYS = "page", "corners", "label", "status", "solution", "doubts", "repairs", "url", "settled", "clash", "covered"
CHECK_KEYS = "marks", "mistakes", "broken", "verdict", "missing", "notation"
HINT_KEYS = "steps", "difficulty"


@dataclass(frozen=True)
class Place:
    """Where a puzzle was seen."""

    page: Page
    mesh: Mesh
    blue: bool  # the print or the pen is, so the answer is drawn in another colour
    written: dict[Cell, int | None] = field(hash=False)  # the digits filled in already; None for an unclear one
    inked: frozenset[Cell] = frozenset()  # where a player has put anything: a digit, notes or a mark


@dataclass(frozen=True)
class Notation:
    """The kinds of mark that were taken as black and as white."""

    black: tuple[str, ...]
    white: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    """One puzzle and its outcome. Up to `notation`, the fields are the keys of the JSON, with tuples for lists."""

    puzzle: Puzzle
    status: Status
    solution: Grid | None = None
    doubts: tuple[Note, ...] = ()
    repairs: tuple[Note, ...] = ()
    label: str | None = None
    settled: Grid | None = None  # with several solutions: the values that all of them share
    clash: tuple[Cell, ...] = ()  # with none: clues that cannot all hold
    covered: tuple[Cell, ...] = ()  # where shading may hide a clue, which is then "?"
    marks: Grid | None = None
    mistakes: tuple[Cell, ...] = ()
    broken: tuple[Note, ...] = ()  # the rules that the mistakes already break
    verdict: Verdict | None = None
    steps: tuple[Step, ...] = ()
    difficulty: str | None = None
    missing: tuple[Cell, ...] = ()  # cells still to write or shade
    notation: Notation | None = None
    input: str | None = field(default=None, compare=False)  # the file or link that it came from, as it was named
    request: Request = field(default=Request(), repr=False, compare=False)  # what was asked
    place: Place | None = field(default=None, repr=False, compare=False)

    @property
    def genre(self) -> str:
        return self.puzzle.genre

    @property
    def rows(self) -> int:
        return self.puzzle.rows

    @property
    def cols(self) -> int:
        return self.puzzle.cols

    @property
    def rooms(self) -> Grid:
        return self.puzzle.rooms

    @property
    def clues(self) -> tuple[tuple[Clue, ...], ...]:
        return self.puzzle.clues

    @property
    def walls(self) -> tuple[Wall, ...]:
        return tuple(sorted(self.puzzle.walls))

    @property
    def stars(self) -> int | None:
        return self.puzzle.stars

    @property
    def page(self) -> int:
        return self.place.page.number if self.place else 1

    @property
    def corners(self) -> Corners | None:
        """Four (x, y) in the picture as displayed, clockwise from the puzzle's top left."""
        return rounded(self.place.mesh.corners.tolist()) if self.place else None

    @property
    def url(self) -> str | None:
        from solver.formats import to_url

        return to_url(self.puzzle)

    @property
    def too_large(self) -> bool:
        """Whether the status is "timeout" because the search gave up for the puzzle's size."""
        return any(doubt.kind == "size" for doubt in self.doubts)

    @property
    def sure(self) -> bool:
        """There is exactly one solution, and nothing to look at first."""
        return self.status == "unique" and not self.doubts

    def to_dict(self) -> dict[str, Any]:
        """The puzzle's entry in the JSON output."""
        from solver.formats import to_dict

        keys = list(KEYS)
        if self.request.reads_marks:
            keys += CHECK_KEYS
        if self.request.command == "hint":
            keys += HINT_KEYS
        return to_dict(self.puzzle) | {key: _plain(getattr(self, key)) for key in keys}

    def to_pzprv3(self) -> str | None:
        """The text of a pzprv3 file, with the marks if any were read; None if the format cannot hold the puzzle."""
        from solver.formats import to_pzprv3

        return to_pzprv3(self.puzzle, self.marks)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the original picture with this result drawn on it; a clean grid if there is none, or for .svg."""
        from roomscan.render.picture import save_drawing

        save_drawing([self], Path(path))

    def __str__(self) -> str:
        from roomscan.render.text import describe

        return describe(self)


class Results(list[Result]):
    """The puzzles of a source, and in `skipped` the grids and files that gave none."""

    def __init__(self, results: Iterable[Result] = (), skipped: Iterable[Skipped] = ()) -> None:
        super().__init__(results)
        self.skipped = tuple(skipped)


def rounded(corners: Iterable[Iterable[float]]) -> Corners:
    return tuple((round(x, 1), round(y, 1)) for x, y in corners)


def _plain(value: Any) -> Any:
    """A value as JSON: tuples as lists, and records as objects."""
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if is_dataclass(value):
        return {part.name: _plain(getattr(value, part.name)) for part in fields(value) if part.name != "level"}
    return value

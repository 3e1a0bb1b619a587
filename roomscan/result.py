"""What is known about one puzzle."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from solver import Puzzle
from solver.model import Cell, Grid
from solver.solving import Status

if TYPE_CHECKING:
    from roomscan.request import Command
    from solver.hints import Step
    from vision.load import Page
    from vision.mesh import Mesh

FORMAT = 1  # of the JSON that is printed and stored
Verdict = Literal["correct", "unfinished", "mistakes"]


@dataclass(frozen=True)
class Note:
    """Something said about some cells, each `(row, col)` from 0."""

    cells: tuple[Cell, ...]
    message: str


@dataclass(frozen=True)
class Place:
    """Where a puzzle was seen."""

    page: Page
    mesh: Mesh
    blue: bool  # the print or the pen is, so the answer is drawn in another colour
    written: tuple[Cell, ...]  # cells with a handwritten digit, over which an answer needs a backing


@dataclass(frozen=True)
class Result:
    """One puzzle and its outcome. The fields are the keys of the JSON output, with tuples for lists."""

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
    _command: Command = field(default="solve", repr=False)
    _reveal: bool = field(default=False, repr=False)
    _close_genres: tuple[str, ...] = field(default=(), repr=False)  # where the genre is in doubt: the candidates
    _place: Place | None = field(default=None, repr=False, compare=False)

    @property
    def genre(self) -> str:
        return self.puzzle.genre

    @property
    def page(self) -> int:
        return self._place.page.number if self._place else 1

    @property
    def corners(self) -> tuple[tuple[float, float], ...] | None:
        """Four (x, y) in the picture as displayed, clockwise from the puzzle's top left."""
        if self._place is None:
            return None
        return tuple((round(x, 1), round(y, 1)) for x, y in self._place.mesh.corners.tolist())

    @property
    def url(self) -> str | None:
        from solver.formats import to_url

        return to_url(self.puzzle)

    @property
    def sure(self) -> bool:
        """There is exactly one solution, and nothing to look at first."""
        return self.status == "unique" and not self.doubts

    def to_dict(self) -> dict[str, Any]:
        """The puzzle's entry in the JSON output."""
        from solver.formats import to_dict

        keys = [
            "page",
            "corners",
            "label",
            "status",
            "solution",
            "doubts",
            "repairs",
            "url",
            "settled",
            "clash",
            "covered",
        ]
        if self._command in ("check", "hint"):
            keys += ["marks", "mistakes", "broken", "verdict"]
        if self._command == "hint":
            keys += ["steps", "difficulty"]
        return to_dict(self.puzzle) | {key: _plain(getattr(self, key)) for key in keys}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the original picture with this result drawn on it; a clean grid if there is none, or for .svg."""
        from roomscan.render.picture import save_drawing

        save_drawing([self], Path(path))

    def __str__(self) -> str:
        from roomscan.render.text import describe

        return describe(self)


def placed_by_steps(result: Result) -> dict[Cell, int]:
    return {cell: value for step in result.steps for cell, value in zip(step.cells, step.values, strict=False)}


def parse_notes(records: Any, puzzle: Puzzle) -> tuple[Note, ...]:
    """The well-formed notes in a JSON value; a puzzle file may use the same keys for something else."""
    notes = []
    for record in records if isinstance(records, list) else []:
        match record:
            case {"cells": list(cells), "message": str(message)} if all(_is_cell(c, puzzle) for c in cells):
                notes.append(Note(tuple((r, c) for r, c in cells), message))
    return tuple(notes)


def _is_cell(value: Any, puzzle: Puzzle) -> bool:
    match value:
        case [int(r), int(c)]:
            return 0 <= r < puzzle.rows and 0 <= c < puzzle.cols
    return False


def _plain(value: Any) -> Any:
    """Tuples as lists, and notes and steps as objects."""
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "__dataclass_fields__"):
        return {name: _plain(getattr(value, name)) for name in value.__dataclass_fields__ if name != "level"}
    return value

"""What is said about cells: doubts, repairs and broken rules."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from roomscan.migrations import kind_of_unnamed_doubt
from solver import Puzzle
from solver.model import Cell, Clue

Kind = Literal[
    "clue", "edge", "room", "hidden", "ink", "frame", "picture", "puzzle", "genre",  # about the print
    "mark", "notation", "match", "rule",  # about an answer
    "time", "size", "other",
]  # fmt: skip


@dataclass(frozen=True)
class Note:
    """Something said about some cells, each `(row, col)` from 0."""

    cells: tuple[Cell, ...]
    message: str
    kind: Kind = field(default="other", compare=False)
    options: tuple[Clue, ...] = field(default=(), compare=False)  # what one cell may hold, likeliest first

    def to_dict(self) -> dict[str, Any]:
        record = {"cells": [list(cell) for cell in self.cells], "message": self.message, "kind": self.kind}
        return record | {"options": list(self.options)} if self.options else record


def parse_notes(records: Any, puzzle: Puzzle) -> tuple[Note, ...]:
    """The well-formed notes in a JSON value; a puzzle file may use the same keys for something else."""
    notes = []
    for record in records if isinstance(records, list) else []:
        match record:
            case {"cells": list(cells), "message": str(message)} if all(_is_cell(cell, puzzle) for cell in cells):
                notes.append(Note(tuple((r, c) for r, c in cells), message, _kind(record), _options(record)))
    return tuple(notes)


def _kind(record: dict[str, Any]) -> Kind:
    if record.get("kind") in get_args(Kind):
        kind: Kind = record["kind"]
        return kind
    return kind_of_unnamed_doubt(record["message"])


def _options(record: dict[str, Any]) -> tuple[Clue, ...]:
    options = record.get("options")
    if isinstance(options, list) and all(isinstance(option, int | str | None) for option in options):
        return tuple(options)
    return ()


def _is_cell(value: Any, puzzle: Puzzle) -> bool:
    match value:
        case [int(r), int(c)]:
            return 0 <= r < puzzle.rows and 0 <= c < puzzle.cols
    return False

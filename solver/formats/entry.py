"""What every reader returns."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from solver.model import Grid, Puzzle


@dataclass(frozen=True)
class Entry:
    """A puzzle read from text, the answer written on it, and the other keys of its JSON object."""

    puzzle: Puzzle
    marks: Grid | None = None
    extra: dict[str, Any] = field(default_factory=dict)

    def in_genre(self, genre: str | None) -> Entry:
        return self if genre is None else replace(self, puzzle=replace(self.puzzle, genre=genre))

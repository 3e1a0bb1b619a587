"""A puzzle as someone read it, before any solving."""

from __future__ import annotations

from dataclasses import dataclass

from roomscan.notes import Note, parse_notes
from solver import Puzzle
from solver.formats import Entry
from solver.model import Grid


@dataclass(frozen=True)
class Transcript:
    """The doubts and repairs belong to the reading, so they stand until a person takes them out."""

    puzzle: Puzzle
    marks: Grid | None = None
    label: str | None = None
    doubts: tuple[Note, ...] = ()
    repairs: tuple[Note, ...] = ()

    @classmethod
    def of(cls, entry: Entry) -> Transcript:
        """What a text says of one of its puzzles."""
        label = entry.extra.get("label")
        return cls(
            entry.puzzle,
            entry.marks,
            label=(label.strip() or None) if isinstance(label, str) else None,
            doubts=parse_notes(entry.extra.get("doubts"), entry.puzzle),
            repairs=parse_notes(entry.extra.get("repairs"), entry.puzzle),
        )

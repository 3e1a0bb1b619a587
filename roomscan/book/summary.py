"""How a run of `digitise` ended."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roomscan.errors import RoomscanError
from roomscan.skipped import Skipped


@dataclass(frozen=True)
class Summary:
    """Counts for the whole collection, and the failures of this run."""

    folder: Path
    inputs: tuple[str, ...]
    pages: int
    puzzles: int
    confirmed: int  # by a printed answer
    timed_out: int
    to_review: int  # puzzles, unread grids and gaps that head index.html
    failures: tuple[tuple[str, str], ...]  # an input's name, and what went wrong in it
    skipped: tuple[tuple[str, Skipped], ...] = ()  # an input's name, and a grid in it that gave no puzzle
    notices: tuple[str, ...] = ()  # what else a person should know of this run
    bugs: tuple[RoomscanError, ...] = ()  # the failures that have a traceback

    def entries(self) -> list[dict[str, Any]]:
        """The lines of the collection's puzzles.jsonl."""
        from roomscan.book.collection import Collection

        return Collection(self.folder).entries()

    def __str__(self) -> str:
        confirmed = f" ({self.confirmed} confirmed by printed answers)" * bool(self.confirmed)
        return (
            f"Pages: {self.pages}. Puzzles: {self.puzzles}{confirmed}. To review: {self.to_review}."
            f" Failed: {len(self.failures)}.\nOpen {self.folder / 'index.html'}"
        )

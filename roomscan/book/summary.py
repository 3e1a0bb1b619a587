"""How a run of `digitise` ended."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from roomscan.errors import OutputError, RoomscanError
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
    to_review: int  # the length of `review`
    failures: tuple[tuple[str, str], ...]  # an input's name, and what went wrong in it
    skipped: tuple[tuple[str, Skipped], ...] = ()  # an input's name, and a grid or a file in it that gave no puzzle
    notices: tuple[str, ...] = ()  # what else a person should know of this run
    bugs: tuple[RoomscanError, ...] = ()  # the failures that have a traceback
    review: tuple[str, ...] = ()  # a line for each item that needs a look
    apart: int = 0  # grids of other genres, hints and tables
    changes: tuple[tuple[int, str], ...] = ()  # the number and the summary of each change that this run took
    illegible: int = 0  # captions of which some words were left out

    def entries(self) -> list[dict[str, Any]]:
        """The lines of the collection's puzzles.jsonl."""
        from roomscan.book.collection import Collection

        return [listing.line for listing in Collection(self.folder).look().book.listings]

    def __str__(self) -> str:
        confirmed = f" ({self.confirmed} confirmed by printed answers)" if self.confirmed else ""
        apart = f" Other grids: {self.apart}." if self.apart else ""
        return (
            f"Pages: {self.pages}. Puzzles: {self.puzzles}{confirmed}. To review: {self.to_review}."
            f" Failed: {len(self.failures)}.{apart}\nOpen {self.folder / 'index.html'}"
        )


class ExportError(OutputError):
    """Some files could not be written. All the others were, and `summary` tells of the run."""

    summary: Summary

"""Where a book's collection keeps its files.

`.roomscan/` holds `book.json`, a record and a picture of each finished page, what came of comparing pages, the
history of changes, and the digests of the exports.
"""

from __future__ import annotations

import os
from collections import Counter
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal

from roomscan.book.storing import migrations
from roomscan.book.storing.folder import Folder
from roomscan.book.storing.memo import Memo
from roomscan.book.storing.records import BookPage, Comparisons, GridRecord, PageRecord, Readings
from roomscan.book.storing.sources import Source

LIST = "puzzles.jsonl"
NO_READINGS = "exports.json", "pzprv3.json", "summary.json"  # the working files that say nothing of the pages

Paper = Literal["a4", "letter"]
Stamp = tuple[int, int, int]  # a file's inode, size and time of change


@dataclass(frozen=True)
class Manifest:
    """The content of book.json."""

    files: tuple[Source, ...] = ()
    unread: dict[str, str] = field(default_factory=dict)  # the inputs that were left out, and why
    title: str | None = None
    paper: Paper = "a4"
    lang: str = "eng"
    recovering: list[str] = field(default_factory=list)  # pages on which only the list tells what a person removed


@dataclass(frozen=True)
class BookFolder(Folder):
    @property
    def list(self) -> Path:
        return self.path / LIST

    def state(self) -> Manifest:
        stored = self.read("book") or {}
        state = Manifest(**{part.name: stored[part.name] for part in fields(Manifest) if part.name in stored})
        return replace(state, files=tuple(Source(**file) for file in stored.get("files", ())))

    def update_state(self, **changes: Any) -> None:
        """Call it with the lock on publishing."""
        state = self.state()
        if (changed := replace(state, **changes)) != state or migrations.is_outdated(self):
            migrations.move_digests(self)
            self.write("book", vars(changed) | {"files": [vars(file) for file in changed.files]})

    def record(self, name: str) -> PageRecord | None:
        """None if the page has not been read, or its record is damaged."""
        stored = self.read(name)
        try:
            return PageRecord.from_dict(migrations.upgrade_record(stored)) if stored else None
        except (KeyError, TypeError, ValueError):
            return None

    def save_record(self, name: str, record: PageRecord) -> None:
        self.write(name, record.to_dict())

    def readings(self, memo: Memo) -> Readings:
        """All that was read. A file is parsed again only if it has changed since `memo` saw it."""
        stamps = stamps_in(self.work)
        own = {name: stamp for name, stamp in stamps.items() if name.endswith(".json") and name not in NO_READINGS}
        return memo(None, self._readings, own, memo)

    def _readings(self, stamps: dict[str, Stamp], memo: Memo) -> Readings:
        state, pages = self.state(), []
        names = Counter(Path(file.input).name for file in state.files if not file.replaced)
        for file in state.files:
            shown = Path(file.input).name if names[Path(file.input).name] <= 1 else file.input
            for number in range(1, file.pages + 1):
                name = file.page_name(number)
                record = memo(name, self._record_at, name, stamps.get(f"{name}.json"))
                if record and (record.has_puzzles or not file.replaced):
                    where = f"{'the earlier ' * file.replaced}{shown}, {record.place}"
                    pages.append(BookPage(name, file.input, record, where, file.name))
        return Readings(tuple(pages), self.joins(), self.comparisons(), state.unread, state.recovering)

    def _record_at(self, name: str, _: Stamp | None) -> PageRecord | None:
        return self.record(name)

    def joins(self) -> dict[str, GridRecord | None]:
        """What came of each pair of halves that was tried."""
        stored = (self.read("joins") or {}).get("pairs", {})
        return {pair: grid and GridRecord.from_dict(grid, 1) for pair, grid in stored.items()}

    def save_joins(self, joins: dict[str, GridRecord | None]) -> None:
        self.write("joins", {"pairs": {pair: grid and grid.to_dict() for pair, grid in joins.items()}})

    def comparisons(self) -> Comparisons:
        stored = self.read("comparisons") or {}
        return Comparisons(stored.get("sharpness", {}), stored.get("alike", {}))

    def save_comparisons(self, comparisons: Comparisons) -> None:
        self.write("comparisons", vars(comparisons))


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_ino, status.st_size, status.st_mtime_ns


def stamps_in(folder: Path) -> dict[str, Stamp]:
    """By name, of each file but the pictures."""
    stamps = {}
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if not entry.name.endswith((".jpg", ".part")):  # the latter may be gone by now
                    stamps[entry.name] = stamp_of(entry.stat(follow_symlinks=False))
    except (FileNotFoundError, NotADirectoryError):
        pass
    return stamps

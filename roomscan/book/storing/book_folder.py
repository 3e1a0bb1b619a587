"""Where a collection keeps its files, and the locks on them.

`.roomscan/` holds a record and a picture of each finished page, the history of changes, and `book.json`. Every
file is replaced whole, and digests are saved before the files that they describe, so a run may stop anywhere.
"""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal

from roomscan.book.storing.folder import Folder as Base
from roomscan.book.storing.records import GridRecord, Json, Leaf, PageRecord
from roomscan.errors import InputError
from roomscan.result import FORMAT
from roomscan.system.files import write_atomically

LIST = "puzzles.jsonl"
LEFTOVERS = f".{LIST}", ".index.*", ".reprint.*", "crops/.*.jpg", "pzprv3/.*", ".roomscan/.*"  # of a killed write
LOCK_WAIT = 20  # seconds

Lock = Literal["lock", "publishing"]  # one for a whole run, and one for a moment's writing, which the review needs too
Paper = Literal["a4", "letter"]


@dataclass(frozen=True)
class Source:
    """An input file."""

    digest: str
    name: str  # the stem of its pages' names
    input: str  # as typed
    pages: int

    def page_name(self, number: int) -> str:
        return f"{self.name}-p{number}"


@dataclass(frozen=True)
class Manifest:
    """The content of book.json."""

    files: tuple[Source, ...] = ()
    unread: dict[str, str] = field(default_factory=dict)  # the inputs that were left out, and why
    written: dict[str, list[str]] = field(default_factory=dict)  # each export's digests as this program wrote it
    title: str | None = None
    paper: Paper = "a4"
    lang: str = "eng"
    listed: list[str] = field(default_factory=list)  # the first release kept these two here, not in a history
    removed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Folder(Base):
    path: Path

    @property
    def work(self) -> Path:
        return self.path / ".roomscan"

    @property
    def list(self) -> Path:
        return self.path / LIST

    def state(self) -> Manifest:
        stored = self._read("book") or {}
        state = Manifest(**{part.name: stored[part.name] for part in fields(Manifest) if part.name in stored})
        return replace(state, files=tuple(Source(**file) for file in stored.get("files", ())))

    def update_state(self, **changes: Any) -> None:
        state = self.state()
        if (changed := replace(state, **changes)) != state:
            self._write("book", {"format": FORMAT, **asdict(changed)})

    def record(self, name: str) -> PageRecord | None:
        """None if the page has not been read, or its record is damaged."""
        stored = self._read(name)
        try:
            return PageRecord.from_dict(stored) if stored else None
        except (KeyError, TypeError, ValueError):
            return None

    def save_record(self, name: str, record: PageRecord) -> None:
        self._write(name, record.to_dict())

    def leaves(self) -> tuple[Leaf, ...]:
        """The pages that have been read, in the book's order."""
        files = self.state().files
        names = Counter(Path(file.input).name for file in files)
        shown = {file: Path(file.input).name if names[Path(file.input).name] == 1 else file.input for file in files}
        return tuple(
            Leaf(file.page_name(number), file.input, record, f"{shown[file]}, page {number}")
            for file in files
            for number in range(1, file.pages + 1)
            if (record := self.record(file.page_name(number)))
        )

    def joins(self) -> dict[str, GridRecord | None]:
        """What came of each pair of halves that was tried."""
        stored = (self._read("joins") or {}).get("pairs", {})
        return {pair: grid and GridRecord.from_dict(grid, 1) for pair, grid in stored.items()}

    def save_joins(self, joins: dict[str, GridRecord | None]) -> None:
        self._write("joins", {"format": FORMAT, "pairs": {pair: g and g.to_dict() for pair, g in joins.items()}})

    def scan_path(self, name: str) -> Path:
        return self.work / f"{name}.jpg"

    def content(self, name: str | Path) -> bytes | None:
        """A file's bytes. A collection may come from someone else, so only a file inside it is read."""
        try:
            path = (self.path / name).resolve()
            return path.read_bytes() if path.is_relative_to(self.path.resolve()) and path.is_file() else None
        except (OSError, ValueError):
            return None

    def _read(self, name: str) -> Json | None:
        try:
            stored = json.loads((self.work / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            return None
        if not isinstance(stored, dict):
            return None
        if stored.get("format", FORMAT) > FORMAT:
            raise InputError("malformed", f"{self.path} was made by a newer roomscan; upgrade to open it")
        return stored

    def _write(self, name: str, stored: Json) -> None:
        write_atomically(self.work / f"{name}.json", json.dumps(stored).encode())


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def digest_of(value: object) -> str:
    """Of a JSON value."""
    return digest(json.dumps(value, sort_keys=True).encode())

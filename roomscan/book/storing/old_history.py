"""A person's changes, kept in SQLite apart from what was read. None is ever deleted: undoing is a change too.

It also holds each line that puzzles.jsonl has had, so that an edited line is compared with the very one that the
person opened, however old that is.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

from roomscan.book.storing.changes import Action, Change, Origin
from roomscan.book.storing.records import Json
from roomscan.errors import InputError, OutputError

FILE = "history.sqlite"
VERSION = 1
ACTIONS = {kind.__name__.lower(): kind for kind in get_args(Action)}
TABLES = (
    "changes (number INTEGER PRIMARY KEY, kind TEXT, action TEXT, summary TEXT, origin TEXT, time TEXT, print TEXT)",
    "lines (id TEXT, seal TEXT, line TEXT, PRIMARY KEY (id, seal))",
    "listed (id TEXT PRIMARY KEY, edition INTEGER)",
)
LISTED = "SELECT * FROM listed ORDER BY rowid"


@dataclass
class History:
    """Read whole, added to in memory, and saved in one transaction."""

    path: Path
    changes: list[Change] = field(default_factory=list)
    lines: dict[tuple[str, str], str] = field(default_factory=dict)  # as JSON, by id and seal
    listed: dict[str, int] | None = None  # the ids in the list as last written, and the edition that each came in
    saved: tuple[int, int] = (0, 0)  # how many changes and lines are on disk

    @classmethod
    def load(cls, work: Path) -> History:
        history = cls(work / FILE)
        if not history.path.is_file():
            return history
        try:
            with _transaction(history.path, "BEGIN") as database:
                history._read(database)
        except (sqlite3.Error, ValueError, KeyError, TypeError) as error:
            remedy = "restore it from a copy, or move it away to go on from puzzles.jsonl as it stands"
            raise InputError("unreadable", f"{history.path} cannot be read ({error}); {remedy}") from None
        return history

    def add(self, action: Action, summary: str, origin: Origin, fingerprint: str | None = None) -> Change:
        time = datetime.now(UTC).isoformat(timespec="seconds")
        self.changes.append(Change(len(self.changes) + 1, action, summary, origin, time, fingerprint))
        return self.changes[-1]

    def line(self, name: str, seal: object) -> Json | None:
        text = self.lines.get((name, str(seal)))
        return json.loads(text) if text else None

    def remember(self, line: Json) -> None:
        self.lines.setdefault((line["id"], str(line.get("seal"))), json.dumps(line))

    def save(self) -> None:
        """Call it with the lock on publishing, held since `load`."""
        try:
            with _transaction(self.path, "BEGIN IMMEDIATE") as database:
                self._write(database)
        except sqlite3.Error as error:
            raise OutputError("unwritable", f"cannot write {self.path}: {error}; check the disk's space") from None
        self.saved = len(self.changes), len(self.lines)

    def _read(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise InputError("malformed", f"{self.path} was made by a newer roomscan; upgrade to open it")
        if not version:
            return
        for number, kind, action, summary, *rest in database.execute("SELECT * FROM changes ORDER BY number"):
            self.changes.append(Change(number, ACTIONS[kind](**json.loads(action)), json.loads(summary), *rest))
        self.lines = {(name, seal): line for name, seal, line in database.execute("SELECT * FROM lines")}
        self.listed = dict(database.execute(LISTED))
        self.saved = len(self.changes), len(self.lines)

    def _write(self, database: sqlite3.Connection) -> None:
        if not database.execute("PRAGMA user_version").fetchone()[0]:
            for table in TABLES:
                database.execute(f"CREATE TABLE {table}")
            database.execute(f"PRAGMA user_version = {VERSION}")
        for change in self.changes[self.saved[0] :]:
            kind, action = type(change.action).__name__.lower(), json.dumps(vars(change.action))
            summary = json.dumps(change.summary)  # a caption may hold half of a surrogate pair, which UTF-8 cannot
            row = change.number, kind, action, summary, change.origin, change.time, change.fingerprint
            database.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        new_lines = [(*key, line) for key, line in list(self.lines.items())[self.saved[1] :]]
        database.executemany("INSERT INTO lines VALUES (?, ?, ?)", new_lines)
        if database.execute(LISTED).fetchall() != (listed := list((self.listed or {}).items())):
            database.execute("DELETE FROM listed")
            database.executemany("INSERT INTO listed VALUES (?, ?)", listed)


@contextmanager
def _transaction(path: Path, begin: str) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, isolation_level=None)) as database, database:
        database.execute(begin)
        yield database

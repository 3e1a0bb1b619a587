"""A person's numbered changes, kept in SQLite apart from what was read. None is deleted: undoing is a change too.

A change holds an action, which is a dataclass of JSON values that says only what was changed. Whoever owns the
folder lays the actions that are in force over its records, so they can be undone in any order.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from roomscan.book.storing.folder import Folder, Json
from roomscan.errors import InputError, OutputError

Action = TypeVar("Action")
Origin = Literal["review", "list", "pzprv3", "command"]  # where a change was made
Row = tuple[Any, ...]  # of the table of changes

FILE = "history.sqlite"
VERSION = 2
TABLE = "changes (number INTEGER PRIMARY KEY, kind TEXT, action TEXT, summary TEXT, origin TEXT, time TEXT, print TEXT)"
BUSY_WAIT = 5  # seconds


@dataclass(frozen=True)
class Undoing:
    number: int


@dataclass(frozen=True)
class Change(Generic[Action]):
    number: int  # from 1, in the order of making
    action: Action | Undoing
    summary: str  # such as "corrected row 2, column 3 of No. 12"
    origin: Origin
    time: str  # ISO 8601
    fingerprint: str | None = None  # of an edited line, by which a second saving of it is known


@dataclass
class History(Generic[Action]):
    """Read whole, added to in memory, and saved in one transaction."""

    path: Path
    changes: list[Change[Action]] = field(default_factory=list)
    saved: int = 0  # how many of them are on disk
    is_outdated: bool = False  # those on disk are in an earlier release's form

    @classmethod
    def load(
        cls, folder: Folder, kinds: Sequence[type[Action]], migrate: Callable[[list[Row]], list[Row]] = list
    ) -> History[Action]:
        """`kinds` are the classes of the actions, and `migrate` brings an earlier release's rows up to date."""
        history, classes = cls(folder.work / FILE), {kind.__name__.lower(): kind for kind in (*kinds, Undoing)}
        with reading(history.path) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError("malformed", f"{history.path} was made by a newer roomscan; upgrade to open it")
            rows = database.execute("SELECT * FROM changes ORDER BY number").fetchall() if version else []
            history.is_outdated = 0 < version < VERSION
            for number, kind, action, summary, *rest in migrate(rows) if history.is_outdated else rows:
                history.changes.append(Change(number, classes[kind](**json.loads(action)), json.loads(summary), *rest))
        history.saved = len(history.changes)
        return history

    @property
    def unsaved(self) -> list[Change[Action]]:
        return self.changes[self.saved :]

    def in_force(self) -> list[Change[Action]]:
        """The changes that have not been undone, the oldest first. An undoing may itself be undone."""
        undone: set[int] = set()
        for change in reversed(self.changes):
            if change.number not in undone and isinstance(change.action, Undoing):
                undone.add(change.action.number)
        return [change for change in self.changes if change.number not in undone]

    def add(
        self, action: Action | Undoing, summary: str, origin: Origin, fingerprint: str | None = None
    ) -> Change[Action]:
        time = datetime.now(UTC).isoformat(timespec="seconds")
        self.changes.append(Change(len(self.changes) + 1, action, summary, origin, time, fingerprint))
        return self.changes[-1]

    def undo(self, number: int, origin: Origin) -> Change[Action] | None:
        """None if it has been undone already."""
        if not 1 <= number <= len(self.changes):
            last = f"the last is {len(self.changes)}" if self.changes else "nothing has been changed yet"
            raise InputError("not-found", f"there is no change {number}; {last}")
        if all(change.number != number for change in self.in_force()):
            return None
        return self.add(Undoing(number), f"undid change {number} ({self.changes[number - 1].summary})", origin)

    def rows(self) -> list[Json]:
        """The history as the page lists it."""
        in_force = {change.number for change in self.in_force()}
        return [
            {key: getattr(change, key) for key in ("number", "summary", "origin", "time")}
            | {"undone": change.number not in in_force, "is_undoing": isinstance(change.action, Undoing)}
            for change in self.changes
        ]

    def save(self) -> None:
        """Call it with the lock on publishing, held since `load`."""
        if self.unsaved or self.is_outdated:
            with writing(self.path) as database:
                database.execute(f"CREATE TABLE IF NOT EXISTS {TABLE}")
                database.execute(f"PRAGMA user_version = {VERSION}")
                rows = map(_row, self.changes if self.is_outdated else self.unsaved)
                database.executemany("REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        self.saved, self.is_outdated = len(self.changes), False


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A transaction that reads. A file that is not there reads as an empty one, and is not made."""
    try:
        with _transaction(path if path.is_file() else ":memory:", "BEGIN") as database:
            yield database
    except (sqlite3.Error, ValueError, KeyError, TypeError) as error:
        remedy = "restore it from a copy, or move it away to go on without its numbered changes"
        raise InputError("unreadable", f"{path} cannot be read ({error}); {remedy}") from None


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with _transaction(path, "BEGIN IMMEDIATE") as database:
            yield database
    except sqlite3.Error as error:
        raise OutputError("unwritable", f"cannot write {path}: {error}; check the disk's space") from None


@contextmanager
def _transaction(path: Path | str, begin: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, BUSY_WAIT, isolation_level=None)) as database, database:
            database.execute(begin)
            yield database
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise OutputError("busy", f"another program has locked {path}; close it, and try again") from None
        raise


def _row(change: Change[Any]) -> Row:
    kind, action = type(change.action).__name__.lower(), json.dumps(vars(change.action))
    summary = json.dumps(change.summary)  # a caption may hold half of a surrogate pair, which UTF-8 cannot
    return change.number, kind, action, summary, change.origin, change.time, change.fingerprint

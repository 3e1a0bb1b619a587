"""Each line that puzzles.jsonl has had, so that an edited line is compared with the very one that a person opened.

It lies beside the changes in the history's file, and also keeps the results of the puzzles that corrections made.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from pathlib import Path

from roomscan.book.storing.folder import Folder, Json, digest_of
from roomscan.book.storing.history import FILE, reading, writing
from roomscan.book.storing.listing import solved
from roomscan.book.storing.records import parse_result, result_dict
from roomscan.result import Result
from solver import Puzzle
from solver.formats import to_dict

TABLES = {
    "lines": "(id TEXT, seal TEXT, line TEXT, PRIMARY KEY (id, seal))",
    "listed": "(id TEXT PRIMARY KEY, edition INTEGER)",
    "solved": "(puzzle TEXT PRIMARY KEY, result TEXT)",
}


@dataclass
class Archive:
    """Lines are read when they are asked for. Additions stay in memory until `save`."""

    path: Path
    seals: set[tuple[str, str]] = field(default_factory=set)  # the id and seal of every line
    listed: dict[str, int] | None = None  # the ids in the list as last written, and the edition that each came in
    results: dict[str, str] = field(default_factory=dict)  # as JSON, by the puzzle's digest
    _saved_listed: list[tuple[str, int]] | None = None
    _new_lines: dict[tuple[str, str], str] = field(default_factory=dict)
    _new_results: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Folder) -> Archive:
        archive = cls(folder.work / FILE)
        with reading(archive.path) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if "lines" in tables:
                archive.seals = set(database.execute("SELECT id, seal FROM lines"))
                archive._saved_listed = database.execute("SELECT * FROM listed ORDER BY rowid").fetchall()
                archive.listed = dict(archive._saved_listed) if archive.seals else None
            if "solved" in tables:
                archive.results = dict(database.execute("SELECT * FROM solved"))
        return archive

    @property
    def has_history(self) -> bool:
        """Whether its tables are on disk."""
        return self._saved_listed is not None

    def copy(self) -> Archive:
        """To add to. Results are shared, since they hold whatever becomes of the copy."""
        listed = None if self.listed is None else dict(self.listed)
        return replace(self, seals=set(self.seals), listed=listed, _new_lines=dict(self._new_lines))

    def line(self, name: str, seal: object) -> Json | None:
        if (key := (name, str(seal))) not in self.seals:
            return None
        return json.loads(self._new_lines[key]) if key in self._new_lines else self._select("AND seal = ?", *key)

    def first_line(self, name: str) -> Json | None:
        return self._select("ORDER BY rowid", name)

    def last_line(self, name: str) -> Json | None:
        return self._select("ORDER BY rowid DESC", name)

    def remember(self, line: Json) -> None:
        if (key := (line["id"], str(line.get("seal")))) not in self.seals:
            self.seals.add(key)
            self._new_lines[key] = json.dumps(line)

    def result(self, puzzle: Puzzle) -> Result:
        """It is solved and graded the first time only."""
        return self.known_result(puzzle) or self.keep(solved(puzzle), puzzle)

    def known_result(self, puzzle: Puzzle) -> Result | None:
        text = self.results.get(digest_of(to_dict(puzzle)))
        return parse_result(json.loads(text)) if text else None

    def keep(self, result: Result, puzzle: Puzzle) -> Result:
        key = digest_of(to_dict(puzzle))
        self.results[key] = self._new_results[key] = json.dumps(result_dict(result))
        return result

    def save(self) -> None:
        """Call it with the lock on publishing, held since `load`."""
        listed = list((self.listed or {}).items())
        if not (self._new_lines or self._new_results or listed != self._saved_listed):
            return
        with writing(self.path) as database:
            for name, columns in TABLES.items():
                database.execute(f"CREATE TABLE IF NOT EXISTS {name} {columns}")
            lines = [(*key, line) for key, line in self._new_lines.items()]
            database.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?, ?)", lines)
            database.executemany("REPLACE INTO solved VALUES (?, ?)", self._new_results.items())
            if listed != self._saved_listed:
                database.execute("DELETE FROM listed")
                database.executemany("INSERT INTO listed VALUES (?, ?)", listed)
        self._saved_listed = listed
        self._new_lines.clear()
        self._new_results.clear()

    def _select(self, condition: str, *values: str) -> Json | None:
        if not self.has_history:
            return None
        with reading(self.path) as database:
            row = database.execute(f"SELECT line FROM lines WHERE id = ? {condition}", values).fetchone()
        return json.loads(row[0]) if row else None

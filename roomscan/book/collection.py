"""A collection on disk. Its puzzles are the pages' records, overlaid with whatever a person has changed.

`.roomscan/` holds a record for each finished page, and `book.json`: the input files by content, the
ids that puzzles.jsonl has listed, and the digest of each export. Every file is replaced
whole, and the digests are saved before the files that they describe, so a run may stop anywhere.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from roomscan.book import exports
from roomscan.book.assemble import Book, Problem, Record, assemble, numbering_gaps
from roomscan.book.entries import Entry, annotated, corrected, digest, edits, place, puzzle_of
from roomscan.errors import InputError, OutputError
from roomscan.result import FORMAT
from roomscan.system.files import write_atomically
from solver import Puzzle, PuzzleError
from solver.formats import read_text

LIST = "puzzles.jsonl"
LEFTOVERS = f".{LIST}", ".index.*", ".reprint.*", "crops/.*.jpg", "pzprv3/.*", ".roomscan/.*"  # of a killed write
LOCK_WAIT = 20  # seconds


class Collection:
    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder = Path(folder)
        self.work = self.folder / ".roomscan"
        if not create and not (self.folder / LIST).is_file():
            raise InputError("not-found", f"{folder} holds no {LIST}; make a collection with roomscan digitise")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other processes from writing here. The system lets go if this one dies."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.work / "lock", timeout=LOCK_WAIT)
        try:
            self.work.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise OutputError("busy", f"another run is writing to {self.folder}; wait for it to end") from None
        except OSError as error:
            raise OutputError(
                "unwritable", f"cannot write to {self.folder}: {error.strerror}; choose another folder"
            ) from None
        try:
            for pattern in LEFTOVERS:
                for leftover in self.folder.glob(f"{pattern}.[0-9]*.part"):
                    leftover.unlink(missing_ok=True)
            yield
        finally:
            lock.release()

    def state(self) -> dict[str, Any]:
        empty = {"format": FORMAT, "files": [], "unread": {}, "listed": [], "removed": [], "written": {}}
        return empty | (self.read_record(self.work / "book.json") or {})

    def save_state(self, **changes: Any) -> None:
        write_atomically(self.work / "book.json", json.dumps(self.state() | changes).encode())

    def record_path(self, file: dict[str, Any], page: int) -> Path:
        return self.work / f"{file['name']}-p{page}.json"

    def read_record(self, path: Path) -> Record | None:
        """A file of ours, or None if it is absent or damaged."""
        try:
            record = json.loads(path.read_bytes())
        except (OSError, ValueError):
            return None
        if not isinstance(record, dict):
            return None
        if record.get("format", FORMAT) > FORMAT:
            raise InputError("malformed", f"{self.folder} was made by a newer roomscan; upgrade to open it")
        return record

    def entries(self) -> list[Entry]:
        """The lines of puzzles.jsonl. One that was edited by hand comes back solved afresh."""
        try:
            lines = (self.folder / LIST).read_text("utf-8-sig").split("\n")
        except FileNotFoundError:
            return []
        except (OSError, UnicodeError):
            raise InputError("unreadable", f"{self.folder / LIST} cannot be read; save it as UTF-8") from None
        entries: dict[str, Entry] = {}
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    entry = self._entry(line, entries)
                    entries[entry["id"]] = entry
            except (ValueError, RecursionError) as error:
                raise InputError(
                    "malformed", f"{self.folder / LIST}, line {number}: {error}; mend or remove it"
                ) from None
        return list(entries.values())

    def correct(self, id: str, puzzle: Puzzle, label: str | None) -> Entry:
        """Replace one puzzle by a person's reading of it, and bring the exports up to date."""
        with self.locked():
            listed = self._listed()
            listed[id] = corrected(listed[id], puzzle, label)
            self._publish(listed)
        return listed[id]

    def publish(self) -> Book:
        """Write the list and every export from the records, keeping corrections. Call it while `locked`."""
        return self._publish(self._listed())

    def _entry(self, line: str, earlier: dict[str, Entry]) -> Entry:
        entry = json.loads(line)
        if not isinstance(entry, dict):
            raise ValueError("a line must hold one puzzle")
        new_puzzle, edited = edits(entry)
        if not edited and entry["id"] not in earlier:
            return entry
        name, label = entry.get("id"), None if entry.get("label") is None else str(entry["label"])
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]{0,99}", name) or name in earlier:
            name = f"added-{digest(f'{len(earlier)}{line}'.encode())[:8]}"
        crop = entry.get("crop") if entry.get("crop") == f"crops/{name}.jpg" else None
        entry = {"input": None} | entry | {"id": name, "crop": crop}
        return corrected(entry, puzzle_of(entry), label) if new_puzzle else annotated(entry, label)

    def _listed(self) -> dict[str, Entry]:
        """The entries by id, with any puzzle that was changed in its pzprv3 file and not in the list."""
        listed, written = {entry["id"]: entry for entry in self.entries()}, self.state()["written"]
        for name, entry in listed.items():
            path = exports.pzprv3_path(entry)
            data, ours = _content(self.folder / path), written.get(path, [])
            if data and ours and digest(data) not in ours and digest(exports.pzprv3_file(entry) or b"") in ours:
                found = read_text(data)[0]
                if isinstance(found, PuzzleError):
                    raise InputError("malformed", f"{self.folder / path}: {found}; mend or remove it")
                listed[name] = corrected(entry, found.puzzle, entry["label"])
        return listed

    def _records(self) -> list[Record]:
        return [
            record | {"input": file["input"]}
            for file in self.state()["files"]
            for page in range(1, file["pages"] + 1)
            if (record := self.read_record(self.record_path(file, page)))
        ]

    def _publish(self, listed: dict[str, Entry]) -> Book:
        state = self.state()
        deleted = {*state["removed"], *state["listed"]} - listed.keys()
        removed = sorted(deleted) if (self.folder / LIST).exists() else []
        book = self._book(listed, removed)
        ids, before = [entry["id"] for entry in book.entries], state["written"]
        files = dict(exports.files(book))
        after = {name: [digest(data)] for name, data in files.items()}
        either = before | {name: sorted({*before.get(name, []), *ours}) for name, ours in after.items()}
        self.save_state(
            written=either, removed=removed, listed=[name for name in state["listed"] if name in listed and name in ids]
        )
        write_atomically(self.folder / LIST, "".join(json.dumps(entry) + "\n" for entry in book.entries).encode())
        for name, ours in either.items():
            self._replace(self.folder / name, files.get(name), ours)
        self.save_state(written=after, listed=ids)
        return book

    def _book(self, listed: dict[str, Entry], removed: list[str]) -> Book:
        records = self._records()
        book = assemble(records)
        own = {name: entry for name, entry in listed.items() if entry["corrected"] or not records}
        entries = [own.pop(entry["id"], entry) for entry in book.entries if entry["id"] not in removed]
        problems = [Problem(name, f"The file was left out: {why}.") for name, why in self.state()["unread"].items()]
        problems += [
            Problem(place(entry), "This corrected puzzle's page was replaced; it is kept at the end.", entry["crop"])
            for entry in own.values()
            if records and entry["crop"]
        ]
        problems += [*book.problems, *numbering_gaps(entries)]
        return replace(book, entries=[*entries, *own.values()], problems=problems)

    def _replace(self, path: Path, data: bytes | None, ours: list[str]) -> None:
        """Write an export, or remove it. One that is not as we wrote it is first copied to NAME.edited.EXT."""
        if (present := _content(path)) == data:
            return
        if present is not None and digest(present) not in ours:
            spare, copy = path.with_suffix(f".edited{path.suffix}"), 1
            while _content(spare) not in (None, present):
                spare = path.with_suffix(f".edited-{(copy := copy + 1)}{path.suffix}")
            write_atomically(spare, present)
        if data is not None:
            write_atomically(path, data)
        elif path.parent == self.folder / "pzprv3":
            path.unlink()


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None

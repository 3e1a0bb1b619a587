"""A collection on disk. Its puzzles are the pages' records, overlaid with whatever a person has changed.

`.roomscan/` holds a record for each finished page, and `book.json`: the input files by content, the
ids that puzzles.jsonl has listed, and a digest of every export ever written. Every file is replaced
whole, and the digests are saved before the files that they describe, so a run may stop anywhere.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from roomscan.book import exports
from roomscan.book.assemble import Book, Record, assemble, numbering_gaps
from roomscan.book.entries import Entry, corrected, digest, is_edited, needs_look, puzzle_of
from roomscan.errors import InputError, OutputError
from roomscan.files import write_atomically
from roomscan.result import FORMAT
from solver import Puzzle, PuzzleError
from solver.formats import read_text

__all__ = ["Collection", "needs_look"]

LIST = "puzzles.jsonl"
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
            for leftover in self.folder.rglob(".*.part"):
                leftover.unlink(missing_ok=True)
            yield
        finally:
            lock.release()

    def state(self) -> dict[str, Any]:
        return self.read_record(self.work / "book.json") or {
            "format": FORMAT,
            "files": [],
            "listed": [],
            "written": [],
        }

    def save_state(self, **changes: Any) -> None:
        write_atomically(self.work / "book.json", json.dumps(self.state() | changes).encode())

    def record_path(self, file: dict[str, Any], page: int) -> Path:
        return self.work / f"{file['name']}-p{page}.json"

    def read_record(self, path: Path) -> Record | None:
        """A file of ours, or None if it is absent or damaged."""
        try:
            record: Record = json.loads(path.read_bytes())
        except (OSError, ValueError):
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
        if not is_edited(entry) and entry["id"] not in earlier:
            return entry
        name, label = entry.get("id"), entry.get("label")
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w-]{0,99}", name) or name in earlier:
            name = f"added-{digest(f'{len(earlier)}{line}'.encode())[:8]}"
        crop = entry.get("crop") if entry.get("crop") == f"crops/{name}.jpg" else None
        return corrected(
            {"input": None} | entry | {"id": name, "crop": crop},
            puzzle_of(entry),
            None if label is None else str(label),
        )

    def _listed(self) -> dict[str, Entry]:
        """The entries by id, with any puzzle that was changed in its pzprv3 file."""
        listed, ours = {entry["id"]: entry for entry in self.entries()}, set(self.state()["written"])
        for name, entry in listed.items():
            with suppress(OSError):
                data = (self.folder / exports.pzprv3_path(entry)).read_bytes()
                found = read_text(data) if ours and digest(data) not in ours else []
                if found and not isinstance(found[0], PuzzleError) and found[0].puzzle != puzzle_of(entry):
                    listed[name] = corrected(entry, found[0].puzzle, entry["label"])
        return listed

    def _records(self) -> list[Record]:
        return [
            record | {"input": file["input"]}
            for file in self.state()["files"]
            for page in range(1, file["pages"] + 1)
            if (record := self.read_record(self.record_path(file, page)))
        ]

    def _publish(self, listed: dict[str, Entry]) -> Book:
        state, records = self.state(), self._records()
        book = assemble(records)
        removed = (
            set(state.get("removed", [])) | (set(state["listed"]) - listed.keys())
            if (self.folder / LIST).exists()
            else set()
        )
        own = {name: entry for name, entry in listed.items() if entry["corrected"] or not records}
        entries = [
            own.pop(entry["id"], entry) for entry in book.entries if entry["id"] in own or entry["id"] not in removed
        ]
        entries += own.values()
        book = replace(book, entries=entries, problems=[*book.problems, *numbering_gaps(entries)])
        del records
        ours = set(state["written"])
        changed = []
        for name, data in exports.files(book):
            if _content(self.folder / name) != data:
                changed.append((name, data))
        ids = [entry["id"] for entry in entries]
        self.save_state(
            written=sorted(ours | {digest(data) for _, data in changed}),
            listed=[name for name in state["listed"] if name in ids],
            removed=sorted(removed),
        )
        write_atomically(self.folder / LIST, "".join(json.dumps(entry) + "\n" for entry in entries).encode())
        for name, data in changed:
            self._keep_if_edited(self.folder / name, ours)
            write_atomically(self.folder / name, data)
        self._drop_stale(book, ours)
        self.save_state(listed=ids)
        return book

    def _keep_if_edited(self, path: Path, ours: set[str]) -> None:
        """An export that is not as we wrote it is copied to NAME.edited.EXT before it is replaced."""
        if (data := _content(path)) is not None and digest(data) not in ours:
            spare, copy = path.with_suffix(f".edited{path.suffix}"), 1
            while _content(spare) not in (None, data):
                spare = path.with_suffix(f".edited-{(copy := copy + 1)}{path.suffix}")
            write_atomically(spare, data)

    def _drop_stale(self, book: Book, ours: set[str]) -> None:
        wanted = {self.folder / exports.pzprv3_path(entry) for entry in book.entries if entry["url"]}
        for path in set(self.folder.glob("pzprv3/*")) - wanted:
            if digest(_content(path) or b"") in ours:
                path.unlink()


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None

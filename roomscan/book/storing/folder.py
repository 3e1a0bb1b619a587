"""A folder of results, with its working files in `.roomscan/` and the locks on them.

Every file is replaced whole, so a run may stop anywhere. A book and a marked pile are both kept like this.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from roomscan.errors import InputError, OutputError
from roomscan.result import FORMAT
from roomscan.system.files import write_atomically

Json = dict[str, Any]
Lock = Literal["lock", "publishing", "exporting"]  # for a whole run; for a moment's writing; for making the exports

LEFTOVERS = ".puzzles.*", ".marks.*", ".marked.*", ".index.*", ".reprint.*", "crops/.*", "pzprv3/.*", ".roomscan/.*"
LOCK_WAIT = 20  # seconds


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def work(self) -> Path:
        return self.path / ".roomscan"

    @contextmanager
    def locked(self, name: Lock, wait: float = LOCK_WAIT) -> Iterator[None]:
        """Keep other processes out. The system lets go if this one dies."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.work / name, timeout=wait)
        try:
            self.work.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise OutputError("busy", f"another run is writing to {self.path}; wait for it to end") from None
        except OSError as error:
            message = f"cannot write to {self.path}: {error.strerror}; choose another folder"
            raise OutputError("unwritable", message) from None
        try:
            yield
        finally:
            lock.release()

    def sweep(self) -> None:
        """Remove what a killed write left. Call it with every lock that is in use."""
        for pattern in LEFTOVERS:
            for leftover in self.path.glob(f"{pattern}.[0-9]*.part"):
                leftover.unlink(missing_ok=True)

    def read(self, name: str) -> Json | None:
        """A working file; None if it is absent or damaged."""
        try:
            stored = json.loads((self.work / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            return None
        if not isinstance(stored, dict):
            return None
        if stored.get("format", FORMAT) > FORMAT:
            raise InputError("malformed", f"{self.path} was made by a newer roomscan; upgrade to open it")
        return stored

    def write(self, name: str, stored: Json) -> None:
        write_atomically(self.work / f"{name}.json", json.dumps({"format": FORMAT} | stored).encode())

    def scan_path(self, name: str) -> Path:
        return self.work / f"{name}.jpg"

    def content(self, name: str | Path) -> bytes | None:
        """A file's bytes. The folder may come from someone else, so only a file inside it is read."""
        try:
            path = (self.path / name).resolve()
            return path.read_bytes() if path.is_relative_to(self.path.resolve()) and path.is_file() else None
        except (OSError, ValueError):
            return None


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def digest_of(value: object) -> str:
    """Of a JSON value."""
    return digest(json.dumps(value, sort_keys=True).encode())

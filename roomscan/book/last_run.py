"""The summary of the last run, which a run with the same inputs and options gives again if no file has changed."""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from dataclasses import replace

from roomscan.book.storing.folder import Folder, Json, digest_of
from roomscan.book.summary import Summary
from roomscan.skipped import Skipped

NAME = "summary"
SHOWN = "puzzles.jsonl", "index.csv", "index.html", "reprint.pdf"
UNSTATED = f"{NAME}.json", "lock", "publishing", "exporting"


def recall(folder: Folder, asked: object) -> Summary | None:
    stored = folder.read(NAME)
    if not stored or stored.get("asked") != digest_of(asked) or stored.get("files") != files_digest(folder):
        return None
    own: Json = {key: tuple(value) if isinstance(value, list) else value for key, value in stored["summary"].items()}
    skipped = (
        (name, Skipped(reason, message, page, corners and tuple(map(tuple, corners))))
        for name, reason, message, page, corners in own["skipped"]
    )
    return replace(Summary(folder.path, **own), failures=tuple(map(tuple, own["failures"])), skipped=tuple(skipped))


def remember(folder: Folder, asked: object, summary: Summary) -> None:
    """Call it with the lock on publishing, while the files are as `summary` tells."""
    own = {key: value for key, value in vars(summary).items() if key not in ("folder", "bugs", "changes")}
    own["skipped"] = [(name, one.reason, one.message, one.page, one.corners) for name, one in summary.skipped]
    folder.write(NAME, {"asked": digest_of(asked), "files": files_digest(folder), "summary": own})


def files_digest(folder: Folder) -> str:
    """Of the names of the pictures, and the content of all else."""
    names = list(SHOWN)
    for part in (".roomscan", "crops", "pzprv3"):
        with suppress(OSError):
            names += [f"{part}/{name}" for name in sorted(os.listdir(folder.path / part)) if name not in UNSTATED]  # noqa: PTH208
    total = hashlib.sha256()
    for name in names:
        total.update(os.fsencode(name))
        if not name.endswith(".jpg") and (path := folder.path / name).is_file():
            with suppress(OSError):
                total.update(path.read_bytes())
    return total.hexdigest()

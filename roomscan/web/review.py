"""What a worker does with a collection: list it, fetch a puzzle, and save a correction."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from roomscan.book.collection import Collection
from roomscan.book.entries import needs_look
from roomscan.errors import InputError
from roomscan.transcript import Transcript
from roomscan.web.views import data_url
from roomscan.web.work import one_entry

LISTED = ("id", "label", "page", "genre", "rows", "cols", "status", "doubts", "difficulty", "corrected")


def list_puzzles(folder: Path) -> dict[str, Any]:
    """Those that need a look come first; otherwise the order is the book's."""
    puzzles = [
        {key: entry.get(key) for key in LISTED} | {"needs_look": needs_look(entry)}
        for entry in Collection(folder).entries()
    ]
    return {"puzzles": sorted(puzzles, key=lambda puzzle: not puzzle["needs_look"])}


def fetch_puzzle(folder: Path, name: str) -> dict[str, Any]:
    for entry in Collection(folder).entries():
        if entry["id"] == name:
            return entry | {"crop": _crop(folder, entry.get("crop"))}
    raise _unknown()


def save_puzzle(folder: Path, name: str, text: bytes) -> dict[str, Any]:
    """Without a `label` key, the caption stays."""
    entry = one_entry(text)
    label = Transcript.of(entry).label if "label" in entry.extra else fetch_puzzle(folder, name).get("label")
    try:
        return Collection(folder).correct(name, entry.puzzle, label)
    except KeyError:
        raise _unknown() from None


def _crop(folder: Path, name: str | None) -> str | None:
    """A collection may come from someone else, so only a file inside it is read."""
    path = (folder / (name or "")).resolve()
    return data_url(path.read_bytes()) if path.is_relative_to(folder.resolve()) and path.is_file() else None


def _unknown() -> InputError:
    return InputError("not-found", "the collection has no such puzzle; reload the list")

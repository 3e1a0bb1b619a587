"""Turn whatever a user names into pages and puzzles, telling files apart by content."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roomscan.errors import InputError
from roomscan.system.files import natural_order
from solver import Puzzle, PuzzleError
from vision.errors import PictureError
from vision.kinds import HEAD, picture_kind

if TYPE_CHECKING:
    from solver.formats import Entry
    from vision.load import Page

MOST_BYTES = 500_000_000  # of text or a stream, which is read whole; a picture file is not
PICTURE_NAME = re.compile(r"\.(jpe?g|png|hei[cf]|webp|tiff?|bmp|gif|pdf)$", re.IGNORECASE)
OUR_OUTPUT = re.compile(r"\.(solved|checked|hint)\.\w+$")
WHAT_WORKS = "give a JPEG, PNG, HEIC, WebP, TIFF, BMP, GIF or PDF, or a puzzle as JSON, pzprv3 or a link"


@dataclass(frozen=True)
class Input:
    """One file, URL or value, as the parts that can each be worked on alone."""

    name: str  # as typed
    parts: tuple[Page | Entry | InputError, ...]
    path: Path | None = None


def open_inputs(source: Any, genre: str | None = None) -> Iterator[Input]:
    """The input that `source` names, or one for each picture in a folder. Failures become parts."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else f"<{type(source).__name__}>"
    path = Path(name) if isinstance(source, str | os.PathLike) and os.path.lexists(name) and name != "-" else None
    try:
        if path and path.is_dir():
            for file in _pictures_in(path):
                yield from open_inputs(os.path.join(name, file.name), genre)  # noqa: PTH118 (keeps it as typed)
            return
        parts = _file_parts(path, genre) if path else _value_parts(source, genre)
    except PictureError as error:
        parts = [InputError(error.code, str(error))]
    except OSError as error:
        parts = [
            InputError("unreadable", f"{(error.strerror or str(error)).lower()}; check the file and its permissions")
        ]
    except InputError as error:
        parts = [error]
    yield Input(name, tuple(parts), path)


def _pictures_in(folder: Path) -> list[Path]:
    def is_picture(file: Path) -> bool:
        if file.name.startswith(".") or OUR_OUTPUT.search(file.name) or not file.is_file():
            return False
        if PICTURE_NAME.search(file.name):  # even a damaged one, which is then reported
            return True
        with file.open("rb") as stream:
            return picture_kind(stream.read(HEAD)) is not None

    if pictures := sorted(filter(is_picture, folder.iterdir()), key=natural_order):
        return pictures
    raise InputError("no-puzzle", "the folder holds no picture or PDF; name the files themselves")


def _file_parts(path: Path, genre: str | None) -> list[Page | Entry | InputError]:
    with path.open("rb") as stream:
        head = stream.read(HEAD)
        if path.is_file() and (kind := picture_kind(head)):
            from vision.load import list_pages

            return [*list_pages(path.absolute(), kind)]
        _refuse_foreign(head)
        return _data_parts(head + stream.read(MOST_BYTES), genre)


def _value_parts(source: Any, genre: str | None) -> list[Page | Entry | InputError]:
    if hasattr(source, "__array_interface__") and hasattr(source, "shape"):
        from vision.load import Page

        return [Page(source, "ARRAY")]
    from solver.formats import Entry, is_pasted

    if isinstance(source, Puzzle):
        return [Entry(source).in_genre(genre)]
    if isinstance(source, bytes | bytearray | memoryview):
        return _data_parts(bytes(source), genre)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "unreadable", f"cannot read a {type(source).__name__}; give a path, URL, bytes, array or Puzzle"
        )
    if source == "-":
        return _data_parts(sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b"", genre)
    if isinstance(source, str) and (is_pasted(source) or "://" in source):
        return _text_parts(source, genre)
    raise InputError("not-found", "no such file or folder; check the name")


def _data_parts(data: bytes, genre: str | None) -> list[Page | Entry | InputError]:
    if len(data) > MOST_BYTES:
        raise InputError("limit", f"text and streams are limited to {MOST_BYTES // 10**6} MB; split it")
    if kind := picture_kind(data[:HEAD]):
        from vision.load import list_pages

        return [*list_pages(data, kind)]
    _refuse_foreign(data[:HEAD])
    return _text_parts(data, genre)


def _refuse_foreign(head: bytes) -> None:
    if not head:
        raise InputError("empty", "the file is empty; copy or save it again")
    from solver.formats import starts_as_text

    if not starts_as_text(head):
        raise InputError("unreadable", f"this is not a picture or a puzzle; {WHAT_WORKS}")


def _text_parts(text: str | bytes, genre: str | None) -> list[Page | Entry | InputError]:
    from solver.formats import read_text

    entries = read_text(text, genre)
    if not entries:
        raise InputError("no-puzzle", f"it holds no puzzle; {WHAT_WORKS}")
    return [InputError("malformed", str(entry)) if isinstance(entry, PuzzleError) else entry for entry in entries]

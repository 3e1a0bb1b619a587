"""Turn whatever a user names into pages and puzzles, telling files apart by content."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from roomscan.errors import InputError
from roomscan.result import Result
from roomscan.system.folders import matching, pictures_in
from solver import Puzzle, PuzzleError
from vision.errors import PictureError
from vision.load import Page, list_pages
from vision.load.kinds import HEAD, KINDS_IN_WORDS, file_kind, is_film, refusal

if TYPE_CHECKING:
    from solver.formats import Entry

MOST_BYTES = 500_000_000  # of text or a stream, which is read whole; a picture file is not
BLOCK = 1_000_000  # bytes; `read` reserves as much memory as it is asked for
WHAT_WORKS = f"give {KINDS_IN_WORDS}, or a puzzle as JSON, pzprv3 or a link"


@dataclass(frozen=True)
class Input:
    """One file, URL or value, as the parts that can each be worked on alone."""

    name: str  # as typed
    parts: tuple[Page | Entry | InputError, ...]
    path: Path | None = None
    in_folder: bool = False  # it was not named itself


def open_inputs(source: Any, genre: str | None = None) -> Iterator[Input]:
    """The input that `source` names, or one for each file of a folder or a pattern. Failures become parts."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else f"<{type(source).__name__}>"
    path = Path(name) if isinstance(source, str | os.PathLike) and os.path.lexists(name) and name != "-" else None
    if not path and isinstance(source, str | os.PathLike) and (matches := matching(name)):
        for match in matches:
            yield from open_inputs(match, genre)
        return
    try:
        if path and path.is_dir():
            for file in pictures_in(path):
                as_typed = os.path.join(name, file.name)  # noqa: PTH118
                yield from (replace(one, in_folder=True) for one in open_inputs(as_typed, genre))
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


def _file_parts(path: Path, genre: str | None) -> list[Page | Entry | InputError]:
    with path.open("rb") as stream:
        head = stream.read(HEAD)
        if not (kind := file_kind(head)):
            _refuse_foreign(head)
        elif path.is_file():
            return [*list_pages(path.absolute(), kind)]
        return _data_parts(_read_rest(stream, head), genre)


def _read_rest(stream: IO[bytes], head: bytes = b"") -> bytes:
    """`head` and what follows it, up to just past the limit."""
    data = io.BytesIO()
    data.write(head)
    while data.tell() <= MOST_BYTES and (block := stream.read(BLOCK)):
        data.write(block)
    return data.getvalue()


def _value_parts(source: Any, genre: str | None) -> list[Page | Entry | InputError]:
    if hasattr(source, "__array_interface__") and hasattr(source, "shape"):
        return [Page(source, "ARRAY")]
    from solver.formats import Entry, is_pasted

    if isinstance(source, Puzzle):
        return [Entry(source).in_genre(genre)]
    if isinstance(source, Result):
        source = source.to_dict()
    if isinstance(source, dict):
        return _text_parts(_as_json(source), genre)
    if isinstance(source, bytes | bytearray | memoryview):
        return _data_parts(bytes(source), genre)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "unreadable",
            f"cannot read a {type(source).__name__}; give a path, URL, bytes, array, Puzzle, Result or dict",
        )
    if source == "-":
        return _data_parts(_read_rest(sys.stdin.buffer) if sys.stdin else b"", genre)
    if isinstance(source, str) and (is_pasted(source) or "://" in source):
        return _text_parts(source, genre)
    raise InputError("not-found", "no such file or folder; check the name")


def _as_json(record: dict[str, Any]) -> str:
    try:
        return json.dumps(record, default=lambda array: array.tolist())
    except (AttributeError, TypeError, ValueError):
        raise InputError(
            "malformed", "the dict holds something that JSON cannot; give it the form of to_dict"
        ) from None


def _data_parts(data: bytes, genre: str | None) -> list[Page | Entry | InputError]:
    if len(data) > MOST_BYTES:
        raise InputError("limit", f"text and streams are limited to {MOST_BYTES // 10**6} MB; split it")
    if kind := file_kind(data[:HEAD]):
        return [*list_pages(data, kind)]
    _refuse_foreign(data[:HEAD])
    return _text_parts(data, genre)


def _refuse_foreign(head: bytes) -> None:
    if not head:
        raise InputError("empty", "the file is empty; copy or save it again")
    if advice := refusal(head):
        raise advice
    if is_film(head):
        raise InputError("unreadable", "this is a film, which only digitise reads; give a photo or a screenshot of it")
    from solver.formats import starts_as_text

    if not starts_as_text(head):
        raise InputError("unreadable", f"this is not a picture or a puzzle; {WHAT_WORKS}")


def _text_parts(text: str | bytes, genre: str | None) -> list[Page | Entry | InputError]:
    from solver.formats import read_text

    entries = read_text(text, genre)
    if not entries:
        raise InputError("no-puzzle", f"it holds no puzzle; {WHAT_WORKS}")
    return [InputError("malformed", str(entry)) if isinstance(entry, PuzzleError) else entry for entry in entries]

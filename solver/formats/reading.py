"""Tell the text formats apart by content, and read every puzzle in a text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from solver.formats.decoding import decode_text
from solver.formats.entry import Entry
from solver.formats.jsonform import check_format, from_dict
from solver.formats.pasted import Pasted, find_pasted, is_pasted
from solver.formats.pzprv3 import looks_like_pzprv3
from solver.model import PuzzleError, quote

MAX_CHARACTERS = 5_000_000  # of one JSON document, line or pzprv3 file
MAX_DEPTH = 20  # a report line nests 7 deep
MAX_BAD_IN_A_ROW = 100
JSON_START = re.compile(r'\{|\[\s*(?:[\[\]{"0-9]|$)')  # a Markdown link starts with a bracket too
MARKDOWN_LINK = re.compile(r"\[[^\[\]\n]*\]\(")
CODE_FENCE = re.compile(r"^```[a-z0-9]*[ \t]*$", re.MULTILINE)
FILE_START = re.compile(r"^[ \t]*(?:v:[^\n/]*[\n/]\s*)?pzprv3", re.MULTILINE)  # with its line for variant rules
Item = Entry | PuzzleError


def read_text(data: str | bytes, genre: str | None = None) -> list[Item]:
    """Read links, pzprv3 files, JSON or JSON lines. What cannot be read is listed as an error in its place.

    `genre` overrides the genre of every puzzle, or supplies a missing one.
    """
    try:
        text = re.sub(r"\r\n?", "\n", data if isinstance(data, str) else decode_text(data)).lstrip("\ufeff")
        text = CODE_FENCE.sub("", text)
        lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
        if not lines:
            raise PuzzleError("the input is empty")
        if looks_like_pzprv3(text):
            found = _files(text, genre)
        else:
            found = _each_line(lines, genre) if _one_a_line(text, lines) else _document(text, genre)
        items = list(_until_hopeless(found))
    except PuzzleError as error:
        return [error]
    return items or [PuzzleError("the input holds no puzzle")]


def _files(text: str, genre: str | None) -> Iterator[Item]:
    starts = [match.start() for match in FILE_START.finditer(_within_limit(text))]
    files = [text[start:end] for start, end in pairwise([0, *starts[1:], len(text)])]
    yield from _each_pasted([Pasted("file", file) for file in files], genre, "file")


def _one_a_line(text: str, lines: list[tuple[int, str]]) -> bool:
    """Whether this is a list of puzzles, in which every line counts, and not one document or prose with links."""
    if len(lines) == 1:
        return False
    if not any(_is_object(line) for _, line in lines[:MAX_BAD_IN_A_ROW]):
        words = lines[0][1].split()
        return len(words) == 1 and not words[0].startswith(("{", "[")) and is_pasted(_within_limit(words[0]))
    try:
        _parsed(text)
    except PuzzleError:
        return True
    return False


def _is_object(line: str) -> bool:
    line = line.strip()
    return line.startswith("{") and line.endswith("}")


def _each_line(lines: list[tuple[int, str]], genre: str | None) -> Iterator[Item]:
    for number, line in lines:
        yield from (_located(item, f"line {number}") for item in _document(line, genre))


def _until_hopeless(items: Iterator[Item]) -> Iterator[Item]:
    bad = 0
    for item in items:
        yield item
        bad = bad + 1 if isinstance(item, PuzzleError) else 0
        if bad == MAX_BAD_IN_A_ROW:
            yield PuzzleError(f"the rest was not read, after {bad} bad entries in a row")
            return


def _document(text: str, genre: str | None) -> Iterator[Item]:
    try:
        text = _within_limit(text).strip().lstrip("\ufeff")
        if JSON_START.match(text) and not MARKDOWN_LINK.match(text):
            yield from _value(_parsed(text), genre)
        else:
            yield from _prose(text, genre)
    except PuzzleError as error:
        yield error


def _prose(text: str, genre: str | None) -> Iterator[Item]:
    if found := list(find_pasted(text)):
        return _each_pasted(found, genre, "link")
    if is_pasted(text):
        raise PuzzleError(f"{quote(text)} is not a puzz.link URL or Penpa+ link; roomscan fetches nothing")
    raise PuzzleError("the text is not a puzz.link URL, a Penpa+ link, a pzprv3 file or a JSON puzzle")


def _each_pasted(found: list[Pasted], genre: str | None, noun: str) -> Iterator[Item]:
    for number, pasted in enumerate(found, 1):
        try:
            yield pasted.read(genre)
        except PuzzleError as error:
            yield _located(error, f"{noun} {number}") if len(found) > 1 else error


def _value(value: Any, genre: str | None) -> Iterator[Item]:
    """Read a puzzle, a URL, a report with its puzzles, or a list of those."""
    try:
        if isinstance(value, list) and all(isinstance(element, dict | str) for element in value):
            for number, element in enumerate(value, 1):
                yield from (_located(item, f"puzzle {number}") for item in _value(element, genre))
        elif isinstance(value, dict) and isinstance(value.get("puzzles"), list):
            check_format(value)
            yield from _value(value["puzzles"], genre)
        elif isinstance(value, str):
            yield from _prose(value, genre)
        else:
            yield from_dict(value, genre)
    except PuzzleError as error:
        yield error


def _parsed(text: str) -> Any:
    too_deep = PuzzleError(f"the JSON is nested more than {MAX_DEPTH} deep, so it is no puzzle")
    try:
        value = json.loads(_within_limit(text))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if "\n" in text else f"column {error.colno}"
        raise PuzzleError(f"the JSON is malformed or cut off at {place}: {error.msg.removesuffix(' at')}") from None
    except RecursionError:
        raise too_deep from None
    except PuzzleError:
        raise
    except ValueError:
        raise PuzzleError("the JSON holds a number that is far too long") from None
    level = [value]
    for _ in range(MAX_DEPTH):
        nested = [item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)]
        if not (level := [item for items in nested for item in items]):
            return value
    raise too_deep


def _within_limit(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        limit = MAX_CHARACTERS // 1_000_000
        raise PuzzleError(f"a puzzle may take {limit} MB of text; for a collection, put one puzzle on each line")
    return text


def _located(item: Item, place: str) -> Item:
    return PuzzleError(f"{place}: {item}") if isinstance(item, PuzzleError) else item

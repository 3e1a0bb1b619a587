"""A puzzle as a JSON object."""

from __future__ import annotations

import re
from typing import Any

from solver.formats.entry import Entry
from solver.model import LETTERS, MAX_CLUE, MAX_SIDE, Grid, Puzzle, PuzzleError, quote

FORMAT = 1
OWN_KEYS = ("format", "genre", "rows", "cols", "rooms", "clues", "walls", "stars", "marks")
QUOTED_NUMBER = re.compile(r"\s*-?[0-9]{1,9}\s*")


def to_dict(puzzle: Puzzle) -> dict[str, Any]:
    record = {
        "genre": puzzle.genre,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "rooms": [list(row) for row in puzzle.rooms],
        "clues": [list(row) for row in puzzle.clues],
    }
    if puzzle.walls:
        record["walls"] = [list(wall) for wall in sorted(puzzle.walls)]
    if puzzle.stars is not None:
        record["stars"] = puzzle.stars
    return record


def from_dict(record: Any, genre: str | None = None) -> Entry:
    """Read one puzzle object. `genre` overrides its own, or supplies a missing one."""
    if not isinstance(record, dict):
        raise PuzzleError(f'a puzzle must be an object with "genre", "rooms" and "clues", not {quote(record)}')
    check_format(record)
    for key in ("rooms", "clues") if genre else ("rooms", "clues", "genre"):
        if record.get(key) is None:
            raise PuzzleError(f'the puzzle has no "{key}"; it needs "genre", "rooms" and "clues"')
    rooms, clues, walls = (_tidy_table(record.get(key)) for key in ("rooms", "clues", "walls"))
    if not isinstance(walls, list | tuple | None):
        raise PuzzleError('"walls" must be a list of [row, col, "right" or "below"]')
    puzzle = Puzzle(genre or record["genre"], rooms, clues, walls or (), _tidy(record.get("stars")))
    for key, size in (("rows", puzzle.rows), ("cols", puzzle.cols)):
        if _tidy(record.get(key)) not in (None, size):
            raise PuzzleError(f'"{key}" is {quote(record[key])}, but "rooms" has {size}')
    extra = {key: value for key, value in record.items() if key not in OWN_KEYS}
    return Entry(puzzle, _marks(_tidy_table(record.get("marks")), puzzle), extra)


def check_format(record: dict[str, Any]) -> None:
    version = _tidy(record.get("format", FORMAT))
    if type(version) is not int:
        raise PuzzleError(f'"format" must be a whole number, not {quote(version)}')
    if version > FORMAT:
        raise PuzzleError(f"this is format {quote(version)}, newer than format {FORMAT}; upgrade roomscan")


def _tidy(value: Any) -> Any:
    """Undo what spreadsheets and people do to a cell: quotes, 3.0, an empty string, a small letter."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    if QUOTED_NUMBER.fullmatch(value):
        return int(value.strip())
    return value.upper() if value.upper() in LETTERS else value.strip() or None


def _tidy_table(table: Any) -> Any:
    """Tidy each cell, and leave whatever is no table, or far too large, for the model to refuse."""
    if not isinstance(table, list):
        return table
    return [list(map(_tidy, row)) if isinstance(row, list) and len(row) <= MAX_SIDE else row for row in table]


def _marks(table: Any, puzzle: Puzzle) -> Grid | None:
    if table is None:
        return None
    lengths = [isinstance(row, list | tuple) and len(row) for row in table] if isinstance(table, list) else []
    if lengths != [puzzle.cols] * puzzle.rows:
        raise PuzzleError(f'"marks" must have {puzzle.rows} rows of {puzzle.cols} cells, like "rooms"')
    for mark in (mark for row in table for mark in row):
        if mark is not None and not (type(mark) is int and 0 <= mark <= MAX_CLUE):
            raise PuzzleError(f"a mark must be a whole number from 0 to {MAX_CLUE} or null, not {quote(mark)}")
    return tuple(map(tuple, table))

"""pzprv3 files. A file gives the height first, and may hold an answer."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import chain, takewhile

from solver.formats import pzpr
from solver.formats.entry import Entry
from solver.genres import GENRES
from solver.model import (
    BLACK,
    MAX_CLUE,
    SIDES,
    UNKNOWN_CLUE,
    WHITE,
    Cell,
    Clue,
    Grid,
    Puzzle,
    PuzzleError,
    Wall,
    quote,
)
from solver.solving import with_stars

OLD_HEADER, NEW_HEADER = "pzprv3", "pzprv3.1"
START = re.compile(r"\s*(?P<variant>v:[^\n/]*[\n/]\s*)?pzprv3")
APPENDICES = ("TrialData(", "info:{", "history:{")
EMPTY, HOLE, HIDDEN = ".", "#", "-"
SHADES = {"#": BLACK, "+": WHITE}


def looks_like_pzprv3(text: str) -> bool:
    return START.match(text) is not None


def from_pzprv3(text: str) -> Entry:
    stripped = (line.strip() for line in re.split("[\n/]", text))
    lines: Iterator[str] = takewhile(lambda line: not line.startswith(APPENDICES), filter(None, stripped))
    header, name = next(lines, ""), next(lines, "")
    if header.startswith("v:"):
        raise pzpr.variant_error(next(lines, ""))
    if header not in (OLD_HEADER, NEW_HEADER):
        raise PuzzleError(f"the header {quote(header)} is neither {OLD_HEADER} nor {NEW_HEADER}")
    genre, link = pzpr.linked_genre(name)
    height = next(lines, "")
    size = pzpr.read_size(height, height if link.boxes else next(lines, ""))
    count = next(lines, None) if genre.star_counts else None
    stars = pzpr.read_stars(count) if count else None
    first = next(lines, None)
    flags = first if first and first.isalpha() else ""
    extra = pzpr.read_flags(genre, flags)
    first = next(lines, None) if flags else first
    lines = chain([first] if first else [], lines)
    if link.boxes:
        borders = list(pzpr.box_borders(*size))
    elif first is None:  # missing final blocks count as empty, and here all are
        borders = []
    elif genre.clues != "cell" and header == OLD_HEADER:
        borders = _room_borders(lines, *size)
    else:
        borders = _walls(lines, *size)
    printed = _block(lines, *size, "clues", optional=True) if genre.has_clues else {}
    holes = {cell for cell, token in printed.items() if token == HOLE}
    clues = {cell: _clue(token) for cell, token in printed.items() if cell not in holes}
    answer = _block(lines, *size, "answer", optional=True)
    marks = tuple(
        tuple(_mark(answer.get((r, c), EMPTY), genre.shading) for c in range(size[1])) for r in range(size[0])
    )
    marked = any(mark is not None for row in marks for mark in row)
    return Entry(pzpr.build(genre, size, clues, borders, holes, stars), marks if marked else None, extra)


def to_pzprv3(puzzle: Puzzle, marks: Grid | None = None) -> str | None:
    """The text of the file, or None if the format has no way to hold this puzzle."""
    genre, rows, cols = GENRES[puzzle.genre], puzzle.rows, puzzle.cols
    if genre.link is None or (clues := pzpr.stored_clues(puzzle)) is None:
        return None
    newer = genre.clues == "room" and (genre.link.walls_always or bool(puzzle.walls))

    def clue(r: int, c: int) -> object:
        printed = clues.get((r, c), EMPTY) if puzzle.rooms[r][c] is not None else HOLE
        return HIDDEN if printed == UNKNOWN_CLUE else printed

    def answer(r: int, c: int) -> object:
        mark = marks[r][c] if marks else None
        if genre.shading:
            return next((token for token, shade in SHADES.items() if shade == mark), EMPTY)
        return EMPTY if mark is None or isinstance(puzzle.clues[r][c], int) else mark

    lines: list[object] = [NEW_HEADER if newer else OLD_HEADER, genre.link.name]
    lines += [rows] if genre.link.boxes else [rows, cols]
    if genre.star_counts:
        lines.append(with_stars(puzzle).stars)
    if genre.clues != "cell" and not newer:
        lines += [len(puzzle.room_cells), *_lines(rows, cols, lambda r, c: puzzle.rooms[r][c])]
    elif not genre.link.boxes:
        lines += _lines(rows, cols - 1, lambda r, c: int((r, c, "right") in puzzle.borders))
        lines += _lines(rows - 1, cols, lambda r, c: int((r, c, "below") in puzzle.borders))
    if genre.has_clues:
        lines += _lines(rows, cols, clue)
    return "".join(f"{line}\n" for line in (*lines, *_lines(rows, cols, answer)))


def _lines(rows: int, cols: int, token: Callable[[int, int], object]) -> list[str]:
    return ["".join(f"{token(r, c)} " for c in range(cols)) for r in range(rows)]


def _block(lines: Iterator[str], rows: int, cols: int, name: str, optional: bool = False) -> dict[Cell, str]:
    block: dict[Cell, str] = {}
    for r in range(rows if cols else 0):
        tokens = next(lines, "").split()
        if optional and not tokens and r == 0:
            break
        if len(tokens) != cols:
            raise PuzzleError(f"line {r + 1} of the {name} has {len(tokens)} entries, but needs {cols}")
        block.update(((r, c), token) for c, token in enumerate(tokens))
    return block


def _walls(lines: Iterator[str], rows: int, cols: int) -> list[Wall]:
    walls = []
    for side, (dr, dc) in SIDES.items():
        for (r, c), token in _block(lines, rows - dr, cols - dc, "walls").items():
            if token not in ("0", "1"):
                raise PuzzleError(f"a wall must be 0 or 1, not {quote(token)}")
            if token == "1":
                walls.append((r, c, side))
    return walls


def _room_borders(lines: Iterator[str], rows: int, cols: int) -> list[Wall]:
    _number(next(lines, ""), "the number of rooms")
    ids = {cell: _number(token, "a room id") for cell, token in _block(lines, rows, cols, "rooms").items()}
    return [
        (r, c, side)
        for (r, c), room in ids.items()
        for side, (dr, dc) in SIDES.items()
        if ids.get((r + dr, c + dc), room) != room
    ]


def _clue(token: str) -> Clue:
    return None if token == EMPTY else UNKNOWN_CLUE if token == HIDDEN else _number(token, "a clue")


def _mark(token: str, shading: bool) -> int | None:
    token = token.partition("[")[0]  # pencil marks are no answer
    if shading:
        return SHADES.get(token)
    return None if token in (EMPTY, HIDDEN, HOLE, "") else _number(token, "an answer")


def _number(token: str, what: str) -> int:
    if not pzpr.NUMBER.fullmatch(token) or int(token) > MAX_CLUE:
        raise PuzzleError(f"{what} must be a number from 0 to {MAX_CLUE}, not {quote(token)}")
    return int(token)

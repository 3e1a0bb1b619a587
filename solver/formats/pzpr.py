"""What puzz.link URLs and pzprv3 files share: genre names, the order of walls, and where clues sit."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from solver.genres import GENRES, Genre, genre_named
from solver.genres.genre import Link
from solver.model import LETTERS, Cell, Clue, Puzzle, PuzzleError, Wall, check_size, quote
from solver.names import IDENTITIES, spelling

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}  # size: rows and columns of a box
CURRENT_FORM = "c"  # the flag of a link whose body has today's form
NUMBER = re.compile(r"[0-9]{1,9}")


def linked_genres() -> dict[str, tuple[Genre, Link]]:
    """By each name that puzz.link uses, the first genre that is stored under it."""
    linked: dict[str, tuple[Genre, Link]] = {}
    for genre in GENRES.values():
        if genre.link:
            linked.setdefault(genre.link.name, (genre, genre.link))
    return linked


def linked_genre(name: str) -> tuple[Genre, Link]:
    """The genre that puzz.link means by a name, and how it stores it."""
    linked = linked_genres()
    if name not in linked and spelling(name) in IDENTITIES and (link := genre_named(name).link):
        name = link.name
    if name not in linked:
        raise PuzzleError(f"the genre {quote(name)} is not one that roomscan reads here: {', '.join(linked)}")
    return linked[name]


def read_stars(text: str) -> int:
    if not NUMBER.fullmatch(text):
        raise PuzzleError(f"the number of stars must follow the size, but there is {quote(text)}")
    return int(text)


def variant_error(name: str) -> PuzzleError:
    return PuzzleError(f"this {quote(name)} puzzle is marked as having variant rules, which it does not state")


def read_flags(genre: Genre, flags: str) -> dict[str, Any]:
    """An entry's `extra` for the letters beside its size. A known variant is refused; an unknown letter is a doubt."""
    link = genre.link
    assert link is not None
    for flag, rule in link.variant_flags:
        if flag in flags:
            raise PuzzleError(f"this is a variant of {genre.title} in which {rule}; roomscan does not have that rule")
    if set(flags) & set(link.old_flags):
        raise PuzzleError(f"this {genre.title} link has an old form; open it on puzz.link and export it again")
    if not (unknown := flags.replace(CURRENT_FORM, "")):
        return {}
    message = f"the flag {quote(unknown)} may add a rule to this {genre.title}; open it on puzz.link to see"
    return {"doubts": [{"cells": [], "message": message, "kind": "genre"}]}


def read_size(rows: str, cols: str) -> tuple[int, int]:
    if not (NUMBER.fullmatch(rows) and NUMBER.fullmatch(cols)):
        raise PuzzleError(f"the size must be two numbers from 1 to 100, not {quote(rows)} and {quote(cols)}")
    check_size(int(rows), int(cols))
    return int(rows), int(cols)


def all_cells(rows: int, cols: int) -> list[Cell]:
    return [(r, c) for r in range(rows) for c in range(cols)]


def wall_slots(rows: int, cols: int) -> tuple[list[Wall], list[Wall]]:
    """The vertical and the horizontal inner edges, each in reading order."""
    return (
        [(r, c, "right") for r, c in all_cells(rows, cols - 1)],
        [(r, c, "below") for r, c in all_cells(rows - 1, cols)],
    )


def box_borders(rows: int, cols: int) -> frozenset[Wall]:
    if rows != cols or rows not in BOXES:
        sizes = ", ".join(map(str, BOXES))
        raise PuzzleError(f"a {rows} x {cols} sudoku has no boxes; puzz.link has them at sizes {sizes}")
    height, width = BOXES[rows]
    vertical, horizontal = wall_slots(rows, cols)
    return frozenset(
        [wall for wall in vertical if (wall[1] + 1) % width == 0]
        + [wall for wall in horizontal if (wall[0] + 1) % height == 0]
    )


def clue_cell(room: Iterable[Cell]) -> Cell:
    """Where puzz.link prints a room's clue: the top cell of its leftmost column."""
    return min(room, key=lambda cell: cell[::-1])


def build(
    genre: Genre,
    size: tuple[int, int],
    clues: Mapping[Cell, Clue],
    borders: Iterable[Wall],
    blocked: Collection[Cell] = (),
    stars: int | None = None,
) -> Puzzle:
    """The puzzle, under whichever genre of this puzz.link name suits its rooms best."""
    table = [[None if (r, c) in blocked else clues.get((r, c)) for c in range(size[1])] for r in range(size[0])]
    puzzle = Puzzle.from_borders(genre.name, table, borders, blocked, stars)
    namesakes = [other for other in GENRES.values() if other.link == genre.link]
    best = min(namesakes, key=lambda other: len(other.misfits(puzzle)))
    return puzzle if best is genre else replace(puzzle, genre=best.name)


def stored_clues(puzzle: Puzzle) -> Mapping[Cell, Clue] | None:
    """The clues where puzz.link keeps them, or None if it has no way to hold this puzzle."""
    genre = GENRES[puzzle.genre]
    has_holes = any(None in row for row in puzzle.rooms)
    if genre.link is None or any(clue in LETTERS for clue in puzzle.clue_cells.values()):
        return None
    if genre.link.boxes:
        boxed = puzzle.rows == puzzle.cols and puzzle.rows in BOXES and not has_holes
        return puzzle.clue_cells if boxed and puzzle.borders == box_borders(puzzle.rows, puzzle.cols) else None
    if genre.clues == "cell":
        return puzzle.clue_cells
    if genre.clues == "none":
        return None if has_holes or puzzle.clue_cells else {}
    clues = {
        clue_cell(room): puzzle.clue_cells[cell]
        for room in puzzle.room_cells
        for cell in room
        if cell in puzzle.clue_cells
    }
    return None if has_holes or len(clues) < len(puzzle.clue_cells) else clues

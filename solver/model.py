"""The puzzle as a frozen value. Cells are `(row, col)` from 0."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from solver.names import IDENTITIES, Identity, spelling

Cell = tuple[int, int]
Clue = int | str | None
Wall = tuple[int, int, str]
Grid = tuple[tuple[int | None, ...], ...]

MAX_SIDE = 100
MAX_CLUE = MAX_SIDE * MAX_SIDE
UNKNOWN_CLUE = "?"
LETTERS = ("S", "A")
WHITE, BLACK = 0, 1
SIDES = {"right": (0, 1), "below": (1, 0)}


class PuzzleError(ValueError):
    """Text or data that does not describe a puzzle. The message is one line."""


@dataclass(frozen=True, init=False)
class Puzzle:
    """A puzzle as printed: its genre, rooms and clues.

    `rooms` has a room id per cell, or None for a blocked cell; ids are renumbered from 0 in reading
    order. `clues` has a number, "?", "S", "A" or None per cell. `walls` are bold edges inside one
    room, as `(row, col, "right" | "below")`. `stars` is the number in each row, column and room of a
    Star Battle, or None if the rules are to tell; other genres drop it.

    Only a fault of structure raises `PuzzleError`. Clues that cannot hold make a puzzle with no solution.
    """

    genre: str
    rooms: tuple[tuple[int | None, ...], ...]
    clues: tuple[tuple[Clue, ...], ...]
    walls: frozenset[Wall] = field(default=frozenset())
    stars: int | None = None

    def __init__(
        self,
        genre: str,
        rooms: Sequence[Sequence[int | None]],
        clues: Sequence[Sequence[Clue]],
        walls: Iterable[Wall] = frozenset(),
        stars: int | None = None,
    ) -> None:
        identity = identify(genre)
        object.__setattr__(self, "genre", identity.name)
        object.__setattr__(self, "stars", _stars(stars) if identity.has_stars else None)
        object.__setattr__(self, "rooms", _numbered(_table(rooms, "rooms")))
        object.__setattr__(self, "clues", _table(clues, "clues"))
        _check_clues(self)
        object.__setattr__(self, "walls", _inner_walls(self, walls))
        _check_rooms_whole(self)

    @classmethod
    def from_borders(
        cls,
        genre: str,
        clues: Sequence[Sequence[Clue]],
        borders: Iterable[Wall],
        blocked: Iterable[Cell] = (),
        stars: int | None = None,
    ) -> Puzzle:
        """Build the puzzle whose rooms are the areas that `borders` enclose; the rest become `walls`."""
        table = _table(clues, "clues")
        rows, cols = len(table), len(table[0])
        bold = frozenset(_wall(border, rows, cols) for border in borders)
        cells = {(r, c) for r in range(rows) for c in range(cols)}.difference(blocked)
        parts = areas(cells, lambda a, b: wall_between(a, b) not in bold)
        room_of = {cell: room for room, part in enumerate(parts) for cell in part}
        return cls(genre, [[room_of.get((r, c)) for c in range(cols)] for r in range(rows)], table, bold, stars)

    def with_clues(self, genre: str, clues: Sequence[Sequence[Clue]]) -> Puzzle:
        """The same rooms with another genre and clues. A search makes hundreds, so the rooms are not checked again."""
        other = copy(self)
        vars(other).pop("clue_cells", None)
        vars(other).update(genre=identify(genre).name, clues=_table(clues, "clues"), stars=None)
        _check_clues(other)
        return other

    @property
    def rows(self) -> int:
        return len(self.rooms)

    @property
    def cols(self) -> int:
        return len(self.rooms[0])

    @cached_property
    def room_cells(self) -> tuple[tuple[Cell, ...], ...]:
        """The cells of each room in reading order, indexed by room id."""
        members: dict[int, list[Cell]] = {}
        for r, row in enumerate(self.rooms):
            for c, room in enumerate(row):
                if room is not None:
                    members.setdefault(room, []).append((r, c))
        return tuple(map(tuple, members.values()))

    @cached_property
    def borders(self) -> frozenset[Wall]:
        """Every bold edge inside the frame: between rooms, against a blocked cell, or within a room."""
        rooms, rows, cols = self.rooms, self.rows, self.cols
        return self.walls.union(
            ((r, c, "right") for r in range(rows) for c in range(cols - 1) if rooms[r][c] != rooms[r][c + 1]),
            ((r, c, "below") for r in range(rows - 1) for c in range(cols) if rooms[r][c] != rooms[r + 1][c]),
        )

    @cached_property
    def clue_cells(self) -> dict[Cell, int | str]:
        """What is printed in each cell that has a clue, in reading order."""
        return {(r, c): clue for r, row in enumerate(self.clues) for c, clue in enumerate(row) if clue is not None}


def identify(genre: object) -> Identity:
    """Look a genre up by any of its names, in any letter case."""
    if isinstance(genre, str) and (identity := IDENTITIES.get(spelling(genre))):
        return identity
    known = ", ".join(dict.fromkeys(identity.name for identity in IDENTITIES.values()))
    raise PuzzleError(f"unknown genre {quote(genre)}; use one of {known}")


def name_cell(cell: Cell) -> str:
    """Name a cell for a person, counting from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def wall_between(a: Cell, b: Cell) -> Wall:
    """The edge that two neighbouring cells share."""
    return (*min(a, b), "right" if a[0] == b[0] else "below")


def areas(cells: Iterable[Cell], joined: Callable[[Cell, Cell], bool] | None = None) -> Iterator[list[Cell]]:
    """Split cells into the groups that hang together side by side, where `joined` allows."""
    left = set(cells)
    for start in sorted(left):
        if start in left:
            left.remove(start)
            area = [start]
            for r, c in area:
                for other in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
                    if other in left and (joined is None or joined((r, c), other)):
                        left.remove(other)
                        area.append(other)
            yield area


def check_size(rows: int, cols: int) -> None:
    """Refuse an impossible size before any memory is spent on it."""
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise PuzzleError(f"a puzzle has 1 to {MAX_SIDE} rows and columns, but this one is {rows} x {cols}")


def quote(value: object, limit: int = 40) -> str:
    """Show a piece of bad input on one short line."""
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) >= 10**limit:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= limit else text[:limit] + "..."


def _stars(stars: Any) -> int | None:
    if stars is None or (type(stars) is int and 1 <= stars <= MAX_SIDE):
        return stars
    raise PuzzleError(f"the number of stars is {quote(stars)}; use a whole number from 1 to {MAX_SIDE}")


def _table(table: Any, name: str) -> tuple[tuple[Any, ...], ...]:
    if not isinstance(table, list | tuple) or not all(isinstance(row, list | tuple) for row in table):
        raise PuzzleError(f"{name} must be a list of rows, each a list with one entry per cell")
    check_size(len(table), len(table[0]) if table else 0)
    for r, row in enumerate(table):
        if len(row) != len(table[0]):
            raise PuzzleError(f"row {r + 1} of {name} has {len(row)} cells, but row 1 has {len(table[0])}")
    return tuple(map(tuple, table))


def _numbered(rooms: tuple[tuple[Any, ...], ...]) -> tuple[tuple[int | None, ...], ...]:
    ids: dict[int | None, int | None] = {None: None}
    for r, row in enumerate(rooms):
        for c, room in enumerate(row):
            if room is not None and type(room) is not int:
                raise PuzzleError(
                    f"the room at {name_cell((r, c))} is {quote(room)}; use a whole number, or null if blocked"
                )
            ids.setdefault(room, len(ids) - 1)
    if len(ids) == 1:
        raise PuzzleError("every cell is blocked; a puzzle needs at least one room")
    return tuple(tuple(map(ids.__getitem__, row)) for row in rooms)


def _check_clues(puzzle: Puzzle) -> None:
    rows, cols = len(puzzle.clues), len(puzzle.clues[0])
    if (rows, cols) != (puzzle.rows, puzzle.cols):
        raise PuzzleError(f"clues is {rows} x {cols}, but rooms is {puzzle.rows} x {puzzle.cols}")
    for (r, c), clue in puzzle.clue_cells.items():
        if not (0 <= clue <= MAX_CLUE if type(clue) is int else clue in (UNKNOWN_CLUE, *LETTERS)):
            raise PuzzleError(
                f"the clue at {name_cell((r, c))} is {quote(clue)}; "
                f'use a whole number from 0 to {MAX_CLUE}, "?", "S", "A" or null'
            )
        if puzzle.rooms[r][c] is None:
            raise PuzzleError(f"{name_cell((r, c))} is blocked, so it cannot hold a clue")


def _check_rooms_whole(puzzle: Puzzle) -> None:
    joined = (lambda a, b: wall_between(a, b) not in puzzle.walls) if puzzle.walls else None
    for cells in puzzle.room_cells:
        first, *others = areas(cells, joined)
        if others:
            raise PuzzleError(
                f"the room at {name_cell(first[0])} has a separate piece at {name_cell(others[0][0])}; "
                "give each piece its own room id"
            )


def _wall(wall: Any, rows: int, cols: int) -> Wall:
    match wall:
        case (int(r), int(c), "right" | "below" as side):
            dr, dc = SIDES[side]
            if 0 <= r < rows - dr and 0 <= c < cols - dc:
                return (int(r), int(c), side)
            raise PuzzleError(f'the wall [{quote(r)}, {quote(c)}, "{side}"] is not between two cells')
    raise PuzzleError('a wall must be [row, col, "right"] or [row, col, "below"]')


def _inner_walls(puzzle: Puzzle, walls: Iterable[Wall]) -> frozenset[Wall]:
    """Keep the walls that the room ids do not already imply, so that equal puzzles compare equal."""
    rooms = puzzle.rooms
    return frozenset(
        (r, c, side)
        for r, c, side in (_wall(wall, puzzle.rows, puzzle.cols) for wall in walls)
        if rooms[r][c] is not None and rooms[r][c] == rooms[r + SIDES[side][0]][c + SIDES[side][1]]
    )

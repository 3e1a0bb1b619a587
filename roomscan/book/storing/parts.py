"""A puzzle as a flat set of parts, so that a correction is just the parts that it set.

The parts are "genre", "stars", and for each cell "clue R C", "blocked R C", and whether its edges "right R C" and
"below R C" are bold. Corrections of different parts commute.
"""

from __future__ import annotations

from itertools import product

from roomscan.book.storing.folder import Json
from solver import Puzzle
from solver.model import SIDES, Cell, name_cell

Size = tuple[int, int]  # rows and columns
MOST_NAMED = 3  # cells in a summary


def size_of(puzzle: Puzzle) -> Size:
    return puzzle.rows, puzzle.cols


def parts_of(puzzle: Puzzle) -> Json:
    parts: Json = {"genre": puzzle.genre, "stars": puzzle.stars}
    for r, c in product(range(puzzle.rows), range(puzzle.cols)):
        parts |= {f"clue {r} {c}": puzzle.clues[r][c], f"blocked {r} {c}": puzzle.rooms[r][c] is None}
        for side, (down, across) in SIDES.items():
            if r + down < puzzle.rows and c + across < puzzle.cols:
                parts[f"{side} {r} {c}"] = (r, c, side) in puzzle.borders
    return parts


def differing_parts(before: Puzzle, after: Puzzle) -> Json:
    """Those of `after`, which has the same size."""
    old = parts_of(before)
    return {name: value for name, value in parts_of(after).items() if old[name] != value}


def puzzle_of(parts: Json, size: Size) -> Puzzle:
    """Parts outside `size` are left out, and so is a clue in a blocked cell."""
    cells = list(product(*map(range, size)))
    blocked = {(r, c) for r, c in cells if parts[f"blocked {r} {c}"]}
    if len(blocked) == len(cells):  # two corrections together may block every cell, which leaves no puzzle
        blocked = set()
    clues = [[None if (r, c) in blocked else parts[f"clue {r} {c}"] for c in range(size[1])] for r in range(size[0])]
    borders = [
        (r, c, side)
        for (r, c), (side, (down, across)) in product(cells, SIDES.items())
        if r + down < size[0] and c + across < size[1] and parts[f"{side} {r} {c}"]
    ]
    return Puzzle.from_borders(parts["genre"], clues, borders, blocked, parts["stars"])


def shifted(parts: Json, down: int, across: int) -> Json:
    moved = {}
    for name, value in parts.items():
        kind, cell = _parsed(name)
        moved[f"{kind} {cell[0] + down} {cell[1] + across}" if cell else kind] = value
    return moved


def cells_of(parts: Json) -> list[Cell]:
    """The cells that they touch. An edge touches two."""
    cells = set()
    for kind, cell in map(_parsed, parts):
        if cell:
            down, across = SIDES.get(kind, (0, 0))
            cells |= {cell, (cell[0] + down, cell[1] + across)}
    return sorted(cells)


def name_parts(parts: Json) -> str:
    """For a person, such as "the genre; the clue at row 2, column 3; the border below row 1, column 1"."""
    words = {
        "clue": "the clue at",
        "blocked": "the cell at",
        "right": "the border right of",
        "below": "the border below",
    }
    names = [f"{words[kind]} {name_cell(cell)}" if cell else f"the {kind}" for kind, cell in map(_parsed, parts)]
    return name_some(names)


def name_some(names: list[str]) -> str:
    more = [f"and {len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return "; ".join(names[:MOST_NAMED] + more)


def _parsed(name: str) -> tuple[str, Cell | None]:
    kind, *place = name.split()
    return kind, (int(place[0]), int(place[1])) if place else None

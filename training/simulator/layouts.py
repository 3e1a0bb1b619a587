"""What a simulated grid shows. Random layouts obey no rule, so a network cannot learn to guess from one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from training.simulator.canvas import Rng, chance
from vision.arrays import Array

Cell = tuple[int, int]
BLOCKED = -1
# What else was drawn in a cell, which its layout does not say. A "corrected" answer stands beside a struck digit, and
# a "recoloured" digit is typed in another colour than the others of its role.
Extra = Literal["note", "cancelled", "corrected", "foreign", "show-through", "hidden", "tinted", "recoloured"]


@dataclass(frozen=True, eq=False)
class Layout:
    rooms: Array  # a room id per cell, or BLOCKED
    clues: dict[Cell, int | str]
    shading: bool
    marks: dict[Cell, int] = field(default_factory=dict)  # a digit; in shading, 1 black and 0 dotted
    caption: str = ""


def random_layout(rng: Rng, rows: int, cols: int, filled: bool) -> Layout:
    shading = chance(rng, 0.27 if filled else 0.4)
    rooms = _random_rooms(rng, rows, cols)
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    density = rng.uniform(0.1, 0.45) if filled else rng.uniform(0.1, 0.8)
    clues = {cell: _random_clue(rng, shading) for cell in cells if chance(rng, density)}
    marks: dict[Cell, int] = {}
    if filled and shading:
        dotted = rng.choice([0, 0.9])
        for r, c in cells:
            if chance(rng, 0.45) and (chance(rng, 0.06) or 1 not in (marks.get((r - 1, c)), marks.get((r, c - 1)))):
                marks[r, c] = 1
            elif chance(rng, dotted) and ((r, c) not in clues or chance(rng, 0.15)):
                marks[r, c] = 0
    elif filled:
        done = rng.uniform(0.6, 1.2)
        for cell in cells:
            if cell not in clues and chance(rng, done):
                marks[cell] = int(rng.integers(10, 17) if chance(rng, 0.05) else rng.integers(1, 10))
    elif not shading and chance(rng, 0.08):
        rooms[rng.random(rooms.shape) < 0.06] = BLOCKED
        clues = {cell: clue for cell, clue in clues.items() if rooms[cell] != BLOCKED}
    return Layout(rooms, clues, shading, marks, f"No. {rng.integers(1, 300)}")


def shaded_layout(rng: Rng, rows: int, cols: int, dotted: bool) -> Layout:
    """A shading answer with many clues to mark over. In half of them black cells touch, as in LITS."""
    cells = [(r, c) for r in range(rows) for c in range(cols)]
    density, touching = rng.uniform(0.2, 0.65), rng.choice([0.06, 1])
    clues = {cell: random_count(rng) for cell in cells if chance(rng, density)}
    marks: dict[Cell, int] = {}
    for r, c in cells:
        if chance(rng, 0.45) and (chance(rng, touching) or 1 not in (marks.get((r - 1, c)), marks.get((r, c - 1)))):
            marks[r, c] = 1
        elif dotted and chance(rng, 0.75):
            marks[r, c] = 0
    return Layout(_random_rooms(rng, rows, cols), clues, True, marks)


def number_layout(rng: Rng, rows: int, cols: int, done: float) -> Layout:
    """Digits as often as a real puzzle has them: mostly small ones, and from no clue to a clue in every other cell."""
    largest = int(rng.choice([4, 5, 6, 7, 9, 9, 9]))
    odds = np.arange(1, largest + 1) ** -rng.choice([0, 0, 0.7])
    values = rng.choice(largest, (rows, cols), p=odds / odds.sum()) + 1
    density = rng.choice([0, 0.04, 0.1, 0.2, 0.3, 0.4, 0.5], p=[0.04, 0.12, 0.16, 0.18, 0.22, 0.2, 0.08])
    digits = {(r, c): int(values[r, c]) for r, c in np.ndindex(rows, cols)}
    clues: dict[Cell, int | str] = {cell: value for cell, value in digits.items() if chance(rng, density)}
    marks = {cell: value for cell, value in digits.items() if cell not in clues and chance(rng, done)}
    return Layout(_random_rooms(rng, rows, cols), clues, False, marks)


def room_count_layout(rng: Rng, rows: int, cols: int, blacks: float, whites: float, touch: bool) -> Layout:
    """A shading puzzle as published: a small count in some rooms' first cells, or none at all.

    About the share `blacks` of the cells is marked black, and the share `whites` of the others white. Black cells
    seldom `touch`, unless they may.
    """
    rooms, counted = _random_rooms(rng, rows, cols), rng.choice([0, 0.3, 0.6, 0.9])
    counts = rng.choice(7, rng.integers(1, 8))  # so that some grids repeat one or two
    firsts = [divmod(int(index), cols) for index in np.unique(rooms, return_index=True)[1]]
    clues: dict[Cell, int | str] = {cell: int(rng.choice(counts)) for cell in firsts if chance(rng, counted)}
    over_clues = chance(rng, 0.5)
    marks: dict[Cell, int] = {}
    for r, c in np.ndindex(rows, cols):
        beside_black = 1 in (marks.get((r - 1, c)), marks.get((r, c - 1)))
        if chance(rng, blacks) and (touch or not beside_black or chance(rng, 0.03)):
            marks[r, c] = 1
        elif chance(rng, whites) and (over_clues or (r, c) not in clues):
            marks[r, c] = 0
    return Layout(rooms, clues, True, marks)


def _random_clue(rng: Rng, shading: bool) -> int | str:
    draw = rng.random()
    if draw < 0.06:
        return str(rng.choice(["?", "S", "A"]))
    if draw < 0.2:
        return int(rng.integers(10, 100) if chance(rng, 0.5) else rng.integers(10, 22))
    return 0 if chance(rng, 0.14 if shading else 0.03) else int(rng.integers(1, 10))


def random_count(rng: Rng) -> int | str:
    """A shading clue, with the small ones the commonest, as in print."""
    return _random_clue(rng, True) if chance(rng, 0.3) else int(rng.integers(0, 7))


def _random_rooms(rng: Rng, rows: int, cols: int) -> Array:
    down, across = np.indices((rows, cols))
    draw = rng.random()
    if draw < 0.2:
        return np.asarray(down // rng.choice([2, 3, 3]) * cols + across // 3)
    if draw < 0.55:
        return _rectangles(rng, rows, cols)
    rooms = down * cols + across
    largest = rng.choice([3, 5, 6, 9, 14])
    for _ in range(int(rows * cols * rng.uniform(0.8, 3))):
        r, c = int(rng.integers(rows)), int(rng.integers(cols))
        other = (min(r + 1, rows - 1), c) if chance(rng, 0.5) else (r, min(c + 1, cols - 1))
        joined = (rooms == rooms[r, c]) | (rooms == rooms[other])
        if joined.sum() <= largest:
            rooms[joined] = rooms[r, c]
    return np.asarray(rooms)


def _rectangles(rng: Rng, rows: int, cols: int) -> Array:
    rooms = np.zeros((rows, cols), int)
    largest = min(rng.choice([4, 9, 16, 30]), rows * cols // 3)
    pending, count = [rooms], 0
    while pending:
        part = pending.pop()
        if part.size <= rng.uniform(1, largest + 1):
            part[:] = count = count + 1
        else:
            part = part if rng.random() * sum(part.shape) < part.shape[0] and len(part) > 1 else part.T
            part = part if len(part) > 1 else part.T
            pending += np.split(part, [rng.integers(1, len(part))])
    return rooms

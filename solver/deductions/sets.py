"""A shading position as sets of cells, for trying out black cells quickly.

A set is an integer in which bit i stands for cell i. A way is a set of open cells that might be shaded.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from solver.constraints.shading import Count, NotAll
from solver.deductions.position import Position
from solver.model import BLACK

MAX_OPEN = 20  # cells; nobody lists the ways to fill more
MAX_WAYS = 40


class Unit(NamedTuple):
    """A room, row or column with open cells and a known count."""

    kind: str
    cells: Sequence[int]
    open: int
    needed: int  # black cells still to come


class Run(NamedTuple):
    """Cells that may not all have one colour, and so far do."""

    cells: Sequence[int]
    open: int
    lacks: int  # the other colour


class Frame(NamedTuple):
    """The sets that never change."""

    board: int
    not_left: int  # all but the first column
    not_right: int
    counts: list[tuple[Count, int]]
    mixed: list[tuple[NotAll, int]]


class Sets:
    def __init__(self, position: Position) -> None:
        self.position, self.cols, self.frame = position, position.puzzle.cols, position.table(_frame)
        self.open = as_set(position.open(position.cells))
        self.black = as_set(position.blacks(position.cells))
        self.white = self.frame.board & ~self.open & ~self.black

    @cached_property
    def units(self) -> list[Unit]:
        return [
            Unit(count.kind, count.cells, cells & self.open, count.count - (cells & self.black).bit_count())
            for count, cells in self.frame.counts
            if cells & self.open
        ]

    @cached_property
    def room_of(self) -> dict[int, Unit]:
        return {cell: unit for unit in self.units if unit.kind == "room" for cell in unit.cells}

    @cached_property
    def runs(self) -> list[Run]:
        return [
            Run(rule.cells, cells & self.open, 1 - rule.value)
            for rule, cells in self.frame.mixed
            if not cells & (self.white if rule.value == BLACK else self.black)
        ]

    def sides(self, cells: int) -> tuple[int, int, int, int]:
        """The cells moved one step left, right, up and down."""
        board, not_left, not_right, *_ = self.frame
        return cells >> 1 & not_right, cells << 1 & not_left, cells >> self.cols & board, cells << self.cols & board

    def beside(self, cells: int) -> int:
        """The cells that share a side with one of these."""
        left, right, up, down = self.sides(cells)
        return left | right | up | down

    def flood(self, start: int, within: int) -> int:
        """The cells that hang together with `start`, side by side."""
        while (grown := start | self.beside(start) & within) != start:
            start = grown
        return start


def as_set(cells: Iterable[int]) -> int:
    bits = 0
    for cell in cells:
        bits |= 1 << cell
    return bits


@lru_cache(maxsize=4096)
def spaced_sets(cells: int, count: int, cols: int, corners: bool) -> tuple[int, ...] | None:
    """The ways to pick cells that share no side, or with `corners` no corner either; None if they are too many."""
    if cells.bit_count() > MAX_OPEN:
        return None
    ways = tuple(islice(each_spaced_set(cells, count, cols, corners), MAX_WAYS + 1))
    return ways if len(ways) <= MAX_WAYS else None


def each_spaced_set(cells: int, count: int, cols: int, corners: bool, chosen: int = 0) -> Iterator[int]:
    if not count:
        yield chosen
        return
    while cells.bit_count() >= count > 0:
        first = cells & -cells
        cells ^= first
        col = (first.bit_length() - 1) % cols
        right, left = first << 1 if col + 1 < cols else 0, first >> 1 if col else 0
        near = right | (left | first | right if corners else first) << cols
        yield from each_spaced_set(cells & ~near, count - 1, cols, corners, chosen | first)


def _frame(position: Position) -> Frame:
    cells, cols = position.cells, position.puzzle.cols
    return Frame(
        board=as_set(cells),
        not_left=as_set(cell for cell in cells if cell % cols),
        not_right=as_set(cell for cell in cells if (cell + 1) % cols),
        counts=[(count, as_set(count.cells)) for count in position.constraints(Count)],
        mixed=[(rule, as_set(rule.cells)) for rule in position.constraints(NotAll)],
    )

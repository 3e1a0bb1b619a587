"""A Heyawake position as sets of cells, for trying out black cells quickly.

A set is an integer in which bit i stands for cell i. A way is a set of open cells that might be shaded.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from solver.constraints.connectivity import FRAME, NoLoops, Ties
from solver.constraints.shading import Count, Spanner
from solver.deductions.position import Position
from solver.masks import CAN_BLACK, EITHER, members

MAX_OPEN = 20  # cells; nobody lists the ways to fill more
MAX_WAYS = 40


class Run(NamedTuple):
    """A spanner with no black cell yet."""

    cells: tuple[int, ...]
    open: int


class Room(NamedTuple):
    """A numbered room with open cells."""

    cells: tuple[int, ...]
    open: int
    needed: int  # black cells still to come


class Shades:
    def __init__(self, position: Position) -> None:
        self.position = position
        (self.loops,) = position.constraints(NoLoops)
        self.open = as_set(position.open(position.cells))
        self.blacks = set(position.blacks(position.cells))

    @cached_property
    def runs(self) -> list[Run]:
        options, runs = self.position.options, []
        for spanner in self.position.constraints(Spanner):
            undecided = 0
            for cell in spanner.cells:
                if options[cell] == CAN_BLACK:
                    break
                if options[cell] == EITHER:
                    undecided |= 1 << cell
            else:
                runs.append(Run(tuple(spanner.cells), undecided))
        return runs

    @cached_property
    def rooms(self) -> list[Room]:
        return [
            Room(tuple(count.cells), undecided, count.count - len(self.blacks.intersection(count.cells)))
            for count in self.position.constraints(Count)
            if (undecided := as_set(count.cells) & self.open)
        ]

    @cached_property
    def room_of(self) -> dict[int, Room]:
        return {cell: room for room in self.rooms for cell in room.cells}

    @cached_property
    def roots(self) -> dict[int, list[int]]:
        """For each open cell, the walls that its corners belong to. A wall is named by one of its corners."""
        ties = Ties()
        for cell in self.blacks:
            ties.tie(self.loops.corners[cell])
        return {cell: [ties.root(corner) for corner in self.loops.corners[cell]] for cell in members(self.open)}

    @cached_property
    def splitters(self) -> int:
        """The open cells that would split the white area by themselves."""
        return as_set(cell for cell, roots in self.roots.items() if len(set(roots)) < len(roots))

    @cached_property
    def _touching(self) -> dict[int, list[int]]:
        cells: dict[int, list[int]] = {}
        for cell, roots in self.roots.items():
            for root in roots:
                cells.setdefault(root, []).append(cell)
        return cells

    def ways(self, room: Room) -> tuple[int, ...] | None:
        """The ways to fill a room so that no black cells share a side; None if there are too many to list."""
        self.position.budget.spend(0)
        return _spaced_sets(room.open, room.needed, self.position.puzzle.cols)

    def beside(self, way: int) -> int:
        """The open cells that share a side with a way."""
        return as_set(other for cell in members(way) for other in self.loops.beside[cell]) & self.open

    def splits(self, way: int) -> bool:
        ties = Ties()
        return not all(ties.tie(self.roots[cell]) for cell in members(way))

    def exits(self, way: int) -> int:
        """The open cells that would split the white area together with a way, and not by themselves."""
        ties, cells = Ties(), members(way)
        for cell in cells:
            ties.tie(self.roots[cell])
        walls = {root for cell in cells for root in self.roots[cell]} - {FRAME}
        near = {other for root in walls for other in self._touching[root]}
        found = as_set(cell for cell in near if len({ties.root(r) for r in self.roots[cell]}) < len(self.roots[cell]))
        return found & ~(way | self.splitters | self.beside(way))

    def wall(self, way: int) -> list[int]:
        """The black cells, old and new, of a wall with which a way splits the white area."""
        ties, blacks = Ties(), set(self.blacks)
        for cell in members(way):
            if not ties.tie(self.roots[cell]):
                return [cell, *self.loops.shortest_loop(cell, blacks)]
            blacks.add(cell)
        return []


def as_set(cells: Iterable[int]) -> int:
    bits = 0
    for cell in cells:
        bits |= 1 << cell
    return bits


@lru_cache(maxsize=4096)
def _spaced_sets(cells: int, count: int, cols: int) -> tuple[int, ...] | None:
    def extend(chosen: int, rest: int, needed: int) -> Iterator[int]:
        if not needed:
            yield chosen
            return
        while rest.bit_count() >= needed:
            first = rest & -rest
            rest ^= first
            beside = first << cols | (first << 1 if first.bit_length() % cols else 0)
            yield from extend(chosen | first, rest & ~beside, needed - 1)

    if cells.bit_count() > MAX_OPEN:
        return None
    ways = tuple(islice(extend(0, cells, count), MAX_WAYS + 1))
    return ways if len(ways) <= MAX_WAYS else None

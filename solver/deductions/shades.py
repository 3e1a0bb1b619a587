"""A Heyawake position: its walls of black cells, and what further black cells would do to them."""

from __future__ import annotations

from functools import cached_property

from solver.constraints.connectivity import NoLoops, Ties
from solver.deductions.position import Position
from solver.deductions.sets import Sets, Unit, as_set, spaced_sets
from solver.masks import members


class Shades(Sets):
    def __init__(self, position: Position) -> None:
        super().__init__(position)
        (self.loops,) = position.constraints(NoLoops)
        self.blacks = set(members(self.black))
        self._clashing: dict[int, int] = {}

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
    def _touching(self) -> dict[int, int]:
        """The set of open cells at each root."""
        cells: dict[int, int] = {}
        for cell, roots in self.roots.items():
            for root in roots:
                cells[root] = cells.get(root, 0) | 1 << cell
        return cells

    def ways(self, room: Unit) -> tuple[int, ...] | None:
        """The ways to fill a room so that no black cells share a side; None if there are too many to list."""
        self.position.budget.spend(0)
        return spaced_sets(room.open, room.needed, self.position.puzzle.cols, False)

    def splits(self, way: int) -> bool:
        ties = Ties()
        return not all(ties.tie(self.roots[cell]) for cell in members(way))

    def exits(self, way: int) -> int:
        """The open cells that would split the white area together with a way, and not by themselves."""
        ties, cells = Ties(), members(way)
        for cell in cells:
            ties.tie(self.roots[cell])
        found = 0  # the cells that touch one wall twice
        at_wall: dict[int, int] = {}
        for root in {root for cell in cells for root in self.roots[cell]}:
            wall, touching = ties.root(root), self._touching[root]
            found |= at_wall.get(wall, 0) & touching
            at_wall[wall] = at_wall.get(wall, 0) | touching
        return found & ~(way | self.splitters | self.beside(way))

    def filled(self, cell: int) -> int:
        """The other open cells of a cell's room, if it would be the room's last black cell."""
        room = self.room_of.get(cell)
        return room.open & ~(1 << cell) if room and room.needed == 1 else 0

    def clashing(self, cell: int) -> int:
        """The open cells that cannot be black together with this one."""
        if cell not in self._clashing:
            self._clashing[cell] = self.beside(1 << cell) & self.open | self.filled(cell) | self.exits(1 << cell)
        return self._clashing[cell]

    def wall(self, way: int) -> list[int]:
        """The black cells, old and new, of a wall with which a way splits the white area."""
        ties, blacks = Ties(), set(self.blacks)
        for cell in members(way):
            if not ties.tie(self.roots[cell]):
                return [cell, *self.loops.shortest_loop(cell, blacks)]
            blacks.add(cell)
        return []

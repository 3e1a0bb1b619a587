"""The cells of one colour form one area, whatever the other rules are."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence

from solver.formula import Formula
from solver.masks import ANY, EITHER
from solver.model import BLACK, Puzzle
from solver.state import BESIDE, Constraint, Contradiction, Reason, State, indices, neighbours


class Connected(Constraint):
    """The cells that hold `value` hang together side by side.

    Each of `anchors` is a set of cells of which, by other rules, at least one holds it. They only speed up SAT.
    """

    lazy = True
    review_work = 2.0

    def __init__(self, puzzle: Puzzle, value: int, anchors: Sequence[Sequence[int]] = ()) -> None:
        self.rule = f"the {'black' if value == BLACK else 'white'} cells are connected"
        self.value, self.anchors = value, anchors
        self.beside = neighbours(puzzle, BESIDE)
        self.watches = sorted(cell for room in puzzle.room_cells for cell in indices(puzzle, room))

    def review(self, state: State) -> None:
        """What the area cannot reach has the other colour, and its only way to another part has its own."""
        options, own = state.options, 1 << self.value
        members = [cell for cell in self.watches if options[cell] == own]
        if not members:
            return
        reached, bridges = self._search(options, members[0])
        if lost := [cell for cell in self.watches if options[cell] & own and cell not in reached]:
            for cell in lost:
                if options[cell] == own:
                    raise Contradiction(self._walled_in(options, cell, [members[0], cell]))
            while lost:
                reason = self._walled_in(options, lost[0], members[:1])
                for cell in self._flood(lost[0], lambda other: bool(options[other] & own)):
                    state.keep(cell, ~own, reason)
                lost = [cell for cell in lost if options[cell] & own]
        for bridge, beyond in bridges.items():
            state.keep(bridge, own, self._walled_in(options, beyond, [members[0], beyond], but=bridge))

    def _search(self, options: Sequence[int], root: int) -> tuple[Collection[int], dict[int, int]]:
        """Tarjan's search for articulation points, over the cells that may still hold the value.

        Returns the cells reached, and each open cell that alone joins a member to `root`, with that member.
        """
        own, beside = 1 << self.value, self.beside
        order, low = {root: 0}, {root: 0}
        member_below: dict[int, int] = {}
        bridges: dict[int, int] = {}
        path = [(root, iter(beside[root]))]
        while True:
            cell, others = path[-1]
            for other in others:
                if other in order:
                    if order[other] < low[cell]:
                        low[cell] = order[other]
                elif options[other] & own:
                    order[other] = low[other] = len(order)
                    path.append((other, iter(beside[other])))
                    break
            else:
                path.pop()
                if not path:
                    return order, bridges
                parent = path[-1][0]
                if low[cell] < low[parent]:
                    low[parent] = low[cell]
                member = cell if options[cell] == own else member_below.get(cell)
                if member is not None:
                    member_below[parent] = member
                    if low[cell] >= order[parent] and options[parent] == EITHER:
                        bridges[parent] = member

    def _walled_in(self, options: Sequence[int], start: int, members: list[int], but: int | None = None) -> Reason:
        """The reason that `start` is cut off, but for one cell: the cells round it, and the members kept apart."""
        own = 1 << self.value
        inside = self._flood(start, lambda cell: cell != but and bool(options[cell] & own))
        return (self, [*members, *sorted(self._rim(inside) - {but})], ANY)

    def _flood(self, start: int, passable: Callable[[int], bool]) -> set[int]:
        area, queue = {start}, [start]
        for cell in queue:
            for other in self.beside[cell]:
                if other not in area and passable(other):
                    area.add(other)
                    queue.append(other)
        return area

    def _rim(self, area: set[int]) -> set[int]:
        return {other for cell in area for other in self.beside[cell]} - area

    def encode(self, formula: Formula) -> None:
        """State the commonest fault, a cell on its own; the rest are added as cuts."""
        own = formula.having(range(len(self.beside)), self.value)
        if self.anchors and set(self.anchors[0]).isdisjoint(self.anchors[-1]):  # so there are two members
            formula.add_all([[-own[cell], *(own[other] for other in self.beside[cell])] for cell in self.watches])

    def cuts(self, values: Sequence[int]) -> Iterator[list[int]]:
        """For each part but the largest, the cells that wall it off from the largest."""
        parts: list[set[int]] = []
        seen: set[int] = set()
        for cell in self.watches:
            if values[cell] == self.value and cell not in seen:
                parts.append(self._flood(cell, lambda other: values[other] == self.value))
                seen |= parts[-1]
        parts.sort(key=len)
        for part in parts[:-1]:
            yield self._cut(part, min(parts[-1]))

    def _cut(self, part: set[int], far: int) -> list[int]:
        """The wall between a part and the member `far`, and a member on each side that has no anchor."""
        rim = self._rim(part)
        outside = self._flood(far, lambda cell: cell not in rim)
        wall = self._rim(outside)
        cut = sorted(wall)
        if not any(outside.isdisjoint(anchor) for anchor in self.anchors):
            cut.append(min(part))
        outside |= wall
        if not any(outside.issuperset(anchor) for anchor in self.anchors):
            cut.append(far)
        return cut

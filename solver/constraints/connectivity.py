"""The white cells are connected, where black cells never share a side. `area` has the general form.

Such black cells can cut the white area only by a chain of cells that touch at
corners and that closes into a loop, alone or through the frame. We therefore work on the corners: a
black cell ties its corners together, the frame and blocked cells tie theirs from the start, and
no black cell may tie two corners that are tied already. That test is local, and a loop is a short clause.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from solver.formula import Formula
from solver.masks import ANY, CAN_BLACK, CAN_WHITE, EITHER
from solver.model import BLACK, WHITE, Puzzle, areas
from solver.state import BESIDE, Constraint, Contradiction, State, indices, neighbours

RULE = "the white cells are connected"
FRAME = 0  # the corner that stands for the whole frame


class Ties:
    """Which corners are tied together: a union-find forest."""

    def __init__(self) -> None:
        self.parent: dict[int, int] = {}

    def root(self, corner: int) -> int:
        parent = self.parent
        while corner in parent:
            above = parent[corner]
            parent[corner] = corner = parent.get(above, above)
        return corner

    def tie(self, corners: Iterable[int]) -> bool:
        """Tie corners together, and say whether they were all apart before."""
        roots = [self.root(corner) for corner in corners]
        lowest = min(roots, default=FRAME)
        for root in roots:
            if root != lowest:
                self.parent[root] = lowest
        return len(set(roots)) == len(roots)


class NoLoops(Constraint):
    """No chain of black cells closes into a loop."""

    rule = RULE
    lazy = True

    def __init__(self, puzzle: Puzzle) -> None:
        self.beside = neighbours(puzzle, BESIDE)
        self.corners = corner_table(puzzle)
        self.triggers = [cell for cell, corners in enumerate(self.corners) if len(corners) > 1]
        self.cells_at: dict[int, list[int]] = {}
        for cell in self.triggers:
            for corner in self.corners[cell]:
                self.cells_at.setdefault(corner, []).append(cell)

    def start(self, state: State) -> None:
        for cell in self.triggers:
            if len(set(self.corners[cell])) < len(self.corners[cell]):
                state.keep(cell, CAN_WHITE, (self, (), 0))

    def decided(self, state: State, cell: int) -> None:
        options = state.options
        if options[cell] != CAN_BLACK:
            return
        tied = self._walk(options, cell)
        # A new loop runs through this cell's own chain, so the frame need not be followed round.
        near = {other for corner in tied if corner != FRAME for other in self.cells_at[corner]}
        for other in sorted(near):
            if options[other] == EITHER and (loop := self._loop_through(options, other, tied)):
                state.keep(other, CAN_WHITE, (self, loop, ANY))

    def _walk(self, options: Sequence[int], start: int) -> dict[int, list[int]]:
        """The corners tied to a black cell, short of following the frame, each with the chain to it."""
        tied: dict[int, list[int]] = {}
        chains = [([start], -1)]
        for chain, entry in chains:
            for corner in self.corners[chain[-1]]:
                if corner == entry:
                    continue
                if corner in tied:
                    raise Contradiction((self, _join(chain, tied[corner]), ANY))
                tied[corner] = chain
                if corner != FRAME:
                    for other in self.cells_at[corner]:
                        if options[other] == CAN_BLACK and other != chain[-1]:
                            chains.append(([*chain, other], corner))
        return tied

    def _loop_through(self, options: Sequence[int], cell: int, tied: dict[int, list[int]]) -> list[int]:
        """The black cells with which `cell`, which touches the chain `tied`, would close a loop."""
        touching = [tied[corner] for corner in self.corners[cell] if corner in tied]
        if len(touching) > 1:
            return _join(touching[0], touching[1])
        if FRAME in tied:
            for corner in self.corners[cell]:
                for other in () if corner in tied else self.cells_at[corner]:
                    if options[other] == CAN_BLACK and (chain := self._walk(options, other).get(FRAME)):
                        return _join(touching[0], tied[FRAME]) + chain
        return []

    def encode(self, formula: Formula) -> None:
        """State the commonest loops, those around one cell; the rest are added as cuts."""
        white, beside = formula.having(range(len(self.beside)), WHITE), self.beside
        rings = [ring for ring in beside if any(len(beside[cell]) > 1 for cell in ring)]
        formula.add_all([[white[cell] for cell in ring] for ring in rings])

    def cuts(self, values: Sequence[int]) -> Iterator[list[int]]:
        ties = Ties()
        blacks: set[int] = set()
        for cell in self.triggers:
            if values[cell] == BLACK:
                if not ties.tie(self.corners[cell]):
                    yield [cell, *self.shortest_loop(cell, blacks)]
                blacks.add(cell)

    def shortest_loop(self, cell: int, blacks: set[int]) -> list[int]:
        """The fewest of `blacks` that tie two corners of `cell` together, given that some do."""
        reached = {corner: (corner, [cell]) for corner in self.corners[cell]}
        queue = list(reached)
        for corner in queue if len(queue) == len(self.corners[cell]) else ():
            origin, chain = reached[corner]
            for other in self.cells_at[corner]:
                if other in blacks and other != chain[-1]:
                    for far in self.corners[other]:
                        if far not in reached:
                            reached[far] = (origin, [*chain, other])
                            queue.append(far)
                        elif reached[far][0] != origin:
                            return list(dict.fromkeys([*chain[1:], other, *reached[far][1][1:]]))
        return []


class OnePart(Constraint):
    """Where blocked cells cut the board into parts, only one of them has white cells."""

    rule = RULE

    def __init__(self, parts: Sequence[Sequence[int]]) -> None:
        self.parts = parts
        self.watches = [cell for part in parts for cell in part]

    def review(self, state: State) -> None:
        for part in self.parts:
            if whites := [cell for cell in part if state.options[cell] == CAN_WHITE]:
                for cell in sorted(set(self.watches).difference(part)):
                    state.keep(cell, CAN_BLACK, (self, whites[:1], ANY))

    def start(self, state: State) -> None:
        if sum(len(part) > 1 for part in self.parts) > 1:  # two cells side by side are never both black
            raise Contradiction((self, (), 0))

    def encode(self, formula: Formula) -> None:
        used = [formula.variable() for _ in self.parts]
        for part, variable in zip(self.parts, used, strict=True):
            formula.add_all([[variable, black] for black in formula.having(part, BLACK)])
        formula.at_most(used, 1)


def whites_connected(puzzle: Puzzle) -> Iterator[Constraint]:
    yield NoLoops(puzzle)
    if any(None in row for row in puzzle.rooms):
        parts = list(areas(cell for room in puzzle.room_cells for cell in room))
        if len(parts) > 1:
            yield OnePart([indices(puzzle, part) for part in parts])


def _join(first: list[int], second: list[int]) -> list[int]:
    """The cells between the ends of two chains that start in the same cell."""
    shared = sum(a == b for a, b in zip(first, second, strict=False))
    return first[shared - 1 :] + second[shared:]


def corner_table(puzzle: Puzzle) -> list[list[int]]:
    """For each cell, one corner for every gap between two of its open sides, going round.

    Corners that the frame or blocked cells tie together get the same number.
    """
    rooms, rows, cols = puzzle.rooms, puzzle.rows, puzzle.cols
    width = cols + 1
    rim = [*range(width), *range(rows * width, (rows + 1) * width)]
    rim += [r * width + c for r in range(rows) for c in (0, cols)]
    ties = Ties()
    ties.tie(rim)
    blocked = [r * width + c for r in range(rows) for c in range(cols) if rooms[r][c] is None]
    for corner in blocked:
        ties.tie((corner, corner + 1, corner + width, corner + width + 1))
    name = list(range((rows + 1) * width))
    for corner in list(ties.parent):
        name[corner] = ties.root(corner)
    table: list[list[int]] = [[] for _ in range(rows * cols)]
    for room in puzzle.room_cells:
        for r, c in room:
            corners, top_left = table[r * cols + c], r * width + c
            if r > 0 and rooms[r - 1][c] is not None:
                corners.append(name[top_left + 1])
            if c + 1 < cols and rooms[r][c + 1] is not None:
                corners.append(name[top_left + width + 1])
            if r + 1 < rows and rooms[r + 1][c] is not None:
                corners.append(name[top_left + width])
            if c > 0 and rooms[r][c - 1] is not None:
                corners.append(name[top_left])
    return table

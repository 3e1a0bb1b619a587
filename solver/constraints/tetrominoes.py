"""Each room holds one tetromino, and two of one shape share no side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from solver.formula import FALSE, Formula
from solver.masks import ANY, CAN_BLACK, CAN_WHITE
from solver.model import BLACK, Cell, Puzzle
from solver.state import BESIDE, Constraint, Contradiction, State, indices, neighbours

Placement = frozenset[int]

SHAPES = {  # the square is left out, because no genre that has tetrominoes allows it
    "L": ((0, 0), (1, 0), (2, 0), (2, 1)),
    "I": ((0, 0), (1, 0), (2, 0), (3, 0)),
    "T": ((0, 0), (0, 1), (0, 2), (1, 1)),
    "S": ((0, 1), (0, 2), (1, 0), (1, 1)),
}


class Tetromino(Constraint):
    """The black cells of one room are one of its `placements`, unlike any finished tetromino that they touch."""

    rule = "each room holds one tetromino, which shares no side with another of its shape"
    review_work = 0.5

    def __init__(self, puzzle: Puzzle, room: Sequence[Cell]) -> None:
        self.cells = indices(puzzle, room)
        self.placements = dict(_placements(room, puzzle.cols))  # each with the letter of its shape
        self.contacts: dict[Tetromino, list[tuple[int, int]]] = {}  # per room beside it: our cell, and theirs
        self.watches = self.cells

    def blacks(self, options: Sequence[int]) -> Placement:
        return frozenset([cell for cell in self.cells if options[cell] == CAN_BLACK])

    def fitting(self, options: Sequence[int]) -> tuple[list[Placement], list[int]]:
        """The placements that are left, and the cells of the tetrominoes beside it that ruled out any."""
        blacks, whites = self.blacks(options), {cell for cell in self.cells if options[cell] == CAN_WHITE}
        left = [cells for cells in self.placements if blacks <= cells and whites.isdisjoint(cells)]
        twins: list[int] = []
        for other, pairs in self.contacts.items():
            touched = {ours for ours, theirs in pairs if options[theirs] == CAN_BLACK}
            if touched and (shape := other.placements.get(twin := other.blacks(options))):
                unlike = [cells for cells in left if self.placements[cells] != shape or touched.isdisjoint(cells)]
                if len(unlike) < len(left):
                    left = unlike
                    twins += twin
        return left, twins

    def review(self, state: State) -> None:
        left, twins = self.fitting(state.options)
        reason = (self, [*self.cells, *twins], ANY)
        if not left:
            raise Contradiction(reason)
        in_all, in_some = left[0].intersection(*left), left[0].union(*left)
        for cell in self.cells:
            if cell in in_all:
                state.keep(cell, CAN_BLACK, reason)
            elif cell not in in_some:
                state.keep(cell, CAN_WHITE, reason)

    start = review

    def encode(self, formula: Formula) -> None:
        black = dict(zip(self.cells, formula.having(self.cells, BLACK), strict=True))
        formula.at_most(list(black.values()), 4)
        chosen = {cells: formula.variable() for cells in self.placements if FALSE not in map(black.get, cells)}
        covering = {cell: [-literal] for cell, literal in black.items()}
        of_shape = {shape: [-formula.named((self, shape))] for shape in SHAPES}
        clauses = [list(chosen.values())]
        for cells, variable in chosen.items():
            shape = self.placements[cells]
            of_shape[shape].append(variable)
            clauses.append([-variable, formula.named((self, shape))])
            for cell in cells:
                covering[cell].append(variable)
                clauses.append([-variable, black[cell]])
        for other, pairs in self.contacts.items():
            if other.cells[0] > self.cells[0]:
                alike = [[-formula.named((self, shape)), -formula.named((other, shape))] for shape in SHAPES]
                for pair in pairs:
                    ours, theirs = formula.having(pair, BLACK)
                    clauses += [[-ours, -theirs, *both] for both in alike]
        formula.add_all([*clauses, *covering.values(), *of_shape.values()])
        formula.at_most(list(chosen.values()), 1)


def a_tetromino_in_each_room(puzzle: Puzzle) -> list[Tetromino]:
    tetrominoes = [Tetromino(puzzle, room) for room in puzzle.room_cells]
    owner = {cell: tetromino for tetromino in tetrominoes for cell in tetromino.cells}
    beside = neighbours(puzzle, BESIDE)
    for tetromino in tetrominoes:
        for cell in tetromino.cells:
            for other in beside[cell]:
                if owner[other] is not tetromino:
                    tetromino.contacts.setdefault(owner[other], []).append((cell, other))
        tetromino.watches = [cell for room in (tetromino, *tetromino.contacts) for cell in room.cells]
    return tetrominoes


def _placements(room: Sequence[Cell], cols: int) -> Iterator[tuple[Placement, str]]:
    stride = 2 * cols + 4  # wider than the board, so that no shape wraps round its edge
    index = {r * stride + c: r * cols + c for r, c in room}
    for shape, (b, c, d) in _offsets(stride):
        for a in index:
            if a + b in index and a + c in index and a + d in index:
                yield frozenset((index[a], index[a + b], index[a + c], index[a + d])), shape


@cache
def _offsets(stride: int) -> list[tuple[str, tuple[int, ...]]]:
    """Every way to turn and mirror each shape, as the steps from its first cell to the other three."""
    ways = set()
    for shape, cells in SHAPES.items():
        for down, across in ((stride, 1), (1, stride)):
            for flip, mirror in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
                first, *others = sorted(flip * r * down + mirror * c * across for r, c in cells)
                ways.add((shape, tuple(other - first for other in others)))
    return sorted(ways)

"""Constraints of the genres in which each cell is black or white."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from solver.constraints.impossible import Impossible
from solver.formula import Formula
from solver.masks import ANY, CAN_BLACK, CAN_WHITE, EITHER
from solver.model import BLACK, WHITE, Cell, Puzzle
from solver.state import AROUND, BESIDE, Constraint, Contradiction, State, indices, neighbours


class BlacksApart(Constraint):
    rule = "black cells do not share a side"
    steps = BESIDE

    def __init__(self, puzzle: Puzzle) -> None:
        self.beside = neighbours(puzzle, self.steps)
        self.triggers = [cell for cell, others in enumerate(self.beside) if others]

    def decided(self, state: State, cell: int) -> None:
        if state.options[cell] == CAN_BLACK:
            reason = (self, (cell,), ANY)
            for other in self.beside[cell]:
                state.keep(other, CAN_WHITE, reason)

    def encode(self, formula: Formula) -> None:
        white = formula.having(range(len(self.beside)), WHITE)
        cells = formula.open_cells
        formula.add_all([[white[a], white[b]] for a in cells for b in self.beside[a] if a < b])


class StarsApart(BlacksApart):
    rule = "stars do not touch"
    steps = AROUND


class Count(Constraint):
    """A room, row or column has `count` black cells: by the genre's own rule, or as the clue in a cell says."""

    rule = "a room has as many black cells as its number"

    def __init__(
        self, cells: Sequence[int], count: int, clue: int | None = None, kind: str = "room", rule: str = rule
    ) -> None:
        self.cells = self.watches = cells
        self.count, self.kind, self.rule = count, kind, rule
        self.clues = () if clue is None else (clue,)

    def review(self, state: State) -> None:
        masks = [state.options[cell] for cell in self.cells]
        needed, free = self.count - masks.count(CAN_BLACK), masks.count(EITHER)
        if 0 < needed < free:
            return
        rest = CAN_WHITE if needed <= 0 else CAN_BLACK
        reason = (self, self.cells, rest)
        if needed not in (0, free):
            raise Contradiction(reason)
        if free:
            for cell, mask in zip(self.cells, masks, strict=True):
                if mask == EITHER:
                    state.keep(cell, rest, reason)

    start = review

    def encode(self, formula: Formula) -> None:
        formula.exactly(formula.having(self.cells, BLACK), self.count)


class NotAll(Constraint):
    """Some cells are not all of one colour, `value`."""

    def __init__(self, cells: Sequence[int], value: int, rule: str) -> None:
        self.cells = self.triggers = cells
        self.value, self.rule = value, rule

    def decided(self, state: State, cell: int) -> None:
        options, same = state.options, 1 << self.value
        last = None
        for other in self.cells:
            if options[other] != same:
                if last is not None:
                    return
                last = other
        reason = (self, self.cells, EITHER ^ same)
        if last is None:
            raise Contradiction(reason)
        state.keep(last, EITHER ^ same, reason)

    def encode(self, formula: Formula) -> None:
        formula.add([-literal for literal in formula.having(self.cells, self.value)])


class Spanner(NotAll):
    """A straight run of cells from just before one border to just past the next has a black cell."""

    def __init__(self, cells: Sequence[int]) -> None:
        super().__init__(cells, WHITE, "a white run does not cross two borders")


class HalfTurn(Constraint):
    """A rule about how a room looks after a half turn about the centre of its bounding box."""

    def __init__(self, puzzle: Puzzle, room: Sequence[Cell], clues: Sequence[Cell] = ()) -> None:
        self.clues = indices(puzzle, clues)
        self.cells = self.watches = indices(puzzle, room)
        images = dict(zip(self.cells, indices(puzzle, half_turn(room)), strict=True))
        self.pairs = [(a, b) for a, b in images.items() if a < b and b in images]
        self.strays = [a for a, b in images.items() if b not in images]  # turned out of the room

    def start(self, state: State) -> None:
        self.review(state)


class Symmetric(HalfTurn):
    rule = "a symmetric room looks the same after a half turn"

    def review(self, state: State) -> None:
        for cell in self.strays:
            state.keep(cell, CAN_WHITE, (self, (), 0))
        options = state.options
        for a, b in self.pairs:
            if options[a] != options[b]:
                known, other = (b, a) if options[a] == EITHER else (a, b)
                state.keep(other, options[known], (self, (known,), ANY))

    def encode(self, formula: Formula) -> None:
        formula.add_all([[white] for white in formula.having(self.strays, WHITE)])
        for pair in self.pairs:
            a, b = formula.having(pair, BLACK)
            formula.add_all([[a, -b], [-a, b]])


class Asymmetric(HalfTurn):
    rule = "a room marked A looks different after a half turn"

    def last_chance(self, options: Sequence[int]) -> tuple[int, int] | None:
        """The cell and the option that it must take, if nothing else can break the symmetry."""
        chances = [(options[a], options[b], a, b) for a, b in self.pairs]
        chances += [(options[cell], CAN_WHITE, cell, cell) for cell in self.strays]
        chances = [chance for chance in chances if chance[0] | chance[1] == EITHER]
        match chances:
            case []:
                raise Contradiction((self, self.cells, ANY))
            case [(first, second, a, b)] if (first == EITHER) != (second == EITHER):
                return (a, EITHER ^ second) if first == EITHER else (b, EITHER ^ first)
        return None

    def review(self, state: State) -> None:
        if forced := self.last_chance(state.options):
            state.keep(*forced, (self, self.cells, ANY))

    def encode(self, formula: Formula) -> None:
        differences = formula.having(self.strays, BLACK)
        for pair in self.pairs:
            a, b = formula.having(pair, BLACK)
            differ = formula.variable()
            formula.add_all([[-differ, a, b], [-differ, -a, -b]])
            differences.append(differ)
        formula.add(differences)


def half_turn(room: Sequence[Cell]) -> list[Cell]:
    """Where each cell lands when the room is turned about the centre of its bounding box."""
    rows, cols = zip(*room, strict=True)
    row_sum, col_sum = min(rows) + max(rows), min(cols) + max(cols)
    return [(row_sum - r, col_sum - c) for r, c in room]


def blacks_apart(puzzle: Puzzle) -> Iterator[Constraint]:
    yield BlacksApart(puzzle)


def room_counts(puzzle: Puzzle) -> Iterator[Constraint]:
    for room in puzzle.room_cells:
        counts = {clue: r * puzzle.cols + c for r, c in room if isinstance(clue := puzzle.clues[r][c], int)}
        for pair in pairwise(counts.values()):
            yield Impossible(Count.rule, pair)
        for count, cell in counts.items():
            yield Count(indices(puzzle, room), count, cell)


def spanners(puzzle: Puzzle) -> Iterator[Constraint]:
    rows, cols, borders = puzzle.rows, puzzle.cols, puzzle.borders
    room_of = [room for row in puzzle.rooms for room in row]
    lines = [([r * cols + c for c in range(cols) if (r, c, "right") in borders], 1) for r in range(rows)]
    lines += [([r * cols + c for r in range(rows) if (r, c, "below") in borders], cols) for c in range(cols)]
    for before_borders, step in lines:
        for first, second in pairwise(before_borders):
            if None not in (room_of[first], room_of[second], room_of[second + step]):
                yield Spanner(tuple(range(first, second + step + 1, step)))


def blocks(puzzle: Puzzle, height: int, width: int) -> Iterator[list[int]]:
    """The cells of each rectangle of that size in which none is blocked."""
    rows, cols = puzzle.rows, puzzle.cols
    blocked = {r * cols + c for r, row in enumerate(puzzle.rooms) for c, room in enumerate(row) if room is None}
    offsets = [r * cols + c for r in range(height) for c in range(width)]
    for r in range(rows - height + 1):
        for corner in range(r * cols, (r + 1) * cols - width + 1):
            if blocked.isdisjoint(cells := [corner + offset for offset in offsets]):
                yield cells

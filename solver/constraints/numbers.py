"""Constraints of the genres in which each cell takes a number."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from solver.constraints.impossible import no_letters
from solver.formula import Formula
from solver.masks import ANY, members
from solver.model import Cell, Puzzle
from solver.state import AROUND, Constraint, Contradiction, State, indices, neighbours


class Given(Constraint):
    rule = "a printed number stays"

    def __init__(self, cell: int, number: int) -> None:
        self.clues = (cell,)
        self.number = number

    def start(self, state: State) -> None:
        state.keep(self.clues[0], 1 << self.number, (self, (), 0))

    def encode(self, formula: Formula) -> None:
        formula.add(formula.having(self.clues, self.number))


class Apart(Constraint):
    """A number rules itself out of the cells within its reach."""

    def reach(self, cell: int, number: int) -> Sequence[int]:
        """The cells that cannot hold `number` if `cell` does; `cell` itself may be among them."""
        raise NotImplementedError

    def decided(self, state: State, cell: int) -> None:
        options = state.options
        bit = options[cell]
        reason = (self, (cell,), ANY)
        for other in self.reach(cell, bit.bit_length() - 1):
            if options[other] & bit and other != cell:
                state.keep(other, ~bit, reason)

    def encode(self, formula: Formula) -> None:
        literals = formula.literals
        for cell in formula.open_cells:
            for number, literal in literals[cell].items():
                rivals = [other for other in self.reach(cell, number) if other > cell]
                formula.add_all([[-literal, -literals[o][number]] for o in rivals if number in literals[o]])


class Different(Apart):
    """Some cells of a room, row or column of `size` cells hold different numbers from 1 to `size`."""

    def __init__(self, kind: str, cells: Sequence[int], size: int) -> None:
        self.kind = kind
        self.rule = f"a {kind} holds no number twice"
        self.cells = self.triggers = cells
        self.numbers = (2 << size) - 2

    def reach(self, cell: int, number: int) -> Sequence[int]:
        return self.cells

    def encode(self, formula: Formula) -> None:
        for number in members(self.numbers):
            formula.at_most(formula.having(self.cells, number), 1)


class EachOnce(Different):
    """The n cells of a room, row or column hold 1 to n."""

    def __init__(self, kind: str, cells: Sequence[int]) -> None:
        super().__init__(kind, cells, len(cells))
        self.rule = f"a {kind} holds each of its numbers once"
        self.watches = cells

    def start(self, state: State) -> None:
        if len(self.cells) == 1:  # decided from the outset, so no change announces it
            state.trail.append((self.cells[0], self.numbers, self.numbers, (self, (), 0)))

    def review(self, state: State) -> None:
        options = state.options
        once = twice = placed = 0
        for cell in self.cells:
            mask = options[cell]
            twice |= once & mask
            once |= mask
            if not mask & (mask - 1):
                placed |= mask
        if missing := self.numbers & ~once:
            raise Contradiction((self, self.cells, missing & -missing))
        if lonely := once & ~twice & ~placed:
            for cell in self.cells:
                if bits := options[cell] & lonely:
                    state.keep(cell, bits & -bits, (self, self.cells, bits & -bits))

    def encode(self, formula: Formula) -> None:
        for number in range(1, len(self.cells) + 1):
            formula.exactly(formula.having(self.cells, number), 1)


class Spacing(Apart):
    """Two equal numbers k in a row or column have at least k cells between them."""

    rule = "equal numbers in a line have at least that many cells between them"

    def __init__(self, puzzle: Puzzle) -> None:
        self.cols, self.size = puzzle.cols, puzzle.rows * puzzle.cols
        self.triggers = [cell for room in puzzle.room_cells for cell in indices(puzzle, room)]

    def reach(self, cell: int, number: int) -> Sequence[int]:
        cols = self.cols
        col = cell % cols
        return (
            *range(cell - min(number, col), cell + min(number + 1, cols - col)),
            *range(max(col, cell - number * cols), min(self.size, cell + number * cols + 1), cols),
        )


class NoTouching(Apart):
    """Equal numbers do not touch, even at a corner."""

    rule = "equal numbers do not touch"

    def __init__(self, puzzle: Puzzle) -> None:
        self.around = neighbours(puzzle, AROUND)
        self.triggers = [cell for cell, others in enumerate(self.around) if others]

    def reach(self, cell: int, number: int) -> Sequence[int]:
        return self.around[cell]


def rooms_hold_each_number(puzzle: Puzzle, unfilled: Container[Cell] = ()) -> Iterator[Constraint]:
    """A room with `unfilled` cells does without as many of its numbers."""
    yield from no_letters(puzzle)
    for (r, c), clue in puzzle.clue_cells.items():
        if isinstance(clue, int):
            yield Given(r * puzzle.cols + c, clue)
    for room in puzzle.room_cells:
        cells = indices(puzzle, (cell for cell in room if cell not in unfilled))
        if len(cells) == len(room):
            yield EachOnce("room", cells)
        elif cells:
            yield Different("room", cells, len(room))

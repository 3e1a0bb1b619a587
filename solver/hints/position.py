"""What a person has worked out so far, and what a deduction adds to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from solver.board import ASSUMED, Constraint, Contradiction, Reason
from solver.budget import Budget
from solver.constraints.numbers import Apart
from solver.engines import auto
from solver.genres import GENRES
from solver.model import BLACK, WHITE, Grid, Puzzle, name_cell
from solver.solving import started_board

Kind = TypeVar("Kind", bound=Constraint)


class Finding(NamedTuple):
    """A deduction, in cell indices. `length` ranks findings of one rule: shorter is easier to see."""

    rule: str
    message: str
    because: Iterable[int]
    placed: Mapping[int, int] = {}
    excluded: Sequence[tuple[int, int]] = ()
    length: int = 0


class Position:
    """A board on which nothing follows by itself, except that a written number rules out its rivals."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.shading = GENRES[puzzle.genre].shading
        self.board = GENRES[puzzle.genre].board(puzzle)
        self.options = self.board.options
        self.cells = sorted(r * puzzle.cols + c for room in puzzle.room_cells for r, c in room)
        self.written: dict[int, int] = {}
        self.ruled_out: dict[tuple[int, int], Reason] = {}
        # Options known to be part of a solution. They only save trying to refute what cannot be refuted.
        self.possible = [0] * len(self.options)

    @classmethod
    def after(cls, puzzle: Puzzle, marks: Grid | None, budget: Budget) -> Position | None:
        """The position with the givens and `marks` written in, or None if they lead to no solution."""
        position = cls(puzzle, budget)
        flat = [mark for row in marks or () for mark in row]
        entries = [(cell, mark) for cell in position.cells if flat and (mark := flat[cell]) is not None]
        if not position.shading:
            clues = puzzle.clue_cells.items()
            entries += [(r * puzzle.cols + c, clue) for (r, c), clue in clues if isinstance(clue, int)]
        if (solution := _solution_with(puzzle, entries, budget)) is None:
            return None
        position.note_solution(solution)
        for cell, value in entries:
            position.write(cell, value)
        return position

    def note_solution(self, values: Sequence[int]) -> None:
        self.possible = [mask | 1 << value for mask, value in zip(self.possible, values, strict=True)]

    def write(self, cell: int, value: int) -> None:
        board = self.board
        self.budget.spend(0)
        self.written[cell] = value
        board.keep(cell, 1 << value)
        board.commit()
        for constraint in board.triggered[cell]:
            if isinstance(constraint, Apart):
                constraint.decided(board, cell)
        self.ruled_out.update(((other, value), reason) for other, _, _, reason in board.trail)
        board.commit()

    def apply(self, finding: Finding) -> None:
        for cell, value in finding.placed.items():
            self.write(cell, value)
        for cell, value in finding.excluded:
            self.board.keep(cell, ~(1 << value))
            self.ruled_out[cell, value] = ASSUMED
        self.board.commit()

    def constraints(self, kind: type[Kind]) -> list[Kind]:
        return [constraint for constraint in self.board.constraints if isinstance(constraint, kind)]

    def blank(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if cell not in self.written]

    def holding(self, cells: Iterable[int], value: int) -> list[int]:
        return [cell for cell in cells if self.written.get(cell) == value]

    def name(self, cell: int) -> str:
        return name_cell(divmod(cell, self.puzzle.cols))

    def names(self, cells: Iterable[int]) -> str:
        return listed([self.name(cell) for cell in cells], "; ")

    def shades(self, placed: Mapping[int, int]) -> str:
        """For instance "black at row 1, column 1, and white at row 1, column 2"."""
        groups = {shade: [cell for cell in sorted(placed) if placed[cell] == shade] for shade in (BLACK, WHITE)}
        return ", and ".join(f"{self.word(shade)} at {self.names(cells)}" for shade, cells in groups.items() if cells)

    def word(self, value: int) -> str:
        return ("black" if value == BLACK else "white") if self.shading else str(value)


def listed(items: Sequence[object], comma: str = ", ") -> str:
    """Join items as in a sentence: "1, 2 and 3"."""
    *first, last = map(str, items)
    return f"{comma.join(first)} and {last}" if first else last


def _solution_with(puzzle: Puzzle, entries: list[tuple[int, int]], budget: Budget) -> list[int] | None:
    if board := started_board(puzzle, budget):
        with suppress(Contradiction):
            for cell, value in entries:
                board.keep(cell, 1 << value if 0 <= value < board.options[cell].bit_length() else 0)
            board.propagate(budget)
            return next(auto(board, budget), None)
    return None

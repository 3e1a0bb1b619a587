"""A large room's count once more, as a sum of the counts of ever smaller parts of the room.

Where lines of one colour are limited, each part of a room needs some cells of the scarcer colour, and a count
near that minimum decides everything. Clause learning finds this only if it has variables for the parts' counts.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solver.constraints.shading import Count, room_counts
from solver.formula import TRUE, Formula
from solver.masks import ANY
from solver.model import BLACK, WHITE, Puzzle
from solver.state import Constraint, Contradiction, State

ROOM_SIZES = range(25, 401)  # cells; a smaller room is quick without it, and a larger one needs too many clauses


class Tally(Constraint):
    """For SAT, a totalizer for the room's scarcer colour; for backtracking, a bound on how many it still needs."""

    rule = Count.rule

    def __init__(self, count: Count, cols: int, run: int) -> None:
        self.cells, self.clues, self.cols = count.cells, count.clues, cols
        self.most, self.colour = min((count.count, BLACK), (len(count.cells) - count.count, WHITE))
        self.watches, self.run = self.cells, run
        self.directions = [_stretches(self.cells, 1, cols), _stretches(self.cells, cols, cols)]

    def review(self, state: State) -> None:
        """Lines in one direction share no cell, so what each needs adds up."""
        options, own = state.options, 1 << self.colour
        for stretches in self.directions:
            needed = 0
            for stretch in stretches:
                without = 0
                for cell in stretch:
                    without += 1
                    if options[cell] == own or without == self.run:
                        needed, without = needed + 1, 0
            if needed > self.most:
                raise Contradiction((self, self.cells, ANY))

    def encode(self, formula: Formula) -> None:
        formula.add_all([[-over] for over in self._at_least(formula, self.cells)[self.most + 1 :]])

    def _at_least(self, formula: Formula, cells: Sequence[int]) -> list[int]:
        """For each k from 0, a literal that is true if k of `cells` have the colour; up to one too many."""
        if len(cells) == 1:
            return [TRUE, *formula.having(cells, self.colour)]
        first, second = (self._at_least(formula, half) for half in self._halves(cells))
        total = [TRUE, *(formula.variable() for _ in range(min(len(cells), self.most + 1)))]
        for i, a in enumerate(first):
            formula.add_all([[-a, -b, out] for b, out in zip(second, total[i:], strict=False)])
        return total

    def _halves(self, cells: Sequence[int]) -> tuple[list[int], list[int]]:
        """Cut straight across the longer side."""
        rows, cols = zip(*(divmod(cell, self.cols) for cell in cells), strict=True)
        places = max(rows, cols, key=lambda places: max(places) - min(places))
        middle = (min(places) + max(places)) / 2
        pairs = list(zip(cells, places, strict=True))
        return [cell for cell, at in pairs if at <= middle], [cell for cell, at in pairs if at > middle]


def _stretches(cells: Sequence[int], step: int, cols: int) -> list[list[int]]:
    """The straight, unbroken lines of cells that are `step` apart."""
    ending_at: dict[int, list[int]] = {}
    for cell in sorted(cells):
        starts_row = step != cols and cell % cols == 0
        ending_at[cell] = [*([] if starts_row else ending_at.pop(cell - step, [])), cell]
    return list(ending_at.values())


def tallies(run: int, puzzle: Puzzle) -> Iterator[Constraint]:
    """For a genre in which no `run` cells in a line have one colour."""
    for count in room_counts(puzzle):
        if isinstance(count, Count) and len(count.cells) in ROOM_SIZES and count.count <= len(count.cells):
            yield Tally(count, puzzle.cols, run)

"""Depth-first search on top of propagation."""

from __future__ import annotations

from collections.abc import Generator, Iterator

from solver.budget import Budget
from solver.state import Contradiction, State

BRANCH_WORK = 5
CHOICE_WORK_PER_CELL = 0.1
BLAME_GROWTH = 1.02  # each dead end counts this much more than the one before
BLAME_CEILING = 1e100


class Backtracker:
    """Branches on the cell with the fewest options for its share in recent dead ends."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.blame = [1.0] * len(state.options)
        self.penalty = 1.0

    def leaves(self, budget: Budget) -> Generator[tuple[list[int], Contradiction | None], None, None]:
        """Yield, at each end of the tree, the cells branched on and what went wrong, if anything.

        The board is in that state during the yield, and as it was when the generator is closed.
        """
        state = self.state
        start = len(state.trail)
        branched: list[int] = []
        untried: list[tuple[int, int, int, int]] = []  # depth, length of the trail, cell, options
        try:
            while True:
                try:
                    state.propagate(budget)
                except Contradiction as failure:
                    self._learn(failure)
                    yield branched, failure
                else:
                    if (cell := self._choose(budget)) is not None:
                        first = 1 << (state.options[cell].bit_length() - 1)
                        branched.append(cell)
                        untried.append((len(branched), len(state.trail), cell, ~first))
                        state.keep(cell, first)
                        continue
                    yield branched, None
                if not untried:
                    return
                depth, mark, cell, rest = untried.pop()
                del branched[depth:]
                state.undo(mark)
                state.keep(cell, rest)
        finally:
            state.undo(start)

    def _choose(self, budget: Budget) -> int | None:
        options, blame = self.state.options, self.blame
        budget.spend(BRANCH_WORK + CHOICE_WORK_PER_CELL * len(options))
        ranked = [(m.bit_count() / blame[cell], cell) for cell, m in enumerate(options) if m & (m - 1)]
        return min(ranked)[1] if ranked else None

    def _learn(self, failure: Contradiction) -> None:
        for cell in failure.reason[1]:
            self.blame[cell] += self.penalty
        if failure.cell is not None:
            self.blame[failure.cell] += self.penalty
        self.penalty *= BLAME_GROWTH
        if self.penalty > BLAME_CEILING:
            self.blame = [1 + blame / self.penalty for blame in self.blame]
            self.penalty = 1.0


def solutions(state: State, budget: Budget) -> Iterator[list[int]]:
    return (state.values() for _, failure in Backtracker(state).leaves(budget) if failure is None)

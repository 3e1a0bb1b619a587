"""Search by clause learning."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from solver.budget import Budget
from solver.formula import Formula
from solver.state import Constraint, State


class Encoding(Formula):
    """The formula that holds all the constraints of a propagated state."""

    def __init__(self, state: State, budget: Budget) -> None:
        super().__init__(state.options, budget)
        self.lazy = [constraint for constraint in state.constraints if constraint.lazy]
        for constraint in state.constraints:
            constraint.encode(self)

    def impose_if(self, conditions: Iterable[int], constraint: Constraint) -> None:
        """Encode a constraint so that it holds only while all of `conditions` do."""
        self.unless = [-condition for condition in conditions]
        constraint.encode(self)
        self.unless = []

    def solve(self, assumptions: Sequence[int] = ()) -> list[int] | None:
        """Find a solution, adding cuts until the rules that are not encoded hold too."""
        while self.satisfiable(assumptions):
            values = self.values()
            cuts = [cut for constraint in self.lazy for cut in constraint.cuts(values)]
            if not cuts:
                return values
            for cut in cuts:
                self.forbid(cut, values)
        return None


def solutions(state: State, budget: Budget) -> Iterator[list[int]]:
    formula = Encoding(state, budget)
    cells = state.open_cells()
    while (values := formula.solve()) is not None:
        yield values
        formula.forbid(cells, values)

"""The two searches. Each yields every solution of a propagated board, as a value per cell index."""

from collections.abc import Callable, Iterator

from solver.budget import Budget, OutOfBudget
from solver.engines import backtrack, sat
from solver.formula import fits, size
from solver.state import State

Engine = Callable[[State, Budget], Iterator[list[int]]]

# Backtracking may spend about what it costs to state the board in clauses.
HANDOVER_WORK = 1000
HANDOVER_WORK_PER_OPTION = 2


def auto(state: State, budget: Budget) -> Iterator[list[int]]:
    """Backtrack, which starts at once, and hand over to SAT if that does not finish soon."""
    if not fits(state.options):
        yield from backtrack.solutions(state, budget)
        return
    found = []
    share = budget.share(HANDOVER_WORK + HANDOVER_WORK_PER_OPTION * size(state.options))
    try:
        for values in backtrack.solutions(state, share):
            found.append(values)
            yield values
    except OutOfBudget:
        yield from (values for values in sat.solutions(state, budget) if values not in found)


ENGINES: dict[str, Engine] = {"auto": auto, "backtrack": backtrack.solutions, "sat": sat.solutions}

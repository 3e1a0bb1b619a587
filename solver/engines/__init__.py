"""The two searches. Each yields every solution of a propagated board, as a value per cell index."""

from collections.abc import Callable, Iterator

from solver.board import Board
from solver.budget import Budget, OutOfBudget
from solver.engines import backtrack, sat

Engine = Callable[[Board, Budget], Iterator[list[int]]]

# Backtracking may spend about what it costs to state the board in clauses.
HANDOVER_WORK = 1000
HANDOVER_WORK_PER_OPTION = 2


def auto(board: Board, budget: Budget) -> Iterator[list[int]]:
    """Backtrack, which starts at once, and hand over to SAT if that does not finish soon."""
    if not sat.fits(board):
        yield from backtrack.solutions(board, budget)
        return
    found = []
    share = budget.share(HANDOVER_WORK + HANDOVER_WORK_PER_OPTION * sat.size(board))
    try:
        for values in backtrack.solutions(board, share):
            found.append(values)
            yield values
    except OutOfBudget:
        yield from (values for values in sat.solutions(board, budget) if values not in found)


ENGINES: dict[str, Engine] = {"auto": auto, "backtrack": backtrack.solutions, "sat": sat.solutions}

"""What can still be said about a puzzle that has several solutions, or none."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from solver.budget import WORK_PER_EFFORT, Budget, OutOfBudget
from solver.engines import auto
from solver.engines.sat import Encoding
from solver.genres import GENRES
from solver.model import Cell, Grid, Puzzle
from solver.solving import DEFAULT_TIMEOUT, best_setting, check_shape, checked, solutions, started_state
from solver.state import Contradiction, State, indices

TRIAL_WORK = 5 * WORK_PER_EFFORT  # to show that a clash does not need a clue, which otherwise stays


def settled(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> Grid:
    """The value of each cell on which all solutions agree; None where they differ or time ran out."""
    budget = Budget(timeout)
    known: dict[int, int] = {}
    with suppress(OutOfBudget):
        if state := started_state(puzzle, budget):
            for cell, value in _agreed_values(state, budget):
                known[cell] = value
    return tuple(tuple(known.get(r * puzzle.cols + c) for c in range(puzzle.cols)) for r in range(puzzle.rows))


def _agreed_values(state: State, budget: Budget) -> Iterator[tuple[int, int]]:
    """Yield each cell index that is the same in all solutions, with its value; nothing if there are none."""
    if (first := next(auto(state, budget), None)) is None:
        return
    cells = indices(state.puzzle, GENRES[state.puzzle.genre].cells_to_fill(state.puzzle))
    undecided = state.open_cells()
    yield from ((cell, first[cell]) for cell in set(cells) - set(undecided))
    formula = Encoding(state, budget)
    while undecided:
        cell = undecided.pop()
        literal = formula.literals[cell][first[cell]]
        if (other := formula.solve([-literal])) is None:
            formula.add([literal])
            yield cell, first[cell]
        else:
            undecided = [cell for cell in undecided if other[cell] == first[cell]]


def clash(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT, effort: float | None = None) -> tuple[Cell, ...]:
    """A small set of clue cells that cannot all hold.

    It is empty if the rooms alone are impossible, or if the puzzle was not shown to have no solution.
    When the budget runs out the set still clashes, but may be larger than it need be.
    """
    budget = Budget(timeout, effort)
    cells: list[int] = []
    with suppress(OutOfBudget):
        puzzle = best_setting(puzzle, budget)
        if not any(solutions(puzzle, budget)):
            for smaller in _ever_smaller_clashes(GENRES[puzzle.genre].state(puzzle), budget):
                cells = smaller
    return tuple(divmod(cell, puzzle.cols) for cell in cells)


def _ever_smaller_clashes(full: State, budget: Budget) -> Iterator[list[int]]:
    """Put each clue under a switch, and turn off one switch after another while no solution appears."""
    kept = sorted({cell for constraint in full.constraints for cell in constraint.clues})
    yield kept
    rooms_alone = State(full.puzzle, full.options, (rule for rule in full.constraints if not rule.clues))
    try:
        rooms_alone.start(budget)
    except Contradiction:
        yield []
        return
    formula = Encoding(rooms_alone, budget)
    switch = {cell: formula.variable() for cell in kept}
    for constraint in full.constraints:
        if constraint.clues:
            formula.impose_if([switch[cell] for cell in constraint.clues], constraint)
    for left_out in (None, *kept):
        if left_out is None or left_out in kept:
            budget.spend(0)
            formula.budget = budget if left_out is None else budget.share(TRIAL_WORK)
            with suppress(OutOfBudget):
                if formula.solve([switch[cell] for cell in kept if cell != left_out]) is None:
                    core = formula.core()
                    kept = [cell for cell in kept if switch[cell] in core]
                    yield kept


def nearest(puzzle: Puzzle, marks: Grid, timeout: float = DEFAULT_TIMEOUT) -> Grid | None:
    """The solution that differs from the fewest marks; None if there is none, or it was not proved in time."""
    check_shape(puzzle, marks)
    budget = Budget(timeout)
    with suppress(OutOfBudget):
        if state := started_state(puzzle, budget):
            found = list(_ever_nearer(state, [mark for row in marks for mark in row], budget))
            return checked(state, found[-1]) if found else None
    return None


def _ever_nearer(state: State, marks: list[int | None], budget: Budget) -> Iterator[list[int]]:
    values = next(auto(state, budget), None)
    if values is None:
        return
    yield values
    formula = Encoding(state, budget)
    # A mark in a decided cell, or one that no solution has, counts the same for every solution.
    marked = {cell: mark for cell in state.open_cells() if (mark := marks[cell]) in formula.literals[cell]}
    agreements = [formula.literals[cell][mark] for cell, mark in marked.items() if mark is not None]
    if (agreeing := formula.solve(agreements)) is not None:  # the usual case, and far quicker than counting
        yield agreeing
        return
    while True:
        formula.prefer(agreements)
        misses = sum(values[cell] != mark for cell, mark in marked.items())
        formula.at_most([-literal for literal in agreements], misses - 1)
        if (values := formula.solve()) is None:
            return
        yield values

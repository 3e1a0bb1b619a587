"""How much hard work a puzzle takes."""

from __future__ import annotations

import math

from solver.budget import Budget
from solver.deductions import Deduction
from solver.hints.ladder import first_position, ladder, repertoire_of
from solver.model import Grid, Puzzle
from solver.solving import DEFAULT_TIMEOUT, best_setting, solve

GRADES = {1: "easy", 2: "medium", 3: "hard", 4: "expert"}
ROUTINE = 1.0  # the effort of a deduction that is no work at all
STUCK_EFFORT = 40.0  # where not even a plain supposition helps, and the solution has to give a move
ABOUT_AS_EASY = 1.5  # times the effort
USUAL_CELLS = 100  # a larger puzzle is graded by its work on so many cells, so that long does not mean hard


def difficulty(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT, solution: Grid | None = None) -> str | None:
    """The grade; None without exactly one solution, or when time runs out.

    A caller that has proved a `solution` to be the only one may pass it, to save proving that again.
    """
    budget = Budget(timeout)
    if solution is None:
        outcome = solve(puzzle, timeout)
        if outcome.status != "unique" or outcome.solution is None:
            return None
        solution = outcome.solution
    limits = repertoire_of(puzzle).grade_limits
    try:
        total = work(best_setting(puzzle, budget), solution, budget, enough=limits[-1])
    except TimeoutError:
        return None
    return GRADES[1 + sum(total >= limit for limit in limits)]


def work(puzzle: Puzzle, solution: Grid, budget: Budget, enough: float = math.inf) -> float:
    """Solve in rounds, and add up the effort beyond routine that it took to get going in each.

    A round costs its easiest deduction, and applies all that are about as easy.
    """
    position = first_position(puzzle, solution, budget)
    techniques = ladder(puzzle).usual
    share = min(1.0, USUAL_CELLS / max(1, len(position.cells)))
    total = 0.0
    while total < enough and (undecided := position.open(position.cells)):
        found: list[Deduction] = []
        easiest = math.inf
        for technique in techniques:
            if technique.effort >= easiest:
                break
            budget.spend(0)
            found += technique.find(position)
            easiest = min((deduction.effort for deduction in found), default=math.inf)
        total += share * (min(easiest, STUCK_EFFORT) - ROUTINE)
        for deduction in found:
            if deduction.effort <= easiest * ABOUT_AS_EASY:
                position.apply(deduction)
        if not found:
            values = {cell: position.possible[cell].bit_length() - 1 for cell in undecided}
            cell = max(undecided, key=lambda cell: position.is_move(values[cell]))
            position.write(cell, values[cell])
    return total

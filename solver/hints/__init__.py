"""Worked solutions: the move with the shortest explanation, again and again."""

from __future__ import annotations

from collections.abc import Iterator

from solver.budget import Budget
from solver.deductions import Meaning
from solver.hints.grading import GRADES, difficulty
from solver.hints.ladder import position_after
from solver.hints.route import route_to, walk
from solver.hints.step import Detail, Nudge, Sketch, Step
from solver.hints.telling import plain_whites, take_step, where
from solver.model import Cell, Grid, Puzzle
from solver.solving import DEFAULT_TIMEOUT, best_setting, check_shape

__all__ = ["GRADES", "Detail", "Meaning", "Nudge", "Sketch", "Step", "difficulty", "steps", "where"]


def steps(
    puzzle: Puzzle, marks: Grid | None = None, timeout: float = DEFAULT_TIMEOUT, about: Cell | None = None
) -> Iterator[Step]:
    """Yield moves from the clues and `marks`, and then the white cells that are left, until nothing more follows.

    With `about`, a blank cell, yield only the steps that settle it and those that they rest on.
    There are none if the marks lead to no solution. Raises `TimeoutError` after `timeout` seconds.
    """
    if marks is not None:
        check_shape(puzzle, marks)
    budget = Budget(timeout)
    puzzle = best_setting(puzzle, budget)
    position = position_after(puzzle, marks, budget)
    if position is None:
        return
    blank = position.blank(position.cells)
    if about and (target := about[0] * puzzle.cols + about[1]) in blank:
        moves, blank = iter(route_to(position, target)), [target]
    else:
        moves = walk(position)
    for deductions in moves:
        yield take_step(position, deductions)
    if position.shading and (whites := position.blank(position.whites(blank))):
        yield plain_whites(position, whites)

"""Worked solutions: the move with the shortest explanation, again and again."""

from __future__ import annotations

from collections.abc import Iterator

from solver.budget import Budget
from solver.deductions import Deduction, Meaning, Position
from solver.hints.choice import next_move
from solver.hints.grading import GRADES, difficulty
from solver.hints.ladder import ladder, position_after
from solver.hints.step import Detail, Nudge, Sketch, Step
from solver.hints.telling import take_step, the_rest, where
from solver.masks import CAN_WHITE
from solver.model import Grid, Puzzle
from solver.solving import DEFAULT_TIMEOUT, best_setting, check_shape

__all__ = ["GRADES", "Detail", "Meaning", "Nudge", "Sketch", "Step", "difficulty", "steps", "where"]


def steps(puzzle: Puzzle, marks: Grid | None = None, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Step]:
    """Yield moves from the clues and `marks`, and then the white cells that are left, until nothing more follows.

    There are none if the marks lead to no solution. Raises `TimeoutError` after `timeout` seconds.
    """
    if marks is not None:
        check_shape(puzzle, marks)
    budget = Budget(timeout)
    puzzle = best_setting(puzzle, budget)
    position = position_after(puzzle, marks, budget)
    if position is None:
        return
    techniques, last = ladder(puzzle), None

    def makes_move(deduction: Deduction) -> bool:
        return any(map(position.is_move, deduction.placed.values()))

    while _may_move(position) and (deductions := next_move(position, techniques, makes_move, last)):
        last = next(iter(deductions[-1].placed))
        yield take_step(position, deductions)
    while position.shading and (deductions := next_move(position, techniques, lambda _: True, last)):
        last = next(iter(deductions[-1].placed))
        yield take_step(position, deductions)
    if position.shading and position.blank(position.whites(position.cells)):
        yield the_rest(position)


def _may_move(position: Position) -> bool:
    if position.shading:
        return any(not position.possible[cell] & CAN_WHITE for cell in position.open(position.cells))
    return bool(position.blank(position.cells))

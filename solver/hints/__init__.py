"""Worked solutions: the easiest next deduction, in plain words, again and again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solver.budget import Budget
from solver.hints import fillings, numbers, shading, what_if
from solver.hints.position import Finding, Position
from solver.model import Cell, Grid, Puzzle
from solver.solving import DEFAULT_TIMEOUT, check_shape, solve

__all__ = ["GRADES", "Step", "difficulty", "grade", "steps"]

EASY, MEDIUM, HARD, EXPERT = 1, 2, 3, 4
GRADES = {EASY: "easy", MEDIUM: "medium", HARD: "hard", EXPERT: "expert"}


@dataclass(frozen=True)
class Step:
    """One deduction: `values[i]` goes in `cells[i]`; each `(row, col, number)` in `excluded` is out."""

    cells: tuple[Cell, ...]
    values: tuple[int, ...]
    excluded: tuple[tuple[int, int, int], ...]
    rule: str
    because: tuple[Cell, ...]
    message: str
    level: int


class Deduction(NamedTuple):
    level: int
    find: Callable[[Position], Iterator[Finding]]
    shortest: bool = False  # look at all its findings, and give the shortest


# Easiest first.
SHADING = (
    Deduction(EASY, shading.beside_black),
    Deduction(EASY, shading.room_count),
    Deduction(EASY, fillings.opening),
    Deduction(EASY, shading.symmetry),
    Deduction(EASY, shading.asymmetry),
    Deduction(EASY, shading.spanner),
    Deduction(EASY, shading.would_split),
    Deduction(EASY, shading.cut_off),
    Deduction(MEDIUM, fillings.checkered),
    Deduction(MEDIUM, fillings.all_fillings, shortest=True),
    Deduction(HARD, what_if.what_if, shortest=True),
)
NUMBERS = (
    Deduction(EASY, numbers.last_number),
    Deduction(EASY, numbers.too_near),
    Deduction(EASY, numbers.last_cell),
    Deduction(MEDIUM, numbers.all_places),
    Deduction(MEDIUM, numbers.pair_of_cells),
    Deduction(MEDIUM, numbers.pair_of_numbers),
    Deduction(HARD, what_if.what_if, shortest=True),
)
LAST_RESORT = Deduction(EXPERT, what_if.cases)


def steps(puzzle: Puzzle, marks: Grid | None = None, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Step]:
    """Yield deductions from the clues and `marks` until nothing more follows.

    There are none if the marks lead to no solution. Raises `TimeoutError` after `timeout` seconds.
    """
    if marks is not None:
        check_shape(puzzle, marks)
    position = Position.after(puzzle, marks, Budget(timeout))
    while position and (easiest := _easiest(position)):
        yield _step(*easiest, puzzle.cols)
        position.apply(easiest[0])


def grade(steps: Iterable[Step]) -> str:
    """The grade of the hardest step."""
    return GRADES[max((step.level for step in steps), default=EASY)]


def difficulty(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> str | None:
    """The grade of a whole worked solution; None without exactly one solution, or when time runs out.

    The order of steps does not change the hardest one needed, so this takes every finding as it comes.
    """
    budget = Budget(timeout)
    if solve(puzzle, timeout).status != "unique":
        return None
    try:
        position = Position.after(puzzle, None, budget)
        hardest = EASY
        while position and position.blank(position.cells) and hardest < EXPERT:
            levels = (rule.level for rule in _ladder(position) if _apply_all(position, rule))
            hardest = max(hardest, next(levels, EXPERT))
    except TimeoutError:
        return None
    return GRADES[hardest]


def _ladder(position: Position) -> tuple[Deduction, ...]:
    return SHADING if position.shading else NUMBERS


def _easiest(position: Position) -> tuple[Finding, int] | None:
    for deduction in (*_ladder(position), LAST_RESORT):
        position.budget.spend(0)
        findings = deduction.find(position)
        if deduction.shortest:
            findings = iter(sorted(findings, key=lambda finding: finding.length))
        if finding := next(findings, None):
            return finding, deduction.level
    return None


def _apply_all(position: Position, deduction: Deduction) -> bool:
    found = False
    for finding in deduction.find(position):
        position.apply(finding)
        found = True
    return found


def _step(finding: Finding, level: int, cols: int) -> Step:
    return Step(
        cells=tuple(divmod(cell, cols) for cell in finding.placed),
        values=tuple(finding.placed.values()),
        excluded=tuple((*divmod(cell, cols), number) for cell, number in finding.excluded),
        rule=finding.rule,
        because=tuple(divmod(cell, cols) for cell in sorted(set(finding.because))),
        message=finding.message,
        level=level,
    )

"""Solve a puzzle and prove how many solutions it has."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from solver.budget import Budget, OutOfBudget, TooLarge
from solver.checker.violation import Violation
from solver.engines import ENGINES
from solver.genres import GENRES
from solver.model import Grid, Puzzle, PuzzleError
from solver.state import Contradiction, State

DEFAULT_TIMEOUT = 30.0
Status = Literal["unique", "multiple", "none", "timeout"]


@dataclass(frozen=True)
class Outcome:
    """What a search found. After a timeout, `solution` is one that was not proved to be the only one."""

    status: Status
    solution: Grid | None = None
    other: Grid | None = None
    too_large: bool = False  # the "timeout" was for memory, so more time would not help
    stars: int | None = None  # the number that it holds for, in a genre with stars


def solve(
    puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT, engine: str = "auto", effort: float | None = None
) -> Outcome:
    """Look for two solutions, within `timeout` seconds.

    `effort` caps the work instead of the time, so that the outcome is the same on every run;
    1.0 is very roughly a tenth of a second.
    """
    if engine not in ENGINES:
        raise ValueError(f"unknown engine {engine!r}; use one of {', '.join(ENGINES)}")
    return _best_outcome(puzzle, Budget(timeout, effort), engine)


def _best_outcome(puzzle: Puzzle, budget: Budget, engine: str) -> Outcome:
    """Where the number of stars is open: under the one that gives a single solution, or else comes nearest to that."""
    outcomes = []
    for setting in GENRES[puzzle.genre].settings(puzzle):
        outcomes.append(replace(_outcome(setting, budget, engine), stars=setting.stars))
        if outcomes[-1].status in ("unique", "timeout"):
            return outcomes[-1]
    loose = [outcome for outcome in outcomes if outcome.status == "multiple"]
    return (loose or outcomes)[-1]  # more stars leave fewer solutions


def _outcome(puzzle: Puzzle, budget: Budget, engine: str) -> Outcome:
    found: list[Grid] = []
    try:
        found.extend(islice(solutions(puzzle, budget, engine), 2))
    except OutOfBudget as limit:
        return Outcome("timeout", next(iter(found), None), too_large=isinstance(limit, TooLarge))
    match found:
        case [first, second]:
            return Outcome("multiple", first, second)
        case [only]:
            return Outcome("unique", only)
    return Outcome("none")


def solutions(puzzle: Puzzle, budget: Budget, engine: str = "auto") -> Iterator[Grid]:
    """Every solution, each passed by the checker."""
    if state := started_state(puzzle, budget):
        for values in ENGINES[engine](state, budget):
            yield checked(state, values)


def with_stars(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT, effort: float | None = None) -> Puzzle:
    """Fill in a missing number of stars, as `solve` finds it."""
    return best_setting(puzzle, Budget(timeout, effort))


def best_setting(puzzle: Puzzle, budget: Budget) -> Puzzle:
    settings = GENRES[puzzle.genre].settings(puzzle)
    return settings[0] if len(settings) == 1 else replace(puzzle, stars=_best_outcome(puzzle, budget, "auto").stars)


def started_state(puzzle: Puzzle, budget: Budget) -> State | None:
    """The board with all that follows without a guess, or None if that already breaks a rule."""
    state = GENRES[puzzle.genre].state(best_setting(puzzle, budget))
    try:
        state.start(budget)
    except Contradiction:
        return None
    return state


def checked(state: State, values: list[int]) -> Grid:
    grid = state.grid(values)
    if broken := violations(state.puzzle, grid):
        raise AssertionError(f"the search returned a grid that breaks a rule: {broken[0].message}")
    return grid


def violations(puzzle: Puzzle, grid: Grid) -> list[Violation]:
    """The rules that a grid already breaks. None is an unknown cell; printed numbers need not be repeated."""
    check_shape(puzzle, grid)
    genre = GENRES[puzzle.genre]
    unfilled = genre.unfilled(puzzle)
    values = {}
    for r, row in enumerate(grid):
        for c, (value, room, clue) in enumerate(zip(row, puzzle.rooms[r], puzzle.clues[r], strict=True)):
            if value is not None and room is not None and (r, c) not in unfilled:
                values[r, c] = value
            elif isinstance(clue, int) and not genre.shading:
                values[r, c] = clue
    by_setting = (
        [violation for check in genre.checks for violation in check(setting, values)]
        for setting in genre.settings(puzzle)
    )
    return min(by_setting, key=len)


def check_shape(puzzle: Puzzle, grid: Grid) -> None:
    if [len(row) for row in grid] != [puzzle.cols] * puzzle.rows:
        raise PuzzleError(f"the answer must have {puzzle.rows} rows of {puzzle.cols} cells, like the puzzle")

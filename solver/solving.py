"""Solve a puzzle and prove how many solutions it has."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from solver.board import Board, Contradiction
from solver.budget import Budget, OutOfBudget
from solver.checker import Violation
from solver.engines import ENGINES
from solver.genres import GENRES
from solver.model import Grid, Puzzle, PuzzleError

DEFAULT_TIMEOUT = 30.0
Status = Literal["unique", "multiple", "none", "timeout"]


@dataclass(frozen=True)
class Outcome:
    """What a search found. After a timeout, `solution` is one that was not proved to be the only one."""

    status: Status
    solution: Grid | None = None
    other: Grid | None = None


def solve(
    puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT, engine: str = "auto", effort: float | None = None
) -> Outcome:
    """Look for two solutions, within `timeout` seconds.

    `effort` caps the work instead of the time, so that the outcome is the same on every run;
    1.0 is very roughly a tenth of a second.
    """
    if engine not in ENGINES:
        raise ValueError(f"unknown engine {engine!r}; use one of {', '.join(ENGINES)}")
    found: list[Grid] = []
    try:
        found.extend(islice(solutions(puzzle, Budget(timeout, effort), engine), 2))
    except OutOfBudget:
        return Outcome("timeout", *found)
    return Outcome(("none", "unique", "multiple")[len(found)], *found)


def solutions(puzzle: Puzzle, budget: Budget, engine: str = "auto") -> Iterator[Grid]:
    """Every solution, each passed by the checker."""
    if board := started_board(puzzle, budget):
        for values in ENGINES[engine](board, budget):
            yield checked(board, values)


def started_board(puzzle: Puzzle, budget: Budget) -> Board | None:
    """The board with all that follows without a guess, or None if that already breaks a rule."""
    board = GENRES[puzzle.genre].board(puzzle)
    try:
        board.start(budget)
    except Contradiction:
        return None
    return board


def checked(board: Board, values: list[int]) -> Grid:
    grid = board.grid(values)
    if broken := violations(board.puzzle, grid):
        raise AssertionError(f"the search returned a grid that breaks a rule: {broken[0].message}")
    return grid


def violations(puzzle: Puzzle, grid: Grid) -> list[Violation]:
    """The rules that a grid already breaks. None is an unknown cell; printed numbers need not be repeated."""
    check_shape(puzzle, grid)
    genre = GENRES[puzzle.genre]
    values = {}
    for r, row in enumerate(grid):
        for c, (value, room, clue) in enumerate(zip(row, puzzle.rooms[r], puzzle.clues[r], strict=True)):
            if value is not None and room is not None:
                values[r, c] = value
            elif isinstance(clue, int) and not genre.shading:
                values[r, c] = clue
    return [violation for check in genre.checks for violation in check(puzzle, values)]


def check_shape(puzzle: Puzzle, grid: Grid) -> None:
    if [len(row) for row in grid] != [puzzle.cols] * puzzle.rows:
        raise PuzzleError(f"the answer must have {puzzle.rows} rows of {puzzle.cols} cells, like the puzzle")

"""A genre's techniques followed by the general ones, and the position from which they start."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from solver.budget import Budget
from solver.deductions import Position, Repertoire, Technique, repertoire_named
from solver.engines import auto
from solver.genres import GENRES
from solver.hints.what_if import CASES, ONE_RULE, WHAT_IF, cases, one_rule, what_if
from solver.model import Grid, Puzzle
from solver.solving import started_state
from solver.state import Contradiction, State


class Ladder(NamedTuple):
    usual: list[Technique]  # easiest first
    last_resorts: list[Technique]  # each only where nothing before it gives a move


def repertoire_of(puzzle: Puzzle) -> Repertoire:
    return repertoire_named(GENRES[puzzle.genre].deductions)


def ladder(puzzle: Puzzle) -> Ladder:
    own = repertoire_of(puzzle).techniques
    usual = [*own, Technique(one_rule, ONE_RULE.effort), Technique(what_if, WHAT_IF.effort, find_at=what_if)]
    last_resorts = [Technique(cases, CASES.effort)]
    if nested := [technique for technique in own if technique.nested]:
        deep = partial(what_if, nested=nested)
        last_resorts.insert(0, Technique(deep, WHAT_IF.effort, find_at=deep))
    return Ladder(sorted(usual, key=lambda technique: technique.effort), last_resorts)


def position_after(puzzle: Puzzle, marks: Grid | None, budget: Budget) -> Position | None:
    """The position with the givens and `marks` written in, or None if they lead to no solution."""
    entries = _givens(puzzle)
    for r, c in GENRES[puzzle.genre].cells_to_fill(puzzle) if marks else ():
        if marks and (mark := marks[r][c]) is not None:
            entries.append((r * puzzle.cols + c, mark))
    solution = _solution_with(puzzle, entries, budget)
    return None if solution is None else _position(puzzle, entries, solution, budget)


def first_position(puzzle: Puzzle, solution: Grid, budget: Budget) -> Position:
    return _position(puzzle, _givens(puzzle), [value or 0 for row in solution for value in row], budget)


def _position(puzzle: Puzzle, entries: list[tuple[int, int]], solution: list[int], budget: Budget) -> Position:
    genre = GENRES[puzzle.genre]
    state, repertoire = genre.state(puzzle), repertoire_of(puzzle)
    if repertoire.implied:
        state = State(puzzle, state.options, [*repertoire.implied(puzzle), *state.constraints], state.unfilled)
    position = Position(state, genre, repertoire.glance, budget)
    position.note_solution(solution)
    for cell, value in entries:
        budget.spend(0)
        position.write(cell, value)
    return position


def _givens(puzzle: Puzzle) -> list[tuple[int, int]]:
    if GENRES[puzzle.genre].shading or GENRES[puzzle.genre].clues != "cell":
        return []
    return [(r * puzzle.cols + c, clue) for (r, c), clue in puzzle.clue_cells.items() if isinstance(clue, int)]


def _solution_with(puzzle: Puzzle, entries: list[tuple[int, int]], budget: Budget) -> list[int] | None:
    if state := started_state(puzzle, budget):
        with suppress(Contradiction):
            for cell, value in entries:
                state.keep(cell, 1 << value if 0 <= value < state.options[cell].bit_length() else 0)
            state.propagate(budget)
            return next(auto(state, budget), None)
    return None

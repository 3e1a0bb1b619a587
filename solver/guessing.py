"""Tell the genre of rooms and clues that are known exactly, by the rules under which they have one solution."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from solver.genres import GENRES
from solver.model import Puzzle
from solver.solving import Outcome, solve, with_stars

EFFORT = 10.0  # for each genre; about a second, which few published puzzles need
NO_SOLUTION = 2.0  # costs, on the scale of a genre's look
MISFIT = 6.0


@dataclass(frozen=True)
class Guess:
    puzzle: Puzzle
    outcome: Outcome
    rivals: tuple[str, ...] = ()  # other genres under which it has one solution too, and another one


def guess_genre(puzzles: Sequence[Puzzle]) -> Guess:
    """The likeliest of one print under several genres. A variant is tried only where its parent does not do."""
    fitting = [puzzle for puzzle in puzzles if GENRES[puzzle.genre].fits(puzzle)]
    unique: list[Guess] = []
    others: list[Guess] = []
    for puzzle in fitting or [min(puzzles, key=_cost)]:
        if not any(guess.puzzle.genre == GENRES[puzzle.genre].parent for guess in unique):
            setting = with_stars(puzzle, effort=EFFORT)
            outcome = solve(setting, effort=EFFORT)
            (unique if outcome.status == "unique" else others).append(Guess(setting, outcome))
    if not unique:
        return min(others, key=lambda guess: _cost(guess.puzzle) + NO_SOLUTION * (guess.outcome.status == "none"))
    best = min(unique, key=lambda guess: _cost(guess.puzzle))
    rivals = tuple(guess.puzzle.genre for guess in unique if guess.outcome.solution != best.outcome.solution)
    return Guess(best.puzzle, best.outcome, rivals)


def _cost(puzzle: Puzzle) -> float:
    genre = GENRES[puzzle.genre]
    return genre.look(puzzle) + MISFIT * len({puzzle.rooms[r][c] for r, c in genre.misfits(puzzle)})

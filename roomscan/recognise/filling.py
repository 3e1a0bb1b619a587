"""Tell a hidden clue from the rules: a published puzzle has one solution."""

from __future__ import annotations

from dataclasses import dataclass, replace

from roomscan.deadline import Deadline
from roomscan.recognise.changes import ClueChange
from solver import Outcome, Puzzle, solve
from solver.genres import GENRES
from solver.model import Cell

MOST_TRIES = 40  # clues; with more to choose from, one of them gives a single solution by chance
EFFORT = 3.0  # for each, about a third of a second


@dataclass(frozen=True)
class Filling:
    change: ClueChange
    puzzle: Puzzle
    outcome: Outcome


def fill_hidden(puzzle: Puzzle, hidden: tuple[Cell, ...], deadline: Deadline) -> Filling | None:
    """A clue in one of the `hidden` cells that leaves one solution. None if there is a choice of such solutions."""
    changes = [change for cell in hidden for change in _possible_clues(puzzle, cell)]
    if len(changes) > MOST_TRIES:
        return None
    fillings = []
    for change in changes:
        clues = [list(row) for row in puzzle.clues]
        clues[change.place[0]][change.place[1]] = change.new
        filled = replace(puzzle, clues=tuple(map(tuple, clues)))
        outcome = solve(filled, deadline.seconds_left, effort=EFFORT)
        if outcome.status == "timeout":
            return None
        if outcome.status == "unique":
            fillings.append(Filling(change, filled, outcome))
    return fillings[0] if len({one.outcome.solution for one in fillings}) == 1 else None


def _possible_clues(puzzle: Puzzle, cell: Cell) -> list[ClueChange]:
    genre = GENRES[puzzle.genre]
    room = next((room for room in puzzle.room_cells if cell in room), ())
    taken = room if genre.clues == "room" else (cell,)
    if not genre.has_clues or any(puzzle.clues[r][c] is not None for r, c in taken):
        return []
    return [ClueChange(0.0, cell, None, value) for value in range(0 if genre.shading else 1, len(room) + 1)]

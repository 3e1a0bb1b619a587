"""The other ways in which a puzzle's print may read, and the marks that one of them would make right."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from roomscan.deadline import Deadline
from roomscan.notes import Note
from solver import Puzzle, PuzzleError, nearest, violations
from solver.model import Cell, Clue, Grid, Wall, wall_between

SEARCH_SECONDS = 3.0  # for all the other prints together; what is not settled by then is not judged


def doubted_prints(puzzle: Puzzle, doubts: Iterable[Note]) -> tuple[Puzzle, ...]:
    """The puzzle with each doubtful clue or edge read the other way, and with all of them so.

    A puzzle that comes as text has only its doubts left of the close readings of its picture.
    """
    clues: list[dict[Cell, Clue]] = []
    edges: list[Wall] = []
    for doubt in doubts:
        match doubt.kind, doubt.cells:
            case "edge", [a, b] if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1:
                edges.append(wall_between(a, b))
            case "clue", [cell] if doubt.options:
                clues += [{cell: option} for option in doubt.options if option != puzzle.clue_cells.get(cell)]
            case "clue" | "hidden", cells:
                clues.append(dict.fromkeys(cells))
    prints = [
        *(other for change in clues for other in _changed(puzzle, change, [])),
        *(other for edge in edges for other in _changed(puzzle, {}, [edge])),
        *_changed(puzzle, {cell: clue for change in reversed(clues) for cell, clue in change.items()}, edges),
    ]
    return tuple(other for other in dict.fromkeys(prints) if other != puzzle)


def _changed(puzzle: Puzzle, clues: dict[Cell, Clue], toggled: list[Wall]) -> Iterator[Puzzle]:
    """The changed puzzle, or nothing if the changes leave none."""
    table = [[clues.get((r, c), clue) for c, clue in enumerate(row)] for r, row in enumerate(puzzle.clues)]
    blocked = [(r, c) for r, row in enumerate(puzzle.rooms) for c, room in enumerate(row) if room is None]
    with suppress(PuzzleError):
        yield Puzzle.from_borders(puzzle.genre, table, puzzle.borders ^ set(toggled), blocked, puzzle.stars)


def excused(
    mistakes: list[Cell], marks: Grid, puzzle: Puzzle, others: tuple[Puzzle, ...], timeout: float
) -> list[Cell]:
    """The `mistakes` that may be right, because the marks fit one of the `others` better than `puzzle`."""
    if not mistakes or not others:
        return []
    broken = len(violations(puzzle, marks))
    broken_in = {other: len(violations(other, marks)) for other in others}
    if min(broken_in.values()) < broken:
        return mistakes
    # An unfinished answer breaks no rule in either print, so only their solutions tell them apart.
    deadline = Deadline.after(min(timeout, SEARCH_SECONDS))
    written = [(r, c) for r, row in enumerate(marks) for c, mark in enumerate(row) if mark is not None]
    right: set[Cell] = set()
    for other in (other for other in others if broken_in[other] == broken):
        solution = nearest(other, marks, deadline.seconds_left)
        if not deadline.seconds_left:
            return mistakes
        if solution:
            wrong = {(r, c) for r, c in written if marks[r][c] != solution[r][c]}
            if len(wrong) <= len(mistakes):
                right |= set(mistakes) - wrong
    return [cell for cell in mistakes if cell in right]

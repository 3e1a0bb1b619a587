"""Notice a puzzle that a book prints twice, even turned or mirrored."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solver import Puzzle
from solver.genres import GENRES

Table = Sequence[Sequence[tuple[int | None, str]]]  # each cell's room and clue


def essence(puzzle: Puzzle) -> str:
    """The same for a puzzle however it is turned, and wherever in its room a room's clue stands."""
    clues = {cell: str(clue) for cell, clue in puzzle.clue_cells.items()}
    if GENRES[puzzle.genre].clues == "room":
        counts = ((room, " ".join(sorted(clues[cell] for cell in room if cell in clues))) for room in puzzle.room_cells)
        clues = {cell: count for room, count in counts for cell in room}
    table = [[(room, clues.get((r, c), "")) for c, room in enumerate(row)] for r, row in enumerate(puzzle.rooms)]
    return str((puzzle.genre, puzzle.stars, min(map(_renumbered, _orientations(table)))))


def _orientations(table: Table) -> Iterator[Table]:
    for turned in (table, list(zip(*table, strict=True))):
        for rows in (turned, turned[::-1]):
            yield rows
            yield [row[::-1] for row in rows]


def _renumbered(table: Table) -> tuple[tuple[tuple[int, str], ...], ...]:
    numbers: dict[int | None, int] = {None: 0}
    return tuple(tuple((numbers.setdefault(room, len(numbers)), clue) for room, clue in row) for row in table)

"""Notice a puzzle that a book prints twice, even turned or mirrored."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from roomscan.book.storing.listing import Listing
from solver import Puzzle
from solver.genres import GENRES

Table = Sequence[Sequence[tuple[int | None, str]]]  # each cell's room and clue


def with_duplicates(listings: Sequence[Listing]) -> list[Listing]:
    """Each later copy names the first."""
    first: dict[Hashable, str] = {}
    marked = []
    for listing in listings:
        original = first.setdefault(_essence(listing.result.puzzle), listing.id)
        marked.append(listing if original == listing.id else replace(listing, duplicate_of=original))
    return marked


def _essence(puzzle: Puzzle) -> Hashable:
    """The same for a puzzle however it is turned, and wherever in its room a room's clue stands."""
    clues = {cell: str(clue) for cell, clue in puzzle.clue_cells.items()}
    if GENRES[puzzle.genre].clues == "room":
        counts = ((room, " ".join(sorted(clues[cell] for cell in room if cell in clues))) for room in puzzle.room_cells)
        clues = {cell: count for room, count in counts for cell in room}
    table = [[(room, clues.get((r, c), "")) for c, room in enumerate(row)] for r, row in enumerate(puzzle.rooms)]
    return puzzle.genre, puzzle.stars, min(map(_renumbered, _ways(table)))


def _ways(table: Table) -> Iterator[Table]:
    for way in (table, list(zip(*table, strict=True))):
        for rows in (way, way[::-1]):
            yield rows
            yield [row[::-1] for row in rows]


def _renumbered(table: Table) -> tuple[tuple[tuple[int, str], ...], ...]:
    numbers: dict[int | None, int] = {None: 0}
    return tuple(tuple((numbers.setdefault(room, len(numbers)), clue) for room, clue in row) for row in table)

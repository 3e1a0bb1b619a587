"""Match a book's printed answers to its puzzles, and confirm or doubt the puzzles by them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from roomscan.book.storing.listing import Listing, PrintedAnswer
from roomscan.book.storing.records import Contents, Matrix
from roomscan.notes import Note
from roomscan.result import Result
from solver import Puzzle
from solver.genres import GENRES
from solver.model import Cell, name_cell

SAME_ROOMS, SAME_CLUES = 0.92, 0.8  # shares of edges and clues on which an answer agrees with its puzzle
SAME_VALUES = 0.8  # share of cells that shows an answer to be a puzzle's of the same number, whatever its rooms
LEGIBLE_CELLS = 0.8  # share of an answer that must be read for it to confirm
MOST_NAMED = 30  # differing cells in a message; the doubt's cells have them all


@dataclass(frozen=True, eq=False)
class Print:
    """A grid of the book, for matching."""

    id: str
    number: int | None
    results: tuple[Result, ...]  # as it was read and as it was corrected; none if it is no puzzle
    filling: Contents | None
    removed: bool = False  # its answer is still no puzzle, but goes to a copy that was kept

    @cached_property
    def borders(self) -> list[int]:
        return [_bits(a != b for a, b in _neighbours(result.puzzle.rooms)) for result in self.results]


def match_answers(prints: Sequence[Print]) -> dict[str, str]:
    """For each grid that is the answer to another, that other's id."""
    puzzles = [(index, other) for index, other in enumerate(prints) if other.results]
    matches: dict[str, str] = {}
    for index, answer in enumerate(prints):
        if not (filling := answer.filling):
            continue
        bold = _bits(edge for side in (filling.right, filling.below) for row in side for edge in row)
        blacks = filling.blacks or [[0] * len(row) for row in filling.digits]
        visible = _bits(not (a or b) for a, b in _neighbours(blacks))  # a black cell hides its edges
        fits = []
        for at, other in puzzles:
            # Of two filled-in copies the later is the answer: the earlier was solved by the book's owner.
            if other is answer or other.id in matches or (at > index and other.filling):
                continue
            same_number = answer.number is not None and answer.number == other.number
            for result, borders in zip(other.results, other.borders, strict=True):
                rooms = 1 - ((bold ^ borders) & visible).bit_count() / max(1, visible.bit_count())
                if (rooms > SAME_ROOMS or same_number) and (fit := _fit(result, filling, rooms)) is not None:
                    fits.append((fit + same_number - 2 * other.removed, other.id))
        if fits:
            matches[answer.id] = max(fits, key=lambda fit: fit[0])[1]
    return matches


def compared(listing: Listing, filling: Contents, answer: PrintedAnswer) -> Listing:
    """The puzzle, confirmed by its printed answer or with a doubt that names each cell in which that differs."""
    result, puzzle = listing.result, listing.result.puzzle
    genre, printed = GENRES[puzzle.genre], _values(puzzle, filling)
    if printed is None:
        return listing
    if result.status == "unique" and result.solution:
        ours: Sequence[Sequence[Any]] = result.solution
        subject, words = "solution", {cell: genre.word(value) for cell, value in printed.items()}
    else:
        ours, printed = puzzle.clues, dict(_filled(filling.digits))
        subject, words = "clues", {cell: str(value) for cell, value in printed.items()}
    differing = tuple(cell for cell, value in printed.items() if ours[cell[0]][cell[1]] not in (value, None))
    listing = replace(listing, answer=replace(answer, cells=differing))
    if not differing:
        is_legible = len(printed) > LEGIBLE_CELLS * puzzle.rows * puzzle.cols
        return replace(listing, confirmed=listing.confirmed or (result.status == "unique" and is_legible))
    places = [f"{name_cell(cell)} (printed: {words[cell]})" for cell in differing[:MOST_NAMED]]
    if len(differing) > MOST_NAMED:
        places.append(f"and {len(differing) - MOST_NAMED} more")
    doubt = Note(differing, f"the printed answer ({answer.where}) differs from the {subject} at {'; '.join(places)}")
    return replace(listing, confirmed=False, result=replace(result, doubts=(*result.doubts, doubt)))


def _fit(result: Result, filling: Contents, rooms: float) -> float | None:
    """How well an answer fits a puzzle with which it shares `rooms` of its edges; None if it is not this puzzle's."""
    puzzle, digits = result.puzzle, filling.digits
    if (values := _values(puzzle, filling)) is None:
        return None
    clues = [clue == digits[r][c] for (r, c), clue in puzzle.clue_cells.items() if digits[r][c] is not None]
    solution = result.solution if result.status == "unique" else None
    same = sum(solution[r][c] == value for (r, c), value in values.items()) / max(1, len(values)) if solution else 0
    if same > SAME_VALUES or (rooms > SAME_ROOMS and sum(clues) >= SAME_CLUES * len(clues)):
        return rooms + same + sum(clues) / (len(clues) + 1)
    return None


def _values(puzzle: Puzzle, filling: Contents) -> dict[Cell, Any] | None:
    """The legible cells as this genre's values; None if the grid is of another size or kind."""
    genre = GENRES[puzzle.genre]
    if (len(filling.digits), len(filling.digits[0])) != (puzzle.rows, puzzle.cols):
        return None
    if genre.symbol.shape == "star" and filling.inked:
        return {cell: int(value) for cell, value in _filled(filling.inked)}
    if bool(filling.blacks) != genre.shading:
        return None
    return dict(_filled(filling.blacks or filling.digits))


def _neighbours(matrix: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, Any]]:
    """The values on either side of each inner edge: the upright edges by row, then the level ones."""
    yield from (pair for row in matrix for pair in pairwise(row))
    yield from (pair for upper, lower in pairwise(matrix) for pair in zip(upper, lower, strict=True))


def _bits(flags: Iterable[bool]) -> int:
    """One integer, since every answer is compared with every puzzle."""
    return sum(1 << index for index, flag in enumerate(flags) if flag)


def _filled(matrix: Matrix) -> Iterator[tuple[Cell, Any]]:
    return (((r, c), value) for r, row in enumerate(matrix) for c, value in enumerate(row) if value is not None)

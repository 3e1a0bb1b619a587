"""Match a book's printed answers to its puzzles, and confirm or doubt the puzzles by them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.storing.listing import Listing, PrintedAnswer
from roomscan.book.storing.parts import size_of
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


class Answers:
    """The grids that may be printed answers, in arrays by size, since each is compared with every puzzle."""

    def __init__(self, grids: Sequence[PlacedGrid]) -> None:
        self.grids = {one.grid.id: one for one in grids if one.grid.contents}
        by_size: dict[tuple[int, int], list[tuple[PlacedGrid, Contents]]] = defaultdict(list)
        for one in grids:
            if contents := one.grid.contents:
                by_size[len(contents.digits), len(contents.digits[0])].append((one, contents))
        self._stacks = {size: _Stack(own) for size, own in by_size.items()}

    def fits(self, listing: Listing) -> dict[str, float]:
        """How well each grid that may be this puzzle's answer fits it, as it was read or as it was corrected."""
        fits: dict[str, float] = {}
        for result in {one.result.puzzle: one.result for one in (listing.read or listing, listing)}.values():
            if stack := self._stacks.get(size_of(result.puzzle)):
                for name, fit in stack.fits(result, listing.number):
                    fits[name] = max(fit, fits.get(name, fit))
        fits.pop(listing.id, None)
        return fits


class _Stack:
    """Answers of one size. Each array has a row for each."""

    def __init__(self, answers: list[tuple[PlacedGrid, Contents]]) -> None:
        self.answers, every = answers, [contents for _, contents in answers]
        self.numbers = np.array([-1 if one.number is None else one.number for one, _ in answers])
        self.bold = np.array([[*chain(*one.right, *one.below)] for one in every], bool)
        blacks = (one.blacks or [[0] * len(row) for row in one.digits] for one in every)
        self.visible = np.array(
            [[not (a or b) for a, b in _neighbours(one)] for one in blacks], bool
        )  # black hides edges
        self.edges = self.visible.sum(1).clip(1)
        self.is_shaded = np.array([one.blacks is not None for one in every])
        self.digits = np.array([[[_code(digit) for digit in row] for row in one.digits] for one in every], np.int16)

    def fits(self, result: Result, number: int | None) -> Iterator[tuple[str, float]]:
        puzzle = result.puzzle
        borders = np.array([a != b for a, b in _neighbours(puzzle.rooms)], bool)
        rooms = 1 - np.count_nonzero((self.bold ^ borders) & self.visible, axis=1) / self.edges
        rows, cols = np.array(list(puzzle.clue_cells), int).reshape(-1, 2).T
        printed = self.digits[:, rows, cols]
        agreeing = (printed == [_code(clue) for clue in puzzle.clue_cells.values()]).sum(1)
        has_clues = self.is_shaded | (2 * agreeing >= (printed >= 0).sum(1))  # every sudoku has the same rooms
        for index in np.flatnonzero(((rooms > SAME_ROOMS) & has_clues) | (self.numbers == number)):
            one, contents = self.answers[index]
            if (fit := _fit(result, contents, float(rooms[index]))) is not None:
                yield one.grid.id, fit + (number is not None and one.number == number)


def match_answers(
    places: Mapping[str, int],
    answers: Answers,
    fits: Mapping[str, Mapping[str, float]],
    no_answers: Container[str],
    removed: Container[str],
) -> dict[str, list[PlacedGrid]]:
    """The printed answers of each puzzle that has any. `fits` are by puzzle, and `places` give the book's order.

    A removed puzzle's answer is still no puzzle, but goes to a copy that was kept.
    """
    suitors: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for name, own in fits.items():
        for answer, fit in own.items():
            # Of two filled-in copies the later is the answer: the earlier was solved by the book's owner.
            if name not in answers.grids or name in no_answers or places[name] < places[answer]:
                suitors[answer].append((fit - 2 * (name in removed), name))
    matches: dict[str, list[PlacedGrid]] = {}
    taken = set()
    for answer, grid in answers.grids.items():
        if answer not in no_answers and (own_fits := [fit for fit in suitors[answer] if fit[1] not in taken]):
            matches.setdefault(max(own_fits, key=itemgetter(0))[1], []).append(grid)
            taken.add(answer)
    return matches


def compared(listing: Listing, answers: Sequence[PlacedGrid]) -> Listing:
    """The puzzle, confirmed by its printed answer or with a doubt that names each cell in which that differs.

    Of several pictures of the answer, the most legible counts.
    """
    legible = [(_values(listing.result.puzzle, one.grid.contents), one) for one in answers if one.grid.contents]
    printed, best = max(legible, key=lambda pair: len(pair[0] or ()))
    contents, answer = best.grid.contents, PrintedAnswer(best.page.where, best.grid.crop, best.page.name, best.number)
    result, puzzle = listing.result, listing.result.puzzle
    genre = GENRES[puzzle.genre]
    if printed is None or contents is None:
        return listing
    if result.status == "unique" and result.solution:
        ours: Sequence[Sequence[Any]] = result.solution
        subject, words = "solution", {cell: genre.word(value) for cell, value in printed.items()}
    else:
        ours, printed = puzzle.clues, dict(_filled(contents.digits))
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
    return replace(
        listing, confirmed=False, result=replace(result, doubts=tuple(dict.fromkeys([*result.doubts, doubt])))
    )


def _fit(result: Result, contents: Contents, rooms: float) -> float | None:
    """How well an answer fits a puzzle with which it shares `rooms` of its edges; None if it is not this puzzle's."""
    puzzle, digits = result.puzzle, contents.digits
    if (values := _values(puzzle, contents)) is None:
        return None
    clues = [clue == digits[r][c] for (r, c), clue in puzzle.clue_cells.items() if digits[r][c] is not None]
    solution = result.solution if result.status == "unique" else None
    same = sum(solution[r][c] == value for (r, c), value in values.items()) / max(1, len(values)) if solution else 0
    if same > SAME_VALUES or (rooms > SAME_ROOMS and sum(clues) >= SAME_CLUES * len(clues)):
        return rooms + same + sum(clues) / (len(clues) + 1)
    return None


def _values(puzzle: Puzzle, contents: Contents) -> dict[Cell, Any] | None:
    """The legible cells as this genre's values; None if the grid is of another size or kind."""
    genre = GENRES[puzzle.genre]
    if (len(contents.digits), len(contents.digits[0])) != (puzzle.rows, puzzle.cols):
        return None
    if genre.symbol.shape == "star" and contents.inked:
        return {cell: int(value) for cell, value in _filled(contents.inked)}
    if bool(contents.blacks) != genre.shading:
        return None
    return dict(_filled(contents.blacks or contents.digits))


def _neighbours(matrix: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, Any]]:
    """The values on either side of each inner edge: the upright edges by row, then the level ones."""
    yield from (pair for row in matrix for pair in pairwise(row))
    yield from (pair for upper, lower in pairwise(matrix) for pair in zip(upper, lower, strict=True))


def _code(clue: object) -> int:
    return clue if isinstance(clue, int) else -1


def _filled(matrix: Matrix) -> Iterator[tuple[Cell, Any]]:
    return (((r, c), value) for r, row in enumerate(matrix) for c, value in enumerate(row) if value is not None)

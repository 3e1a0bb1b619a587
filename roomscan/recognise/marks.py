"""What was written in each cell. This looks at the picture and the print, never at the solution."""

from __future__ import annotations

import numpy as np

from roomscan.jobs.check import LET_PASS, Marks
from roomscan.recognise.habit import without_habit
from solver import Puzzle
from solver.genres import GENRES
from solver.model import BLACK, WHITE, Cell
from vision.arrays import Array
from vision.cells.glyphs import BLANK, DOTTED, PLAIN, SHADED, WRITTEN
from vision.network import log_softmax
from vision.reading import Reading

# How often people write a number, against one that fits the room. Mild, so that a clear digit always stands.
OTHER_ROOMS_TAKE, NO_ROOM_TAKES = 0.3, 0.15
A_PAIR = 0.05  # likewise two digits that make too large a number, which are then a note


def read_marks(reading: Reading, puzzle: Puzzle) -> Marks:
    shading = GENRES[puzzle.genre].shading
    values, odds = _shading_odds(reading) if shading else _digit_odds(reading, puzzle)
    odds /= odds.sum(2, keepdims=True)
    chances = {
        (r, c): dict(zip(values, odds[r, c].tolist(), strict=True))
        for room in puzzle.room_cells
        for r, c in room
        if shading or not isinstance(puzzle.clues[r][c], int)
    }
    best = {cell: max(options, key=options.__getitem__) for cell, options in chances.items()}
    return Marks(tuple(tuple(best.get((r, c)) for c in range(puzzle.cols)) for r in range(puzzle.rows)), chances)


def written_digits(reading: Reading) -> dict[Cell, int | None]:
    """The digit in each cell that someone has filled in; None where it is unclear."""
    glyphs = reading.glyphs
    values, clear = glyphs.symbol.argmax(2), glyphs.symbol.max(2) > np.log(LET_PASS)
    cells = np.argwhere(glyphs.kind.argmax(2) == WRITTEN).tolist()
    return {(r, c): int(values[r, c]) if clear[r, c] else None for r, c in cells}


def _shading_odds(reading: Reading) -> tuple[list[int | None], Array]:
    odds = np.exp(reading.glyphs.shade[..., [PLAIN, DOTTED, SHADED]])
    return [None, WHITE, BLACK], odds


def _digit_odds(reading: Reading, puzzle: Puzzle) -> tuple[list[int | None], Array]:
    """Any single digit may be written, though seldom one that no room takes; a pair of such digits is a note."""
    sizes = np.array([[0 if room is None else len(puzzle.room_cells[room]) for room in row] for row in puzzle.rooms])
    values = np.arange(min(99, max(9, sizes.max())) + 1)
    blank = np.exp(reading.glyphs.kind[..., BLANK, None])
    symbols = np.exp(log_softmax(reading.glyphs.symbol[..., :100])) * (1 - blank)  # nobody writes a letter
    prior = np.where(
        (values == 0) | (values > sizes.max()), NO_ROOM_TAKES, np.where(values > sizes[..., None], OTHER_ROOMS_TAKE, 1)
    )
    notes = symbols[..., len(values) :].sum(2, keepdims=True) * A_PAIR
    digits = without_habit(symbols[..., : len(values)], puzzle) * prior
    return [None, *values.tolist()], np.concatenate([blank + notes, digits], 2)

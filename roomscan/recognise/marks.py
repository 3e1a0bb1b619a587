"""What was written in each cell. This looks at the picture and the print, never at the solution."""

from __future__ import annotations

import numpy as np

from roomscan.jobs.check import Marks
from roomscan.recognise.habit import without_habit
from solver import Puzzle
from solver.genres import GENRES
from solver.model import BLACK, WHITE
from vision.arrays import Array
from vision.cells.glyphs import BLANK, DOTTED, PLAIN, SHADED
from vision.cells.ink import shaded_share
from vision.network import log_softmax
from vision.reading import Reading

# How often people write a number, against one that fits the room. Mild, so that a clear digit always stands.
OTHER_ROOMS_TAKE, NO_ROOM_TAKES = 0.3, 0.15
A_PAIR = 0.05  # likewise two digits that make too large a number, which are then a note
LEAST_SHADED = 0.2  # of a cell; a smaller blot may be a heavy dot or cross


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


def _shading_odds(reading: Reading) -> tuple[list[int | None], Array]:
    odds = np.exp(reading.glyphs.shade[..., [PLAIN, DOTTED, SHADED]])
    shaded = odds.argmax(2) == 2
    if shaded.any():
        shares = shaded_share(reading.board, shaded)
        small = (shares < LEAST_SHADED) & (shares < np.median(shares) / 2)
        odds[shaded, 1] += small * odds[shaded, 2] * 0.8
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

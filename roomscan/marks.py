"""What was written in each cell. This looks at the picture and the print, never at the solution."""

from __future__ import annotations

import numpy as np

from roomscan.verdict import Marks
from solver import Puzzle
from solver.genres import GENRES
from solver.model import BLACK, WHITE
from vision.arrays import Array
from vision.glyphs import BLANK, DOTTED, PLAIN, SHADED
from vision.ink import shaded_share
from vision.reading import Reading

ZERO_PRIOR = 0.02  # no genre takes a 0, so a round digit is likelier a 6, 8 or 9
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
    """Any single digit may be written, whatever the room; a pair of digits too large for any room is a note."""
    largest = min(99, max(9, *map(len, puzzle.room_cells)))
    blank = np.exp(reading.glyphs.kind[..., BLANK, None])
    symbols = np.exp(reading.glyphs.symbol) * (1 - blank)
    symbols[..., 0] *= ZERO_PRIOR
    notes = symbols[..., largest + 1 :].sum(2, keepdims=True)
    return [None, *range(largest + 1)], np.concatenate([blank + notes, symbols[..., : largest + 1]], 2)

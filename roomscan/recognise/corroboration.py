"""An answer as evidence about the print. The print was read without it, so where the two agree, that is no accident."""

from __future__ import annotations

import numpy as np

from roomscan.jobs.check import bears_out_the_print
from roomscan.notes import Note
from roomscan.result import Result
from solver.genres import GENRES
from solver.model import BLACK, Cell
from vision.cells.glyphs import PRINTED
from vision.reading import Reading

MIN_GLIMPSE = np.log(0.3)  # the log-probability of a half-hidden clue's likeliest value, from which it says anything


def uncorroborated(doubts: tuple[Note, ...], result: Result, reading: Reading, covered: tuple[Cell, ...]) -> list[Note]:
    """The doubts about the print that a checked answer leaves standing. Shading may hide a clue in `covered` cells."""
    shading = GENRES[result.genre].shading
    settled = ("edge", "genre", "clue") if shading else ("edge", "genre")  # a digit may yet be a clue or an answer
    agreed = [(cell,) for cell in covered if _agrees_with_glimpse(result, reading, cell)]
    return [
        doubt
        for doubt in doubts
        if not (bears_out_the_print(result) and doubt.kind in settled)
        if not (doubt.kind == "hidden" and doubt.cells in agreed)
    ]


def _agrees_with_glimpse(result: Result, reading: Reading, cell: Cell) -> bool:
    """Whether the room has as many black cells as its half-hidden clue seems to say, in the answer and the solution."""
    if result.marks is None or result.solution is None:
        return False
    room = next(room for room in result.puzzle.room_cells if cell in room)
    shaded, due = (sum(grid[r][c] == BLACK for r, c in room) for grid in (result.marks, result.solution))
    odds = reading.glyphs.kind[cell][PRINTED] + reading.glyphs.symbol[cell]
    return bool(shaded == due == odds.argmax() and odds.max() > MIN_GLIMPSE)

"""Tell a publisher's answer to a shading puzzle: every black cell is there, and printed flat."""

from __future__ import annotations

import numpy as np

from roomscan.recognise.recognition import Recognition
from solver.model import BLACK
from vision.arrays import Array
from vision.cells.glyphs import SHADED
from vision.reading import Reading

MIN_BLACK = 0.15  # share of the cells; a Heyawake's answer has a fifth or more
MIN_FLAT = 0.5  # share of the black cells that are filled evenly to their corners; a clue or blur spoils the rest
MIN_BORDERS = 0.1  # share of the edges between white cells; a crossword has none
MAX_FAULTS = 0.03  # for each cell, since some edges of a small print are misread
PLAIN_BORDER = 3.0  # log-odds


def is_heyawake_answer(reading: Reading) -> bool:
    """Whether black cells stand apart and leave no white run across two borders.

    That needs no search, and neither the clues nor the edges that the black cells hide.
    """
    if (black := _printed_black(reading)) is None:
        return False
    faults, borders = 0, []
    for cells, odds in ((black, reading.right), (black.T, reading.below.T)):
        in_view = ~cells[:, :-1] & ~cells[:, 1:]
        runs = np.cumsum(np.pad(~in_view, ((0, 0), (1, 0)), constant_values=True)).reshape(cells.shape)[:, 1:]
        spanners = np.bincount(runs[in_view & (odds > PLAIN_BORDER)]) > 1
        faults += int(np.sum(cells[:, :-1] & cells[:, 1:]) + spanners.sum())
        borders += list(odds[in_view] > 0)
    return bool(faults <= MAX_FAULTS * black.size and np.mean(borders) > MIN_BORDERS)


def shows_its_solution(reading: Reading, found: Recognition) -> bool:
    """Whether a grid of any shading genre is printed with the solution that was found."""
    black, solution = _printed_black(reading), found.outcome.solution
    if black is None or solution is None or not found.chosen.genre.shading:
        return False
    return bool(np.mean(black != (np.array(solution) == BLACK)) <= MAX_FAULTS)


def _printed_black(reading: Reading) -> Array | None:
    """A mask of the black cells, if there are enough and a printer has filled them."""
    filled = reading.visibility.filled
    black = filled | (reading.glyphs.shade.argmax(2) == SHADED)
    return black if black.mean() > MIN_BLACK and filled[black].mean() > MIN_FLAT else None

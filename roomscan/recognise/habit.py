"""A writer's habit of making one digit look like another, learnt from the page as a whole.

Where a 1 has a long flag, 7s seem to stand in room after room that has no place for one. The solution plays no
part, and a cell is corrected only by what other rooms show, so a lone slip is never read as what it should be.
"""

from __future__ import annotations

import numpy as np

from solver import Puzzle
from vision.arrays import Array

SPREAD, MAX_HABIT = 3.0, 3.0  # log-odds; a habit's usual size and its cap, which a clearly written digit far outweighs
SLIP = 0.01  # how often a number is written in a room that has no place for it, against one that has
TAKEN = 0.98  # how surely a number seen once in a room is not written there again
MIN_CHANCE = 0.002  # a habit only chooses among the values that the picture leaves open
ROUNDS, FOLDS = 12, 8


def without_habit(odds: Array, puzzle: Puzzle) -> Array:
    """Correct the chances (rows, cols, values from 0) that each value is written, keeping each cell's total."""
    values = np.arange(odds.shape[2])
    cells = [cell for room in puzzle.room_cells for cell in room]
    sizes = np.array([len(room) for room in puzzle.room_cells])
    at, starts = tuple(np.array(cells).T), np.cumsum(sizes) - sizes
    printed = np.array([[puzzle.clues[r][c] == value for value in values.tolist()] for r, c in cells])
    written = odds[at] * ~printed.any(1, keepdims=True)
    ink = written.sum(1, keepdims=True)
    fits = (values > 0) & (values <= sizes.repeat(sizes)[:, None])
    fold = (np.arange(len(sizes)) % FOLDS).repeat(sizes)
    mask = ink * (fold != np.arange(FOLDS)[:, None])[..., None]  # a habit is fitted without each fold in turn
    habit = np.zeros((FOLDS, 1, len(values)))
    for _ in range(ROUNDS):  # damped Newton steps towards the habit that best explains the page
        seen = _shares(written * np.exp(habit))
        absent = np.log(1 - TAKEN * (printed + ink * seen))
        free = fits * np.exp(np.add.reduceat(absent, starts, 1).repeat(sizes, 1) - absent)
        gradient = (mask * (_shares(seen * (free + SLIP)) - seen)).sum(1, keepdims=True) - habit / SPREAD**2
        hessian = (mask * seen * (1 - seen)).sum(1, keepdims=True) + SPREAD**-2
        habit = np.clip(habit + gradient / hessian / 2, -MAX_HABIT, MAX_HABIT)
    corrected = odds.copy()
    open_odds = odds[at] * (_shares(odds[at]) > MIN_CHANCE)
    corrected[at] += open_odds.sum(1, keepdims=True) * _shares(open_odds * np.exp(habit[fold, 0])) - open_odds
    return corrected


def _shares(odds: Array) -> Array:
    return np.asarray(odds / (odds.sum(-1, keepdims=True) + 1e-30))

"""Colour in a grid: rooms that are told by their tint, and the ring that an app draws round the chosen cell."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, Board, tiles

MIN_HUE_STEP, ABOVE_NOISE = 0.03, 4.0  # between two rooms, as a log-ratio; and against the steps within a room
LIGHT_WEIGHT = 0.25  # what a step in brightness counts for beside one in hue, since a shadow makes it too
DARK_GRAIN = 20.0  # grey levels added before colours are compared as ratios, since dark ones are noisy
MIN_COLOURS = 4  # of rooms; fewer are highlights, stripes or a sudoku's boxes
MAX_INNER_STEPS = 0.1  # share of the steps in colour that may end inside a room, as at the rim of a shadow
MIN_BOLDER = 1.4  # the ink of a border over that of the usual line within one colour
MAX_OTHER_BORDERS = 0.1  # share of the edges within one colour that may have been read as bold
STEP_ODDS = 9.0  # log-odds of a border at a usual step in colour, and against one where there is none
BESIDE_LINES = 3.0  # what such a step adds where bold lines show the rooms too
VIVID = 28.0  # grey levels by which a ring's colours spread more than those of the cells beside it
USUAL_EDGE = 0.85  # the quantile of the edges that shows how colourful the grid's own lines are
MAX_RING_EDGES = 12  # more edges in a colour of their own are borders


def has_coloured_rooms(board: Board) -> bool:
    return _steps_between_rooms(_grounds(board)) is not None


def tint_borders(board: Board, profiles: list[Array], odds: list[Array]) -> list[Array]:
    """Log-odds of the borders once colour has had its say. Where all lines are alike, as in Queens, it decides.

    Each list has the upright edges, then the level ones transposed. `profiles` are the colours across each edge,
    (rows, cols - 1, 3, pixels), and `odds` what the lines say.
    """
    if (steps := _steps_between_rooms(_grounds(board))) is None:
        return odds
    between = np.concatenate([step.ravel() for step in steps]) > 0
    weights = np.concatenate([_line_weight(one).ravel() for one in profiles])
    is_bold = np.concatenate([one.ravel() for one in odds]) > 0
    bold, thin = weights[~between & is_bold], weights[~between & ~is_bold]
    if len(bold) > MAX_OTHER_BORDERS * len(thin) > 0 and np.median(bold) > MIN_BOLDER * np.median(thin):
        return odds
    if (is_bold & (weights > MIN_BOLDER * np.median(weights[~between])))[between].mean() > 0.5:
        return [lines + BESIDE_LINES * step for lines, step in zip(odds, steps, strict=True)]
    return [np.where(step > 0, STEP_ODDS * step, -STEP_ODDS) for step in steps]


def ring_edges(profiles: list[Array]) -> list[Array]:
    """Masks of the edges of a cell that is ringed in a colour of its own. The lists are as for `tint_borders`."""
    spreads = [np.ptp(one, axis=2) for one in profiles]
    excess = [spread.max(2) - spread[..., [0, -1]].max(2) for spread in spreads]
    usual = np.quantile(np.concatenate([one.ravel() for one in excess]), USUAL_EDGE)
    right, below = excess[0] > usual + VIVID, usual + VIVID < excess[1].T
    upright, level = (
        np.pad(right, ((0, 0), (1, 1)), constant_values=True),
        np.pad(below, ((1, 1), (0, 0)), constant_values=True),
    )
    ringed = upright[:, :-1] & upright[:, 1:] & level[:-1] & level[1:] & (right.sum() + below.sum() <= MAX_RING_EDGES)
    return [ringed[:, :-1] | ringed[:, 1:], (ringed[:-1] | ringed[1:]).T]


def _grounds(board: Board) -> Array:
    """The colour of each cell near its lines, clear of a digit, star or crown: (rows, cols, 3)."""
    cells = tiles(board.flat, CELL - 9)
    rim = np.concatenate([cells[..., [0, -1], ::2].swapaxes(3, 4), cells[..., ::2, [0, -1]]], 3)
    samples = np.sort(rim.reshape(*cells.shape[:3], -1), 3)
    return np.asarray(samples[..., samples.shape[3] // 2], np.float32)


def _steps_between_rooms(ground: Array) -> list[Array] | None:
    """For the upright edges and the transposed level ones: 0 within a colour, and up to 1 where it plainly changes.

    None unless the colours are many, and close into rooms.
    """
    light = np.log(ground + DARK_GRAIN)
    colours = light - (1 - LIGHT_WEIGHT) * light.mean(2, keepdims=True)
    right, below = (np.linalg.norm(np.diff(colours, axis=axis), axis=2) for axis in (1, 0))
    steps = np.sort(np.concatenate([right.ravel(), below.ravel()]))
    least = max(MIN_HUE_STEP, ABOVE_NOISE * steps[len(steps) // 5])
    linked = np.zeros((2 * len(ground) - 1, 2 * ground.shape[1] - 1), np.uint8)
    linked[::2, ::2], linked[::2, 1::2], linked[1::2, ::2] = 1, right <= least, below <= least
    rooms = np.asarray(cv2.connectedComponents(linked, connectivity=4)[1])[::2, ::2]
    palette: list[Array] = []
    for room in np.flatnonzero(np.bincount(rooms.ravel()) > 1):
        colour = colours[rooms == room].mean(0)
        if len(palette) < MIN_COLOURS and all(np.linalg.norm(colour - other) > 2 * least for other in palette):
            palette.append(colour)
    apart = np.diff(rooms, axis=1) != 0, np.diff(rooms, axis=0) != 0
    if len(palette) < MIN_COLOURS or sum(map(np.count_nonzero, apart)) < (1 - MAX_INNER_STEPS) * np.sum(steps > least):
        return None
    usual = np.median(steps[steps > least])
    # A slight step may be the cell under the pointer, or two close colours that light has joined elsewhere.
    right, below = (np.where(step > least, np.minimum(2 * step / usual, 1), 0) for step in (right, below))
    return [right, below.T]


def _line_weight(profiles: Array) -> Array:
    """How much each edge's line stands out from both its sides in all, darker or lighter, as shares of brightness."""
    light = profiles.mean(2) + DARK_GRAIN
    sides = light[..., [1, -2]]
    darker, lighter = 1 - light / sides.min(2, keepdims=True), 1 - sides.max(2, keepdims=True) / light
    return np.asarray(np.maximum(np.maximum(darker, lighter), 0).sum(2))

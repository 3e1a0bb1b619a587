"""A scanner's pale streak: a straight gap through all the lines that it crosses. It takes clues with it."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, PAD

GAP = 0.3  # the share of an edge's ink that is left in a gap
FAINTEST_LINE = 0.12  # of the print's darkness; a gap in a fainter line may be noise
MIN_GAPS, MIN_BROKEN = 3, 0.75  # lines that a streak breaks, and their share of the solid ones that it crosses
MAX_SLOPE = 0.15  # of a streak against the grid, which may lie askew in the scanner
MAX_STREAKED = 0.4  # share of the columns; gaps in more of them are how the lines are drawn
ON_LINE = 3  # pixels from a line, within which a streak takes the line away
CLEAR_OF_LINE = 4  # pixels at each side of a cell in which no clue stands


def find_streaks(ink: Array) -> tuple[Array, Array]:
    """Masks of the cells that an upright streak crosses, (rows, cols), and of the inner edges that it runs along.

    `ink` is one channel of a board. Transposed, it gives the level streaks.
    """
    rows, cols = ink.shape[0] // CELL - 1, ink.shape[1] // CELL - 1
    gaps, solid = _gaps_in_lines(ink)
    path = np.zeros((rows + 1, cols * CELL), bool)
    if np.count_nonzero(gaps.any(1)) >= MIN_GAPS:
        # A Hough transform: each way across the grid is a place at the middle line and a drift at the last.
        drifts = np.arange(-MAX_SLOPE * rows * PAD, MAX_SLOPE * rows * PAD, 1.5)
        shifts = np.rint(np.outer(drifts, np.linspace(-1, 1, rows + 1))).astype(np.int32)
        lines, places = np.arange(rows + 1)[:, None], np.arange(cols * CELL, dtype=np.int32)
        near = cv2.dilate(gaps.astype(np.uint8), np.ones((1, 3), np.uint8)) > 0
        for shift in shifts:
            at = np.clip(places + shift[:, None], 0, cols * CELL - 1)
            breaks = near[lines, at]
            broken = breaks.sum(0) * (breaks[0] | breaks[-1])  # it comes from outside, so through the frame
            path[lines, at[:, broken >= np.maximum(MIN_GAPS, MIN_BROKEN * solid[lines, at].sum(0))]] = True
    crossed = (path[:-1] | path[1:]).reshape(rows, cols, CELL)
    crossed &= crossed.any(2).mean() < MAX_STREAKED
    along = crossed[:, :-1, -ON_LINE:].any(2) | crossed[:, 1:, :ON_LINE].any(2)
    return np.asarray(crossed[..., CLEAR_OF_LINE:-CLEAR_OF_LINE].any(2)), np.asarray(along)


def _gaps_in_lines(ink: Array) -> tuple[Array, Array]:
    """For each pixel along each level line: whether it is a gap, and whether its edge is solid, not dashed or faint."""
    across = ink[:, PAD:-PAD].reshape(ink.shape[0] // CELL, CELL, -1)
    line = across[:, PAD - 4 : PAD + 4].max(1) - across[:, [PAD - 7, PAD + 6]].min(1)
    edges = line.reshape(len(line), -1, CELL)
    usual = np.sort(edges, 2)[..., [CELL * 2 // 3]]
    gaps = edges < GAP * usual
    inner = gaps[..., 2:-2]  # at a crossing, the other line hides this one
    is_solid = (usual > FAINTEST_LINE) & ((inner[..., 1:] & ~inner[..., :-1]).sum(2, keepdims=True) <= 1)
    gaps &= across[:, PAD - 4 : PAD + 4].max(1).reshape(edges.shape) < 2 * GAP * usual
    return (gaps & is_solid).reshape(line.shape), np.broadcast_to(is_solid, edges.shape).reshape(line.shape)

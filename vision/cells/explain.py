"""Compare a reading with the board, in both directions, using nothing that the networks use.

The grid's own print is the model: a missed clue looks like the other clues, and a border like the other borders.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, Board, tiles
from vision.cells.lines import half_edges, weight
from vision.cells.tints import has_coloured_rooms

BORDER_REACH = 2  # pixels at each side of a cell's contents, where a bold border reaches in
BODY = 0.5  # of a glyph's darkest ink; its outline
PRINT, LOWEST = 0.35, 4  # the least darkness of small type, and its least height in pixels
MIN_CLUE_DARKNESS = 0.6  # of the usual clue's darkness; show-through and rubbed-out pencil are fainter
CLUE_HEIGHTS = 0.72, 1.35  # of the usual clue's height; dots and candidates are lower, marks taller
FAINT_PRINT, ABOVE_GRAIN = 0.1, 2.5  # the least darkness of hairline type; and as a multiple of a bare cell's
SPECK = 3  # pixels each way; the corner of a heavy border leaves less
WHOLE = 0.9  # of its height, that a glyph fills; candidates one above the other leave a gap
SAME_PLACE = 0.13  # cells from where the usual clue stands, up or down
SAME_COLOUR = 0.2  # the difference in the share of ink that stays in the lightest colour
DIGIT_WIDTH = 0.8  # of its height, with the gap to the next; no common type is wider
SIGN_WIDTH = 0.3  # likewise, what the narrowest sign adds
BOLDER = 1.4  # a border's ink over a thin line's, from which weight alone tells them apart
MOST_BOLD = 0.75  # share of the edges; where more are read as bold, the rest are too few to show a thin line
NEAR = 0.25  # of the way from one kind of line to the other; an edge this near the wrong kind looks like it
PLAIN_GROUND = 0.2  # ink beside an edge from which its weight cannot be measured
TINT = 5.0  # grey levels between neighbouring cells; light changes less than this from one to the next


@dataclass(frozen=True, eq=False)
class Mismatch:
    """Where the reading and the ink disagree. `right` and `below` are shaped like the borders, the rest per cell."""

    stray: Array  # no clue was read, yet something is set as the clues are
    heavy: Array  # no clue was read, yet there is as much ink as in one, and as dark
    signed: Array  # the print is wider than the clue that was read, or than one digit where none was
    inked: Array  # no clue was read, yet it is not bare: there is ink, however faint or small
    height: Array  # of its ink, in cells
    right: Array  # the edge weighs as the other kind of line does
    below: Array
    has_bold: bool  # the edges read as bold do carry more ink than the others
    has_colours: bool  # the cells come in many colours, which close into rooms


def explain_ink(board: Board, digits: Array, free: Array, right: Array, below: Array) -> Mismatch:
    """`digits` is the length of each cell's clue, or 0. Cells in the mask `free` were read as holding nothing.

    `right` and `below` are true at the edges read as bold.
    """
    ink = board.ink[..., 0]
    (odd_right, upright), (odd_below, level) = _compare_edges(ink, right), _compare_edges(ink.T, below.T)
    return Mismatch(
        *_compare_cells(board, digits, free), odd_right, odd_below.T, upright or level, has_coloured_rooms(board)
    )


def tint_steps(board: Board) -> tuple[Array, Array]:
    """Whether the ground changes across each inner edge, right of a cell and below it."""
    ground = np.median(tiles(board.flat, CELL - 8)[..., ::4, ::4], (3, 4))
    right, below = (np.abs(np.diff(ground, axis=axis)).max(2) > TINT for axis in (1, 0))
    return right, below


def _compare_cells(board: Board, digits: Array, free: Array) -> tuple[Array, Array, Array, Array, Array]:
    clues = digits > 0
    contents = board.contents[..., BORDER_REACH:-BORDER_REACH, BORDER_REACH:-BORDER_REACH]
    darkness = contents.max((2, 3))
    body = contents > BODY * darkness[..., None, None]
    (top, bottom), (left, right) = _span(body.any(3)), _span(body.any(2))
    height, middle = bottom - top, (top + bottom) / 2
    wide = right - left > height * (DIGIT_WIDTH * np.maximum(digits, 1) + SIGN_WIDTH)
    signed = wide & (clues | free & (darkness > PRINT) & (height >= LOWEST))
    inked = free & (darkness > max(FAINT_PRINT, ABOVE_GRAIN * np.quantile(darkness, 0.25)))
    inked &= np.minimum(height, right - left) >= SPECK
    if not clues.any():
        return clues, clues, signed, inked, height / CELL
    grey, lightest = ((tiles(board.ink, contents.shape[2])[:, :, channel] * body).sum((2, 3)) for channel in (0, 1))
    colour = lightest / np.maximum(grey, 1e-3)
    tall = height / np.median(height[clues])
    dark = free & (darkness > MIN_CLUE_DARKNESS * np.median(darkness[clues]))
    like_a_clue = (
        (body.any(3).sum(2) > WHOLE * height)
        & (tall > CLUE_HEIGHTS[0])
        & (tall < CLUE_HEIGHTS[1])
        & (np.abs(middle - np.median(middle[clues])) < SAME_PLACE * CELL)
        & (np.abs(colour - np.median(colour[clues])) < SAME_COLOUR)
    )
    return dark & like_a_clue, dark & (grey > np.median(grey[clues])), signed, inked, height / CELL


def _span(inked: Array) -> tuple[Array, Array]:
    """The first place with ink along the last axis, and the one after the last."""
    return inked.argmax(-1), inked.shape[-1] - inked[..., ::-1].argmax(-1)


def _compare_edges(ink: Array, bold: Array) -> tuple[Array, bool]:
    """The upright edges that weigh as the other kind does, and whether the kinds differ in weight at all."""
    if not 0 < bold.mean() < MOST_BOLD:
        return np.zeros_like(bold), False
    profiles = half_edges(ink)[:, :, 1:-1]
    weights = weight(profiles)
    measurable = np.maximum(profiles[..., :3].min(-1), profiles[..., -3:].min(-1)).max(1) < PLAIN_GROUND
    thin_weight, bold_weight = (float(np.median(weights.mean(1)[kind])) for kind in (~bold, bold))
    if bold_weight < BOLDER * thin_weight or bold_weight == thin_weight:
        return np.zeros_like(bold), False
    boldness = (weights - thin_weight) / (bold_weight - thin_weight)
    return measurable & np.where(bold, boldness.max(1) < NEAR, boldness.min(1) > 1 - NEAR), True

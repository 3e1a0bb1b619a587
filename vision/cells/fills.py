"""Filled cells, judged by the whole grid: one cell alone cannot tell highlighter from a tint, or shading from shade."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, tiles
from vision.cells.pieces import grounds, group_alike, is_screen
from vision.network import log_softmax

DARK_GRAIN = 16  # grey levels added before colours are compared as ratios, since dark ones are noisy
ONE_HUE = 0.11  # the distance in hue within which two grounds are the same, whatever the light
NO_LIGHTER = 1.1  # ink lightens no colour of the paper beside it by more than uneven light does
WITHIN_ROOMS = 0.15  # of a colour's edges inside rooms; if it ends at so many of them, it does not follow the rooms
MIDDLE = 18  # pixels; the part of a cell that any fill covers
BLOCK = 5  # cells; somewhere in a square so wide there is bare paper
HALF_FILLED, BY_COVER, MOST = 0.4, 25.0, 7.0  # of the paler fills' cover; log-odds for each unit beyond it; their cap
TWO_FILLS, BY_COLOUR = 0.45, 12.0  # the distance in hue and darkness from which fills differ, and its log-odds
ONE_COLOUR = 6.0  # levels of 255 by which compression may change an even fill
ONE_AREA, FILL_STEP = 0.04, 0.1  # shares of brightness: the most between two cells of a fill, and the least at its rim
MOST_OF_RIM = 0.85  # the rest may lie beside another fill or a dark tint
FEWEST = 3  # cells of a second colour that make it a kind of its own


def odds_by_cover(board: Board, examples: Array, clues: Array) -> Array:
    """Log-odds that each cell is filled, from how much ink covers it beside the `examples`. Both are masks."""
    absorbed = cv2.blur(255 - board.colour.min(2), (3, 3))[..., None]
    levels = np.sort(tiles(absorbed, MIDDLE).reshape(*board.shape, -1)) / 255
    shares = []
    for cover in (levels.mean(2), levels[..., MIDDLE**2 // 3]):  # a digit leaves the palest third of its cell alone
        paper = np.quantile(cover, 0.2)
        shares.append((cover - paper) / max(np.quantile(cover[examples], 0.25) - paper, 0.08))
    odds = np.clip(BY_COVER * (np.where(clues, shares[1], shares[0]) - HALF_FILLED), -MOST, MOST)
    odds[clues] /= 2
    # A block of filled cells passes for paper in shadow, so a cell as dark as the examples is not called bare.
    light = grounds(board).min(2) + DARK_GRAIN
    dimmed = 1 - light / cv2.dilate(light, np.ones((BLOCK, BLOCK), np.uint8))
    return np.asarray(np.where(dimmed > max(np.median(dimmed[examples]) * 0.7, 0.15), np.maximum(odds, 0), odds))


def by_colour(board: Board, fills: Array) -> list[Array]:
    """For each colour among the cells of the mask `fills`, the log-chance that a filled cell has it."""
    absorbed = 256 - tiles(board.colour, MIDDLE).mean((3, 4))
    darkness = absorbed.mean(2) / 255 * is_screen(board)  # a hand shades unevenly
    colours = np.dstack([absorbed / np.linalg.norm(absorbed, axis=2, keepdims=True), darkness])
    middles: list[Array] = []
    for group in group_alike(colours[fills], TWO_FILLS):
        middle = colours[fills][group].mean(0)
        if not middles or (group.sum() >= FEWEST and np.linalg.norm(middles - middle, axis=1).min() > TWO_FILLS):
            middles.append(middle)
    distances = np.linalg.norm(colours[..., None, :] - np.array(middles), axis=3) / TWO_FILLS
    astray = np.clip(distances.min(2, keepdims=True) - 1, 0, 1) * is_screen(board)  # as an app's chosen cell
    return list((log_softmax(-BY_COLOUR * distances**2) - BY_COLOUR * astray).transpose(2, 0, 1))


def filled_alike(board: Board, filled: Array) -> Array:
    """On a screen, a mask of the cells in a colour of which most are `filled`. A program draws them all alike."""
    alike = np.zeros(filled.size, bool)
    if np.count_nonzero(filled) >= FEWEST and is_screen(board):
        for group in group_alike(grounds(board).reshape(-1, 3), ONE_COLOUR):
            alike |= group & (filled.ravel()[group].sum() > max(group.sum() / 2, FEWEST - 1))
    return alike.reshape(filled.shape)


def filled_areas(board: Board, filled: Array) -> Array:
    """A mask of the even, dark areas that end at the lines and hold some `filled` cells.

    The middle of a wide fill is divided out as if it were a shadow. But a shadow's rim does not follow the lines.
    """
    light = np.log(grounds(board) + DARK_GRAIN)
    steps = [np.diff(light, axis=axis) for axis in (0, 1)]
    linked = np.zeros((2 * len(filled) - 1, 2 * filled.shape[1] - 1), np.uint8)
    linked[::2, ::2] = 1
    linked[1::2, ::2], linked[::2, 1::2] = (np.abs(step).max(2) < ONE_AREA for step in steps)
    areas = np.asarray(cv2.connectedComponents(linked, connectivity=4)[1])[::2, ::2]
    before, after = np.r_[areas[:-1].ravel(), areas[:, :-1].ravel()], np.r_[areas[1:].ravel(), areas[:, 1:].ravel()]
    rise = np.concatenate([step.mean(2).ravel() for step in steps])
    chosen = np.zeros_like(filled)
    for area in np.flatnonzero(np.bincount(areas[filled]) >= FEWEST):
        outward = np.r_[rise[(before == area) & (after != area)], -rise[(after == area) & (before != area)]]
        if len(outward) and np.mean(outward > FILL_STEP) > MOST_OF_RIM:
            chosen |= areas == area
    return chosen


def _hues(colours: Array) -> Array:
    """BGR colours as log-ratios to their mean, which a shadow leaves alone."""
    logs = np.log(colours + DARK_GRAIN)
    return np.asarray(logs - logs.mean(-1, keepdims=True))


def highlighted(board: Board, rooms: Array, filled: Array) -> Array:
    """A mask of the cells in a colour that ends inside `rooms` (an id per cell), and is the darker one there.

    The cells known to be `filled` are left out: a blue scribble says nothing about a blue room.
    """
    colours = grounds(board)
    hue, light = _hues(colours).reshape(-1, 3), colours.reshape(-1, 3)
    index = np.arange(rooms.size).reshape(rooms.shape)
    pairs = np.hstack([[a.ravel(), b.ravel()] for a, b in ((index[:, 1:], index[:, :-1]), (index[1:], index[:-1]))])
    pairs = pairs[:, np.equal(*rooms.ravel()[pairs]) & ~filled.ravel()[pairs].any(0)]
    own, other = np.hstack([pairs, pairs[::-1]])
    ends = np.linalg.norm(hue[own] - hue[other], axis=1) > ONE_HUE
    marked = np.zeros(rooms.size, bool)
    for group in group_alike(hue, ONE_HUE) if ends.any() else ():
        edges = group[own]
        darker = (light[own] < NO_LIGHTER * light[other]).all(1)[edges & ends]
        if len(darker) > WITHIN_ROOMS * edges.sum() and darker.mean() > 0.5:
            marked |= group
    return marked.reshape(rooms.shape)

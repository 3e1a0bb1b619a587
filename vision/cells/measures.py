"""What the cell encoder cannot see: colours, exact sizes and places, and how a cell's ground differs from its room's.

These numbers decide nothing. They are inputs of the context network, scaled to a spread of about 1.
"""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, Board, is_light_on_dark, tiles

INNER = 26  # pixels; a cell without most of its lines
BORDER_REACH = 4  # pixels at each side of that, where a bold border may still reach in
CORE_PIXELS = 10  # a glyph's strongest, which show the ink's own colour however thin the stroke
MIN_BODY = 0.38  # of the core's ink; enough for a hairline to hold a digit together
MAX_SCREEN_COLOURS = 0.25  # distinct colours of ground for each cell; light and noise give a photograph far more
FLARE = 16  # grey levels added before colours are compared as ratios, since dark ones are noisy
INK_MEASURES, GROUND_MEASURES, PAGE_MEASURES = 17, 24, 3
MEASURES = 3 * INK_MEASURES + GROUND_MEASURES + PAGE_MEASURES
HEIGHT_MEASURE = 8  # its place among them
# Where each run of blue, green and red begins among the measures, so that training can swap the colours.
COLOUR_RUNS = [block * INK_MEASURES + at for block, runs in enumerate([(0, 5)] * 3 + [(0, 3, 13)]) for at in runs]


def measure_cells(board: Board, inked: Array, groups: tuple[Array, Array], right: Array, below: Array) -> Array:
    """Shape (rows, cols, MEASURES). `right` and `below` are true at the borders; the other arrays are masks of cells.

    The ink of the `inked` cells is given as it is, and as it differs from the usual ink of each of the `groups`.
    """
    inverted = is_light_on_dark(cv2.cvtColor(board.flat, cv2.COLOR_BGR2GRAY))
    positive, screen = 255 - board.flat if inverted else board.flat, is_screen(board)
    ink = np.zeros((*board.shape, 3, INK_MEASURES), np.float32)
    if inked.any():
        # In a photograph the rim of a shadow would pass for ink. A screen has none, and its colours are exact.
        ink[inked, 0] = _measure_ink(tiles(positive if screen else board.colour, INNER)[inked].astype(np.float32))
    for index, group in enumerate(groups, 1):
        if (group & inked).any():
            ink[inked, index] = np.tanh(2 * (ink[inked, 0] - np.median(ink[group & inked, 0], 0)))
    page = np.broadcast_to([screen, inverted, board.contrast], (*board.shape, PAGE_MEASURES))
    return np.dstack([ink.reshape(*board.shape, -1), _measure_grounds(board, positive, right, below), page])


def height_of(measures: Array) -> Array:
    """The height in cells of the tallest piece of ink, from a cell's measures."""
    return np.asarray(measures[..., HEIGHT_MEASURE] / 4 + 0.5)


def is_screen(board: Board) -> bool:
    """Whether the picture seems drawn by a program, and not photographed."""
    colours = _grounds(board.flat).reshape(-1, 3).tolist()
    return len({tuple(colour) for colour in colours}) < MAX_SCREEN_COLOURS * len(colours)


def _measure_ink(colours: Array) -> Array:
    """For squares of shape (count, 3, INNER, INNER): the colour of what stands in each, its size and its place."""
    ground = _median(colours[:, :, ::3, ::3])
    away = colours - ground[..., None, None]
    ink = _without_lines(np.sqrt(np.einsum("ncij,ncij->nij", away, away)))
    pixels = ink.reshape(-1, INNER**2)
    core = np.argpartition(pixels, -CORE_PIXELS, axis=1)[:, -CORE_PIXELS:]
    ink /= np.take_along_axis(pixels, core, 1).mean(1)[:, None, None] + 1
    step = np.take_along_axis(away.reshape(-1, 3, INNER**2), core[:, None], 2).mean(2)
    # The step from ground to ink is some share of the way to black or white, and a hue that is left over.
    neutral = np.where(step.sum(1, keepdims=True) > 0, 256 - ground, -1 - ground)
    strength = (step * neutral).sum(1) / (neutral**2).sum(1)
    hue = (step - strength[:, None] * neutral) / (np.abs(step).max(1, keepdims=True) + 1)
    body = ink > MIN_BODY
    sizes = np.column_stack([*_tallest_part(body), *_span(body), *_span(body.transpose(0, 2, 1))])
    colour = np.column_stack([(ground + step) / 255 - 0.5, step.mean(1) / 255, strength - 0.5, hue])
    return np.column_stack([3 * colour, 4 * (sizes - 0.5), 20 * _stroke(ink) - 2, 8 * body.mean((1, 2)), strength > 0])


def _measure_grounds(board: Board, positive: Array, right: Array, below: Array) -> Array:
    """Each cell's ground: alone, and beside those of the grid, of its room and of its neighbours."""
    light = np.log(_grounds(positive) + FLARE)
    grey, rooms = light.mean(2), _rooms(right, below)
    order = np.argsort(grey, axis=None)
    palest = np.zeros((rooms.max() + 1, 3))
    palest[rooms.ravel()[order]] = light.reshape(-1, 3)[order]
    steps = np.zeros((4, *light.shape))  # to the cells on the left, above, on the right and below
    steps[2, :, :-1], steps[3, :-1] = np.diff(light, axis=1), np.diff(light, axis=0)
    steps[0, :, 1:], steps[1, 1:] = -steps[2, :, :-1], -steps[3, :-1]
    bold = np.ones((4, *grey.shape), bool)
    bold[0, :, 1:], bold[1, 1:], bold[2, :, :-1], bold[3, :-1] = right, below, right, below
    rise, change = steps.mean(3), np.abs(steps).max(3)
    within = (rise * ~bold).max(0), (rise * ~bold).min(0), (change * ~bold).max(0), np.where(bold, 1, change).min(0)
    across = (rise * bold).max(0), (rise * bold).min(0), (change * bold).max(0)
    contrasts = np.dstack([light - np.quantile(light, 0.8, (0, 1)), light - palest[rooms], *within, *across])
    middle = tiles(board.colour, INNER - 2 * BORDER_REACH)[..., ::2, ::2].mean((3, 4))
    plain = 3 * (1 - middle / 255), grey - 5, board.contents.max((2, 3)), 5 * board.contents.mean((2, 3))
    alone = np.bincount(rooms.ravel())[rooms] == 1
    return np.dstack(
        [np.arcsinh(10 * contrasts) / 2, *plain, bold[0], bold[1], bold.mean(0), alone, np.ptp(light, axis=2)]
    )


def _rooms(right: Array, below: Array) -> Array:
    joined = np.zeros((2 * len(right) - 1, 2 * below.shape[1] - 1), np.uint8)
    joined[::2, ::2], joined[::2, 1::2], joined[1::2, ::2] = 1, ~right, ~below
    return np.asarray(cv2.connectedComponents(joined, connectivity=4)[1])[::2, ::2]


def _grounds(flat: Array) -> Array:
    """The BGR colour of most of each cell: shape (rows, cols, 3)."""
    return _median(tiles(flat, INNER - BORDER_REACH)[..., ::3, ::3].astype(np.float32))


def _median(squares: Array) -> Array:
    values = np.sort(squares.reshape(*squares.shape[:-2], squares.shape[-1] ** 2))
    return values[..., values.shape[-1] // 2]


def _without_lines(ink: Array) -> Array:
    """Take out what runs along nearly a whole side."""
    rim = np.r_[:BORDER_REACH, -BORDER_REACH:0]
    for view in (ink, ink.transpose(0, 2, 1)):
        view[:, rim] -= np.sort(view[:, rim], 2)[..., INNER // 4, None]
    return np.maximum(ink, 0)


def _tallest_part(bodies: Array) -> tuple[Array, Array]:
    """Its height and its baseline, in cells. Parts that lie wholly in the rim are left over from the lines."""
    column = np.pad(bodies, ((0, 1), (0, 1), (0, 0))).reshape(-1, INNER).astype(np.uint8)  # never empty
    left, top, width, height, _ = cv2.connectedComponentsWithStats(column)[2][1:].T
    piece, top = np.divmod(top, INNER + 1)
    inside = (np.minimum(left + width, top + height) > BORDER_REACH - 1) & (
        np.maximum(left, top) < INNER - BORDER_REACH + 1
    )
    order = np.flatnonzero(inside)[np.argsort(height[inside], kind="stable")]
    tallest, lowest = np.ones(len(bodies)), np.full(len(bodies), INNER / 2)
    tallest[piece[order]], lowest[piece[order]] = height[order], (top + height)[order]
    return tallest / CELL, (lowest + (CELL - INNER) / 2) / CELL


def _span(bodies: Array) -> tuple[Array, Array]:
    """How many rows have ink away from the sides, and the middle of those, in cells."""
    rows = bodies[:, :, BORDER_REACH // 2 : -BORDER_REACH // 2].any(2)
    count = np.maximum(rows.sum(1), 1)
    return count / CELL, (rows @ (np.arange(INNER) + 0.5) / count + (CELL - INNER) / 2) / CELL


def _stroke(ink: Array) -> Array:
    """The width of the strokes in cells: twice the area over the length of the outline."""
    body = np.clip(2 * ink - 0.5, 0, 1)
    outline = np.hypot(np.diff(body, axis=1)[:, :, 1:], np.diff(body, axis=2)[:, 1:]).sum((1, 2))
    return np.asarray(2 * body.sum((1, 2)) / (outline + 1) / CELL)

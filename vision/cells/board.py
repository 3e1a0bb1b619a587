"""A grid cut out of its picture: flat, evenly lit, and measured as ink on paper."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import as_strided

from vision.arrays import Array
from vision.mesh import Mesh

CELL = 32  # pixels a cell; a small corner clue is still 9 pixels tall
PAD = CELL // 2  # pixels kept around the frame
TILE = 40  # a cell with an eighth of its neighbours, for strokes that run over the lines
PAPER_SPAN = 1.4  # cells; wider than one shaded cell, so that shading counts as ink and a shadow does not
BLACK_SPAN = 4.4  # cells; wider than any block of black cells
DEEPEST_SHADOW = 0.3  # share of the nearby paper's brightness; an area darker than this is black, not in shadow
MIN_PAPER_BRIGHTNESS = 0.7  # of the margin's brightness; a cell this light is bare paper
MIN_PAPER_EDGES = 0.08  # share of the edges with such paper on both sides, from which they tell the lines' colour
FAINTEST_PRINT = 0.12  # share of the paper's brightness; contrast is not stretched beyond this


@dataclass(frozen=True, eq=False)
class Board:
    """The arrays cover the cells and `PAD` pixels around them.

    `flat` is BGR as photographed, and `colour` the same with the paper divided out to 255. `ink` has two channels,
    the darkness in grey and in the lightest colour (where blue pen fades and black print stays): 0 on paper, about 1
    on the darkest print.
    """

    flat: Array
    colour: Array
    ink: Array
    contrast: float

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, cols) in cells."""
        return self.ink.shape[0] // CELL - 1, self.ink.shape[1] // CELL - 1

    @cached_property
    def contents(self) -> Array:
        """Each cell's ink, slightly blurred, less its lines and tint: shape (rows, cols, CELL - 2, CELL - 2)."""
        cells = tiles(cv2.blur(self.ink, (2, 2)), CELL - 2)[:, :, 0]
        down, across = (np.sort(cells, axis).take([CELL // 4], axis) for axis in (2, 3))
        return np.asarray(np.maximum(cells - np.maximum(down, across), 0))


def tiles(layer: Array, size: int = TILE) -> Array:
    """A square of `size` pixels around each cell's middle: shape (rows, cols, channels, size, size)."""
    start = PAD + (CELL - size) // 2
    inner = layer[start : layer.shape[0] - start, start : layer.shape[1] - start]
    # Not by `sliding_window_view`: its view of every position is too large for the app's 32-bit NumPy.
    rows, cols = ((side - size) // CELL + 1 for side in inner.shape[:2])
    down, across, *deeper = inner.strides
    strides = CELL * down, CELL * across, *deeper, down, across
    return as_strided(inner, (rows, cols, *inner.shape[2:], size, size), strides, writeable=False)


def cut_board(picture: Array, mesh: Mesh) -> Board:
    """The board of one grid of a BGR picture."""
    return board_of(mesh.flatten(picture, CELL, PAD / CELL))


def board_of(flat: Array) -> Board:
    """Take the light, the paper's tint and a dark theme out of a flattened grid."""
    positive = 255 - flat if is_light_on_dark(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)) else flat
    colour = cv2.divide(positive, _paper(positive), scale=255)
    blue, green, red = cv2.split(colour)
    light = np.dstack([cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY), cv2.max(blue, cv2.max(green, red))])
    ink = 1 - light.astype(np.float32) / 255
    inner = np.sort(ink[PAD:-PAD:3, PAD:-PAD:3, 0], axis=None)
    contrast = max(float(inner[int(inner.size * 0.99)]), FAINTEST_PRINT)
    return Board(flat, colour, np.minimum(ink / contrast, 1.5), contrast)


def _paper(flat: Array) -> Array:
    small = cv2.resize(flat, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    paper, around = _closed(small, PAPER_SPAN), _closed(small, BLACK_SPAN)
    black = cv2.cvtColor(paper, cv2.COLOR_BGR2GRAY) < DEEPEST_SHADOW * cv2.cvtColor(around, cv2.COLOR_BGR2GRAY)
    black = cv2.dilate(black.astype(np.uint8), np.ones((5, 5), np.uint8)) > 0  # with its blurred rim
    paper[black] = around[black]
    return cv2.max(cv2.resize(cv2.blur(paper, (3, 3)), flat.shape[1::-1]), np.ones_like(flat))


def _closed(small: Array, span: float) -> Array:
    """A board at a quarter of its size, less whatever is dark and narrower than `span` cells."""
    side = int(span * CELL / 4) | 1
    return cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))


def is_light_on_dark(grey: Array) -> bool:
    """Whether the inner lines of a flat grey board are lighter than what lies on either side of them.

    Each edge counts by how far it stands out from both sides, so the rim of a shaded cell counts for nothing.
    """
    ridges, grounds = [], []
    for view in (grey, grey.T):
        inner = view[PAD:-PAD, CELL:-CELL]
        profiles = inner.reshape(len(inner) // CELL, CELL, -1).mean(1, np.float32).reshape(-1, CELL)
        line, sides = profiles[:, PAD - 2 : PAD + 2].mean(1), profiles[:, [PAD - 6, PAD + 5]]
        ridges.append(line - np.clip(line, sides.min(1), sides.max(1)))
        grounds.append(sides.min(1))
    ridge, ground = np.concatenate(ridges), np.concatenate(grounds)
    margin = np.median(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]]))
    on_paper = ground > MIN_PAPER_BRIGHTNESS * margin
    # Many black cells with light gaps between them are still print, if the cells like the margin have dark lines.
    printed = (
        margin > 2 * ground.min(initial=margin) and on_paper.mean() > MIN_PAPER_EDGES and np.median(ridge[on_paper]) < 0
    )
    return bool(ridge.sum() > 0 and not printed)

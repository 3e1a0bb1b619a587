"""Which way up the text around a grid stands, from the boxes of its letters alone.

Three signs add up: the direction in which letters follow each other; that Latin letters have their feet level,
but not their tops; and that a caption stands just above its grid, towards the left.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh

CELL, REACH = 40, 3  # pixels a cell, and cells around the frame, in which text is sought
MARGIN = REACH * CELL  # pixels from the flattened picture's edge to the frame
CLEAR_OF_FRAME = 2  # pixels; a wider frame is taken out as a long line, so that letters on it keep their feet
DARK_PAGE = 110  # a grey level; below it, lines that are lighter than the cells make a dark theme
MAX_LETTERS = 1000  # bounds the work on a noisy margin
GAP, LEVEL, UNEVEN = 0.35, 0.12, 0.17  # of a letter's height: to its neighbour, and between their tops or feet
CAPTION_ABOVE, CAPTION_FROM, CAPTION_TO = 0.8 * CELL, -0.3 * CELL, 3 * CELL  # where a caption's first letters stand
ALONG, MAX_UPRIGHT, CAPTION = 2.5, 5.0, 2.5  # the most log-odds that each sign gives
FEW_PAIRS = 2  # so many pairs of letters occur by chance
MIN_TEXT_VOTE = 1.0  # log-odds; weaker votes come from specks
TO_KEEP, TO_TURN = 0.5, 3.0  # the lead from which text confirms the picture's own way up, and another


class Pairs(NamedTuple):
    """The letters that have another just to their right."""

    lean: Array  # 1 if only their feet are level, -1 if only their tops, else 0
    in_caption: Array


def text_votes(picture: Array, mesh: Mesh) -> Array:
    """Log-odds for each quarter turn by which the grid may appear turned; all 0 without text."""
    grey = cv2.cvtColor(mesh.flatten(picture, CELL, REACH), cv2.COLOR_BGR2GRAY)
    boxes, size = _letters(grey), grey.shape
    pairs = []
    for _ in range(4):
        pairs.append(_pairs(boxes))
        x, y, width, height = boxes.T
        boxes, size = np.stack([size[0] - y - height, x, height, width], 1), size[::-1]  # a quarter turn clockwise
    votes = np.zeros(4)
    for orientation, (lean, in_caption) in enumerate(pairs):
        count, crosswise = len(lean), len(pairs[orientation - 1].lean)
        lines = max(0, count - crosswise) / (count + crosswise + FEW_PAIRS)
        upright = np.clip(1.5 * lean.sum() / np.sqrt(np.abs(lean).sum() + 1), -MAX_UPRIGHT, MAX_UPRIGHT)
        votes[orientation] = (
            lines * ALONG + min(1, 2 * lines) * upright + CAPTION * min(1, in_caption.sum() / FEW_PAIRS)
        )
    return votes


def text_leaves_open(picture: Array, mesh: Mesh, orientation: int) -> bool:
    """Whether there is text, and it does not bear out that the grid appears turned by `orientation`.

    With no text at all, nothing speaks against the picture as it is shown.
    """
    votes = text_votes(picture, mesh)
    lead = votes[orientation % 4] - np.delete(votes, orientation % 4).max()
    return bool(lead < TO_TURN if orientation else votes.max() >= MIN_TEXT_VOTE and lead < TO_KEEP)


def _letters(grey: Array) -> Array:
    """The (x, y, width, height) of each blot of a letter's size around the grid."""
    darkest, ground, lightest = np.percentile(grey[MARGIN:-MARGIN:3, MARGIN:-MARGIN:3], (1, 50, 99))
    if ground < DARK_PAGE and lightest - ground > 2 * (ground - darkest):
        grey = 255 - grey
    ink = cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 15, 14)
    rim = MARGIN - CLEAR_OF_FRAME
    lines = [cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in ((1, CELL), (CELL, 1))]
    ink[cv2.dilate(cv2.max(lines[0], lines[1]), np.ones((3, 3), np.uint8)) > 0] = 0
    ink[rim:-rim, rim:-rim] = 0
    blots = cv2.connectedComponentsWithStats(ink, connectivity=4)[2][1:]
    size = blots[:, 2:4].max(1)
    return np.asarray(blots[(size >= 5) & (size < CELL) & (blots[:, 4] >= 8)][:MAX_LETTERS, :4], np.float32)


def _pairs(boxes: Array) -> Pairs:
    x, y, width, height = boxes.T
    taller, gap = np.maximum.outer(height, height), np.subtract.outer(x, x + width)
    tops, feet = (np.abs(np.subtract.outer(side, side)) / taller for side in (y, y + height))
    alike = np.minimum.outer(height, height) > np.maximum(0.55 * taller, 4)
    beside = alike & (gap >= -1) & (gap < GAP * taller) & (np.minimum(tops, feet) <= LEVEL)
    np.fill_diagonal(beside, False)
    lean, first = (tops - feet)[beside], np.nonzero(beside)[1]
    above, along = MARGIN - (y + height)[first], x[first] - MARGIN
    in_caption = (above >= 0) & (above <= CAPTION_ABOVE) & (along >= CAPTION_FROM) & (along <= CAPTION_TO)
    return Pairs(np.sign(lean) * (np.abs(lean) > UNEVEN), in_caption)

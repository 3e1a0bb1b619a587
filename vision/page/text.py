"""Which way up the text around a grid stands, from the boxes of its letters alone."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh

CELL, REACH = 40, 3  # pixels a cell, and cells around the frame, in which text is sought
MOST_LETTERS = 1000  # bounds the work on a noisy margin
GAP, LEVEL, UNEVEN = 0.35, 0.12, 0.17  # of a letter's height: to its neighbour, and between their tops or feet
ALONG, MOST_UPRIGHT = 2.0, 5.0  # log-odds that the lines' direction gives, and the letters' feet at most


def text_votes(picture: Array, mesh: Mesh) -> Array:
    """Log-odds for each quarter turn. Latin letters follow each other with their feet level, but not their tops."""
    boxes = _letters(picture, mesh)
    across, down = _pairs(boxes), _pairs(boxes[:, [1, 0, 3, 2]])
    votes = np.zeros(4)
    for axis, (lean, other) in enumerate(((across, down), (down, across))):
        if len(lean) > 2 * len(other) + 3:
            upright = np.clip(1.5 * lean.sum() / np.sqrt(np.abs(lean).sum() + 1), -MOST_UPRIGHT, MOST_UPRIGHT)
            votes[[axis, axis + 2]] = ALONG + upright, ALONG - upright
    return votes


def _letters(picture: Array, mesh: Mesh) -> Array:
    """The (x, y, width, height) of each blot of a letter's size around the grid."""
    grey = cv2.cvtColor(mesh.flatten(picture, CELL, REACH), cv2.COLOR_BGR2GRAY)
    ink = cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 15, 14)
    rim = REACH * CELL - CELL // 6
    ink[rim:-rim, rim:-rim] = 0
    blots = cv2.connectedComponentsWithStats(ink, connectivity=4)[2][1:]
    size = blots[:, 2:4].max(1)
    return np.asarray(blots[(size >= 5) & (size < CELL) & (blots[:, 4] >= 8)][:MOST_LETTERS, :4], np.float32)


def _pairs(boxes: Array) -> Array:
    """For each letter and the next to its right: 1 if only their feet are level, -1 if only their tops, else 0."""
    x, y, width, height = boxes.T
    taller, gap = np.maximum.outer(height, height), np.subtract.outer(x, x + width)
    tops, feet = (np.abs(np.subtract.outer(side, side)) / taller for side in (y, y + height))
    alike = np.minimum.outer(height, height) > np.maximum(0.55 * taller, 4)
    beside = alike & (gap >= -1) & (gap < GAP * taller) & (np.minimum(tops, feet) <= LEVEL)
    np.fill_diagonal(beside, False)
    lean = (tops - feet)[beside]
    return np.asarray(np.sign(lean) * (np.abs(lean) > UNEVEN))

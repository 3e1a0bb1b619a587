"""The lattice network: where lines cross, where cells have their middle, and where any grid lies."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.network import infer, sigmoid

STRIDE = 4  # picture pixels to a pixel of the network's maps
BLOCK = 16  # the network halves its input four times
SMALLEST_CELL, LARGEST_CELL = 10, 64  # pixels; the sizes that the network is trained to resolve
LIGHT_SPAN = 25  # pixels over which the light is taken to be even
WEAKEST_PEAK = 0.25


@dataclass(frozen=True, eq=False)
class Crossings:
    """Points are (x, y) in the picture's pixels; maps hold probabilities, one per `STRIDE` pixels."""

    vertices: Array
    centres: Array
    centre_map: Array
    grid_map: Array  # inside a grid, even one whose cells are too small to resolve


def even_light(grey: Array) -> Array:
    """Contrast against the surroundings, compressed so that a faint line counts beside a bold one."""
    level = grey.astype(np.float32)
    around = cv2.blur(level, (LIGHT_SPAN, LIGHT_SPAN))
    contrast = (level - around) / (around + 24)
    return np.asarray(2 * contrast / (np.abs(contrast) + 0.12))


def find_crossings(grey: Array) -> Crossings:
    height, width = grey.shape
    even = np.pad(even_light(grey), ((0, -height % BLOCK), (0, -width % BLOCK)))
    vertex, centre, grid, *shift = infer("lattice", even[None, None])[0]
    vertex, centre = sigmoid(vertex), sigmoid(centre)
    return Crossings(_peaks(vertex, shift[:2]), _peaks(centre, shift[2:]), centre, sigmoid(grid))


def _peaks(heat: Array, shift: list[Array]) -> Array:
    ys, xs = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > WEAKEST_PEAK))
    return np.asarray((np.column_stack([xs + shift[0][ys, xs], ys + shift[1][ys, xs]]) + 0.5) * STRIDE - 0.5)

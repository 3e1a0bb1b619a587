"""Measure a grid's printed lines, piece by piece, with no network."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, PAD

REACH = 8  # pixels looked at on each side of a line
ASTRAY = 4  # pixels by which a line may miss the mesh
BLACK, GAP = 0.7, 0.25  # of the print's darkness: a black cell's at least, and how much lighter a gap between two is
CLEAR_OF_CROSSING = 4  # pixels left out at each end of an edge


def half_edges(layer: Array, shift: int = 0) -> Array:
    """The mean profile across each half of each upright edge, frame included: (rows, 2, cols + 1, 2 * REACH).

    `layer` is one channel of a board. Transposed, it gives the level edges. `shift` moves all that many pixels right.
    """
    rows, cols = layer.shape[0] // CELL - 1, layer.shape[1] // CELL - 1
    strips = layer[PAD:-PAD].reshape(rows, CELL, -1)[:, CLEAR_OF_CROSSING:-CLEAR_OF_CROSSING]
    halves = strips.reshape(rows, 2, -1, layer.shape[1]).mean(2, np.float32)
    across = np.arange(cols + 1)[:, None] * CELL + PAD + shift + np.arange(-REACH, REACH)
    return np.asarray(halves[..., np.minimum(across, layer.shape[1] - 1)])


def sharpness(profiles: Array) -> Array:
    """The largest change within three pixels near the middle: a line or a step of either sign, not a shadow."""
    middle = profiles[..., REACH - ASTRAY - 2 : REACH + ASTRAY + 2]
    return np.asarray(np.abs(middle[..., 3:] - middle[..., :-3]).max(-1))


def weight(profiles: Array) -> Array:
    """A line's total ink over the darker of its two sides, which blur does not change and a tint does not add to."""
    ground = np.maximum(profiles[..., :3].min(-1), profiles[..., -3:].min(-1))
    return np.asarray(np.maximum(profiles[..., 2:-2] - ground[..., None], 0).sum(-1))


def gaps(ink: Array) -> Array:
    """The inner upright edges where paper shows between two black cells, so that no border can be printed there."""
    profiles = half_edges(ink)[:, :, 1:-1]
    sides = np.minimum(profiles[..., REACH - 5], profiles[..., REACH + 4])
    middle = profiles[..., REACH - 1 : REACH + 1].mean(-1)
    return np.asarray(((sides > BLACK) & (middle < sides - GAP)).all(1))

"""The correction network: whether a cell's digit was crossed out or written over, and which digit then stands.

The new digit is often a third of a cell tall and touches the old one, so this looks closer than the cell network.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Array
from vision.mesh import Mesh
from vision.network import infer, log_softmax, sigmoid

CELL, TILE = 40, 48  # pixels: a cell, and the square around its middle that the network sees
INNER = 28  # pixels: a cell without its lines
NO_DIGIT, LONG_NUMBER = 10, 11  # the values after the digits 0 to 9
VALUES = 12
PLAIN, CORRECTED = range(2)
PAPER_QUANTILE = 0.85  # of a tile's brightness; even a blot leaves more paper than the rest
MIN_INK = 0.1  # added to a tile's darkest ink before its contrast is stretched, so that grain stays faint
SHIFT, SECOND_LOOK = 2, -2.0  # pixels between the offsets of a second look, and the log-odds that earn one
MIN_DIGITS = 8  # in a grid, from which the writer's habit shows
BATCH = 128  # cells; bounds the memory that a large grid takes
# The network's log-odds of a correction are those of training, where half of the cells have one. On simulated piles
# plain digits have USUAL_ODDS, and a correction is as likely as not at EVEN_ODDS. A writer whose 7s all look crossed
# out shifts both, by the share HABIT.
USUAL_ODDS, EVEN_ODDS, HABIT, STEEPNESS = -7.0, 3.5, 0.5, 1.5


@dataclass(frozen=True, eq=False)
class Corrections:
    """Probabilities for each cell of a grid."""

    chance: Array  # (rows, cols): that it was corrected
    beside: Array  # (rows, cols, VALUES): of the value that stands, if it was
    plain: Array  # and if it was not


def read_corrections(picture: Array, mesh: Mesh, digits: Array) -> Corrections:
    """`digits` is a first reading of what is written in each cell, NaN for nothing."""
    return weigh_corrections(correction_logits(picture, mesh), digits)


def correction_logits(picture: Array, mesh: Mesh) -> Array:
    """(rows, cols, 2, VALUES). A cell that may be corrected is read at nine offsets, and the readings are averaged."""
    loose = darkness_tiles(picture, mesh, TILE + 2 * SHIFT).reshape(-1, 2, TILE + 2 * SHIFT, TILE + 2 * SHIFT)
    logits = _infer(loose[..., SHIFT:-SHIFT, SHIFT:-SHIFT])
    if (again := logits[:, CORRECTED].max(1) - logits[:, PLAIN].max(1) > SECOND_LOOK).any():
        offsets = product((0, SHIFT, 2 * SHIFT), repeat=2)
        logits[again] = np.mean([_infer(loose[again, :, y : y + TILE, x : x + TILE]) for y, x in offsets], 0)
    return logits.reshape(mesh.rows, mesh.cols, 2, VALUES)


def _infer(tiles: Array) -> Array:
    logits = [infer("corrections", with_contrast(tiles[at : at + BATCH])) for at in range(0, len(tiles), BATCH)]
    return np.concatenate(logits).reshape(-1, 2, VALUES)


def weigh_corrections(logits: Array, digits: Array) -> Corrections:
    """Each cell is held against the same writer's other digits of its value."""
    odds = np.logaddexp.reduce(logits[..., CORRECTED, :], 2) - np.logaddexp.reduce(logits[..., PLAIN, :], 2)
    written = ~np.isnan(digits)
    usual = np.full(odds.shape, np.median(odds[written]) if written.sum() >= MIN_DIGITS else USUAL_ODDS)
    for cell in map(tuple, np.argwhere(written)):
        alike = digits == digits[cell]
        alike[cell] = False
        usual[cell] = np.median([*odds[alike], usual[cell]])
    chance = sigmoid(STEEPNESS * (odds - HABIT * (usual - USUAL_ODDS) - EVEN_ODDS))
    return Corrections(
        chance, *(np.exp(log_softmax(logits[..., kind, :].astype(float))) for kind in (CORRECTED, PLAIN))
    )


def darkness_tiles(picture: Array, mesh: Mesh, size: int = TILE) -> Array:
    """Each cell's darkness against its own paper, in its darkest and lightest colour: (rows, cols, 2, size, size)."""
    flat = mesh.flatten(picture, CELL, (size - CELL) / 2 / CELL)
    colours = sliding_window_view(flat, (size, size), axis=(0, 1))[::CELL, ::CELL].astype(np.float32)
    paper = np.quantile(colours[..., 2::4, 2::4], PAPER_QUANTILE, axis=(3, 4), keepdims=True)
    darkness = np.clip(1 - colours / (paper + 1), 0, 1)
    return np.stack([darkness.max(2), darkness.min(2)], 2).astype(np.float32)


def with_contrast(tiles: Array) -> Array:
    """The network's input: `darkness_tiles`, and a third channel in which faint pencil is as dark as a pen."""
    rim = (TILE - INNER) // 2
    ink = tiles.mean(1, keepdims=True)
    darkest = ink[..., rim:-rim, rim:-rim].max((2, 3), keepdims=True)
    return np.concatenate([tiles, np.minimum(ink / (darkest + MIN_INK), 1.2)], 1)

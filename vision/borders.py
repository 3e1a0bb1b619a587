"""Which edges are bold, judged against the other edges of the same grid."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Array
from vision.board import CELL, PAD, Board
from vision.network import infer

REACH = 9  # pixels sampled on each side of a line: past the widest border, short of a centred clue
ENDS = 6  # pixels left out at each end of an edge, where the crossing line lies


def read_borders(board: Board) -> tuple[Array, Array]:
    """Log-odds that each inner edge is bold: right of a cell (rows, cols - 1) and below it (rows - 1, cols)."""
    rows, cols = board.shape
    right, below = np.split(infer("borders", describe_edges(board))[:, 0], [rows * (cols - 1)])
    return right.reshape(rows, cols - 1), below.reshape(cols, rows - 1).T


def describe_edges(board: Board) -> Array:
    """One row of measures an edge: upright edges by row, then level edges by column.

    A row holds the edge's own ink profile and what is usual near it, in its direction and in the whole
    grid, because bold in one magazine is thin in another and a shaken camera blurs one direction only.
    """
    profiles = [_profiles(board.ink), _profiles(board.ink.transpose(1, 0, 2))]
    weights = [_weight(p[:, :, 1]) for p in profiles]
    every = np.concatenate([p[:, :, 1].reshape(-1, 2 * REACH) for p in profiles])
    ranked = _quantiles(np.concatenate([w.ravel() for w in weights]), 0, (0.1, 0.3, 0.5, 0.7, 0.9, 0.98))
    scale = max(float(ranked[-1]), 0.05)
    whole = np.concatenate([_quantiles(every, 0, (0.15, 0.5, 0.92)).ravel(), ranked / scale, [scale / 4]])
    described = []
    for profile, weight in zip(profiles, weights, strict=True):
        relative = np.ascontiguousarray(weight / scale, np.float32)
        window = np.ones((5, 5), np.uint8)
        near = [
            relative,
            cv2.erode(relative, window),
            cv2.dilate(relative, window),
            cv2.blur(relative, (3, 3)),
        ]
        own = np.dstack([profile.reshape(*weight.shape, -1), *near]).reshape(weight.size, -1)
        alike = _quantiles(profile[:, :, 1].reshape(-1, 2 * REACH), 0, (0.15, 0.92)).ravel()
        described.append(np.hstack([own, np.tile(np.concatenate([alike, whole]), (len(own), 1))]))
    return np.concatenate(described).astype(np.float32)


def _profiles(ink: Array) -> Array:
    """Ink across each upright inner edge: (rows, cols - 1, 4, 2 * REACH).

    The four profiles are a low, the middle and a high quantile along the edge, which tell dashes and
    stray strokes from a solid line, and the middle one of the second ink channel.
    """
    rows = ink.shape[0] // CELL - 1
    strips = ink[PAD:-PAD].reshape(rows, CELL, -1, 2)[:, ENDS:-ENDS, PAD + CELL - REACH : -CELL]
    patches = sliding_window_view(strips, 2 * REACH, axis=2)[:, :, ::CELL]
    levels = _quantiles(patches, 1, (0.15, 0.5, 0.85))
    return np.concatenate([levels[:, :, :, 0], levels[:, 1:2, :, 1]], axis=1).transpose(0, 2, 1, 3)


def _weight(profile: Array) -> Array:
    """Total ink over the paper on either side, which blur does not change."""
    paper = np.linspace(profile[..., :2].min(-1), profile[..., -2:].min(-1), 2 * REACH, axis=-1)
    return np.asarray((profile - paper)[..., 3:-3].sum(-1))


def _quantiles(values: Array, axis: int, shares: tuple[float, ...]) -> Array:
    return np.sort(values, axis).take([int(share * values.shape[axis]) for share in shares], axis)

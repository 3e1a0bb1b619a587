"""Which edges are bold, judged against the other edges of the same grid."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Array
from vision.cells.board import CELL, PAD, Board
from vision.cells.lines import gaps, half_edges, weight
from vision.cells.tints import ring_edges, tint_borders
from vision.network import infer

REACH = 9  # pixels sampled on each side of a line: past the widest border, short of a centred clue
ENDS = 6  # pixels left out at each end of an edge, where the crossing line lies
PROFILES = 12
GRAIN = 5.0  # grey levels of contrast that are only noise
GAP_ODDS = -3.0  # the most log-odds of a border where paper shows between two black cells
RING_ODDS = 1.5  # for or against a border under an app's ring, which looks bold itself and may hide one
SHADING = 0.3  # ink beside a line from which the cell there is not bare paper


def read_borders(board: Board) -> tuple[Array, Array]:
    """Log-odds that each inner edge is bold: right of a cell (rows, cols - 1) and below it (rows - 1, cols)."""
    colours = [_colours(board.flat), _colours(board.flat.transpose(1, 0, 2))]
    odds = [_both_ways_up(edges) for edges in describe_edges(board)]
    odds = tint_borders(board, colours, odds)
    for edges, ink, ring in zip(odds, (board.ink, board.ink.transpose(1, 0, 2)), ring_edges(colours), strict=True):
        gap = gaps(ink[..., 0])
        edges[gap] = np.minimum(edges[gap], GAP_ODDS)
        if ring.any():
            edges[ring] = _under_ring(ink[..., 1], edges > 0)[ring]
    return odds[0], odds[1].T


def _under_ring(ink: Array, bold: Array) -> Array:
    """Weak log-odds for each upright edge from its ink in the lightest colour, where a vivid ring has little."""
    weights = weight(half_edges(ink))[:, :, 1:-1].mean(1)
    thin_weight, bold_weight = (np.median(weights[kind]) if kind.any() else 0 for kind in (~bold, bold))
    return np.where(weights > (thin_weight + bold_weight) / 2, RING_ODDS, -RING_ODDS)


def _both_ways_up(edges: Array) -> Array:
    """The mean of the network's log-odds for the edges as they are and turned half round, which errs less."""
    turned = edges[::-1, ::-1].copy()
    profiles = turned[..., : PROFILES * 2 * REACH]
    profiles[:] = profiles.reshape(*edges.shape[:2], PROFILES, -1)[..., ::-1].reshape(profiles.shape)
    first, second = (infer("borders", view.transpose(2, 0, 1)[None])[0, 0] for view in (edges, turned))
    return np.asarray((first + second[::-1, ::-1]) / 2)


def describe_edges(board: Board) -> list[Array]:
    """The measures of the upright edges, (rows, cols - 1, measures), then of the level ones, transposed likewise.

    They are the edge's own ink profile and what is usual near it, in its direction and in the whole
    grid, because bold in one magazine is thin in another and a shaken camera blurs one direction only.
    The first `PROFILES` runs of 2 * `REACH` measures are profiles; the rest are single numbers.
    """
    profiles = [_profiles(board.ink), _profiles(board.ink.transpose(1, 0, 2))]
    outlines = [_outlines(board.flat), _outlines(board.flat.transpose(1, 0, 2))]
    typical = [_unshaded(profile[:, :, 1]) for profile in profiles]
    every = np.concatenate(typical)
    ranked = _quantiles(_weight(every), 0, (0.1, 0.3, 0.5, 0.7, 0.9, 0.98))
    scale = max(float(ranked[-1]), 0.05)
    whole = np.concatenate([_quantiles(every, 0, (0.15, 0.5, 0.92)).ravel(), ranked / scale, [scale / 4]])
    described = []
    for profile, outline, alike in zip(profiles, outlines, typical, strict=True):
        relative = np.ascontiguousarray(np.clip(_weight(profile[:, :, 1]) / scale, -1, 3), np.float32)
        window, shape = np.ones((5, 5), np.uint8), relative.shape
        near = relative, cv2.erode(relative, window), cv2.dilate(relative, window), cv2.blur(relative, (3, 3))
        usual = np.concatenate([_quantiles(alike, 0, (0.15, 0.92)).ravel(), whole])
        # Hairlines and faint print would be lost beside the network's other inputs.
        magnified = np.tanh((profile[:, :, 1] - profile[:, :, 1].min(2, keepdims=True)) * 2 / scale)
        measures = profile.reshape(*shape, -1), magnified, outline, np.broadcast_to(usual, (*shape, len(usual))), *near
        described.append(np.dstack(measures).astype(np.float32))
    return described


def _unshaded(profiles: Array) -> Array:
    """The profiles with paper on both sides, a row each: an edge of a black cell says little about the usual line."""
    profiles = profiles.reshape(-1, 2 * REACH)
    sides = np.maximum(profiles[:, 0], profiles[:, -1])
    return np.asarray(profiles[sides <= max(SHADING, *_quantiles(sides, 0, (0.2,)))])


def _profiles(ink: Array) -> Array:
    """Ink across each upright inner edge: (rows, cols - 1, 4, 2 * REACH).

    The four profiles are a low, the middle and a high quantile along the edge, which tell dashes and
    stray strokes from a solid line, and the middle one of the second ink channel.
    """
    levels = _quantiles(_patches(ink), 1, (0.15, 0.5, 0.85))
    return np.concatenate([levels[:, :, :, 0], levels[:, 1:2, :, 1]], axis=1).transpose(0, 2, 1, 3)


def _outlines(flat: Array) -> Array:
    """Two profiles of each upright inner edge as photographed, at full contrast: (rows, cols - 1, 4 * REACH).

    One is the distance in colour from the nearer side, the other how much darker it is than both, or lighter. They
    show a line's width where ink does not: under a sheen, between black cells, and where light and dark lines mix.
    """
    colour = _colours(flat)
    left, right = colour[..., 1:3].mean(3, keepdims=True), colour[..., -3:-1].mean(3, keepdims=True)
    distance = np.minimum(np.abs(colour - left).mean(2), np.abs(colour - right).mean(2))
    darker = (np.clip(colour, np.minimum(left, right), np.maximum(left, right)) - colour).mean(2)
    return np.dstack([profile / (np.abs(profile).max(2, keepdims=True) + GRAIN) for profile in (distance, darker)])


def _colours(flat: Array) -> Array:
    """The usual colour across each upright inner edge: (rows, cols - 1, 3, 2 * REACH)."""
    return _quantiles(_patches(flat)[:, 1::4].astype(np.float32), 1, (0.5,))[:, 0]


def _patches(layer: Array) -> Array:
    """The pixels about each upright inner edge: (rows, along the edge, cols - 1, channels, 2 * REACH)."""
    rows = layer.shape[0] // CELL - 1
    strips = layer[PAD:-PAD].reshape(rows, CELL, -1, layer.shape[2])[:, ENDS:-ENDS, PAD + CELL - REACH : -CELL]
    return sliding_window_view(strips, 2 * REACH, axis=2)[:, :, ::CELL]


def _weight(profile: Array) -> Array:
    """Total ink over the paper on either side, which blur does not change."""
    paper = np.linspace(profile[..., :2].min(-1), profile[..., -2:].min(-1), 2 * REACH, axis=-1)
    return np.asarray((profile - paper)[..., 3:-3].sum(-1))


def _quantiles(values: Array, axis: int, shares: tuple[float, ...]) -> Array:
    return np.sort(values, axis).take([int(share * values.shape[axis]) for share in shares], axis)

"""Borders close up into rooms, so an unclear edge can be judged by the edges that it meets.

Each inner vertex is a factor over its four edges, and min-sum belief propagation finds the cheapest
borders as a whole. That mends many unclear edges at once, where a search would try them one by one.
"""

from __future__ import annotations

from itertools import product

import numpy as np

from vision.arrays import Array

LOOSE_END = 7.0  # the cost of a border that stops at a vertex
BEND = 6.0  # and of one that turns there with nothing else, which rectangular rooms never do
ROUNDS = 24
_PATTERNS = np.array(list(product((0, 1), repeat=4)))  # bold or not: up, down, left and right of a vertex


def close_borders(right: Array, below: Array, rectangles: bool) -> tuple[Array, Array]:
    """The log-odds of each edge once its neighbours have had their say; same shapes as given."""
    degree = _PATTERNS.sum(1)
    bends = (degree == 2) & (_PATTERNS[:, 0] != _PATTERNS[:, 1])
    penalty = np.where(degree == 1, LOOSE_END, 0.0)
    if rectangles:
        penalty[bends] = BEND
    messages = np.zeros((4, right.shape[0] - 1, right.shape[1]))  # from each vertex to its four edges
    for _ in range(ROUNDS):
        upright, level = _beliefs(right, below, messages)
        incoming = np.stack([upright[:-1], upright[1:], level[:, :-1], level[:, 1:]]) - messages
        scores = np.tensordot(_PATTERNS, incoming, 1) - penalty[:, None, None]
        marginals = np.stack([scores[bold == 1].max(0) - scores[bold == 0].max(0) for bold in _PATTERNS.T])
        messages = (messages + marginals - incoming) / 2  # damped, since the grid's graph has loops
    return _beliefs(right, below, messages)


def _beliefs(right: Array, below: Array, messages: Array) -> tuple[Array, Array]:
    upright, level = right.astype(float), below.astype(float)
    upright[:-1] += messages[0]
    upright[1:] += messages[1]
    level[:, :-1] += messages[2]
    level[:, 1:] += messages[3]
    return upright, level

"""Tell highlighter from a printed tint. One cell alone cannot; but print colours whole rooms, and a marker does not."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board
from vision.cells.pieces import grounds, group_alike

DARK_GRAIN = 16  # grey levels added before colours are compared as ratios, since dark ones are noisy
ONE_HUE = 0.11  # the distance in hue within which two grounds are the same, whatever the light
NO_LIGHTER = 1.1  # ink lightens no colour of the paper beside it by more than uneven light does
WITHIN_ROOMS = 0.15  # of a colour's edges inside rooms; if it ends at so many of them, it does not follow the rooms


def _hues(colours: Array) -> Array:
    """BGR colours as log-ratios to their mean, which a shadow leaves alone."""
    logs = np.log(colours + DARK_GRAIN)
    return np.asarray(logs - logs.mean(-1, keepdims=True))


def highlighted(board: Board, rooms: Array, filled: Array) -> Array:
    """A mask of the cells in a colour that ends inside `rooms` (an id per cell), and is the darker one there.

    The cells known to be `filled` are left out: a blue scribble says nothing about a blue room.
    """
    colours = grounds(board)
    hue, light = _hues(colours).reshape(-1, 3), colours.reshape(-1, 3)
    index = np.arange(rooms.size).reshape(rooms.shape)
    pairs = np.hstack([[a.ravel(), b.ravel()] for a, b in ((index[:, 1:], index[:, :-1]), (index[1:], index[:-1]))])
    pairs = pairs[:, np.equal(*rooms.ravel()[pairs]) & ~filled.ravel()[pairs].any(0)]
    own, other = np.hstack([pairs, pairs[::-1]])
    ends = np.linalg.norm(hue[own] - hue[other], axis=1) > ONE_HUE
    marked = np.zeros(rooms.size, bool)
    for group in group_alike(hue, ONE_HUE) if ends.any() else ():
        edges = group[own]
        darker = (light[own] < NO_LIGHTER * light[other]).all(1)[edges & ends]
        if len(darker) > WITHIN_ROOMS * edges.sum() and darker.mean() > 0.5:
            marked |= group
    return marked.reshape(rooms.shape)

"""Link detected crossings into patches of lattice."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.crossings import Crossings

Patch = dict[tuple[int, int], int]  # (col, row) of a vertex -> its index among the crossings
FEWEST_CELLS = 4
MOST_SKEW = 0.25  # of a side; how far a cell may be from a parallelogram about its middle
MOST_ASPECT = 2.4  # a non-square cell seen at a steep tilt


def link_patches(crossings: Crossings) -> Iterator[tuple[Array, Array]]:
    """For each run of cells that share sides: its vertices' (col, row) from 0, and their (x, y)."""
    quads = _quads(crossings).tolist()
    sides = {(quad[k], quad[(k + 1) % 4]): (index, k) for index, quad in enumerate(quads) for k in range(4)}
    steps = (0, 0), (1, 0), (1, 1), (0, 1)
    seen: set[int] = set()
    for start in range(len(quads)):
        if start in seen:
            continue
        seen.add(start)
        patch: Patch = {}
        queue = [(start, 0, 0, 0)]  # a quad, which of its corners is the top left, and its (col, row)
        for index, first, col, row in queue:
            quad = quads[index][first:] + quads[index][:first]
            for k, (right, down) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))):
                patch.setdefault((col + steps[k][0], row + steps[k][1]), quad[k])
                other, side = sides.get((quad[(k + 1) % 4], quad[k]), (start, 0))
                if other not in seen:
                    seen.add(other)
                    queue.append((other, (side - k - 2) % 4, col + right, row + down))
        places = np.array(list(patch))
        if len(queue) >= FEWEST_CELLS and np.ptp(places, axis=0).min() >= 2:
            yield places - places.min(0), crossings.vertices[list(patch.values())]


def _quads(crossings: Crossings) -> Array:
    """The four vertices around each cell middle, clockwise, where they make a believable cell."""
    vertices, centres = crossings.vertices.astype(np.float32), crossings.centres.astype(np.float32)
    if len(vertices) < 4 or not len(centres):
        return np.zeros((0, 4), int)
    nearest: Array = cv2.batchDistance(centres, vertices, cv2.CV_32F, normType=cv2.NORM_L2, K=4)[1]
    spokes = vertices[nearest] - centres[:, None]
    quads = np.take_along_axis(nearest, np.argsort(np.arctan2(spokes[..., 1], spokes[..., 0])), 1)
    corners = vertices[quads]
    sides = np.linalg.norm(corners - np.roll(corners, 1, 1), axis=2)
    skew = np.linalg.norm(corners[:, 0] + corners[:, 2] - corners[:, 1] - corners[:, 3], axis=1)
    error = np.maximum(skew, np.linalg.norm(spokes.mean(1), axis=1)) / (sides.min(1) + 1e-6)
    good = np.flatnonzero((error < MOST_SKEW) & (sides.max(1) < MOST_ASPECT * sides.min(1)))
    return np.asarray(quads[good[np.argsort(error[good], kind="stable")]])

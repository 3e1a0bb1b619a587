"""Move single vertices where the page is crumpled past what a smooth warp can follow.

A crossing that the network sees near a vertex may as well be part of a digit or a pen stroke, so the vertex
moves there only if its edges then lie on more ink.
"""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh

CELL = 24  # pixels a cell in the flattened view
SETTLED = 0.08  # cells; a crossing this near its vertex is on it
GAIN = 1.6  # the ink under a vertex's edges after a move over that before, from which it is made
ALONG = np.linspace(0.1, 0.6, 6)  # where an edge is sampled, as shares of the way to the neighbour
GRAIN = 4  # grey levels of noise
WIDEST_LINE = 7  # pixels


def better_places(grey: Array, mesh: Mesh, crossings: Array) -> Array:
    """A boolean per vertex: it should move to its crossing. `crossings` are (x, y), and NaN where none was seen."""
    offsets = np.nan_to_num(crossings - mesh.points)
    far: Array = np.linalg.norm(offsets, axis=2) > SETTLED * mesh.cell_size
    if not far.any():
        return far
    flat = mesh.flatten(grey, CELL, 1)
    steps = np.stack([np.gradient(mesh.points, axis=axis) for axis in (1, 0)], 3)  # pixels a cell, across and down
    vertices = (np.dstack(np.meshgrid(np.arange(mesh.cols + 1), np.arange(mesh.rows + 1))) + 1) * CELL - 0.5
    moved = vertices + CELL * (np.linalg.pinv(steps) @ offsets[..., None])[..., 0]
    # Unlike the rim of a thumb, a line stands out on both sides. In a dark theme it is the lighter.
    window = np.ones((WIDEST_LINE, WIDEST_LINE), np.uint8)
    ridges = (
        cv2.morphologyEx(flat, kind, window).astype(np.float32) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
    )
    ink = max(ridges, key=lambda layer: float(_under_edges(layer, moved).sum()))
    levels = np.log(ink + GRAIN)  # so that a thin line counts beside a bold one
    return np.asarray(far & (_under_edges(levels, moved) - _under_edges(levels, vertices) > np.log(GAIN)))


def _under_edges(layer: Array, vertices: Array) -> Array:
    """The mean of a layer along the near part of each vertex's edges."""
    total, count = np.zeros(vertices.shape[:2]), np.zeros(vertices.shape[:2])
    for first, second in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        for own, other in ((first, second), (second, first)):
            for share in ALONG:
                places = vertices[own] + share * (vertices[other] - vertices[own])
                total[own] += cv2.remap(layer, places.astype(np.float32), None, cv2.INTER_LINEAR)
                count[own] += 1
    return np.asarray(total / count)

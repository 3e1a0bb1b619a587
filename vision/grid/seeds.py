"""Search a picture for patches of lattice, from coarse to fine, and grow each one.

A small copy shows most grids. Only the regions that look like a grid and give none are searched again, enlarged.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.crossings import SMALLEST_CELL, STRIDE, find_crossings
from vision.grid.fitting import fit_mesh
from vision.grid.growth import MOST_LINES, grow, is_sized
from vision.grid.patches import link_patches
from vision.mesh import Mesh, halved

OVERVIEW = 640_000  # pixels; the largest copy of the whole picture that is searched
LAST_LOOK = 110  # pixels along the longer side of the smallest copy
CLOSER_LOOKS = 6  # regions that are searched again
SMALLEST_REGION = 5  # pixels of the network's map, each way
CLOSER = 3.5  # times; from the smallest cells that the network notices to those that it resolves
LARGEST_LOOK = 1_500_000  # pixels in such a region
MOST_SEEDS = 60  # bounds the work on graph paper, tiles and noise


@dataclass(frozen=True, eq=False)
class Overview:
    """A small grey copy of a picture, and the network's probability that each part of it lies in a grid."""

    grey: Array
    scale: float
    grid_map: Array
    map_scale: float


def find_lattices(grey: Array) -> tuple[list[Mesh], Overview]:
    """Every lattice that the network finds in a grey picture."""
    scale = min(1.0, (OVERVIEW / grey.size) ** 0.5)
    small = _resized(grey, scale)
    copies = [small]
    while max(copies[-1].shape) >= 2 * LAST_LOOK:
        copies.append(_resized(copies[-1], 0.5))
    looks = {level: _look(copy, grey.shape) for level, copy in enumerate(copies) if copy.size < OVERVIEW / 2}
    lattices = _grow_all(grey, [seed for seeds, _ in looks.values() for seed in seeds], [])
    smallest = min((mesh.cell_size for mesh in lattices if is_sized(mesh)), default=0.0)
    if 0 not in looks and smallest * scale / 2 < SMALLEST_CELL:  # no grid, or print so small that some may be missed
        looks[0] = _look(small, grey.shape)
        lattices = _grow_all(grey, looks[0][0], lattices)
    finest = min(looks)
    overview = Overview(small, scale, looks[finest][1], scale / 2**finest / STRIDE)
    for left, top, right, bottom in _unexplained(overview, lattices):
        region = grey[top:bottom, left:right]
        zoom = min(2.0, CLOSER * STRIDE * overview.map_scale, (LARGEST_LOOK / region.size) ** 0.5)
        seeds = _look(_resized(region, zoom), region.shape)[0]
        lattices = _grow_all(grey, [Mesh(seed.points + np.array([left, top])) for seed in seeds], lattices)
    return lattices, overview


def _resized(grey: Array, scale: float) -> Array:
    size = max(1, round(grey.shape[1] * scale)), max(1, round(grey.shape[0] * scale))
    while grey.shape[1] >= 2 * size[0] and grey.shape[0] >= 2 * size[1]:
        grey = halved(grey)
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def _look(small: Array, shape: tuple[int, ...]) -> tuple[list[Mesh], Array]:
    """Patches of lattice in a resized picture, placed in the original of `shape`, and its map of grids."""
    crossings = find_crossings(small)
    seeds = []
    for places, points in link_patches(crossings):
        cols, rows = places.max(0)
        if max(rows, cols) <= 2 * MOST_LINES and (mesh := fit_mesh(places, points, rows, cols)):
            seeds.append(mesh.scaled(np.array(shape[::-1]) / small.shape[::-1]))
    return seeds, crossings.grid_map[: -(-small.shape[0] // STRIDE), : -(-small.shape[1] // STRIDE)]


def _unexplained(overview: Overview, lattices: list[Mesh]) -> Iterator[Array]:
    """The left, top, right and bottom in the picture of the largest regions that look like a grid and gave none."""
    mask = (overview.grid_map > 0.5).astype(np.uint8)
    for mesh in lattices:
        rimmed = mesh.block(-1, mesh.rows + 1, -1, mesh.cols + 1).scaled(overview.map_scale)
        cv2.fillPoly(mask, [rimmed.outline.astype(np.int32)], (0,))
    stats = cv2.connectedComponentsWithStats(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)))[2][1:]
    stats = stats[stats[:, 2:4].min(1) >= SMALLEST_REGION]
    for x, y, width, height, _ in stats[np.argsort(-stats[:, 4], kind="stable")[:CLOSER_LOOKS]]:
        yield (np.array([x - 2, y - 2, x + width + 2, y + height + 2]).clip(0) / overview.map_scale).astype(int)


def _grow_all(grey: Array, seeds: list[Mesh], lattices: list[Mesh]) -> list[Mesh]:
    budget = MOST_SEEDS
    for seed in sorted(seeds, key=lambda mesh: -mesh.points.size):
        if budget and not any(old.covers(seed) for old in lattices):
            budget -= 1
            new = grow(grey, seed)
            if new and not any(old.covers(new) and old.points.size >= new.points.size for old in lattices):
                lattices = [old for old in lattices if not new.covers(old)] + [new]
    return lattices

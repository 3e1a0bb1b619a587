"""Search a picture for patches of lattice, from coarse to fine, and grow each one.

A small copy shows most grids. Only the regions that look like a grid and give none are searched again, enlarged.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.crossings import SMALLEST_CELL, STRIDE, find_crossings
from vision.grid.fitting import fit_mesh
from vision.grid.growth import MOST_LINES, grow, is_sized
from vision.grid.overview import Overview
from vision.grid.patches import link_patches
from vision.mesh import Mesh, halved

OVERVIEW = 640_000  # pixels; the largest copy of the whole picture that is searched
LAST_LOOK = 110  # pixels along the longer side of the smallest copy
CLOSER_LOOKS = 6  # regions that are searched again
SMALLEST_REGION = 5  # pixels of the network's map, each way
CLOSER = 3.5  # times; from the smallest cells that the network notices to those that it resolves
LARGEST_LOOK = 1_500_000  # pixels in such a region
MOST_SEEDS = 60  # bounds the work on graph paper, tiles and noise


def find_lattices(grey: Array) -> tuple[list[Mesh], Overview]:
    """Every lattice that the network finds in a grey picture."""
    scale = min(1.0, (OVERVIEW / grey.size) ** 0.5)
    small = _resized(grey, scale)
    copies = [small]
    while max(copies[-1].shape) >= 2 * LAST_LOOK:
        copies.append(_resized(copies[-1], 0.5))
    looks = {level: _look(copy, grey.shape) for level, copy in enumerate(copies) if copy.size < OVERVIEW / 2}
    finest = min(looks)
    overview = Overview(small, scale, looks[finest][1], scale / 2**finest / STRIDE)
    meshes = _grow_all(grey, overview, [seed for seeds, _ in looks.values() for seed in seeds], [])
    smallest = min((mesh.cell_size for mesh in meshes if is_sized(mesh)), default=0.0)
    if finest and smallest * scale / 2 < SMALLEST_CELL:  # no grid, or print so small that some may be missed
        seeds, grid_map = _look(small, grey.shape)
        overview = Overview(small, scale, grid_map, scale / STRIDE)
        meshes = _grow_all(grey, overview, seeds, meshes)
    for left, top, right, bottom in _unexplained(overview, meshes):
        region = grey[top:bottom, left:right]
        zoom = min(2.0, CLOSER * STRIDE * overview.map_scale, (LARGEST_LOOK / region.size) ** 0.5)
        seeds = _look(_resized(region, zoom), region.shape)[0]
        meshes = _grow_all(grey, overview, [Mesh(seed.points + np.array([left, top])) for seed in seeds], meshes)
    return meshes, overview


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


def _unexplained(overview: Overview, meshes: list[Mesh]) -> Iterator[Array]:
    """The left, top, right and bottom in the picture of the largest regions that look like a grid and gave none."""
    mask = (overview.grid_map > 0.5).astype(np.uint8)
    for mesh in meshes:
        rimmed = mesh.block(-1, mesh.rows + 1, -1, mesh.cols + 1).scaled(overview.map_scale)
        cv2.fillPoly(mask, [rimmed.outline.astype(np.int32)], (0,))
    stats = cv2.connectedComponentsWithStats(cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)))[2][1:]
    stats = stats[stats[:, 2:4].min(1) >= SMALLEST_REGION]
    for x, y, width, height, _ in stats[np.argsort(-stats[:, 4], kind="stable")[:CLOSER_LOOKS]]:
        box = (np.array([x - 2, y - 2, x + width + 2, y + height + 2]).clip(0) / overview.map_scale).astype(int)
        if not _is_beside_darker_grids(overview, box[[[0, 1], [2, 1], [2, 3], [0, 3]]], meshes):
            yield box


def _is_beside_darker_grids(overview: Overview, polygon: Array, meshes: list[Mesh]) -> bool:
    """Whether a region looks like show-through, on a page whose own print has given a grid."""
    return any(map(is_sized, meshes)) and overview.is_faint(polygon, meshes)


def _grow_all(grey: Array, overview: Overview, seeds: list[Mesh], meshes: list[Mesh]) -> list[Mesh]:
    budget = MOST_SEEDS
    for seed in sorted(seeds, key=lambda mesh: -mesh.points.size):
        if not budget or any(old.covers(seed) for old in meshes):
            continue
        if is_sized(seed) or not _is_beside_darker_grids(overview, seed.outline, meshes):
            budget -= 1
            new = grow(grey, seed)
            if new and not any(old.covers(new) and old.points.size >= new.points.size for old in meshes):
                meshes = [old for old in meshes if not new.covers(old)] + [new]
    return meshes

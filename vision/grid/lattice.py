"""Find every grid in a picture, and whatever else looks like one.

The lattice network looks at the picture at several scales, and each patch of cells that it finds is grown into a
grid. The ink then says where each grid ends. A frame that still holds no whole grid has its lines counted.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.crossings import STRIDE, find_crossings
from vision.grid.fitting import fit_mesh
from vision.grid.frame import fit_to_frame, with_hidden_rows, without_ghosts
from vision.grid.growth import FEWEST_LINES, MOST_LINES, grow, snap
from vision.grid.gutter import join_across_gutters, split_at_gutter
from vision.grid.outlines import fill_outlines, find_outlines
from vision.grid.patches import link_patches
from vision.grid.remnants import Remnant, find_remnants
from vision.grid.view import View, view_of
from vision.mesh import Mesh, halved

NARROWEST = 2  # rows or columns of a lattice that may be part of a grid
FIRST_LOOK = 500_000  # pixels; the largest copy of the whole picture that is searched
LAST_LOOK = 110  # pixels along the longer side of the smallest copy
CLOSER_LOOKS = 6  # regions that are searched again, enlarged
MOST_SEEDS = 60  # bounds the work on graph paper, tiles and noise
FRAMING_ROUNDS = 12


@dataclass(frozen=True, eq=False)
class Grids:
    """What a picture holds. Each mesh is turned to lie nearest to the picture's own way up."""

    meshes: list[Mesh]
    remnants: list[Remnant]


def count_grids(picture: Array) -> Grids:
    """The grids of a BGR picture, and what looks like a grid but gives no mesh."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    scale = min(1.0, (FIRST_LOOK / grey.size) ** 0.5)
    small = _resized(grey, scale)
    lattices, grid_map = _find_lattices(grey, small, scale)
    views = without_ghosts([view_of(grey, mesh) for mesh in lattices if min(mesh.rows, mesh.cols) >= NARROWEST])
    views = [part for view in views for part in _framed(grey, view)]
    views = [
        one
        for one in views
        if not any(other.mesh.area > one.mesh.area and other.mesh.covers(one.mesh) for other in views)
    ]
    views = join_across_gutters(grey, views)
    outlines = find_outlines(small, grid_map, scale)
    views = fill_outlines(grey, outlines, views)
    meshes = [_upright(with_hidden_rows(view)) for view in views if _is_sized(view.mesh)]
    scraps = [view for view in views if not _is_sized(view.mesh)]
    return Grids(meshes, find_remnants(small, grid_map, scale, outlines, scraps, meshes))


def find_grids(picture: Array) -> list[Mesh]:
    """The meshes alone."""
    return count_grids(picture).meshes


def snap_to_lines(picture: Array, rough: Mesh) -> Mesh:
    """Move a roughly placed mesh onto the printed lines near it, keeping its rows and columns."""
    return snap(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), rough)


def _is_sized(mesh: Mesh) -> bool:
    return min(mesh.rows, mesh.cols) >= FEWEST_LINES and max(mesh.rows, mesh.cols) <= MOST_LINES


def _find_lattices(grey: Array, small: Array, scale: float) -> tuple[list[Mesh], Array]:
    """Every lattice that the network finds, and its map of grids in `small`, the picture at `scale`."""
    seeds, grid_map = _look(small, grey.shape)
    while max(small.shape) >= 2 * LAST_LOOK:
        small = _resized(small, 0.5)
        seeds += _look(small, grey.shape)[0]
    grids = _grow_all(grey, seeds, [])
    for x, y, width, height in _unexplained(grid_map, [grid.scaled(scale / STRIDE) for grid in grids]):
        left, top, right, bottom = (
            max(0, int(v * STRIDE / scale)) for v in (x - 3, y - 3, x + width + 3, y + height + 3)
        )
        region = grey[top:bottom, left:right]
        closer = _resized(region, min(2.0, 4 * scale, (3 * FIRST_LOOK / region.size) ** 0.5))
        seeds = [Mesh(seed.points + np.array([left, top])) for seed in _look(closer, region.shape)[0]]
        grids = _grow_all(grey, seeds, grids)
    return grids, grid_map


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


def _unexplained(grid_map: Array, grids: list[Mesh]) -> Iterator[Array]:
    """Boxes (x, y, width, height) in the map that look like a grid where none was found."""
    left = (grid_map > 0.5).astype(np.uint8)
    for grid in grids:
        cv2.fillPoly(left, [grid.outline.astype(np.int32)], (0,))
    left = cv2.morphologyEx(left, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8)).astype(np.uint8)
    stats = cv2.connectedComponentsWithStats(left)[2][1:]
    yield from stats[np.argsort(-stats[:, 4], kind="stable")[:CLOSER_LOOKS], :4]


def _grow_all(grey: Array, seeds: list[Mesh], grids: list[Mesh]) -> list[Mesh]:
    budget = MOST_SEEDS
    for seed in sorted(seeds, key=lambda mesh: -mesh.points.size):
        if budget and not any(grid.covers(seed) for grid in grids):
            budget -= 1
            new = grow(grey, seed)
            if new and not any(grid.covers(new) and grid.points.size >= new.points.size for grid in grids):
                grids = [grid for grid in grids if not new.covers(grid)] + [new]
    return grids


def _framed(grey: Array, view: View) -> list[View]:
    """The grid or grids in a lattice, each ending at its own frame."""
    if halves := split_at_gutter(view):
        views = [view_of(grey, snap(grey, half)) for half in halves if min(half.rows, half.cols) >= NARROWEST]
        return [part for half in views for part in _framed(grey, half)]
    for _ in range(FRAMING_ROUNDS):
        if (fitted := fit_to_frame(grey, view)) is view.mesh:
            break
        view = view_of(grey, snap(grey, fitted))
    return [view]


def _upright(mesh: Mesh) -> Mesh:
    def lean(candidate: Mesh) -> float:
        across, down = (np.diff(candidate.points, axis=axis).mean((0, 1)) for axis in (1, 0))
        return float(across[0] / np.linalg.norm(across) + down[1] / np.linalg.norm(down))

    return max((mesh.turned(way) for way in range(4)), key=lean)

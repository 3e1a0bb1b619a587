"""Find every grid in a picture.

The lattice network looks at the picture at several scales. Each patch of cells that it finds is flattened
to one size and looked at again, and grows or shrinks by whole rows and columns until it is the grid.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.crossings import STRIDE, find_crossings
from vision.grid.frame import View, fit_to_frame, split_at_gutter, view_of, without_ghosts
from vision.grid.patches import fit_mesh, link_patches
from vision.mesh import Mesh, halved

FEWEST_LINES, MOST_LINES = 4, 50  # rows or columns in a grid
SLACK = 1  # lines by which a side may still move when it is fitted to its frame
FIRST_LOOK = 500_000  # pixels; the largest copy of the whole picture that is searched
LAST_LOOK = 110  # pixels along the longer side of the smallest copy
CLOSER_LOOKS = 6  # regions that are searched again, enlarged
FLAT_CELL = 24  # pixels a cell in the flattened view
RIM = 2  # cells looked at beyond the present frame
SNAP = 0.22  # cells; how far from its expected place a vertex may be found
TOO_TALL = 1.19  # a row's height over its neighbours'
CELL_LIKE = 0.7  # the network's probability from which a cell counts in full
WHOLE_LINE = 0.72  # share of a row's cells that must count; a neighbour seldom lines up with so many
FEWEST_SEEN = 0.5  # of a grid's vertices
MOST_ROUNDS = 14
MOST_SEEDS = 60  # bounds the work on graph paper, tiles and noise


def find_grids(picture: Array) -> list[Mesh]:
    """The lattices of a BGR picture, each turned to lie nearest to the picture's own way up."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    scale = min(1.0, (FIRST_LOOK / grey.size) ** 0.5)
    small = _resized(grey, scale)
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
    sized = [grid for grid in grids if _is_sized(grid, slack=SLACK)]
    parts = [part for view in without_ghosts([view_of(grey, grid) for grid in sized]) for part in _framed(grey, view)]
    parts = [part for part in parts if not any(_covered(part, other) and other.area > part.area for other in parts)]
    return [_upright(grid) for grid in parts if _is_sized(grid, slack=0)]


def _is_sized(mesh: Mesh, slack: int) -> bool:
    return FEWEST_LINES - slack <= min(mesh.rows, mesh.cols) and max(mesh.rows, mesh.cols) <= MOST_LINES + 4 * slack


def snap_to_lines(picture: Array, rough: Mesh) -> Mesh:
    """Move a roughly placed mesh onto the printed lines near it, keeping its rows and columns."""
    return _snap(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), rough)


def _snap(grey: Array, mesh: Mesh) -> Mesh:
    for _ in range(2):
        places, points, _present = _survey(grey, mesh)
        mesh = _fit_block(places, points, RIM, RIM + mesh.rows, RIM, RIM + mesh.cols) or mesh
    return mesh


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
    return seeds, crossings.grid_map


def _unexplained(grid_map: Array, grids: list[Mesh]) -> Iterator[Array]:
    """Boxes (x, y, width, height) in the map that look like a grid where none was found."""
    left = (grid_map > 0.5).astype(np.uint8)
    for grid in grids:
        cv2.fillPoly(left, [grid.outline.astype(np.int32)], (0,))
    left = cv2.morphologyEx(left, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8)).astype(np.uint8)
    stats = cv2.connectedComponentsWithStats(left)[2][1:]
    yield from stats[np.argsort(-stats[:, 4], kind="stable")[:CLOSER_LOOKS], :4]


def _covered(mesh: Mesh, by: Mesh) -> bool:
    probes = mesh.place(
        np.array([[0.5, 0.5], [0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]]) * [mesh.cols, mesh.rows]
    )
    return sum(by.contains(probe) for probe in probes) >= 3


def _grow_all(grey: Array, seeds: list[Mesh], grids: list[Mesh]) -> list[Mesh]:
    budget = MOST_SEEDS
    for seed in sorted(seeds, key=lambda mesh: -mesh.points.size):
        if budget and not any(_covered(seed, grid) for grid in grids):
            budget -= 1
            new = _grow(grey, seed)
            if new and not any(_covered(new, grid) and grid.points.size >= new.points.size for grid in grids):
                grids = [grid for grid in grids if not _covered(grid, new)] + [new]
    return grids


def _grow(grey: Array, seed: Mesh) -> Mesh | None:
    mesh, tried = seed, set()
    for _ in range(MOST_ROUNDS):
        tried.add((mesh.rows, mesh.cols))
        places, points, present = _survey(grey, mesh)
        if (fitted := _fit_block(places, points, *_extent(present))) is None:
            return None
        mesh = fitted
        if (mesh.rows, mesh.cols) in tried or max(mesh.rows, mesh.cols) > MOST_LINES:
            break
    return mesh


def _fit_block(places: Array, points: Array, top: int, bottom: int, left: int, right: int) -> Mesh | None:
    """The mesh of a block of surveyed cells, if enough of its vertices were seen."""
    inside = ((places >= (left, top)) & (places <= (right, bottom))).all(1)
    if inside.sum() < FEWEST_SEEN * (bottom - top + 1) * (right - left + 1):
        return None
    return fit_mesh(places[inside] - (left, top), points[inside], bottom - top, right - left)


def _survey(grey: Array, mesh: Mesh) -> tuple[Array, Array, Array]:
    """Look at a mesh and its rim, flattened: vertices by (col, row) and (x, y), and how cell-like each cell is."""
    margin = RIM + 0.5
    crossings = find_crossings(mesh.flatten(grey, FLAT_CELL, margin))
    spots = (crossings.vertices + 0.5) / FLAT_CELL - margin
    spots = spots[((spots > -margin) & (spots < np.array([mesh.cols, mesh.rows]) + margin)).all(1)]
    errors = np.linalg.norm(spots - np.round(spots), axis=1)
    order = np.argsort(errors, kind="stable")[: np.count_nonzero(errors < SNAP)]
    places, first = np.unique(np.round(spots[order]).astype(int) + RIM, axis=0, return_index=True)
    step = FLAT_CELL // STRIDE
    middles = cv2.dilate(crossings.centre_map, np.ones((2, 2), np.uint8))[step::step, step::step]
    present = middles[: mesh.rows + 2 * RIM, : mesh.cols + 2 * RIM].copy()
    centres = mesh.at(*(np.arange(n) - RIM + 0.5 for n in present.shape))
    points = mesh.place(spots[order][first])
    seen = np.full((present.shape[0] + 1, present.shape[1] + 1, 2), np.nan)
    seen[places[:, 1], places[:, 0]] = points
    present[_too_tall(seen)] = 0
    present[:, _too_tall(seen.transpose(1, 0, 2))] = 0
    present[((centres < 0) | (centres >= grey.shape[::-1])).any(2)] = np.nan
    return places, points, present


def _too_tall(seen: Array) -> Array:
    """Which rows stand out as taller than those beside them: they span the gap to another grid.

    `seen` holds the (x, y) of each vertex that was found, and NaN for the rest.
    """
    growth = np.sort(np.diff(np.log(np.linalg.norm(np.diff(seen, axis=0), axis=2)), axis=0), axis=1)
    counts = np.isfinite(growth).sum(1)
    growth = np.where(counts >= 3, growth[np.arange(len(growth)), counts // 2], np.nan)
    if np.isfinite(growth).any():
        growth -= np.nanmedian(growth)  # perspective makes every row grow alike
    return np.asarray(np.fmin(np.r_[np.nan, growth], np.r_[-growth, np.nan]) > np.log(TOO_TALL))


def _extent(present: Array) -> tuple[int, int, int, int]:
    """Top, bottom, left and right of the block of cells that holds the middle of the survey."""
    spans = [(RIM, n - RIM) for n in present.shape]
    for axis in (0, 1, 0, 1):
        lines = np.moveaxis(present, axis, 0)[:, slice(*spans[1 - axis])]
        seen = np.isfinite(lines).sum(1)
        # A line of cells counts when most of it looks like cells and enough of it is in the picture.
        good = (np.nansum(np.minimum(lines / CELL_LIKE, 1), 1) > WHOLE_LINE * seen) & (seen > 0.3 * lines.shape[1])
        edges = np.flatnonzero(np.diff(good, prepend=False, append=False)).reshape(-1, 2)
        if not len(edges):
            return 0, 0, 0, 0
        spans[axis] = tuple(edges[np.argmax(edges[:, 1] - edges[:, 0])].tolist())
    return *spans[0], *spans[1]


def _framed(grey: Array, view: View) -> list[Mesh]:
    """The grid or grids in a lattice, each ending at its own frame."""
    if halves := split_at_gutter(view):
        views = [view_of(grey, _snap(grey, half)) for half in halves if _is_sized(half, slack=SLACK)]
        return [part for half in views for part in _framed(grey, half)]
    for _ in range(MOST_ROUNDS // 2):
        if (fitted := fit_to_frame(view)) is view.mesh:
            break
        view = view_of(grey, _snap(grey, fitted))
    return [view.mesh]


def _upright(mesh: Mesh) -> Mesh:
    def lean(candidate: Mesh) -> float:
        across, down = (np.diff(candidate.points, axis=axis).mean((0, 1)) for axis in (1, 0))
        return float(across[0] / np.linalg.norm(across) + down[1] / np.linalg.norm(down))

    return max((mesh.turned(way) for way in range(4)), key=lean)

"""Grow a patch of lattice into a whole grid, and settle its mesh on the lines.

The patch is flattened to one size and shown to the lattice network again, and gains or loses whole rows and
columns until nothing changes.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.crossings import STRIDE, find_crossings
from vision.grid.crumple import better_places
from vision.grid.fitting import fit_mesh, local_mean
from vision.mesh import Mesh

FEWEST_LINES, MOST_LINES = 4, 50  # rows or columns in a grid
FLAT_CELL = 24  # pixels a cell in the flattened view
BEYOND = 2  # cells looked at beyond the present frame
SNAP = 0.22  # cells; how far from its expected place a vertex may be found
AT_EDGE = 0.1  # cells; the network misplaces a crossing this near the picture's edge
TOO_TALL = 1.19  # a row's height over its neighbours'
CELL_LIKE = 0.7  # the network's probability from which a cell counts in full
WHOLE_LINE = 0.72  # share of a row's cells that must count; a neighbour seldom lines up with so many
FEWEST_SEEN = 0.35  # of a grid's vertices
MOST_ROUNDS = 14
CRUMPLED = 0.4  # cells; how far from the mesh a vertex may be
FEWEST_MOVES = 3  # vertices; fewer are no crumple, and not worth another look
FOLLOWING_ROUNDS = 4


@dataclass(frozen=True, eq=False)
class Survey:
    """What the network sees of a mesh and its margin. Arrays have an entry per vertex or cell, or NaN."""

    points: Array  # the (x, y) of the crossing nearest to each vertex
    misses: Array  # its distance from the vertex, in cells
    cells: Array  # how cell-like each cell is

    def fit(self, top: int, bottom: int, left: int, right: int) -> Mesh | None:
        """The mesh of a block of the survey, if enough of its vertices were seen."""
        block = np.s_[top : bottom + 1, left : right + 1]
        seen = self.misses[block] < SNAP
        if seen.mean() < FEWEST_SEEN:
            return None
        return fit_mesh(np.argwhere(seen)[:, ::-1], self.points[block][seen], bottom - top, right - left)


def is_sized(mesh: Mesh) -> bool:
    return min(mesh.rows, mesh.cols) >= FEWEST_LINES and max(mesh.rows, mesh.cols) <= MOST_LINES


def grow(grey: Array, seed: Mesh) -> Mesh | None:
    mesh, tried = seed, set()
    for _ in range(MOST_ROUNDS):
        tried.add((mesh.rows, mesh.cols))
        seen = survey(grey, mesh)
        top, bottom, left, right = _extent(seen.cells)
        if (fitted := seen.fit(top, bottom, left, right)) is None:
            return None
        mesh = fitted
        if max(mesh.rows, mesh.cols) > MOST_LINES:
            break
        if (mesh.rows, mesh.cols) in tried:
            return _follow_lines(grey, mesh, seen.points[top : bottom + 1, left : right + 1])
    return mesh


def snap(grey: Array, mesh: Mesh) -> Mesh:
    """Move a roughly placed mesh onto the printed lines near it, keeping its rows and columns."""
    for _ in range(2):
        seen = survey(grey, mesh)
        mesh = seen.fit(BEYOND, BEYOND + mesh.rows, BEYOND, BEYOND + mesh.cols) or mesh
    return _follow_lines(grey, mesh, seen.points[BEYOND:-BEYOND, BEYOND:-BEYOND])


def crossings_beyond(grey: Array, mesh: Mesh) -> Array:
    """A boolean per upright line: the network sees a crossing on it, one cell above the mesh."""
    return np.asarray(survey(grey, mesh.block(0, 1, 0, mesh.cols)).misses[BEYOND - 1, BEYOND:-BEYOND] < SNAP)


def share_seen(grey: Array, mesh: Mesh) -> float:
    """The share of a mesh's vertices at which the network sees a crossing."""
    return float(np.mean(survey(grey, mesh).misses[BEYOND:-BEYOND, BEYOND:-BEYOND] < SNAP))


def survey(grey: Array, mesh: Mesh) -> Survey:
    margin, shape = BEYOND + 0.5, (mesh.rows + 2 * BEYOND + 1, mesh.cols + 2 * BEYOND + 1)
    crossings = find_crossings(mesh.flatten(grey, FLAT_CELL, margin))
    spots = (crossings.vertices + 0.5) / FLAT_CELL - margin
    spots = spots[((spots > -margin) & (spots < np.array([mesh.cols, mesh.rows]) + margin)).all(1)]
    placed = mesh.place(spots)
    spots = spots[np.minimum(placed, np.array(grey.shape[::-1]) - 1 - placed).min(1) > AT_EDGE * mesh.cell_size]
    errors = np.linalg.norm(spots - np.round(spots), axis=1)
    order = np.argsort(errors, kind="stable")[: np.count_nonzero(errors < CRUMPLED)]
    cols, rows = np.round(spots[order]).astype(int).T + BEYOND
    first = np.unique(rows * shape[1] + cols, return_index=True)[1]
    points, misses, at = np.full((*shape, 2), np.nan), np.full(shape, np.nan), (rows[first], cols[first])
    points[at], misses[at] = mesh.place(spots[order[first]]), errors[order[first]]
    step = FLAT_CELL // STRIDE
    middles = cv2.dilate(crossings.centre_map, np.ones((2, 2), np.uint8))[step::step, step::step]
    cells = middles[: shape[0] - 1, : shape[1] - 1].copy()
    near = np.where(misses[..., None] < SNAP, points, np.nan)
    cells[_too_tall(near)] = 0
    cells[:, _too_tall(near.transpose(1, 0, 2))] = 0
    centres = mesh.at(*(np.arange(n) - BEYOND + 0.5 for n in cells.shape))
    cells[((centres < 0) | (centres >= grey.shape[::-1])).any(2)] = np.nan
    return Survey(points, misses, cells)


def _follow_lines(grey: Array, mesh: Mesh, points: Array) -> Mesh:
    """Move vertices onto the crossings near them, and look again, until the mesh lies on the ink.

    `points` are the crossings that were last seen at the vertices.
    """
    for _ in range(FOLLOWING_ROUNDS):
        moves = better_places(grey, mesh, points)
        if not moves.any():
            break
        offsets = np.where(moves[..., None], points - mesh.points, 0)
        unseen = np.isnan(points[..., :1])  # these go with their neighbours, and may be seen from there
        mesh = replace(mesh, points=mesh.points + np.where(unseen, local_mean(offsets, 1.0 - unseen, 1.0), offsets))
        if moves.sum() < FEWEST_MOVES:
            break
        points = survey(grey, mesh).points[BEYOND:-BEYOND, BEYOND:-BEYOND]
    return mesh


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
    spans = [(BEYOND, n - BEYOND) for n in present.shape]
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

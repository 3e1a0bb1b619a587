"""Find every grid in a picture, and whatever else looks like one.

Patches of lattice are grown into grids, and the ink then says where each grid ends. Parts that face each other
across a gutter are joined, and a frame that still holds no whole grid has its lines counted.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.frame import Framing, fit_to_frame, judge_framing, with_hidden_rows
from vision.grid.growth import is_sized, snap
from vision.grid.gutter import join_across_gutters, split_at_gutter, without_gutter_column
from vision.grid.outlines import SAME_AREA, fill_outlines, find_outlines
from vision.grid.seeds import find_lattices
from vision.grid.show_through import without_show_through
from vision.grid.sides import Lattice
from vision.grid.unread_regions import UnreadRegion, find_unread_regions
from vision.grid.view import view_of
from vision.mesh import Mesh, turn

NARROWEST = 2  # rows or columns of a lattice that may be part of a grid
FRAMING_ROUNDS = 12
OVERGROWN = 1.35  # of a whole grid's vertices; a mesh over it with up to so many has taken in a caption or a stroke


@dataclass(frozen=True, eq=False)
class FoundGrid:
    mesh: Mesh
    framing: Framing

    def turned(self, orientation: int) -> FoundGrid:
        return FoundGrid(self.mesh.turned(orientation), self.framing.turned(orientation))


@dataclass(frozen=True, eq=False)
class Detections:
    """What a picture holds. Each grid is turned to lie nearest to the picture's own way up."""

    grids: list[FoundGrid]
    unread_regions: list[UnreadRegion]


def find_grids(picture: Array) -> Detections:
    """The grids of a BGR picture, and what looks like a grid but gives no mesh."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    meshes, overview = find_lattices(grey)
    outlines = find_outlines(overview)
    lattices = [Lattice(view_of(grey, mesh)) for mesh in meshes if min(mesh.rows, mesh.cols) >= NARROWEST]
    lattices = without_show_through(grey, overview, lattices)
    lattices = [part for lattice in lattices for part in _framed(grey, lattice)]
    lattices = join_across_gutters(grey, outermost(lattices))
    lattices = join_across_gutters(grey, fill_outlines(grey, overview, outlines, lattices))
    whole = [with_hidden_rows(grey, lattice) for lattice in lattices if is_sized(lattice.mesh)]
    fragments = [lattice for lattice in lattices if not is_sized(lattice.mesh)]
    grids = [
        FoundGrid(lattice.mesh, judge_framing(lattice)).turned(_nearest_upright(lattice.mesh)) for lattice in whole
    ]
    return Detections(grids, find_unread_regions(overview, outlines, fragments, [grid.mesh for grid in grids]))


def grid_at(picture: Array, mesh: Mesh) -> FoundGrid:
    """The grid whose place is known."""
    return FoundGrid(mesh, judge_framing(Lattice(view_of(picture, mesh))))


def snap_to_lines(picture: Array, rough: Mesh) -> Mesh:
    """Move a roughly placed mesh onto the printed lines near it, keeping its rows and columns."""
    return snap(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), rough)


def outermost(lattices: list[Lattice]) -> list[Lattice]:
    """Leave out the lattices that another has grown over. In one frame, the coarser has missed the thin lines."""

    def is_over(mesh: Mesh, other: Mesh) -> bool:
        if SAME_AREA < mesh.area / other.area < 1 / SAME_AREA:
            return (mesh.points.size, mesh.area) > (other.points.size, other.area) and mesh.covers(other)
        return mesh.area > other.area and mesh.covers(other)

    def is_overgrown(lattice: Lattice, whole: Lattice) -> bool:
        mesh, own = lattice.mesh, whole.mesh
        return own.covers(mesh) and mesh.area > SAME_AREA * own.area and mesh.points.size < OVERGROWN * own.points.size

    wholes = [lattice for lattice in lattices if len(lattices) > 1 and lattice.looks_whole]
    lattices = [one for one in lattices if one in wholes or not any(is_overgrown(one, whole) for whole in wholes)]
    return [lattice for lattice in lattices if not any(is_over(other.mesh, lattice.mesh) for other in lattices)]


def _framed(grey: Array, lattice: Lattice) -> list[Lattice]:
    """The grid or grids in a lattice, each ending at its own frame."""
    if halves := split_at_gutter(lattice.view):
        views = [view_of(grey, snap(grey, half)) for half in halves if min(half.rows, half.cols) >= NARROWEST]
        return [part for view in views for part in _framed(grey, Lattice(view))]
    for _ in range(FRAMING_ROUNDS):
        if (fitted := fit_to_frame(grey, lattice.view)) is lattice.mesh:
            break
        lattice = Lattice(view_of(grey, snap(grey, fitted)))
    closed_up = without_gutter_column(lattice.view)
    return [Lattice(view_of(grey, closed_up)) if closed_up else lattice]


def _nearest_upright(mesh: Mesh) -> int:
    """The quarter turn that brings a mesh's rows nearest to the picture's."""

    def alignment(orientation: int) -> float:
        across, down = (np.diff(turn(mesh.points, orientation), axis=axis).mean((0, 1)) for axis in (1, 0))
        return float(across[0] / np.linalg.norm(across) + down[1] / np.linalg.norm(down))

    return max(range(4), key=alignment)

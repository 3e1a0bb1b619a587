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
from vision.grid.ghosts import without_ghosts
from vision.grid.growth import is_sized, snap
from vision.grid.gutter import join_across_gutters, split_at_gutter
from vision.grid.outlines import SAME_AREA, fill_outlines, find_outlines
from vision.grid.seeds import find_lattices
from vision.grid.sides import Piece
from vision.grid.unread_regions import UnreadRegion, find_unread_regions
from vision.grid.view import View, view_of
from vision.mesh import Mesh, turn

NARROWEST = 2  # rows or columns of a lattice that may be part of a grid
FRAMING_ROUNDS = 12
OVERGROWN = 1.35  # of a whole grid's vertices; a mesh over it with up to so many has taken in a caption or a stroke


@dataclass(frozen=True, eq=False)
class FoundGrid:
    mesh: Mesh
    framing: Framing

    def turned(self, way: int) -> FoundGrid:
        return FoundGrid(self.mesh.turned(way), self.framing.turned(way))


@dataclass(frozen=True, eq=False)
class Detections:
    """What a picture holds. Each grid is turned to lie nearest to the picture's own way up."""

    grids: list[FoundGrid]
    unread_regions: list[UnreadRegion]


def find_grids(picture: Array) -> Detections:
    """The grids of a BGR picture, and what looks like a grid but gives no mesh."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    lattices, overview = find_lattices(grey)
    outlines = find_outlines(overview)
    views = [view_of(grey, mesh) for mesh in lattices if min(mesh.rows, mesh.cols) >= NARROWEST]
    pieces = without_ghosts(grey, [Piece(part) for view in views for part in _framed(grey, view)])
    pieces = join_across_gutters(grey, outermost(pieces))
    pieces = join_across_gutters(grey, without_ghosts(grey, fill_outlines(grey, outlines, pieces)))
    whole = [with_hidden_rows(grey, piece) for piece in pieces if is_sized(piece.mesh)]
    scraps = [piece for piece in pieces if not is_sized(piece.mesh)]
    grids = [FoundGrid(piece.mesh, judge_framing(piece)).turned(_nearest_upright(piece.mesh)) for piece in whole]
    return Detections(grids, find_unread_regions(overview, outlines, scraps, [grid.mesh for grid in grids]))


def grid_at(picture: Array, mesh: Mesh) -> FoundGrid:
    """The grid whose place is known."""
    return FoundGrid(mesh, judge_framing(Piece(view_of(picture, mesh))))


def snap_to_lines(picture: Array, rough: Mesh) -> Mesh:
    """Move a roughly placed mesh onto the printed lines near it, keeping its rows and columns."""
    return snap(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), rough)


def outermost(pieces: list[Piece]) -> list[Piece]:
    """Leave out the pieces that another has grown over. In one frame, the coarser has missed the thin lines."""

    def is_over(mesh: Mesh, other: Mesh) -> bool:
        if SAME_AREA < mesh.area / other.area < 1 / SAME_AREA:
            return (mesh.points.size, mesh.area) > (other.points.size, other.area) and mesh.covers(other)
        return mesh.area > other.area and mesh.covers(other)

    def is_overgrown(piece: Piece, whole: Piece) -> bool:
        mesh, own = piece.mesh, whole.mesh
        return own.covers(mesh) and mesh.area > SAME_AREA * own.area and mesh.points.size < OVERGROWN * own.points.size

    wholes = [piece for piece in pieces if len(pieces) > 1 and piece.looks_whole]
    pieces = [one for one in pieces if one in wholes or not any(is_overgrown(one, whole) for whole in wholes)]
    return [piece for piece in pieces if not any(is_over(other.mesh, piece.mesh) for other in pieces)]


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


def _nearest_upright(mesh: Mesh) -> int:
    """The quarter turn that brings a mesh's rows nearest to the picture's."""

    def alignment(way: int) -> float:
        across, down = (np.diff(turn(mesh.points, way), axis=axis).mean((0, 1)) for axis in (1, 0))
        return float(across[0] / np.linalg.norm(across) + down[1] / np.linalg.norm(down))

    return max(range(4), key=alignment)

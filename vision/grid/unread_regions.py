"""What looks like a grid and gives no mesh."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.growth import FEWEST_LINES
from vision.grid.outlines import Contour, clockwise
from vision.grid.overview import Overview
from vision.grid.sides import Lattice
from vision.mesh import Mesh

# hidden:   glare or something else covers much of it
# blurred:  it is out of focus, or too small in the picture
# unruled:  it has neither a frame nor cells, as a field of dots or a row of keys
# cut-off:  little of it is in the picture
# too-few:  it has under FEWEST_LINES rows or columns
# too-many: it has over MOST_LINES
Cause = Literal["hidden", "blurred", "unruled", "cut-off", "too-few", "too-many"]

GRID_LIKE = 0.45  # the network's probability, from which a region is part of a grid
SMALLEST = 0.25  # of the area of a grid beside it; less is a logo, a keypad or an ornament
SMALLEST_UNRULED = 0.04  # of the picture, where the network's map is the only sign
SHORTEST_SIDE = 7  # pixels of the network's map; a few bold letters make smaller regions
MOST_ASPECT = 2.5  # a longer region is a headline or a toolbar
FEWEST_CELLS = 10  # that break off without a frame make part of a grid, whatever their shape


@dataclass(frozen=True, eq=False)
class UnreadRegion:
    corners: Array  # four (x, y), clockwise
    cause: Cause

    @property
    def box(self) -> Mesh:
        """Its place, as one cell."""
        return Mesh.from_corners(self.corners, 1, 1)


def find_unread_regions(
    overview: Overview, outlines: list[Contour], fragments: list[Lattice], meshes: list[Mesh]
) -> list[UnreadRegion]:
    """Account for all signs of a grid outside `meshes`.

    The signs are the network's map, the outlines that it takes for a grid's, and lattices of the wrong size.
    """
    unread_regions = [
        UnreadRegion(fragment.mesh.corners, cause) for fragment in fragments if (cause := _misfit(fragment))
    ]
    parts = [fragment for fragment in fragments if not _misfit(fragment)]
    frames = [one.box for one in outlines if one.grid_odds > GRID_LIKE and not any(map(one.box.covers, meshes))]
    signs = (overview.grid_map > GRID_LIKE).astype(np.uint8)
    for mesh in frames + [part.mesh for part in parts]:
        _paint(signs, mesh.scaled(overview.map_scale), 1)
    for mesh in meshes + [fragment.mesh for fragment in fragments if fragment not in parts]:
        _paint(signs, mesh.block(-1, mesh.rows + 1, -1, mesh.cols + 1).scaled(overview.map_scale), 0)
    for region in _regions(signs):
        unread_region = _explain_region(region, overview, parts, frames)
        if unread_region and not overview.is_faint(region / overview.map_scale, meshes):
            unread_regions.append(unread_region)
    least = SMALLEST * min((mesh.area for mesh in meshes), default=0)
    middles = [mesh.corners.mean(0) for mesh in meshes]  # fragments on two sides of a grid merge around it
    return [one for one in unread_regions if one.box.area >= least and not any(map(one.box.contains, middles))]


def _explain_region(region: Array, overview: Overview, parts: list[Lattice], frames: list[Mesh]) -> UnreadRegion | None:
    """Why a polygon in the network's map gave no grid; None if it is too unlike one."""
    box = Mesh.from_corners(clockwise(cv2.boxPoints(cv2.minAreaRect(region))), 1, 1).scaled(1 / overview.map_scale)
    parts = [part for part in parts if box.covers(part.mesh)]
    is_framed = any(map(box.covers, frames))
    if max(box.cell_shape) > MOST_ASPECT * box.cell_size and not any(map(_is_broken_off, parts)):
        return None
    if not (parts or is_framed) and cv2.contourArea(region) < SMALLEST_UNRULED * overview.grid_map.size:
        return None
    if region.min() <= 1 or (region.max(0) >= np.array(overview.grid_map.shape[::-1]) - 2).any():
        return UnreadRegion(box.corners, "cut-off")
    if any(map(_is_broken_off, parts)):
        return UnreadRegion(box.corners, "hidden")
    return UnreadRegion(box.corners, "blurred" if is_framed else "unruled")


def _is_broken_off(part: Lattice) -> bool:
    return "open" in part.sides and part.mesh.rows * part.mesh.cols >= FEWEST_CELLS


def _misfit(fragment: Lattice) -> Cause | None:
    """Why a whole lattice is of no use; None for a lattice of one."""
    fewer, more = sorted((fragment.mesh.rows, fragment.mesh.cols))
    if fewer >= FEWEST_LINES:
        return "too-many"
    return "too-few" if more <= MOST_ASPECT * fewer and fragment.is_closed else None


def _paint(mask: Array, mesh: Mesh, value: int) -> None:
    cv2.fillPoly(mask, [mesh.outline.round().astype(np.int32)], (value,))


def _regions(mask: Array) -> list[Array]:
    """The (x, y) around each region of a mask that is large enough for a grid."""
    solid = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    regions = [one.reshape(-1, 2) for one in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]]
    return [region for region in regions if min(cv2.minAreaRect(region)[1]) >= SHORTEST_SIDE]

"""Grids found by their frame: the second way to a mesh, where the network loses the lattice inside."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.grid.counting import suggest_size
from vision.grid.growth import share_seen, snap
from vision.grid.overview import Overview
from vision.grid.patches import MOST_ASPECT
from vision.grid.show_through import without_show_through
from vision.grid.sides import JOINED, Lattice
from vision.grid.view import View, view_of
from vision.mesh import Mesh

SHORTEST_SIDE = 36  # pixels in the searched copy of the picture
INK = 0.05  # how much darker than its surroundings a frame is at least, as a share
SQUARE_ENOUGH = 0.9  # the area of a shape's hull as a share of its four corners', or the reverse
FAINTEST_SIGN = 0.6  # the network's probability of a grid, under which an outline's lines are not counted
MOSTLY_SEEN = 0.8  # of a counted mesh's vertices
MOST_OUTLINES = 8  # that have their lines counted; bounds the work on a page of boxes
SAME_AREA = 0.93  # the share of an outline that its own mesh fills


@dataclass(frozen=True, eq=False)
class Contour:
    """A four-sided figure of connected ink."""

    box: Mesh  # as one cell
    grid_odds: float  # the network's mean probability that its inside is part of a grid


def find_outlines(overview: Overview) -> list[Contour]:
    """The outlines, placed in the whole picture; the smallest first."""
    level = cv2.GaussianBlur(overview.grey, (3, 3), 0.6)
    around = cv2.blur(level, (15, 15))
    dark = cv2.compare(level, cv2.convertScaleAbs(around, alpha=1 - INK, beta=-2), cv2.CMP_LT)
    contours, hierarchy = cv2.findContours(dark, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outlines = []
    for index, contour in enumerate(contours):
        if len(contour) < 4 or hierarchy[0, index, 3] >= 0 or min(cv2.boundingRect(contour)[2:]) < SHORTEST_SIDE:
            continue
        if (corners := _four_corners(contour)) is not None:
            box = Mesh.from_corners(corners, 1, 1)
            inside = box.scaled(overview.map_scale / overview.scale).flatten(overview.grid_map, 16, 0)
            outlines.append(Contour(box.scaled(1 / overview.scale), float(inside.mean())))
    return sorted(outlines, key=lambda outline: outline.box.area)


def _four_corners(contour: Array) -> Array | None:
    """The corners of a contour's hull, clockwise from the top left, if it is nearly four-sided."""
    hull = cv2.convexHull(contour)
    length = cv2.arcLength(hull, True)
    rough = (cv2.approxPolyDP(hull, share * length, True) for share in (0.02, 0.04, 0.07))
    corners = next((one.reshape(4, 2).astype(np.float32) for one in rough if len(one) == 4), None)
    if corners is None or cv2.contourArea(corners) < SQUARE_ENOUGH * cv2.contourArea(hull):
        return None
    if np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1).min() < SHORTEST_SIDE:
        return None
    return clockwise(corners)


def clockwise(corners: Array) -> Array:
    """Four (x, y) in order, from the top left."""
    x, y = (corners - corners.mean(0)).T
    ordered = corners[np.argsort(np.arctan2(y, x))]
    return np.roll(ordered, -int(ordered.sum(1).argmin()), 0)


def fill_outlines(grey: Array, overview: Overview, outlines: list[Contour], lattices: list[Lattice]) -> list[Lattice]:
    """Count the lines in each outline that holds no whole grid, and put its mesh in place of the lattices there."""
    budget = MOST_OUTLINES
    for outline in outlines:
        if not budget or outline.grid_odds <= FAINTEST_SIGN or _is_explained(outline.box, lattices):
            continue
        framed = [lattice.mesh for lattice in lattices if lattice.is_closed]
        if framed and overview.is_faint(outline.box.corners, framed):
            continue
        budget -= 1
        if (view := _counted(grey, outline.box)) is None:
            continue
        found, inside = Lattice(view), [lattice for lattice in lattices if outline.box.covers(lattice.mesh)]
        if found.is_closed or not any(lattice.looks_whole for lattice in inside):
            lattices = without_show_through(grey, overview, [*(one for one in lattices if one not in inside), found])
    return lattices


def _is_explained(box: Mesh, lattices: list[Lattice]) -> bool:
    """Whether an outline is a frame that was found, lies within one, or has only whole grids in it."""
    for lattice in lattices:
        share = lattice.mesh.area / box.area
        if lattice.mesh.covers(box) and share > SAME_AREA and (share < 1 / SAME_AREA or "open" not in lattice.sides):
            return True
    inside = [lattice for lattice in lattices if box.covers(lattice.mesh)]
    return bool(inside) and all(lattice.is_closed for lattice in inside)


def _counted(grey: Array, box: Mesh) -> View | None:
    """The grid whose frame is `box`, if its lines are evenly spaced and meet that frame, as no page's edge does."""
    if (size := suggest_size(grey, box.corners)) is None:
        return None
    mesh = Mesh.from_corners(box.corners, *size)
    if max(mesh.cell_shape) > MOST_ASPECT * mesh.cell_size:
        return None
    view = view_of(grey, snap(grey, mesh))
    if share_seen(grey, view.mesh) < MOSTLY_SEEN:
        return None
    return view if sum(side.joins(-0.8, -0.2) > JOINED for side in view.sides) >= 3 else None

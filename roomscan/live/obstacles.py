"""What keeps a camera frame from being a good picture of a grid."""

from __future__ import annotations

from collections.abc import Collection
from enum import Enum

import cv2
import numpy as np

from roomscan.live.memory import Seen
from roomscan.skipped import Skipped
from solver.model import Cell
from vision.arrays import Array
from vision.mesh import Mesh

MIN_CELL = 16  # pixels; a smaller grid may be read, but its photo is no use for correcting or checking
MIN_UNSURE_CELL = 24  # pixels; under this, coming closer is the likeliest cure for a doubt
FILLS_FRAME = 0.75  # of the frame's width or height; a grid so large would be cut off from closer
GUESSED_CELLS = 10  # rows and columns of a grid that gave no mesh
FLAT_CELL = 32  # pixels a cell at which a grid is measured
EDGE_SPAN = 4  # pixels there, within which a sharp edge has its whole rise
EDGE_QUANTILE = 0.98  # of the steps in brightness; those above it lie on lines and digits
# The steepest pixel's share of that rise. Sharp print has 0.4 to 0.5, small clues fail near 0.3, and 0.25 is a ramp.
MIN_SHARPNESS = 0.32
GLARE = 250  # grey level of a blown-out highlight
MIN_GLARE_SHARE = 0.1  # of a grid that gave no puzzle, under such highlights
DARK = 40  # grey level that little of a frame exceeds, where there is too little light to find lines


class Obstacle(Enum):
    """Each with its name and its remedy."""

    NO_GRID = "Looking for a puzzle", "Hold still, with the whole grid in view and filling most of the picture."
    DARK = "Too dark", "Turn on a light, or go nearer to one."
    FAR = "Too far", "Move closer, until the grid fills the picture."
    CUT_OFF = "Cut off", "Move back until the whole grid is in view."
    BLURRED = "Blurred", "Hold still. If it stays blurred, move back a little."
    GLARE = "Glare", "Tilt the page or the phone, so that the bright spot moves."
    COVERED = "Covered", "Move what lies on the grid. If that is ink, take the picture as it is."
    UNCLEAR = "Hard to read", "Flatten the page, and hold the phone straight above it in good light."


def obstacle_without_grid(frame: Array) -> Obstacle:
    return Obstacle.DARK if np.quantile(frame[::8, ::8], 0.9) < DARK else Obstacle.NO_GRID


def obstacle_to_puzzle(frame: Array, seen: Seen) -> Obstacle | None:
    """A sure reading is held back only by its size."""
    if _is_far(frame, seen.mesh, MIN_CELL if seen.sure else MIN_UNSURE_CELL):
        return Obstacle.FAR
    if seen.sure:
        return None
    flat = _flattened(frame, seen.mesh)
    if _sharpness(flat) < MIN_SHARPNESS:
        return Obstacle.BLURRED
    if seen.hidden:
        return Obstacle.GLARE if _is_bright(flat, seen.hidden) else Obstacle.COVERED
    return Obstacle.UNCLEAR if seen.is_mostly_unclear else None


def obstacle_to_skipped(frame: Array, skipped: Skipped) -> Obstacle | None:
    """None if the grid is plain to see, and just no puzzle of ours."""
    if skipped.reason == "cut-off":
        return Obstacle.CUT_OFF
    mesh = Mesh.from_corners(np.array(skipped.corners), GUESSED_CELLS, GUESSED_CELLS)
    if _is_far(frame, mesh, MIN_UNSURE_CELL):
        return Obstacle.FAR
    flat = _flattened(frame, mesh)
    if skipped.reason == "unreadable" and np.mean(flat >= GLARE) > MIN_GLARE_SHARE:
        return Obstacle.GLARE
    return Obstacle.BLURRED if _sharpness(flat) < MIN_SHARPNESS else None


def _is_far(frame: Array, mesh: Mesh, min_cell: float) -> bool:
    extent = np.ptp(mesh.corners, axis=0) / frame.shape[1::-1]
    return bool(mesh.cell_size < min_cell and extent.max() < FILLS_FRAME)


def _flattened(frame: Array, mesh: Mesh) -> Array:
    return cv2.cvtColor(mesh.flatten(frame, FLAT_CELL, 0), cv2.COLOR_BGR2GRAY).astype(np.float32)


def _sharpness(flat: Array) -> float:
    """The lesser of that down and across, since a moving camera smears only one way."""

    def rise(grey: Array, pixels: int) -> float:
        return float(np.quantile(np.abs(grey[pixels:] - grey[:-pixels]), EDGE_QUANTILE))

    return min(rise(grey, 1) / max(rise(grey, EDGE_SPAN), 1) for grey in (flat, flat.T))


def _is_bright(flat: Array, cells: Collection[Cell]) -> bool:
    """Whether these cells are as light as the rest, or lighter. A finger or a blot is darker."""
    means = flat.reshape(len(flat) // FLAT_CELL, FLAT_CELL, -1, FLAT_CELL).mean((1, 3))
    return bool(np.median([means[cell] for cell in cells]) >= np.median(means))

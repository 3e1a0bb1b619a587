"""Fill a frame's hidden cells with the pixels of an earlier frame that shows them.

The patched frame is then read afresh, so it earns its sureness as any photo does, and it is the photo that is kept.
"""

from __future__ import annotations

from collections.abc import Collection

import cv2
import numpy as np

from roomscan.live.memory import Seen
from solver.model import Cell
from vision.arrays import Array

HALO = 2  # cells around the hidden ones that are patched too, since glare fades out gradually
FITTED = 4  # cells from the hidden ones within which the frames are aligned; a curled page is flat over so few
MIN_FITTED_CELLS = 8  # twice what a homography needs
FEATHER = 0.3  # cells over which a patch fades into the frame
PAST_FRAME = 0.5  # cells by which a patch reaches over the grid's frame


def can_patch(seen: Seen, earlier: Seen) -> bool:
    return bool(seen.hidden) and seen.hidden.isdisjoint(earlier.hidden) and seen.is_same_puzzle(earlier)


def patched(frame: Array, seen: Seen, earlier_frame: Array, earlier: Seen) -> Array:
    """A new BGR frame. Each cell near the hidden ones comes from the frame whose own hidden cells are further off."""
    here, there = _distances(seen, seen.hidden), _distances(seen, earlier.hidden)
    fitted = (here > 0) & (here <= FITTED) & (there > 0)
    if fitted.sum() < MIN_FITTED_CELLS:
        return frame
    matrix = cv2.findHomography(earlier.mesh.centres[fitted], seen.mesh.centres[fitted])[0]
    if matrix is None:  # the cells lie in one line
        return frame
    aligned = cv2.warpPerspective(earlier_frame, matrix, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    across, down = np.clip(seen.mesh.centres[fitted].round().astype(int), 0, np.array(frame.shape[1::-1]) - 1).T
    exposure = np.median((frame[down, across] + 1.0) / (aligned[down, across] + 1.0), axis=0).astype(np.float32)
    share = _mask(frame, seen, (here <= HALO) & (here < there))[..., None]
    return np.asarray((frame + share * (aligned * exposure - frame)).clip(0, 255).round(), np.uint8)


def _distances(seen: Seen, cells: Collection[Cell]) -> Array:
    """For each cell of the grid, the king's moves to the nearest of `cells`."""
    rows, cols = np.indices((seen.puzzle.rows, seen.puzzle.cols))
    moves = [np.maximum(abs(rows - r), abs(cols - c)) for r, c in cells]
    return np.asarray(np.min(moves, axis=0) if moves else np.full(rows.shape, np.inf))


def _mask(frame: Array, seen: Seen, chosen: Array) -> Array:
    """From 0 to 1 for each pixel, with soft edges."""
    lines = [np.array([-PAST_FRAME, *range(1, count), count + PAST_FRAME]) for count in chosen.shape]
    vertices = seen.mesh.at(*lines).round().astype(np.int32)
    mask = np.zeros(frame.shape[:2], np.uint8)
    for r, c in np.argwhere(chosen):
        cv2.fillConvexPoly(mask, vertices[[r, r, r + 1, r + 1], [c, c + 1, c + 1, c]], 255)
    width = max(1, round(FEATHER * seen.mesh.cell_size))
    return np.asarray(cv2.blur(mask, (width, width)), np.float32) / 255

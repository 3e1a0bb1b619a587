"""How many rows and columns lie between four corners, from the spacing of the lines alone."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh

BLOCKS, BLOCK, MARGIN = 20, 28, 2  # the flattened view: blocks a side, pixels a block, and blocks around it
SPAN, PAD = BLOCKS * BLOCK, MARGIN * BLOCK
COUNTS = range(3, 61)  # rows or columns that are tried
BANDS = 4  # strips that are matched apart, since misplaced corners and a curled page slant the lines
SHIFTS = np.linspace(-0.36, 0.36, 9)  # cells by which either end of a strip may miss the frame
WOBBLE = 0.06  # cells by which a line may miss its even spacing
CONVINCING = 0.35  # the least score of a count; text and photographs seldom reach it both ways


@dataclass(frozen=True)
class LineCount:
    """The likeliest number of cells along one axis."""

    cells: int
    score: float


def suggest_size(picture: Array, corners: Array) -> tuple[int, int] | None:
    """(rows, cols) of the grid in a BGR or grey picture, or None if its lines show no even spacing.

    `corners` are four (x, y), clockwise from the top left, and may be a third of a cell off.
    """
    down, across = count_cells(picture, corners)
    return (down.cells, across.cells) if min(down.score, across.score) >= CONVINCING else None


def count_cells(picture: Array, corners: Array) -> tuple[LineCount, LineCount]:
    flat = Mesh.from_corners(np.asarray(corners), BLOCKS, BLOCKS).flatten(picture, BLOCK, MARGIN)
    grey = flat if flat.ndim == 2 else cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)
    return _count(_profiles(np.ascontiguousarray(grey.T))), _count(_profiles(grey))


def _profiles(grey: Array) -> Array:
    """For each band and each x, the share of its height that has an upright line there, faint or bold."""
    level = cv2.blur(grey[PAD:-PAD].astype(np.float32), (1, 9))[::2]
    steps = cv2.blur(np.abs(cv2.Sobel(level, cv2.CV_32F, 1, 0, ksize=1)), (3, 1))
    noise = 3 * float(np.median(steps[::4, ::4])) + 1
    lines = steps**2 / (steps**2 + noise**2)
    return np.asarray(lines.reshape(BANDS, -1, lines.shape[1]).mean(1))


def _count(profiles: Array) -> LineCount:
    return max((LineCount(cells, _comb_score(profiles, cells)) for cells in COUNTS), key=lambda count: count.score)


def _comb_score(profiles: Array, cells: int) -> float:
    """How far the weaker teeth of the best-fitting comb stand above the rest of the profile.

    Taking the weaker ones rules out a multiple of the true count, and the square root of the count a divisor.
    """
    pitch = SPAN / cells
    reach = 2 * round(WOBBLE * pitch) + 1
    peaks = cv2.dilate(profiles, np.ones((1, reach), np.uint8))
    along = np.linspace(0, 1, cells + 1)
    shifts = SHIFTS[:, None, None] * (1 - along) + SHIFTS[None, :, None] * along
    places = np.rint(PAD + (np.arange(cells + 1) + shifts.reshape(-1, cells + 1)) * pitch).astype(int)
    teeth = peaks.take(places, 1, mode="clip")
    best = teeth[np.arange(BANDS), teeth.sum(2).argmax(1)].mean(0)
    weak = np.sort(best[1:-1])[: max(1, cells // 3)].mean()
    return float((weak - peaks[:, PAD:-PAD].mean()) * np.sqrt(cells - 2))  # two teeth went into fitting it

"""A small copy of the whole picture: where grids seem to lie in it, and where it has only faint print."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh

MAX_SHOW_THROUGH = 0.45  # its darkness as a share of the print's
FAINT = 0.2  # and as a share of the paper's brightness, unless its digits show it to be a mirror image
DARKEST = 99.6  # the percentile of a region's ink; glare leaves a corner dark, and show-through nothing
PAPER_SPAN = 41  # pixels; wider than a line that is far out of focus
MAX_LETTER = 0.025  # of the picture's longer side; the height of a word
GRID_MARGIN = 0.25  # cells around a mesh that its frame may cover


@dataclass(frozen=True, eq=False)
class Overview:
    """A small grey copy of a picture, and the network's probability that each part of it lies in a grid."""

    grey: Array
    scale: float
    grid_map: Array
    map_scale: float

    @cached_property
    def ink(self) -> Array:
        """Darkness against the paper, from 0 to 1."""
        paper = cv2.morphologyEx(self.grey, cv2.MORPH_CLOSE, np.ones((PAPER_SPAN, PAPER_SPAN), np.uint8))
        return np.asarray(1 - self.grey / (paper + np.float32(1)))

    @cached_property
    def darkest(self) -> float:
        """How dark the page's own print is."""
        return float(np.percentile(self.ink[::2, ::2], DARKEST))

    def is_faint(self, polygon: Array, grids: list[Mesh]) -> bool:
        """Whether a region holds nothing darker than show-through, apart from words and the given grids.

        The polygon's (x, y) and the grids are in the pixels of the whole picture.
        """
        limit = min(FAINT, MAX_SHOW_THROUGH * self.darkest) if grids else FAINT
        hull = cv2.convexHull((polygon * self.scale).astype(np.int32))
        region = cv2.fillPoly(np.zeros_like(self.grey), [hull], (1,))
        for mesh in grids:
            down, across = (np.r_[-GRID_MARGIN, 1:cells, cells + GRID_MARGIN] for cells in (mesh.rows, mesh.cols))
            cv2.fillPoly(region, [(Mesh(mesh.at(down, across)).outline * self.scale).astype(np.int32)], (0,))
        left, top, width, height = cv2.boundingRect(region)
        if not width:
            return False
        box = np.s_[top : top + height, left : left + width]
        stats = cv2.connectedComponentsWithStats((self.ink[box] > limit) * region[box])[2][1:]
        return bool((stats[:, 2:4].min(1) <= MAX_LETTER * max(self.grey.shape)).all())

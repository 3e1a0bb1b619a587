"""Where a page's grids are: as found, or as a person outlined."""

from __future__ import annotations

import numpy as np

from roomscan.errors import UsageError
from roomscan.request import Outline
from vision.arrays import Array
from vision.grid.lattice import Detections, find_grids, grid_at, snap_to_lines
from vision.mesh import Mesh


def locate_grids(picture: Array, outline: Outline | None) -> Detections:
    if outline is None:
        return find_grids(picture)
    size = np.array(picture.shape[1::-1])
    if (np.abs(np.array(outline.corners) - size / 2) > size).any():
        raise UsageError("usage", "a corner lies far outside the picture; put each on the grid's frame")
    rough = Mesh.from_corners(np.array(outline.corners), outline.rows, outline.cols)
    return Detections([grid_at(picture, snap_to_lines(picture, rough))], [])

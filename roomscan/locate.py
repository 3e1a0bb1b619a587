"""Where a page's grids are: as found, or as a person outlined."""

from __future__ import annotations

import numpy as np

from roomscan.errors import UsageError
from roomscan.request import Outline
from vision.arrays import Array
from vision.grid.lattice import Grids, count_grids, snap_to_lines
from vision.mesh import Mesh


def locate_grids(picture: Array, outline: Outline | None) -> Grids:
    if outline is None:
        return count_grids(picture)
    size = np.array(picture.shape[1::-1])
    if (np.abs(np.array(outline.corners) - size / 2) > size).any():
        raise UsageError("usage", "a corner lies far outside the picture; put each on the grid's frame")
    rough = Mesh.from_corners(np.array(outline.corners), outline.rows, outline.cols)
    return Grids([snap_to_lines(picture, rough)], [])

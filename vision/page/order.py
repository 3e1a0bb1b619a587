"""The order in which a page's grids are read. The meshes are upright; the picture need not be."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh

SPREAD = 1.2  # width over height from which a picture may show two pages
SPINE = 0.08  # share of its width that is then free of grids around the middle


def reading_order(meshes: list[Mesh]) -> list[int]:
    """Indices of the meshes: rows of grids from the top, each from the left."""
    spots = [mesh.corners @ _page_axes(meshes) for mesh in meshes]
    left = sorted(range(len(meshes)), key=lambda index: spots[index][:, 1].min())
    ordered: list[int] = []
    while left:
        foot = spots[left[0]][:, 1].mean()
        row = [index for index in left if spots[index][:, 1].min() <= foot]
        ordered += sorted(row, key=lambda index: spots[index][:, 0].mean())
        left = [index for index in left if index not in row]
    return ordered


def split_spread(meshes: list[Mesh], shape: tuple[int, ...]) -> list[int]:
    """Indices of meshes in reading order, with the left page's first if the picture shows two."""
    order = list(range(len(meshes)))
    if not meshes:
        return order
    axes = _page_axes(meshes)
    width, height = np.array(shape[1::-1]) @ np.abs(axes)
    sides = [(mesh.corners - np.array(shape[1::-1]) / 2) @ axes[:, 0] / width for mesh in meshes]
    if width > SPREAD * height and all(max(side.min(), -side.max()) > SPINE / 2 for side in sides):
        order.sort(key=lambda index: bool(sides[index][0] > 0))
    return order


def _page_axes(meshes: list[Mesh]) -> Array:
    """The matrix that takes (x, y) in the picture to (across, down) as the print is turned."""
    steps = [sum(np.diff(m.points, axis=axis).mean((0, 1)) * m.points.size for m in meshes) for axis in (1, 0)]
    return np.linalg.pinv(np.array([step / (np.linalg.norm(step) + 1e-9) for step in steps]))

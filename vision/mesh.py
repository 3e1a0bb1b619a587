"""Where a grid's cells lie in a picture."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array

TURNS = 8  # four quarter turns, then the same four of the mirror image


def turn(matrix: Array, orientation: int) -> Array:
    """View the first two axes after `orientation` anticlockwise quarter turns; from 4 on, mirrored first."""
    return np.rot90(matrix[:, ::-1] if orientation >= 4 else matrix, orientation % 4)


def undo(orientation: int) -> int:
    """The orientation that takes back `turn(..., orientation)`."""
    return orientation if orientation >= 4 else -orientation % 4


def halved(picture: Array) -> Array:
    """Each pixel the mean of four. Much quicker than resizing by any other factor."""
    even = picture[: picture.shape[0] & ~1, : picture.shape[1] & ~1]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


@dataclass(frozen=True, eq=False)
class Gutter:
    """Where a grid breaks off at a book's spine, to go on beyond it."""

    axis: int  # 0 if it parts the rows, 1 if the columns
    at: float  # cells along that axis; never a whole number, so that every line lies on one side
    jump: Array  # the (x, y) in pixels across the gap, for each line that crosses it

    def turned(self, orientation: int, rows: int, cols: int) -> Gutter:
        """The same gutter once its grid of `rows` and `cols` is turned."""
        sizes = [rows, cols]
        gutter = self._reversed(1, cols) if orientation >= 4 else self
        for _ in range(orientation % 4):  # a quarter turn reverses the columns, then swaps the axes
            gutter = replace(gutter._reversed(1, sizes[1]), axis=1 - gutter.axis)
            sizes.reverse()
        return gutter

    def _reversed(self, axis: int, size: int) -> Gutter:
        if axis == self.axis:
            return Gutter(self.axis, size - self.at, -self.jump)
        return Gutter(self.axis, self.at, self.jump[::-1])

    def shift(self, down: Array, across: Array) -> Array:
        """The (x, y) by which the gap moves positions, given in cells and broadcast against each other."""
        over, along = (across, down) if self.axis else (down, across)
        jump = np.stack([np.interp(along, np.arange(len(self.jump)), part) for part in self.jump.T], -1)
        return np.asarray(np.where((over > self.at)[..., None], jump, 0), np.float32)


@dataclass(frozen=True, eq=False)
class Mesh:
    """A point per lattice vertex: shape (rows + 1, cols + 1, 2), as (x, y) with pixel centres on integers."""

    points: Array
    gutter: Gutter | None = None

    @classmethod
    def from_corners(cls, corners: Array, rows: int, cols: int) -> Mesh:
        """A flat grid seen in perspective; `corners` run clockwise from its top left."""
        square = np.array([[0, 0], [cols, 0], [cols, rows], [0, rows]], np.float32)
        matrix = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
        lattice = np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0)))
        return cls(cv2.perspectiveTransform(lattice, matrix))

    @property
    def rows(self) -> int:
        return int(self.points.shape[0]) - 1

    @property
    def cols(self) -> int:
        return int(self.points.shape[1]) - 1

    @property
    def corners(self) -> Array:
        """Four (x, y), clockwise from the grid's own top left."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @property
    def outline(self) -> Array:
        """The frame as a closed polygon of (x, y), float32."""
        p = self.points
        return np.concatenate([p[0, :-1], p[:-1, -1], p[-1, :0:-1], p[:0:-1, 0]]).astype(np.float32)

    @property
    def area(self) -> float:
        return cv2.contourArea(self.outline)

    @property
    def centres(self) -> Array:
        """The (x, y) of each cell's middle: shape (rows, cols, 2)."""
        return self.at(np.arange(self.rows) + 0.5, np.arange(self.cols) + 0.5)

    @property
    def cell_shape(self) -> tuple[float, float]:
        """The median cell's (height, width) in pixels."""
        down, across = (np.linalg.norm(np.diff(self.points, axis=axis), axis=2).ravel() for axis in (0, 1))
        return float(np.sort(down)[down.size // 2]), float(np.sort(across)[across.size // 2])

    @property
    def cell_size(self) -> float:
        """The median cell's shorter side in pixels."""
        return min(self.cell_shape)

    def turned(self, orientation: int) -> Mesh:
        gutter = self.gutter and self.gutter.turned(orientation, self.rows, self.cols)
        return Mesh(np.ascontiguousarray(turn(self.points, orientation)), gutter)

    def scaled(self, factor: float | Array) -> Mesh:
        """The same mesh in a resized copy of the picture."""
        gutter = self.gutter and replace(self.gutter, jump=self.gutter.jump * factor)
        return Mesh((self.points + 0.5) * factor - 0.5, gutter)

    def block(self, top: int, bottom: int, left: int, right: int) -> Mesh:
        """The cells between these lines, which may lie past the frame."""
        down, across = np.arange(top, bottom + 1), np.arange(left, right + 1)
        gutter = self.gutter
        if gutter:
            over, along = (across, down) if gutter.axis else (down, across)
            gutter = Gutter(gutter.axis, gutter.at - over[0], gutter.jump.take(along, 0, mode="clip"))
        return Mesh(self.at(down, across).astype(float), gutter)

    def contains(self, point: Array) -> bool:
        return cv2.pointPolygonTest(self.outline, (float(point[0]), float(point[1])), False) >= 0

    def covers(self, other: Mesh) -> bool:
        """Whether most of another mesh lies within this one."""
        probes = np.array([[0.5, 0.5], [0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]])
        return sum(map(self.contains, other.place(probes * [other.cols, other.rows]))) >= 3

    def at(self, down: Array, across: Array) -> Array:
        """The (x, y) of every pair of a row and a column position, in cells; extends past the frame."""
        if self.gutter:
            return np.asarray(self._closed(self.gutter).at(down, across) + self.gutter.shift(down[:, None], across))
        points = self.points.astype(np.float32)
        for axis, places in ((1, across), (0, down)):
            low = np.clip(np.floor(places).astype(int), 0, points.shape[axis] - 2)
            share = (places - low).astype(np.float32).reshape((-1, 1, 1) if axis == 0 else (-1, 1))
            start = points.take(low, axis)
            points = start + (points.take(low + 1, axis) - start) * share
        return points

    def place(self, spots: Array) -> Array:
        """The (x, y) in pixels of a list of (across, down) positions in cells."""
        if self.gutter:
            return np.asarray(self._closed(self.gutter).place(spots) + self.gutter.shift(spots[:, 1], spots[:, 0]))
        low = np.clip(np.floor(spots).astype(int), 0, [self.cols - 1, self.rows - 1])
        (c, r), (u, v), p = low.T, (spots - low).T[..., None], self.points
        upper, lower = p[r, c] * (1 - u) + p[r, c + 1] * u, p[r + 1, c] * (1 - u) + p[r + 1, c + 1] * u
        return np.asarray(upper * (1 - v) + lower * v)

    def _closed(self, gutter: Gutter) -> Mesh:
        """The mesh with its far part moved back over the gap."""
        return Mesh(self.points - gutter.shift(np.arange(self.rows + 1)[:, None], np.arange(self.cols + 1)))

    def flatten(self, picture: Array, cell: int, margin: float) -> Array:
        """Resample the grid to square cells of `cell` pixels, with `margin` cells around the frame."""
        pad = round(margin * cell)
        down, across = ((np.arange(n * cell + 2 * pad) - pad + 0.5) / cell for n in (self.rows, self.cols))
        places = self.at(down, across)
        rim = np.concatenate([places[0], places[-1], places[:, 0], places[:, -1]])
        size = np.array(picture.shape[1::-1])
        low = np.clip(rim.min(0) - 4, 0, size - 1).astype(int)
        high = np.clip(rim.max(0) + 5, low + 1, size).astype(int)
        crop = picture[low[1] : high[1], low[0] : high[0]]
        # Average before sampling, so that a hairline keeps its share of ink instead of aliasing.
        step, reduction = 1, self.cell_size / cell
        while reduction >= 2 * step and min(crop.shape[:2]) >= 2:
            crop, step = halved(crop), step * 2
        if (rest := reduction / step) > 1.2:
            crop = cv2.GaussianBlur(crop, (3, 3), 0.4 * rest)
        places -= (low + (step - 1) / 2).astype(np.float32)
        places /= step
        return cv2.remap(crop, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

"""A mesh and its surroundings as flat ink, and what that ink says about one side."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, is_light_on_dark
from vision.mesh import Mesh, turn

HALF = CELL // 2
BEYOND = 1  # lines looked at beyond each side
EDGE = HALF + BEYOND * CELL  # pixels from the view's edge to the mesh's
PAST_EDGE = 0.3  # cells; a line this near the picture's edge, on either side of it, may be out of sight
SHADING = 0.15  # a step in darkness across a line that shows a shaded cell beside it
GAP = 0.45  # the share of a stroke's darkness under which it is broken
HEAVIEST = 8  # a border's ink over a thin line's, at most
FAINTEST = 0.03  # the ink of a line that can still be measured, in pixels of full black


@dataclass(frozen=True, eq=False)
class View:
    """A mesh and its margin, flattened, with the top side as the one in question."""

    mesh: Mesh
    grey: Array  # dark on light, with half a cell beyond the outermost lines
    ink: Array  # darkness against the paper
    size: tuple[int, int]  # the picture's width and height

    def turned(self, orientation: int) -> View:
        return View(self.mesh.turned(orientation), turn(self.grey, orientation), turn(self.ink, orientation), self.size)

    @cached_property
    def sides(self) -> list[View]:
        """The view with its top, right, bottom and left side on top."""
        return [self.turned(orientation) for orientation in range(4)]

    @cached_property
    def level_edges(self) -> Array:
        """The ink of each level edge, the margin's included: shape (rows + 1 + 2 * BEYOND, cols)."""
        return ridges(self.ink.T[EDGE:-EDGE], CELL, SHADING).T

    @cached_property
    def upright_edges(self) -> Array:
        """The ink of each of the mesh's upright edges: shape (rows, cols + 1)."""
        return ridges(self.ink[EDGE:-EDGE], CELL)[:, BEYOND:-BEYOND]

    @cached_property
    def darkness(self) -> float:
        """How dark the grid's own print is."""
        inset = EDGE + CELL // 4
        ink = self.ink[inset:-inset:3, inset:-inset:3]
        return float(np.sort(ink, axis=None)[ink.size * 49 // 50])

    def level_lines(self) -> Array:
        """The ink of each level line where it is weakest, apart from a few edges."""
        return np.asarray(np.sort(self.level_edges, 1)[:, self.mesh.cols // 5])

    def edges_near(self, line: int) -> Array:
        """The ink of each edge of the boldest level line within a fifth of a cell of the given one."""
        tops = ((BEYOND + line) * CELL + shift * CELL // 5 for shift in (0, -1, 1))
        return max((ridges(self.ink[top : top + CELL].T[EDGE:-EDGE], CELL, SHADING)[:, 0] for top in tops), key=middle)

    def strokes(self, row: int, shading: float = np.inf) -> Array:
        """The ink of each upright edge of a row, from -1; 0 unless it runs unbroken from the row's foot."""
        band = self.ink[EDGE + row * CELL + CELL // 8 : EDGE + (row + 1) * CELL]
        darkness = band.reshape(len(band), -1, CELL)[:, BEYOND:-BEYOND, HALF - 4 : HALF + 4].max(2)
        unbroken = darkness.min(0) > GAP * middle(darkness)
        return np.asarray(ridges(band[: -CELL // 8], len(band) - CELL // 8, shading)[0, BEYOND:-BEYOND] * unbroken)

    def running(self, start: float, end: float) -> Array:
        """How strongly each upright line runs all the way between two heights, against its usual ink.

        The heights are in cells beyond the side, and negative inside it.
        """
        top, bottom = EDGE - round(end * CELL), EDGE - round(start * CELL)
        third = max(1, (bottom - top) // 3)
        bands = ridges(self.ink[bottom - min(3 * third, bottom - top) : bottom], third)[:, BEYOND:-BEYOND]
        return np.asarray(bands.min(0) / np.maximum(middle(self.upright_edges), FAINTEST))

    def stubs(self, start: float, end: float) -> Array:
        """The mean ink of each upright line between two heights beyond the side, so that dashes count."""
        band = self.ink[EDGE - round(end * CELL) : EDGE - round(start * CELL)]
        return ridges(band, len(band))[0, BEYOND:-BEYOND]

    @cached_property
    def thin_ink(self) -> float:
        """The ink of a thin upright line."""
        edges = np.sort(self.upright_edges[:, 1:-1], axis=None)
        return max(float(edges[len(edges) // 4]), FAINTEST)

    def joins(self, start: float, end: float) -> float:
        """The median of `running` over the inner lines. Ink that is far heavier than its line is lettering."""
        lines = self.running(start, end)[1:-1]
        return float(middle(np.where(lines < HEAVIEST, lines, 0)))

    @cached_property
    def room(self) -> Array:
        """How far each upright line could run on beyond the side before it leaves the picture, in cells."""
        ends, outward = self.mesh.points[0], self.mesh.points[0] - self.mesh.points[1]
        ahead = np.where(outward > 0, np.array(self.size) - 1 - ends, ends)
        steep = np.abs(outward) > 0.3 * np.linalg.norm(outward, axis=1, keepdims=True)  # not along that edge
        return np.asarray(np.where(steep, ahead / np.maximum(np.abs(outward), 1e-6), np.inf).min(1))

    @cached_property
    def margin(self) -> float:
        """How much of the picture lies beyond the side, in cells."""
        return float(middle(self.room))


def view_of(picture: Array, mesh: Mesh) -> View:
    flat = mesh.flatten(picture, CELL, BEYOND + 0.5)
    flat = flat if flat.ndim == 2 else cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)
    if is_light_on_dark(flat[BEYOND * CELL : -BEYOND * CELL, BEYOND * CELL : -BEYOND * CELL]):
        flat = 255 - flat
    span = np.ones((CELL * 3 // 2 | 1,) * 2, np.uint8)
    ink = 1 - flat / (cv2.morphologyEx(flat, cv2.MORPH_CLOSE, span) + np.float32(1))
    return View(mesh, flat, ink, (picture.shape[1], picture.shape[0]))


def middle(values: Array) -> Array:
    """The upper median along the first axis; on arrays this small, ten times as quick as `np.median`."""
    return np.asarray(np.sort(values, 0)[len(values) // 2])


def ridges(ink: Array, length: int, shading: float = np.inf) -> Array:
    """The total ink of each upright line over the paper beside it, for each band of `length` pixels.

    Where the two sides differ by more than `shading`, only the lighter one is paper.
    """
    across = ink.reshape(-1, length, ink.shape[1] // CELL, CELL).sum(1) / length
    left, right = across[..., HALF - 9 : HALF - 4].min(2), across[..., HALF + 4 : HALF + 9].min(2)
    paper = np.where(np.abs(left - right) > shading, np.minimum(left, right), (left + right) / 2)
    return np.asarray((across[..., HALF - 5 : HALF + 5] - paper[..., None]).sum(2))

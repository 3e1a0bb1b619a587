"""Where a grid ends, judged by its ink: its frame, a gutter to the next grid, and the picture's edge."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, is_light_on_dark
from vision.mesh import Mesh, turn, undo

HALF = CELL // 2
RIM = 1  # lines looked at beyond each side
PAST_EDGE = 0.3  # cells; a line this near the picture's edge, on either side of it, may be out of sight
# A line's ink as a share of the frame's. Blur and glare make a true side weak, but seldom next to nothing.
FRAME, WEAK, NO_LINE = 0.7, 0.4, 0.17
DEEPEST = 4  # lines; how far inside a weak side the frame is sought
GHOST = 0.45  # the darkness of show-through at most, as a share of the print's
FAINT = 0.2  # and as a share of the paper's brightness
JOINED = 0.5  # the share of the usual line's ink with which lines must run on to join a further row
SHADING = 0.15  # a step in darkness across a line that shows a shaded cell beside it
GUTTER = 0.35  # how far the ink falls between two frames, as a share of the boldest line's


@dataclass(frozen=True, eq=False)
class View:
    """A mesh and its rim, flattened, with the top side as the one in question."""

    mesh: Mesh
    ink: Array  # darkness against the paper, with half a cell beyond the outermost lines
    room: Array  # how far inside the picture each vertex lies, in cells

    def turned(self, way: int) -> View:
        return View(self.mesh.turned(way), turn(self.ink, way), turn(self.room, way))

    def level_lines(self) -> Array:
        """The ink of each level line where it is weakest, apart from a few edges."""
        edges = _ridges(self.ink.T[HALF + RIM * CELL : -HALF - RIM * CELL], CELL, SHADING)
        return np.asarray(np.sort(edges, 0)[len(edges) // 5])

    def joins(self, top: int, bottom: int) -> float:
        """How strongly the inner upright lines run all the way between two heights, against the usual."""
        inner = slice(RIM + 1, -RIM - 1)
        usual = np.median(_ridges(self.ink[HALF + RIM * CELL : -HALF - RIM * CELL], CELL)[:, inner], axis=0)
        third = max(1, (bottom - top) // 3)
        bands = _ridges(self.ink[bottom - min(3 * third, bottom - top) : bottom], third)[:, inner]
        return float(np.median(bands.min(0) / np.maximum(usual, 0.03)))

    def has_further_row(self) -> bool:
        """Whether the upright lines run on through a whole cell beyond the side, as real ink."""
        beyond, inside = (self.ink[top : top + CELL, CELL:-CELL] for top in (HALF - CELL // 4, HALF + CELL + CELL // 4))
        solid = np.percentile(beyond, 98) > GHOST * np.percentile(inside, 98)
        return bool(solid and self.joins(HALF + CELL // 8, HALF + CELL - CELL // 8) > JOINED)

    @property
    def darkness(self) -> float:
        """How dark the grid's own print is, inside its frame."""
        inset = (RIM + 1) * CELL
        return float(np.percentile(self.ink[inset:-inset:2, inset:-inset:2], 98))

    def is_ghostly(self, rows: int) -> bool:
        """Whether all the ink in the first rows is much fainter than in the next ones, as show-through is."""
        inside = self.ink[HALF + RIM * CELL : -HALF - RIM * CELL, HALF + RIM * CELL : -HALF - RIM * CELL]
        first, rest = inside[: rows * CELL - CELL // 4], inside[rows * CELL : (rows + 2) * CELL]
        return bool(np.percentile(first, 98) < GHOST * np.percentile(rest, 98))

    def is_loose(self, rows: int) -> bool:
        """Whether the upright lines, clear below the first rows, stop short of them."""
        line = HALF + (RIM + rows) * CELL
        outer, inner = (self.joins(top + CELL // 8, top + CELL - CELL // 8) for top in (line - CELL, line))
        return abs(outer) < JOINED / 2 and inner > 1.5 * JOINED

    @property
    def at_edge(self) -> bool:
        """Whether the picture has no room for a further row."""
        return bool(np.median(self.room[0, RIM:-RIM]) < PAST_EDGE)

    def runs_out(self) -> bool:
        """Whether the upright lines go on past the side, towards the picture's edge."""
        line, room = HALF + RIM * CELL, np.median(self.room[RIM, RIM:-RIM])
        top, bottom = line - round(min(room, 0.6) * CELL), line - CELL // 6
        return self.at_edge and bottom - top >= 2 and self.joins(top, bottom) > JOINED


def without_ghosts(views: list[View]) -> list[View]:
    """Leave out the grids that only show through from overleaf: faint, and much fainter than another."""
    darkness = [view.darkness for view in views]
    return [view for view, own in zip(views, darkness, strict=True) if own >= min(FAINT, GHOST * max(darkness))]


def fit_to_frame(view: View) -> Mesh:
    """Move each side that lies on no frame to the one next to it: a row was missed, or show-through taken for one."""
    mesh, strength = view.mesh, _frame_strength(view)
    spans = []
    for way in range(4):
        side = view.turned(way)
        lines = side.level_lines() / max(strength, 1e-3)
        unseen = np.mean(side.room[RIM, RIM:-RIM] < PAST_EDGE) > 0.2
        room = np.median(side.room[0, RIM:-RIM])
        depths = range(1, min(DEEPEST + 1, side.mesh.rows - 2))
        inward = [k for k in depths if lines[RIM + k] > max(WEAK * FRAME, 3 * lines[RIM : RIM + k].max())]
        # Beyond a side that is as bold as a frame, lines that seem to run on are a neighbour's or show-through.
        if room > -PAST_EDGE and lines[RIM] < FRAME and side.has_further_row():
            spans.append(-1)
        else:  # a side that is bare because the grid is cut off there stays, to be reported as such
            bare = lines[RIM] < NO_LINE and not (unseen or side.runs_out())
            ends = (k for k in inward if (lines[RIM + k] > FRAME and side.is_ghostly(k)) or side.is_loose(k))
            spans.append(next(ends, 0) if bare else 0)
    top, right, bottom, left = spans
    if not any(spans) or top + bottom >= mesh.rows or left + right >= mesh.cols:
        return mesh
    return Mesh(mesh.at(np.arange(top, mesh.rows - bottom + 1), np.arange(left, mesh.cols - right + 1)).astype(float))


def split_at_gutter(whole: View) -> tuple[Mesh, Mesh] | None:
    """Two grids set close together look like one with a double line: two frames, and no line between them."""
    for way in (0, 1):
        view = whole.turned(way)
        rows, cols = view.mesh.rows, view.mesh.cols
        lines = view.ink[HALF + RIM * CELL : -HALF - RIM * CELL, RIM * CELL : -RIM * CELL].reshape(rows, CELL, -1, CELL)
        along = np.sort(np.sort(lines, 1)[:, CELL // 6], 0)[rows // 3]  # the ink that is there nearly all the way
        around, steady, frame = lines[:, :, 1:-1], along[1:-1], along[:, HALF - 3 : HALF + 3].max()
        before, after = np.maximum.accumulate(steady, 1), np.maximum.accumulate(steady[:, ::-1], 1)[:, ::-1]
        dips = (np.minimum(before, after) - steady) * (np.abs(np.arange(CELL) - HALF) < CELL // 4)
        line, gap = map(int, np.unravel_index(dips.argmax(), dips.shape))
        crossing = np.median(around[1:, :2, line].max(1), axis=0) - steady[line]
        if dips[line, gap] > max(GUTTER * frame, 0.05) and crossing[gap] < 0.6 * crossing[[1, -2]].mean():
            ridges = np.array([steady[line, :gap].argmax(), gap + steady[line, gap:].argmax()])
            frames = line + 1 + (ridges + 0.5 - HALF) / CELL
            parts = np.r_[: line + 1, frames[0]], np.r_[frames[1], line + 2 : cols + 1]
            first, second = (Mesh(view.mesh.at(np.arange(rows + 1), part).astype(float)) for part in parts)
            return first.turned(undo(way)), second.turned(undo(way))
    return None


@dataclass(frozen=True, eq=False)
class Framing:
    """Whether the picture shows the whole of a grid."""

    clipped: Array  # a boolean per cell: part of it lies outside the picture
    runs_out: bool  # its lines carry on past its last whole cells, out of the picture
    open_side: bool  # a side at the picture's edge shows no frame
    cut_through: bool  # both hold of one side


def judge_framing(picture: Array, mesh: Mesh) -> Framing:
    if _room(picture, mesh).min() >= PAST_EDGE:
        return Framing(np.zeros((mesh.rows, mesh.cols), bool), False, False, False)
    view = view_of(picture, mesh)
    strength, sides = _frame_strength(view), [view.turned(way) for way in range(4)]
    runs_out = np.array([side.runs_out() for side in sides])
    bare = np.array([side.at_edge and side.level_lines()[RIM] < WEAK * strength for side in sides])
    room = view.room[RIM:-RIM, RIM:-RIM]
    clipped = np.minimum.reduce([room[:-1, :-1], room[1:, :-1], room[:-1, 1:], room[1:, 1:]]) < -PAST_EDGE
    return Framing(clipped, bool(runs_out.any()), bool(bare.any()), bool((runs_out & bare).any()))


def view_of(picture: Array, mesh: Mesh) -> View:
    flat = mesh.flatten(picture, CELL, RIM + 0.5)
    flat = flat if flat.ndim == 2 else cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY)
    if is_light_on_dark(flat[RIM * CELL : -RIM * CELL, RIM * CELL : -RIM * CELL]):
        flat = 255 - flat
    span = np.ones((CELL * 3 // 2 | 1,) * 2, np.uint8)
    ink = 1 - flat / (cv2.morphologyEx(flat, cv2.MORPH_CLOSE, span) + np.float32(1))
    return View(mesh, ink, _room(picture, mesh))


def _room(picture: Array, mesh: Mesh) -> Array:
    points = mesh.at(*(np.arange(-RIM, n + RIM + 1) for n in (mesh.rows, mesh.cols)))
    return np.asarray(np.minimum(points, np.array(picture.shape[1::-1]) - 1 - points).min(2) / mesh.cell_size)


def _ridges(ink: Array, length: int, shading: float = np.inf) -> Array:
    """The total ink of each upright line over the paper beside it, for each band of `length` pixels.

    Where the two sides differ by more than `shading`, only the lighter one is paper.
    """
    across = ink.reshape(-1, length, ink.shape[1] // CELL, CELL).mean(1)
    left, right = across[..., HALF - 9 : HALF - 4].min(2), across[..., HALF + 4 : HALF + 9].min(2)
    paper = np.where(np.abs(left - right) > shading, np.minimum(left, right), (left + right) / 2)
    return np.asarray((across[..., HALF - 5 : HALF + 5] - paper[..., None]).sum(2))


def _frame_strength(view: View) -> float:
    """The ink of the second boldest side, or where the frame is out of sight, of a room border."""
    sides = np.sort([view.turned(way).level_lines()[RIM] for way in range(4)])
    edges = np.sort(_ridges(view.ink[HALF + RIM * CELL : -HALF - RIM * CELL], CELL)[:, RIM + 1 : -RIM - 1], axis=None)
    return float(max(sides[-2], FRAME * edges[len(edges) * 9 // 10]))

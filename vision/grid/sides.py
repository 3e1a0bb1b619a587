"""How each side of a mesh ends: in a frame, at the picture's edge, or on a line that should have a further row."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL
from vision.grid.view import BEYOND, EDGE, FAINTEST, PAST_EDGE, View, middle
from vision.mesh import Mesh

# closed:  it ends as a grid should, or the picture is cropped to the grid on this side and the opposite one
# cropped: the picture ends at its last line and shows no frame, so a cut cannot be ruled out
# cut:     its lines run on out of the picture
# open:    it looks like an inner line, so rows may be missing
# hidden:  its last row shows no lines; it is there because they run on under something
Side = Literal["closed", "cropped", "cut", "open", "hidden"]

FRAME = 0.7  # of the other sides' ink; an edge with less is not part of a frame
WEAK = 0.4  # likewise; blur and glare make a true frame faint, but seldom fainter than this all along
BOLDER = 1.5  # a frame's ink over a thin line's, from which the two can be told apart
JOINED = 0.5  # the share of their usual ink with which lines run on
STUB = 0.14, 0.3  # cells beyond a side; clear of the frame's own width, and short of a neighbour
MIN_STUB, LONGEST_STUB = 0.2, 0.6  # cells of picture beyond a side that show a stub plainly; and the most looked at
IN_SIGHT = 0.08  # cells of picture beyond a line, from which its far side shows
MOST_STUBS = 0.7  # share of the inner lines; letters beside a frame line up with fewer
CROPPED = 0.2  # cells by which a picture that is cropped to a frame may miss it
UNLIKE = 0.25  # a step in brightness across an edge, as a share, from which its ink cannot be weighed
CLEAR = 0.5  # the share of their usual ink that nearby lines keep where nothing hides the page
THIN_SHARE = 0.2  # of a side's edges; a stain or a crease thins fewer


@dataclass(frozen=True, eq=False)
class Lattice:
    """A lattice that may be a grid, or part of one."""

    view: View

    @property
    def mesh(self) -> Mesh:
        return self.view.mesh

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        """The top, right, bottom and left side."""
        edges = [_frame_edges(side) for side in self.view.sides]
        return tuple(_judge(self.view, orientation, edges) for orientation in range(4))

    @property
    def is_closed(self) -> bool:
        return set(self.sides) == {"closed"}

    @property
    def looks_whole(self) -> bool:
        """Whether it is framed and square, as three in four published grids are and hardly any part of one."""
        return self.mesh.rows == self.mesh.cols and self.is_closed


def _judge(view: View, orientation: int, edges: list[Array]) -> Side:
    side, opposite = view.sides[orientation], view.sides[orientation - 2]
    frame = _frame_ink(edges[orientation - 2], np.concatenate([edges[orientation - 1], edges[orientation - 3]]))
    bare = side.level_lines()[BEYOND] < WEAK * frame
    if side.margin < PAST_EDGE + 1 and _runs_out(side, bare or not frame):
        return "cut"
    if side.margin < PAST_EDGE:
        is_trimmed = opposite.margin < PAST_EDGE and side.margin > -CROPPED
        return "cropped" if bare and not is_trimmed and not _shows_a_corner(side) else "closed"
    if _is_blank(side, frame):
        return "hidden"
    return "open" if _is_inner_line(side, edges[orientation], frame) or _runs_on(side) else "closed"


def _frame_edges(side: View) -> Array:
    """The ink of each edge along a side; NaN beside a black cell or a dark ground, and out of the picture."""
    strip = side.grey[EDGE - 9 : EDGE + 9, EDGE:-EDGE].reshape(18, -1, CELL).mean(2)
    outer, inner = strip[:5].max(0), strip[-5:].max(0)
    paper = np.maximum(np.maximum(outer, inner), middle(inner))
    in_sight = np.minimum(side.room[:-1], side.room[1:]) > PAST_EDGE / 2
    return np.where(in_sight & (np.minimum(outer, inner) > (1 - UNLIKE) * paper), side.level_edges[BEYOND], np.nan)


def _frame_ink(opposite: Array, adjacent: Array) -> float:
    """The ink to expect of a side, or 0 if it is unknown. Print and blur can differ between the two directions."""
    known = [edges[np.isfinite(edges)] for edges in (opposite, adjacent)]
    return min((max(float(middle(edges)), 0) for edges in known if len(edges)), default=0.0)


def _runs_out(side: View, unframed: bool) -> bool:
    """Whether the upright lines go on past the side to the picture's edge. A bold line is no frame if they do."""
    if side.margin < IN_SIGHT:
        return False
    reach = float(np.clip(side.margin, STUB[1], LONGEST_STUB))  # past the picture, its last pixels are repeated
    if unframed and side.margin > MIN_STUB and side.joins(STUB[0], min(side.margin, reach)) > JOINED:
        return True
    stubs = side.stubs(MIN_STUB, reach)
    ends, inner = _frame_ends(side, stubs), stubs[1:-1][side.room[1:-1] > IN_SIGHT]
    if not (len(ends) and len(inner)):
        return False
    clearest = ends[0 if side.room[0] > side.room[-1] else -1]
    if not JOINED < (ends.min() if side.room.min() > MIN_STUB else clearest) < 1 / JOINED:
        return False
    borders = inner > JOINED * stubs[[0, -1]].max()  # which show even where the thin lines are dashed
    return bool(np.mean(inner > JOINED * side.thin_ink) > MOST_STUBS or borders.mean() > 1 - MOST_STUBS)


def _shows_a_corner(side: View) -> bool:
    """Whether the frame is seen to stop at one end of a side, though the picture leaves out the rest."""
    ends = _frame_ends(side, side.stubs(*STUB))
    return bool(len(ends) and ends.max() < WEAK / 2)


def _frame_ends(side: View, stubs: Array) -> Array:
    """The ink of the first and last of `stubs` against the frame's own, if they are in sight."""
    ends = stubs[[0, -1]] / np.maximum(middle(side.upright_edges)[[0, -1]], side.thin_ink)
    return np.asarray(ends[side.room[[0, -1]] > IN_SIGHT])


def _runs_on(side: View) -> bool:
    """Whether the frame at both ends, and most lines between, go on past the side. Of a square, all must."""
    if side.running(*STUB)[[0, -1]].min() <= JOINED:
        return False
    inner = side.stubs(*STUB)[1:-1] > JOINED * side.thin_ink
    return bool(inner.all() if _is_square(side) else inner.mean() > MOST_STUBS)


def _is_square(side: View) -> bool:
    """Most grids are square, and few become so by losing rows."""
    return side.mesh.rows == side.mesh.cols


def _seems_short(side: View) -> bool:
    """Whether a row or two more would make the grid square, or one more give it even sides, as most others have."""
    rows, cols = side.mesh.rows, side.mesh.cols
    return cols - rows in (1, 2) or (rows % 2, cols % 2) == (1, 0)


def _is_blank(side: View, frame: float) -> bool:
    """Whether neither the side nor the lines that should meet it are there."""
    lines = side.running(-0.4, -STUB[0])
    return bool(max(lines[0], lines[-1], middle(lines)) < WEAK and middle(side.level_edges[BEYOND]) < WEAK * frame)


def _is_inner_line(side: View, edges: Array, frame: float) -> bool:
    """Whether part of a side is as thin as the lines inside, where those are not faded too."""
    inner = np.sort(side.level_edges[BEYOND + 1 : -BEYOND - 1], axis=None)
    thin = max(inner[len(inner) // 4], FAINTEST)
    if frame < BOLDER * thin or np.isnan(edges).all():
        return False
    first, usual = side.upright_edges[0], np.sort(side.upright_edges[:, 1:-1], axis=None)
    clarity = np.minimum(np.minimum(first[:-1], first[1:]) / max(usual[len(usual) // 4], FAINTEST), 1)
    boldest = np.nanmax(edges)
    # The shadow of a sheet's edge adds ink to the thin and the bold alike.
    thinnest = WEAK * min(frame, boldest) if _is_square(side) else FRAME * (frame + max(frame, boldest)) / 2
    if np.nanmin(edges) > thin + WEAK * (frame - thin) and not _seems_short(side):
        return False  # the frame is only lighter on this side
    unframed = (clarity > CLEAR) & (edges < min(thinnest, 0.85 * frame) * clarity)
    return bool(unframed.sum() >= max(2, THIN_SHARE * len(edges)))

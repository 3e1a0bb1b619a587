"""From a picture to the odds of every border and glyph in each of its grids."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, cut_board
from vision.cells.borders import read_borders
from vision.cells.explain import Mismatch, explain_ink
from vision.cells.glyphs import BLANK, PRINTED, SYMBOLS, Glyphs, read_glyphs
from vision.cells.roles import Roles, assign_roles
from vision.cells.visibility import Visibility, judge_visibility
from vision.grid.frame import Framing
from vision.grid.lattice import FoundGrid, grid_at
from vision.mesh import Mesh, undo
from vision.page.lettering import text_leaves_open
from vision.page.order import reading_order
from vision.page.upright import ways_up


@dataclass(frozen=True, eq=False)
class Reading:
    """One grid, held upright."""

    mesh: Mesh
    board: Board
    right: Array  # log-odds of a bold edge right of each cell: (rows, cols - 1)
    below: Array  # and below it: (rows - 1, cols)
    roles: Roles
    framing: Framing
    way_unsure: bool = False  # the page has no clue to tell which way is up, and its text is at odds

    @property
    def glyphs(self) -> Glyphs:
        return self.roles.glyphs

    @property
    def others(self) -> list[Reading]:
        """The same grid with other roles for its ink, where the picture leaves those open."""
        return [replace(self, roles=roles) for roles in self.roles.others]

    @cached_property
    def visibility(self) -> Visibility:
        return judge_visibility(self.board, self.right, self.below, self.glyphs.kind.argmax(2) != BLANK)

    @cached_property
    def mismatch(self) -> Mismatch:
        """Where the likeliest reading disagrees with the ink."""
        kind, symbol = self.glyphs.kind.argmax(2), self.glyphs.symbol.argmax(2)
        lengths = np.array([len(str(one)) for one in SYMBOLS])
        digits = np.where(kind == PRINTED, lengths[symbol], 0)
        return explain_ink(self.board, digits, kind == BLANK, self.right > 0, self.below > 0)


def read_grids(picture: Array, grids: list[FoundGrid], ocr: str = "builtin") -> list[Reading]:
    """Read the grids of a BGR picture, in reading order."""
    meshes = [grid.mesh for grid in grids]
    boards = [cut_board(picture, mesh) for mesh in meshes]
    first = [read_glyphs(board) for board in boards]
    readings = []
    clueless = not any((glyphs.kind.argmax(2) == PRINTED).any() for glyphs in first)
    for grid, board, glyphs, way in zip(grids, boards, first, ways_up(picture, meshes, boards, first), strict=True):
        upright = _read(picture, grid.turned(undo(way)), ocr) if way else _reading(grid, board, glyphs, ocr)
        readings.append(replace(upright, way_unsure=clueless and text_leaves_open(picture, grid.mesh, way)))
    return [readings[index] for index in reading_order([reading.mesh for reading in readings])]


def read_grid(picture: Array, mesh: Mesh, ocr: str = "builtin") -> Reading:
    """Read one grid, taking the mesh's way up as the right one."""
    return _read(picture, grid_at(picture, mesh), ocr)


def _read(picture: Array, grid: FoundGrid, ocr: str) -> Reading:
    board = cut_board(picture, grid.mesh)
    return _reading(grid, board, read_glyphs(board), ocr)


def _reading(grid: FoundGrid, board: Board, glyphs: Glyphs, ocr: str) -> Reading:
    if ocr == "tesseract":
        from vision.cells.ocr import reread_clues

        glyphs = reread_clues(board, glyphs)
    return Reading(grid.mesh, board, *read_borders(board), assign_roles(board, glyphs), grid.framing)

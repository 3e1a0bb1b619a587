"""From a picture to the odds of every border and glyph in each of its grids."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, board_of, cut_board
from vision.cells.borders import read_borders
from vision.cells.context import Ink, Verdicts, read_in_context
from vision.cells.explain import Mismatch, explain_ink, tint_steps
from vision.cells.glyphs import BLANK, PRINTED, SYMBOLS, Glyphs, encode_cells, glyphs_of
from vision.cells.hand import follow_hand
from vision.cells.ink import darkness
from vision.cells.measures import is_screen
from vision.cells.roles import Roles, assign_roles
from vision.cells.signs import Signs, group_signs
from vision.cells.typeface import compare_with_type
from vision.cells.visibility import Visibility, judge_visibility
from vision.grid.frame import Framing
from vision.grid.lattice import FoundGrid, grid_at
from vision.mesh import Mesh, turn, undo
from vision.page.lettering import text_leaves_open
from vision.page.order import reading_order
from vision.page.upright import find_orientations


@dataclass(frozen=True, eq=False)
class Reading:
    """One grid, held upright."""

    mesh: Mesh
    board: Board
    right: Array  # log-odds of a bold edge right of each cell: (rows, cols - 1)
    below: Array  # and below it: (rows - 1, cols)
    roles: Roles
    verdicts: Verdicts
    framing: Framing
    orientation_unsure: bool = False  # the page has no clue to tell which way is up, and its text is at odds

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, cols) in cells."""
        return self.board.shape

    @property
    def glyphs(self) -> Glyphs:
        return self.roles.glyphs

    @property
    def others(self) -> list[Reading]:
        """The same grid with other roles for its ink, where the picture leaves those open."""
        return [replace(self, roles=roles) for roles in self.roles.others]

    def turned(self, orientation: int, ocr: str = "builtin") -> Reading:
        """The grid read again after `vision.mesh.turn`."""
        if not orientation:
            return self
        board = board_of(np.ascontiguousarray(turn(self.board.flat, orientation)))
        return read_board(FoundGrid(self.mesh, self.framing).turned(orientation), board, ocr)

    @cached_property
    def signs(self) -> Signs:
        return group_signs(self.board, self.verdicts)

    @cached_property
    def darkness(self) -> Array:
        """How evenly dark each cell is, from 0 for paper to about 1 for solid print."""
        return darkness(self.board)

    @cached_property
    def on_screen(self) -> bool:
        return is_screen(self.board)

    @cached_property
    def tint_steps(self) -> tuple[Array, Array]:
        """Whether the ground changes across the edge right of each cell, and below it."""
        return tint_steps(self.board)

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
    """Read the grids of a BGR picture, each held upright, in reading order."""
    as_seen = [read_board(grid, cut_board(picture, grid.mesh), ocr) for grid in grids]
    meshes, boards = [one.mesh for one in as_seen], [one.board for one in as_seen]
    glyphs = [one.glyphs for one in as_seen]
    clueless = not any((one.kind.argmax(2) == PRINTED).any() for one in glyphs)
    readings = []
    for reading, orientation in zip(as_seen, find_orientations(picture, meshes, boards, glyphs), strict=True):
        unsure = clueless and text_leaves_open(picture, reading.mesh, orientation)
        readings.append(replace(reading.turned(undo(orientation), ocr), orientation_unsure=unsure))
    return [readings[index] for index in reading_order([reading.mesh for reading in readings])]


def read_grid(picture: Array, mesh: Mesh, ocr: str = "builtin") -> Reading:
    """Read one grid, taking the mesh's way up as the right one."""
    return read_board(grid_at(picture, mesh), cut_board(picture, mesh), ocr)


def read_board(grid: FoundGrid, board: Board, ocr: str = "builtin") -> Reading:
    """Every stage from a flattened grid to its odds, from which `roomscan.recognise` works."""
    right, below = read_borders(board)  # each edge beside the other edges
    encoded = encode_cells(board)  # each cell alone
    verdicts = read_in_context(board, encoded, right, below)  # each cell beside all the others
    alone = glyphs_of(encoded)
    ink = compare_with_type(board, alone, verdicts)  # each digit beside the grid's type
    symbol = follow_hand(board, verdicts.symbol, ink.argmax(2) == Ink.WRITTEN)  # and beside its twins
    if ocr == "tesseract":
        from vision.cells.ocr import reread_clues

        symbol = reread_clues(board, replace(alone, symbol=symbol)).symbol
    verdicts = replace(verdicts, ink=ink, symbol=symbol)
    return Reading(grid.mesh, board, right, below, assign_roles(alone, verdicts), verdicts, grid.framing)

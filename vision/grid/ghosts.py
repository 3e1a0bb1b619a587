"""Tell print that only shows through from overleaf from print that is faded, blurred or under glare."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import cut_board
from vision.cells.glyphs import BLANK, read_glyphs
from vision.grid.seeds import Overview
from vision.grid.sides import Piece
from vision.mesh import Mesh
from vision.network import against_best

GHOST = 0.45  # the darkness of show-through at most, as a share of the print's
FAINT = 0.2  # and as a share of the paper's brightness
DARKEST = 99.6  # the percentile of a region's ink; glare leaves a corner dark, and show-through nothing
PAPER_SPAN = 41  # pixels of the overview; wider than a line that is far out of focus
ONE_GLYPH, FACING = 4.0, 12.0  # log-odds against a mirror image: the most from one glyph, and enough from all


def without_ghosts(grey: Array, pieces: list[Piece]) -> list[Piece]:
    """Leave out the lattices that are faint, much fainter than another, and not shown by their digits to face us."""
    darkest = max((piece.view.darkness for piece in pieces), default=0)
    return [
        piece
        for piece in pieces
        if not _is_ghost(piece.view.darkness, darkest) or (piece.is_closed and _faces_us(grey, piece.mesh))
    ]


def without_ghost_regions(overview: Overview, regions: list[Array], grids: list[Array]) -> list[Array]:
    """Leave out the regions that are faint all over. They and the `grids` are polygons in the network's map."""
    if not regions:
        return regions
    small = overview.grey
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((PAPER_SPAN, PAPER_SPAN), np.uint8))
    ink = 1 - small / (paper + np.float32(1))

    def darkness(polygon: Array) -> float:
        hull = cv2.convexHull((polygon * overview.scale / overview.map_scale).astype(np.int32))
        return float(np.percentile(ink[cv2.fillPoly(np.zeros_like(small), [hull], (1,)) > 0], DARKEST))

    darkest = max(map(darkness, grids + regions))
    return [region for region in regions if not _is_ghost(darkness(region), darkest)]


def _is_ghost(darkness: float, darkest: float) -> bool:
    return darkness < min(FAINT, GHOST * darkest)


def _faces_us(grey: Array, mesh: Mesh) -> bool:
    glyphs = read_glyphs(cut_board(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), mesh))
    ways = glyphs.way[glyphs.kind.argmax(2) != BLANK]
    votes = against_best(ways, ONE_GLYPH).sum(0)
    return bool(votes[:4].max() - votes[4:].max() > FACING)

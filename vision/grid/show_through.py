"""Tell a grid that only shows through from overleaf from one that is faded, blurred or under glare."""

from __future__ import annotations

import cv2

from vision.arrays import Array
from vision.cells.board import cut_board
from vision.cells.glyphs import BLANK, read_glyphs
from vision.grid.overview import FAINT, MAX_SHOW_THROUGH, Overview
from vision.grid.sides import Lattice
from vision.mesh import Mesh
from vision.network import against_best

ONE_GLYPH, DECISIVE = 4.0, 12.0  # log-odds for or against a mirror image: the most from one glyph, and enough from all


def without_show_through(grey: Array, overview: Overview, lattices: list[Lattice]) -> list[Lattice]:
    """Leave out the lattices that are printed on the other side of the page.

    One that is much fainter than the page's print stays only if its digits read the right way round. Any other pale
    one goes if they read in mirror image.
    """
    darkest = max((lattice.view.darkness for lattice in lattices), default=0)

    def shows_through(lattice: Lattice) -> bool:
        darkness = lattice.view.darkness
        if darkness >= MAX_SHOW_THROUGH * darkest and darkest >= FAINT:
            return _owes_its_darkness(lattice, lattices, overview)
        # A whole grid with no darker one beside it may be an app's, drawn in pale lines.
        beside = darkest if lattice.is_closed else max(darkest, overview.darkest)
        is_faint = darkness < min(FAINT, MAX_SHOW_THROUGH * beside)
        return _odds_of_facing(grey, lattice.mesh) < (DECISIVE if is_faint else -DECISIVE)

    return [lattice for lattice in lattices if not shows_through(lattice)]


def _owes_its_darkness(lattice: Lattice, lattices: list[Lattice], overview: Overview) -> bool:
    """Whether a lattice reaches over a framed grid, and is faint everywhere else."""
    mesh = lattice.mesh
    others = [other for other in lattices if other is not lattice and not other.mesh.covers(mesh)]
    if not any(_overlaps(mesh, other.mesh) and other.is_closed for other in others):
        return False
    return overview.is_faint(mesh.outline, [other.mesh for other in others if other.is_closed])


def _overlaps(mesh: Mesh, other: Mesh) -> bool:
    """Whether a corner cell of either lies in the other."""
    corner_cells = [0, 0, -1, -1], [0, -1, -1, 0]
    return any(any(map(one.contains, two.centres[corner_cells])) for one, two in ((mesh, other), (other, mesh)))


def _odds_of_facing(grey: Array, mesh: Mesh) -> float:
    """Log-odds that the digits read the right way round, and not in mirror image."""
    glyphs = read_glyphs(cut_board(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), mesh))
    votes = against_best(glyphs.orientation[glyphs.kind.argmax(2) != BLANK], ONE_GLYPH).sum(0)
    return float(votes[:4].max() - votes[4:].max())

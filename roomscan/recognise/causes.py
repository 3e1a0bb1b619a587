"""Why a picture leaves much of a grid unclear, and how to take a better one."""

from __future__ import annotations

import numpy as np

from vision.cells.glyphs import SHADED
from vision.reading import Reading

SMALL_CELL = 22  # pixels; a corner clue is then six pixels tall
STEEP = 1.5  # the largest cell's side over the smallest's
DIM = 0.35  # the print's contrast
CLEAR_EDGE, MANY_EDGES = 3.0, 0.2  # log-odds, and the share of edges under them; a good picture has next to none


def is_poor(reading: Reading) -> bool:
    """Whether borders may have gone unseen because the picture is small or faint, and leaves many edges unclear."""
    unclear = np.mean(np.abs(np.concatenate([reading.right.ravel(), reading.below.ravel()])) < CLEAR_EDGE)
    return bool(unclear > MANY_EDGES and (reading.mesh.cell_size < SMALL_CELL or reading.visibility.contrast < DIM))


def picture_fault(reading: Reading) -> str:
    """The one likeliest cause, with its remedy."""
    if np.count_nonzero(reading.glyphs.shade.argmax(2) == SHADED) > reading.mesh.rows:
        return "shading hides too much of the print; supply a clean copy of the puzzle with it"
    if reading.mesh.cell_size < SMALL_CELL:
        return "the grid is too small in the picture to be read; take it again from closer"
    sides = np.linalg.norm(np.diff(reading.mesh.points, axis=1), axis=2)
    if sides.max() > STEEP * sides.min():
        return "the page is bent or seen at a slant; take it again with the page flatter and from straight above"
    if reading.visibility.contrast < DIM:
        return "the print is too faint to be read; take the picture again in more light"
    return "much of the print is unclear; take the picture again closer and in focus"

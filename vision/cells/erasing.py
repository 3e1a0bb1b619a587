"""Read black print under a coloured pen, by erasing the colour and asking the network again."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, board_of, tiles
from vision.cells.glyphs import BLANK, DOTTED, PLAIN, PRINTED, WRITTEN, Glyphs, read_glyphs
from vision.network import log_softmax

INNER = 24  # pixels; a cell without its lines
BLEACH = 0.8  # how much of a pixel's saturation is added to its lightest colour; enough to clear a dark blue pen
KEPT = 0.75  # of a plain clue's ink; if less is left, the print is coloured too
ERASED = 0.25  # of a marked cell's ink; with less gone, the pen is not coloured
SECOND_LOOK = 0.7  # the weight of the reading without the pen


def without_pen(board: Board, glyphs: Glyphs) -> Glyphs:
    """The same glyphs, with the odds of print in the cells that a coloured pen has strokes in read a second time."""
    stroked = glyphs.shade.argmax(2) == DOTTED
    clues = (glyphs.shade.argmax(2) == PLAIN) & (glyphs.kind[..., PRINTED] > np.log(0.99))
    if not stroked.any() or not clues.any():
        return glyphs
    lightest, darkest = board.colour.max(2).astype(np.float32), board.colour.min(2)
    bleached = np.minimum(lightest + BLEACH * (lightest - darkest), 255)
    kept = _ink(bleached) / (_ink(board.colour.mean(2)) + 1)
    cells = stroked & (kept < 1 - ERASED)
    if not cells.any() or np.median(kept[clues]) < KEPT:
        return glyphs
    second = read_glyphs(board_of(np.dstack([bleached.astype(np.uint8)] * 3)))
    kind, symbol = glyphs.kind.copy(), glyphs.symbol.copy()
    printed = (1 - SECOND_LOOK) * _printed(kind[cells]) + SECOND_LOOK * _printed(second.kind[cells])
    kind[cells, PRINTED] = printed + np.logaddexp(kind[cells, BLANK], kind[cells, WRITTEN])
    kind[cells] = log_softmax(kind[cells])
    cells &= second.kind.argmax(2) == PRINTED
    symbol[cells] = log_softmax((1 - SECOND_LOOK) * symbol[cells] + SECOND_LOOK * second.symbol[cells])
    return replace(glyphs, kind=kind, symbol=symbol)


def _ink(grey: Array) -> Array:
    """For each cell, the ink that is darker than noise."""
    return np.asarray(np.maximum(230 - tiles(grey[..., None], INNER), 0).sum((2, 3, 4)))


def _printed(kind: Array) -> Array:
    return np.asarray(kind[:, PRINTED] - np.logaddexp(kind[:, BLANK], kind[:, WRITTEN]))

"""The glyph network: what each cell holds, and which way up it is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.board import Board, tiles
from vision.mesh import TURNS
from vision.network import infer, log_softmax

BLANK, PRINTED, WRITTEN = range(3)
PLAIN, DOTTED, SHADED = range(3)
LETTERS = ("?", "S", "A")
SYMBOLS: tuple[int | str, ...] = (*range(100), *LETTERS)
HEADS = {"kind": 3, "shade": 3, "tens": 10, "units": 10 + len(LETTERS), "way": TURNS}
TURNED_SHARE = 0.16  # of the training tiles; the rest are upright
BATCH = 256  # cells; bounds the memory that a large grid takes


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Log-probabilities, each of shape (rows, cols, choices)."""

    kind: Array  # BLANK, PRINTED or WRITTEN
    shade: Array  # PLAIN, DOTTED or SHADED
    symbol: Array  # over SYMBOLS, given that the cell is not blank
    way: Array  # the likelihood that the cell shows an upright glyph after `turn(..., way)`


def read_glyphs(board: Board) -> Glyphs:
    cells = tiles(board.ink)
    batch = cells.reshape(-1, *cells.shape[2:])
    logits = np.concatenate([infer("glyphs", batch[i : i + BATCH]) for i in range(0, len(batch), BATCH)])
    parts = np.split(logits.reshape(*board.shape, -1), np.cumsum(list(HEADS.values()))[:-1], axis=2)
    kind, shade, tens, units, way = map(log_softmax, parts)
    numbers = (tens[..., :, None] + units[..., None, :10]).reshape(*board.shape, 100)
    symbol = np.concatenate([numbers, tens[..., :1] + units[..., 10:]], axis=2)
    prior = np.log([1 - TURNED_SHARE] + [TURNED_SHARE / (TURNS - 1)] * (TURNS - 1))
    return Glyphs(kind, shade, symbol, log_softmax(way - prior))

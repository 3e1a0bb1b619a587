"""The glyph networks: what each cell holds, and which way up it is."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array
from vision.board import CELL, TILE, Board, tiles
from vision.mesh import TURNS
from vision.network import infer, log_softmax

BLANK, PRINTED, WRITTEN = range(3)
PLAIN, DOTTED, SHADED = range(3)
LETTERS = ("?", "S", "A")
SYMBOLS: tuple[int | str, ...] = (*range(100), *LETTERS)
HEADS = {"kind": 3, "shade": 3, "tens": 10, "units": 10 + len(LETTERS), "way": TURNS}
FILLED_HEADS = {name: HEADS[name] for name in ("kind", "tens", "units")}
FILLED_SHARE = 0.45
FEWEST_WRITTEN = 2  # cells that look handwritten, from which a page counts as filled in
LINES = 8  # pixels from a tile's edge to clear of the grid's lines
TURNED_SHARE = 0.16  # of the training tiles; the rest are upright
NO_INK = 0.13  # of the print's darkness; a clue this faint could not be told from show-through
BARE = 0.0, -12.0, -12.0  # log-probabilities of such a cell's kind, and of its shading
BATCH = 256  # cells; bounds the memory that a large grid takes


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Log-probabilities, each of shape (rows, cols, choices)."""

    kind: Array  # BLANK, PRINTED or WRITTEN
    shade: Array  # PLAIN, DOTTED or SHADED
    symbol: Array  # over SYMBOLS, given that the cell is not blank
    way: Array  # the likelihood that the cell shows an upright glyph after `turn(..., way)`


def read_glyphs(board: Board) -> Glyphs:
    """Cells with no ink to speak of, which on a large grid are most, are not shown to the network."""
    cells = tiles(board.ink).reshape(-1, 2, TILE, TILE)
    inked = _has_ink(board).ravel()
    heads = _run("glyphs", np.concatenate([np.zeros_like(cells[:1]), cells[inked]]), HEADS)
    heads[0][0], heads[1][0] = BARE, BARE
    kind, shade, tens, units, way = (head[np.cumsum(inked) * inked].reshape(*board.shape, -1) for head in heads)
    prior = np.log([1 - TURNED_SHARE] + [TURNED_SHARE / (TURNS - 1)] * (TURNS - 1))
    return Glyphs(kind, shade, _symbols(tens, units), log_softmax(way - prior))


def reread_filled(board: Board, glyphs: Glyphs) -> Glyphs:
    """On a page that someone has filled in, a second opinion from the network that knows only such pages.

    It alone reads under shading; elsewhere the two are averaged.
    """
    shaded = glyphs.shade.argmax(2) == SHADED
    handwritten = np.count_nonzero(glyphs.kind.argmax(2) == WRITTEN) >= FEWEST_WRITTEN
    cells = shaded | (handwritten & (glyphs.kind[..., BLANK] < np.log(0.98)))
    if not cells.any():
        return glyphs
    second_kind, tens, units = _run("filled", with_darkest(tiles(board.ink)[cells]), FILLED_HEADS)
    share = np.where(shaded[cells], 1.0, FILLED_SHARE)[:, None]
    kind, symbol = glyphs.kind.copy(), glyphs.symbol.copy()
    for odds, second in ((kind, second_kind), (symbol, _symbols(tens, units))):
        odds[cells] = log_softmax(odds[cells] * (1 - share) + second * share)
    return replace(glyphs, kind=kind, symbol=symbol)


def with_darkest(ink: Array) -> Array:
    """Tiles (count, 2, size, size) with two more channels that bring out the darkest ink: print under shading."""
    darkest = ink[:, :, LINES:-LINES, LINES:-LINES].max((2, 3), keepdims=True)
    return np.concatenate([ink, np.exp(np.minimum(5 * (ink / (darkest + 0.05) - 1), 0.3))], 1)


def _has_ink(board: Board) -> Array:
    """A boolean per cell: there is ink in its middle, or anywhere else that is not a straight line along a side."""
    middle = tiles(board.ink, CELL - 12)[:, :, 0]
    return np.asarray(np.maximum(board.contents.max((2, 3)), middle.max((2, 3))) >= NO_INK)


def _run(name: str, batch: Array, heads: dict[str, int]) -> list[Array]:
    logits = np.concatenate([infer(name, batch[i : i + BATCH]) for i in range(0, len(batch), BATCH)])
    return [log_softmax(part) for part in np.split(logits, np.cumsum(list(heads.values()))[:-1], axis=1)]


def _symbols(tens: Array, units: Array) -> Array:
    numbers = (tens[..., :, None] + units[..., None, :10]).reshape(*tens.shape[:-1], 100)
    return np.concatenate([numbers, tens[..., :1] + units[..., 10:]], axis=-1)

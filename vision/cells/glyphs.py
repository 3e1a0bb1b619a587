"""The glyph networks: what each cell holds, and which way up it is."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, TILE, Board, tiles
from vision.mesh import TURNS
from vision.network import infer, log_softmax

BLANK, PRINTED, WRITTEN = range(3)
PLAIN, DOTTED, SHADED = range(3)
LETTERS = ("?", "S", "A")
SYMBOLS: tuple[int | str, ...] = (*range(100), *LETTERS)
HEADS = {"kind": 3, "shade": 3, "tens": 10, "units": 10 + len(LETTERS), "way": TURNS}
FILLED_HEADS = {name: HEADS[name] for name in ("kind", "shade", "tens", "units")}
FILLED_SHARE = 0.55
FEWEST_MARKS = 2  # cells that look handwritten or shaded, from which a page counts as filled in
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
    filled = np.count_nonzero(shaded | (glyphs.kind.argmax(2) == WRITTEN)) >= FEWEST_MARKS
    inked = np.minimum(glyphs.kind[..., BLANK], glyphs.shade[..., PLAIN]) < np.log(0.98)
    cells = shaded | (filled & inked)
    if not cells.any():
        return glyphs
    second_kind, second_shade, tens, units = _run("filled", with_contrast(tiles(board.ink)[cells]), FILLED_HEADS)
    share = np.where(shaded[cells], 1.0, FILLED_SHARE)[:, None]
    kind, shade, symbol = glyphs.kind.copy(), glyphs.shade.copy(), glyphs.symbol.copy()
    shade[cells] = log_softmax(shade[cells] * (1 - FILLED_SHARE) + second_shade * FILLED_SHARE)
    for odds, second in ((kind, second_kind), (symbol, _symbols(tens, units))):
        odds[cells] = log_softmax(odds[cells] * (1 - share) + second * share)
    return replace(glyphs, kind=kind, shade=shade, symbol=symbol)


def with_contrast(ink: Array) -> Array:
    """Tiles (count, 2, size, size) with three more channels: two for print under shading, one for faint pencil."""
    inner = ink[:, :, LINES:-LINES, LINES:-LINES]
    darkest, lightest = inner.max((2, 3), keepdims=True), inner[:, :1].min((2, 3), keepdims=True)
    peaks = np.exp(np.minimum(5 * (ink / (darkest + 0.05) - 1), 0.3))
    stretched = np.clip((ink[:, :1] - lightest) / (darkest[:, :1] - lightest + 0.08), 0, 1.2)
    return np.concatenate([ink, peaks, stretched], 1)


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

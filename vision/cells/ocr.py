"""The optional second opinion on the printed clues, from Tesseract."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, Board, tiles
from vision.cells.glyphs import PRINTED, SYMBOLS, Glyphs
from vision.tesseract import TEXT_HEIGHT, read_lines

INNER = 26  # pixels; a cell without most of its lines
COPIES = 3
NETWORK_SHARE = 0.2  # of the odds; so where the two readers differ, the rules decide or there is a doubt


def reread_clues(board: Board, glyphs: Glyphs) -> Glyphs:
    """Read all the printed glyphs in one call. One that Tesseract cannot read keeps the network's odds."""
    cells = np.argwhere(glyphs.kind.argmax(2) == PRINTED)
    if not len(cells):
        return glyphs
    inks = tiles(board.ink, INNER)
    # Tesseract drops lone characters, so each glyph is set three times over as a word on its own line.
    words = [np.tile(np.pad(_isolate(inks[r, c, 0]), ((0, 0), (3, 3)), constant_values=255), COPIES) for r, c in cells]
    lines = read_lines(words, options=("-c", "tessedit_char_whitelist=0123456789SA?"))
    symbol, names = glyphs.symbol.copy(), [str(name) for name in SYMBOLS]
    for (r, c), line in zip(cells, lines, strict=True):
        text = "".join(word.text for word in line)
        step = max(1, round(len(text) / COPIES))
        votes = Counter(text[i : i + step] for i in range(0, len(text), step)).most_common(1)
        if votes and votes[0][0] in names:
            odds = np.exp(symbol[r, c]) * NETWORK_SHARE
            odds[names.index(votes[0][0])] += 1 - NETWORK_SHARE
            symbol[r, c] = np.log(odds + 1e-12)
    return replace(glyphs, symbol=symbol)


def _isolate(ink: Array) -> Array:
    """A cell's glyph without the remains of its lines, dark on white and `TEXT_HEIGHT` tall."""
    large = cv2.resize(np.ascontiguousarray(ink), None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    large = (large - np.median(large)).clip(0)
    large = large / max(float(large[9:-9, 9:-9].max()), 1e-6)
    _, parts, stats, middles = cv2.connectedComponentsWithStats((large > 0.5).astype(np.uint8))
    central = (np.abs(middles - len(large) / 2) < len(large) * 0.42).all(1) & (stats[:, 4] > CELL / 2)
    central &= stats[:, 2:4].max(1) < len(large)
    body = cv2.dilate(central[parts].astype(np.uint8) * (parts > 0), np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.boundingRect(body) if body.any() else (0, 0, len(large), len(large))
    glyph: Array = (255 - np.clip(large * body * 1.6 - 0.3, 0, 1) * 255)[y : y + height, x : x + width].astype(np.uint8)
    return cv2.resize(glyph, (int(np.clip(TEXT_HEIGHT * width / height, 2, 2 * TEXT_HEIGHT)), TEXT_HEIGHT))

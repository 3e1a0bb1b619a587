"""The optional second reader: printed clues, and the captions beside a grid."""

from __future__ import annotations

import os
import shutil
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.board import CELL, Board, tiles
from vision.glyphs import PRINTED, SYMBOLS, Glyphs

INNER = 26  # pixels; a cell without most of its lines
LINE_HEIGHT, SLOT = 36, 110  # pixels: each glyph's height, and its share of the line
SURE, UNSURE = 1e-3, 0.05  # Tesseract's chance of error where it agrees with the network, and where not


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def run(picture: Array, options: str) -> dict[str, list[str]]:
    """Tesseract's table of words for a grey picture, as text by column; no rows if it fails."""
    import pytesseract

    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only contend on pictures this small
    try:
        lines = pytesseract.image_to_data(picture, config=options, timeout=60).splitlines()
    except RuntimeError:  # a time-out, or a TesseractError
        lines = []
    words = [line.split("\t") for line in lines[1:] if line.rpartition("\t")[2].strip()]
    names = "block", "paragraph", "line", "word", "left", "top", "width", "height", "confidence", "text"
    return {name: [word[2 + index] for word in words] for index, name in enumerate(names)}


def reread_clues(board: Board, glyphs: Glyphs) -> Glyphs:
    """Set the printed glyphs in one line and read them in one call. Where none comes back, any will do."""
    cells = np.argwhere(glyphs.kind.argmax(2) == PRINTED)
    if not len(cells):
        return glyphs
    across = min(len(cells), 200)  # Tesseract takes no picture wider than 32,767 pixels
    sheet = np.full((-(-len(cells) // across) * SLOT, across * SLOT), 255, np.uint8)
    inks = tiles(board.ink, INNER)
    for index, (r, c) in enumerate(cells):
        glyph = _isolate(inks[r, c, 0])
        top, left = index // across * SLOT + (SLOT - LINE_HEIGHT) // 2, index % across * SLOT + (SLOT - glyph.shape[1]) // 2
        sheet[top : top + LINE_HEIGHT, left : left + glyph.shape[1]] = glyph
    texts = _read_slots(sheet, across)
    symbol = glyphs.symbol.copy()
    names = [str(name) for name in SYMBOLS]
    for index, (r, c) in enumerate(cells):
        odds = np.full(len(names), 1 / len(names))
        if (text := texts.get(index)) in names:
            error = SURE if names.index(text) == symbol[r, c].argmax() else UNSURE
            odds[:] = 0
            odds[:10] = error / 10
            odds[names.index(text)] = 1 - error
        symbol[r, c] = np.log(odds + 1e-12)
    return replace(glyphs, symbol=symbol)


def _read_slots(sheet: Array, across: int) -> dict[int, str]:
    words = run(sheet, "--psm 6 -c tessedit_char_whitelist=0123456789SA?")
    texts: dict[int, str] = {}
    for left, top, width, text in zip(words["left"], words["top"], words["width"], words["text"], strict=True):
        first, last = int(left) // SLOT, (int(left) + int(width) - 1) // SLOT
        start = (int(top) + LINE_HEIGHT // 2) // SLOT * across + first
        if first == last:
            texts[start] = texts.get(start, "") + text
        elif len(text) == last - first + 1:
            texts.update(enumerate(text, start))
    return texts


def _isolate(ink: Array) -> Array:
    """A cell's glyph without the remains of its lines, dark on white and `LINE_HEIGHT` tall."""
    large = cv2.resize(np.ascontiguousarray(ink), None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    large = (large - np.median(large)).clip(0)
    large = large / max(float(large[9:-9, 9:-9].max()), 1e-6)
    _, parts, stats, middles = cv2.connectedComponentsWithStats((large > 0.5).astype(np.uint8))
    central = (np.abs(middles - len(large) / 2) < len(large) * 0.42).all(1) & (stats[:, 4] > CELL / 2)
    central &= stats[:, 2:4].max(1) < len(large)
    body = cv2.dilate(central[parts].astype(np.uint8) * (parts > 0), np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.boundingRect(body) if body.any() else (0, 0, len(large), len(large))
    glyph = (255 - np.clip(large * body * 1.6 - 0.3, 0, 1) * 255)[y : y + height, x : x + width].astype(np.uint8)
    return cv2.resize(glyph, (int(np.clip(LINE_HEIGHT * width / height, 2, SLOT * 0.7)), LINE_HEIGHT))

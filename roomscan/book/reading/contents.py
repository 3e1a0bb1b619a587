"""What stands in the cells of a grid that may be a printed answer."""

from __future__ import annotations

import numpy as np

from roomscan.book.storing.records import Contents
from roomscan.result import Result
from roomscan.skipped import Skipped
from solver.genres import GENRES
from vision.arrays import Array
from vision.cells.board import CELL, tiles
from vision.cells.glyphs import BLANK, SHADED, SYMBOLS, WRITTEN
from vision.cells.roles import Role
from vision.reading import Reading

LEGIBLE = np.log(0.98)  # a cell that is less sure than this is not held against a puzzle
SHADED_SHARE, WRITTEN_SHARE, FULL_SHARE = 0.12, 0.4, 0.75  # of the cells, from which a grid is filled in
TWO_TONES = 0.6  # share of the cells' range of tones that is empty where a fill was printed flat on evenly lit paper


def is_filled(reading: Reading) -> bool:
    """Whether it is shaded, written on, or full of digits, or has something in every row and column as with stars."""
    kinds, marked = reading.glyphs.kind.argmax(2), _inked(reading) & (reading.roles.role != Role.CLUE)
    is_full = np.mean(kinds == WRITTEN) > WRITTEN_SHARE or np.mean(kinds != BLANK) > FULL_SHARE
    return bool(is_full or is_shaded(reading) or (marked.any(0).all() and marked.any(1).all()))


def contents_of(reading: Reading, outcome: Result | Skipped) -> Contents | None:
    glyphs, inked = reading.glyphs, _inked(reading)
    if isinstance(outcome, Skipped):
        may_be_answer = outcome.reason == "answer" or is_filled(reading)
    elif GENRES[outcome.genre].symbol.shape == "star":
        may_be_answer = bool(inked.sum() >= len(inked))
    else:
        may_be_answer = is_shaded(reading) or bool(np.mean(glyphs.kind.argmax(2) == WRITTEN) > WRITTEN_SHARE)
    if not may_be_answer:
        return None
    shaded = glyphs.shade.argmax(2) == SHADED
    legible = (np.log1p(-np.exp(glyphs.kind[..., BLANK]).clip(0, 1 - 1e-6)) + glyphs.symbol.max(2) > LEGIBLE) & ~shaded
    digits = np.where(legible, np.array(SYMBOLS, object)[glyphs.symbol.argmax(2)], np.array(None))
    return Contents(
        digits.tolist(),
        _blacks(reading).tolist() if is_shaded(reading) else None,
        (reading.right > 0).tolist(),
        (reading.below > 0).tolist(),
        inked.tolist(),
    )


def is_shaded(reading: Reading) -> bool:
    return bool(np.mean(reading.glyphs.shade.argmax(2) == SHADED) > SHADED_SHARE)


def _blacks(reading: Reading) -> Array:
    """1, 0 or None for each cell. Amid much shading the network takes grey for paper, so the tone must agree."""
    shade = reading.glyphs.shade
    shaded = shade.argmax(2) == SHADED
    tones = np.median(tiles(reading.board.flat, CELL - 8).mean(2), axis=(2, 3))
    dark = tones < (np.median(tones[shaded]) + np.percentile(tones, 90)) / 2
    gap = tones[~dark].min(initial=255) - tones[dark].max(initial=0)
    if dark[shaded].all() and not dark.all() and gap > TWO_TONES * np.ptp(tones):
        return np.asarray(dark.astype(int))
    is_sure = (shade.max(2) > LEGIBLE) & (shaded | ~dark)
    return np.asarray(np.where(is_sure, shaded.astype(int), np.array(None)))


def _inked(reading: Reading) -> Array:
    is_large = np.isin(reading.roles.role, [Role.CLUE, Role.ANSWER, Role.MARK, Role.FOREIGN])
    return np.asarray(is_large | (reading.glyphs.shade.argmax(2) == SHADED))

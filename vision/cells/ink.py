"""Tell a grid's print from what was added to it.

The glyph network judges each cell alone, by shape. Within one grid the print also has one colour,
darkness, height, baseline and weight, so a glyph is compared here with the others around it.
"""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, Board, tiles
from vision.cells.glyphs import BLANK, PRINTED, SHADED, WRITTEN, Glyphs
from vision.network import log_softmax, sigmoid

INNER = 24  # pixels; a cell without its lines
CONFIDENT = 2.0  # log-odds from which a glyph serves as an example of its kind
FEWEST_EXAMPLES = 3
MOST_SHAPE, MOST_CONTEXT = 11.0, 12.0  # log-odds; caps on the two sources of evidence
LEAN = 3.0  # log-odds towards writing on a filled-in page, and towards print on any other
TWIN, TWIN_ODDS = 0.8, 3.5  # overlap from which two glyphs are the same type, and the log-odds that this adds
SECOND_COLOUR = 0.25  # the least gap in hue between clues and answers set in the same type
# The least spread of each measure within a kind: two of hue, darkness, then height, baseline and stroke in cells.
SPREADS = np.array([0.03, 0.03, 0.05, 0.02, 0.02, 0.007])
SHAPE_SPREAD = 1.5  # and of the network's log-odds
HUE, DARKNESS, SIZE = slice(0, 2), 2, slice(3, 5)


def sort_ink(board: Board, glyphs: Glyphs) -> Glyphs:
    """The same glyphs, with the odds of printed against written corrected by the rest of the grid."""
    inked = (glyphs.kind[..., BLANK] < np.log(0.3)) & (glyphs.shade.argmax(2) != SHADED)
    if inked.sum() < FEWEST_EXAMPLES:
        return glyphs
    written = np.clip(glyphs.kind[inked, WRITTEN] - glyphs.kind[inked, PRINTED], -MOST_SHAPE, MOST_SHAPE)
    handwritten = int(np.count_nonzero(written > CONFIDENT)) >= FEWEST_EXAMPLES
    measures = _measure(board, inked, strokes=handwritten)
    if not handwritten and (second := _second_colour(measures)) is not None:
        # One or two coloured glyphs may be highlighted clues, which the rules must be able to reclaim.
        written = np.where(second, MOST_SHAPE if second.sum() >= FEWEST_EXAMPLES else CONFIDENT, written - MOST_CONTEXT)
    elif _is_one_type(measures):
        written = np.minimum(written - MOST_SHAPE, -CONFIDENT)
    else:
        written = _in_context(measures, written, handwritten)
        if not handwritten:  # a lone answer may be a clue with a crease through it, so that reading stays open
            written = np.minimum(written, CONFIDENT)
    kind = glyphs.kind.copy()
    either = np.logaddexp(kind[inked, PRINTED], kind[inked, WRITTEN])
    kind[inked, PRINTED], kind[inked, WRITTEN] = either + np.log(sigmoid(np.array([-written, written])))
    return replace(glyphs, kind=kind)


def reclaim_twins(board: Board, glyphs: Glyphs) -> Glyphs:
    """A cell that may be blank or a note, yet matches another of the grid's clues, is the likelier a clue too."""
    kinds, plain = glyphs.kind.argmax(2), glyphs.shade.argmax(2) != SHADED
    printed, cells = (kinds == PRINTED) & plain, (kinds != WRITTEN) & plain
    if not printed.any():
        return glyphs
    clues, others = (board.contents[mask][:, 2:-2, 2:-2].reshape(-1, (CELL - 6) ** 2) for mask in (printed, cells))
    energy = (clues**2).sum(1), (others**2).sum(1)
    overlap = 2 * others @ clues.T / (energy[0] + energy[1][:, None] + 1e-6)  # 1 only if alike in shape and strength
    overlap[np.flatnonzero(printed[cells]), np.arange(len(clues))] = 0  # no glyph is its own twin
    cells[cells] = overlap.max(1) > TWIN
    kind = glyphs.kind.copy()
    kind[cells, PRINTED] = np.maximum(kind[cells, PRINTED], kind[cells, BLANK]) + TWIN_ODDS
    return replace(glyphs, kind=log_softmax(kind))


def darkness(board: Board) -> Array:
    """How evenly dark each cell is, from 0 for paper to about 1 for solid print: shape (rows, cols)."""
    return np.asarray(np.sort(tiles(board.ink, INNER)[:, :, 0].reshape(*board.shape, -1))[..., INNER**2 // 8])


def has_blue_ink(board: Board) -> bool:
    """Whether much of what stands in the cells is blue."""
    blue, _, red = tiles(board.colour, INNER).transpose(2, 0, 1, 3, 4)[:, tiles(board.ink, INNER)[:, :, 0] > 0.4]
    return bool(np.count_nonzero(blue > red.astype(int) + 40) > blue.size / 4)


def shaded_share(board: Board, cells: Array) -> Array:
    """For the cells of a boolean mask, the share of each that its strokes span, with the gaps of hatching."""
    from skimage.measure import regionprops

    shares = []
    for ink in tiles(board.ink, INNER)[cells][:, 0]:
        blots = regionprops((ink > max(0.15, ink.max() / 3)).astype(np.uint8))
        shares.append(max((blot.area_convex for blot in blots), default=0) / INNER**2)
    return np.array(shares)


def _measure(board: Board, cells: Array, strokes: bool) -> Array:
    """A row of measures for each glyph, as in `SPREADS`. The stroke width is 0 unless `strokes`."""
    rows = []
    for ink, colour in zip(tiles(board.ink, INNER)[cells][:, 0], tiles(board.colour, INNER)[cells], strict=True):
        levels = np.sort(ink, axis=None)
        paper, peak = levels[levels.size // 3], levels[-6]
        body = ink >= (paper + peak) / 2
        absorbed = 1 - colour[:, body].mean(1) / np.maximum(colour[:, ink <= paper].mean(1), 1)
        hue = (absorbed[[0, 2]] - absorbed[1]) / max(absorbed.max(), 0.05)
        _, parts, stats, _ = cv2.connectedComponentsWithStats(body.astype(np.uint8))
        largest = 1 + int(stats[1:, cv2.CC_STAT_AREA].argmax())
        top, height = stats[largest, [cv2.CC_STAT_TOP, cv2.CC_STAT_HEIGHT]] / CELL
        width = _stroke_width(parts == largest) if strokes else 0.0
        rows.append([*hue, peak - paper, height, top + height, width])
    return np.array(rows)


def _stroke_width(body: Array) -> float:
    from skimage.morphology import skeletonize  # slow to import, so only a filled-in page pays for it

    return float(body.sum() / max(1, skeletonize(body).sum()) / CELL)


def _middle_and_spread(measures: Array, least: Array) -> tuple[Array, Array]:
    """The median and a spread that a few strays do not widen."""
    middle = np.sort(measures, 0)[len(measures) // 2]
    return middle, np.maximum(np.sort(np.abs(measures - middle), 0)[len(measures) * 2 // 3], least)


def _is_one_type(measures: Array) -> bool:
    """Whether many glyphs are all too alike for any hand, as in a typeface that mimics handwriting."""
    deviation = np.abs(measures - _middle_and_spread(measures, SPREADS)[0]) / SPREADS
    return bool(len(measures) >= 8 and deviation[:, :5].max() < 3 and deviation[:, SIZE].mean() < 0.5)


def _second_colour(measures: Array) -> Array | None:
    """Which glyphs are in colour, if they fall into a neutral group and a coloured one. Stains make no group."""
    hues = measures[:, HUE]
    strength = np.linalg.norm(hues, axis=1)
    ranked = np.sort(strength)
    gap = int(np.diff(ranked).argmax())
    neutral, coloured = ranked[: gap + 1], ranked[gap + 1 :]
    apart = coloured[0] - neutral[-1] > SECOND_COLOUR / 2 and coloured.mean() - neutral.mean() > SECOND_COLOUR
    second = strength >= coloured[0]
    one_hue = np.linalg.norm(hues[second].mean(0)) > 0.85 * coloured.mean()
    solid = np.count_nonzero(measures[~second, DARKNESS] > measures[second, DARKNESS].mean() / 2)
    return second if apart and one_hue and solid > 1 and neutral.mean() < SECOND_COLOUR else None


def _in_context(measures: Array, shape: Array, handwritten: bool) -> Array:
    """Log-odds of written against printed, from `shape`'s and from which group's measures each glyph shares."""
    measures, least = np.column_stack([measures, shape]), np.append(SPREADS, SHAPE_SPREAD)

    def likelihood(middle: Array, spread: Array) -> Array:
        """Student's t, so that one odd measure does not decide."""
        return np.asarray(-3.5 * np.log1p(((measures - middle) / spread) ** 2 / 6) - np.log(spread))

    written, typeset = shape, shape < min(-CONFIDENT, shape.min() / 2)
    for _ in range(2):
        by_hand = measures[written > CONFIDENT]
        if not typeset.any() or (not handwritten and typeset.sum() < FEWEST_EXAMPLES):
            break
        printed = _middle_and_spread(measures[typeset], least * (1 + 2 / typeset.sum()))
        enough = len(by_hand) >= FEWEST_EXAMPLES
        hand = _middle_and_spread(by_hand, printed[1] * 1.2) if enough else (printed[0], printed[1] * 3)
        evidence = likelihood(*hand) - likelihood(*printed)
        # Without other handwriting on the page, an odd glyph is likelier smudged print than a lone answer.
        context = np.clip(evidence.sum(1), -MOST_CONTEXT, MOST_CONTEXT if enough else CONFIDENT)
        written = shape + context + (LEAN if enough else -LEAN)
        typeset = written < -CONFIDENT * 2
    return written

"""Tell a grid's type from a person's pen.

The network judges each glyph alone, by shape. Within one grid the type also has one colour, darkness, height,
baseline and weight, and so has the pen, more loosely. Each glyph joins the group whose measures it shares.
"""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.pieces import Pieces

CONFIDENT = 2.0  # log-odds from which a glyph serves as an example of its group
FEWEST_EXAMPLES = 3
MOST_SHAPE, MOST_CONTEXT = 11.0, 12.0  # log-odds; caps on the two sources of evidence
LEAN = 3.0  # log-odds towards writing on a filled-in page, and towards print on any other
# The least spread within a group of: two tints, strength, then height, baseline and stroke in cells, and shape.
SPREADS = np.array([0.03, 0.03, 0.04, 0.02, 0.02, 0.007, 1.5])
FEWEST_ALIKE = 8  # glyphs; so many of one height on one baseline were not written by hand
ALIKE, STRAY = 0.012, 0.07  # cells; the mean and the largest difference in those two that type shows


def odds_of_pen(pieces: Pieces, shape: Array) -> Array:
    """Log-odds that each glyph is handwritten and not typed, given the network's `shape` log-odds of that."""
    shape = np.clip(shape, -MOST_SHAPE, MOST_SHAPE)
    if _is_one_type(pieces):
        return np.asarray(np.minimum(shape - MOST_SHAPE, -CONFIDENT * 3))
    measures = np.column_stack([pieces.tint, pieces.strength, pieces.height, pieces.baseline, pieces.stroke, shape])
    typed = shape < min(-CONFIDENT, shape.min() / 2)
    written = shape
    if typed.sum() >= FEWEST_EXAMPLES:  # a neat hand may pass for type, but not for this type
        odd_size = np.abs(pieces.height - np.median(pieces.height[typed])) > STRAY * 2
        written = np.where(odd_size & (shape > -CONFIDENT), np.maximum(shape, CONFIDENT * 2), shape)
    for _ in range(2):
        by_hand = measures[written > CONFIDENT]
        has_pen = len(by_hand) >= FEWEST_EXAMPLES
        if typed.sum() < (1 if has_pen else FEWEST_EXAMPLES):
            if not has_pen:  # too few glyphs to compare, as in a puzzle of two clues
                written = shape - LEAN
            break
        type_ = _middle_and_spread(measures[typed], SPREADS * (1 + 2 / typed.sum()))
        pen = _middle_and_spread(by_hand, type_[1] * 1.2) if has_pen else (type_[0], type_[1] * 3)
        evidence = _likelihood(measures, *pen) - _likelihood(measures, *type_)
        # Without other handwriting on the page, an odd glyph is likelier smudged print than a lone answer.
        context = np.clip(evidence.sum(1), -MOST_CONTEXT, MOST_CONTEXT if has_pen else CONFIDENT)
        written = shape + context + (LEAN if has_pen else -LEAN)
        typed = written < -CONFIDENT * 2
    if np.count_nonzero(written > CONFIDENT) < FEWEST_EXAMPLES:
        return np.asarray(np.minimum(written, CONFIDENT))  # a lone answer may be a creased clue, which stays open
    return written


def _is_one_type(pieces: Pieces) -> bool:
    """Whether the glyphs are too alike for any hand, as in a bitmap font or one that mimics handwriting."""
    sizes = np.column_stack([pieces.height, pieces.baseline])
    deviation = np.abs(sizes - _middle_and_spread(sizes, np.zeros(2))[0])
    return bool(len(sizes) >= FEWEST_ALIKE and deviation.max() < STRAY and deviation.mean() < ALIKE)


def _middle_and_spread(measures: Array, least: Array) -> tuple[Array, Array]:
    """The median and a spread that a few strays do not widen."""
    middle = np.sort(measures, 0)[len(measures) // 2]
    return middle, np.maximum(np.sort(np.abs(measures - middle), 0)[len(measures) * 2 // 3], least)


def _likelihood(measures: Array, middle: Array, spread: Array) -> Array:
    """The log-density of Student's t, whose long tails keep one odd measure from deciding."""
    return np.asarray(-3.5 * np.log1p(((measures - middle) / spread) ** 2 / 6) - np.log(spread))

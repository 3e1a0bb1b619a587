"""Tell full digits from candidates, by the size and place of the grid's other digits."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.glyphs import BLANK, PRINTED, WRITTEN
from vision.cells.pieces import Pieces, among_the_most

EXAMPLE = 2.0  # log-odds of being a digit from which a piece shows how large the digits are
OFF_MIDDLE = 0.14  # cells; a full digit's middle is nearer to the cell's than this
FEWEST_TYPED, FEWEST_WRITTEN = 2, 3  # examples that fix the size of the type, and of a hand
BROKEN = 1.8  # a broken stroke leaves a part of at least one in so many; lower parts are a stack of candidates
SMALL_HAND = 0.5  # cells; a lone written digit is compared with this height
# Log-odds of a candidate: for each whole height by which a piece is lower than LOW of the others, and each cell by
# which it is further than OFF_MIDDLE from the middle.
LOW, BY_HEIGHT, BY_PLACE = 0.68, 45.0, 55.0
MOST_AGAINST, MOST_FOR = 16.0, 3.5  # log-odds that the comparison can take from a digit, and add to one
AS_STRONG = 0.7  # of the others' strength; weaker ink gains nothing by its size, as it may have been rubbed out


def odds_of_candidate(pieces: Pieces, kind: Array) -> Array:
    """What each piece's size and place add to the log-odds that it is no full digit; `kind` is the network's."""
    digit = np.logaddexp(kind[:, PRINTED], kind[:, WRITTEN]) - kind[:, BLANK]
    written = kind[:, WRITTEN] > kind[:, PRINTED]
    whole, whole_offset = np.minimum(pieces.span, BROKEN * pieces.height), np.abs(pieces.middle - 0.5)
    type_ = (digit > EXAMPLE) & ~written & (pieces.offset < OFF_MIDDLE)
    hand = (digit > EXAMPLE) & written & (whole_offset < OFF_MIDDLE)
    has_hand = hand.sum() >= FEWEST_WRITTEN

    def against(share: Array, offset: Array, group: Array) -> Array:
        odds = np.maximum(BY_HEIGHT * (LOW - share), -MOST_FOR) + BY_PLACE * np.maximum(offset - OFF_MIDDLE, 0)
        strong = group.any() and pieces.strength > AS_STRONG * np.median(pieces.strength[group])
        return np.asarray(np.clip(odds, -MOST_FOR * strong, MOST_AGAINST))

    as_hand = against(whole / (np.median(whole[hand]) if has_hand else SMALL_HAND), whole_offset, hand)
    as_type = np.zeros(len(kind))
    if type_.sum() >= FEWEST_TYPED:
        as_type = against(pieces.height / among_the_most(pieces.height[type_]), pieces.offset, type_)
    if has_hand:  # a small, neat answer may have passed for type
        as_type = np.minimum(as_type, np.maximum(as_hand, 0))
    return np.where(written, as_hand, as_type)

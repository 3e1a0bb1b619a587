"""Tell full digits from candidates and rubbings-out, by the size, place and strength of the grid's other digits."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.glyphs import BLANK, PRINTED, WRITTEN
from vision.cells.pieces import Pieces, among_the_most

EXAMPLE = 2.0  # log-odds of being a digit from which a piece shows what the digits are like
OFF_MIDDLE = 0.14  # cells; a full digit's middle is nearer to the cell's than this
FEWEST_TYPED, FEWEST_WRITTEN = 2, 3  # examples that fix the size of the type, and of a hand
LOW, LOW_ASIDE = 0.68, 0.9  # of the type's height; a candidate is lower than one, or the other if off the middle
BY_HEIGHT = 45.0  # log-odds of a candidate for each whole height below that
A_GROUP, FEWEST_SMALL = 3.0, 3  # so many pieces with such odds are candidates, however well they are typed
MOST_AGAINST, MOST_FOR = 20.0, 3.5  # log-odds that the comparison can take from a digit, and add to one
AS_STRONG = 0.7  # of the type's strength; weaker ink gains nothing by its size
# The weights of `answer_terms` in the log-odds that ink is an answer, as `training.calibration` prints them.
ANSWER = np.array([0.9, 3.3, 1.0, 4.7, -0.4, 2.0])
STEADY = 0.1  # cells
SOME_HAND = np.array([0.6, 0.55, 0.35])  # the span, height and strength that a lone written digit is compared with


def odds_of_candidate(pieces: Pieces, kind: Array) -> Array:
    """What the rest of the grid adds to the log-odds that each piece is no full digit; `kind` is the network's."""
    digit, written = _odds_of_digit(kind), kind[:, WRITTEN] > kind[:, PRINTED]
    type_ = (digit > EXAMPLE) & ~written & (pieces.offset < OFF_MIDDLE)
    as_type = _against_type(pieces, type_) if type_.sum() >= FEWEST_TYPED else np.zeros(len(kind))
    as_hand = np.clip(digit - answer_terms(pieces, kind) @ ANSWER, -MOST_FOR, MOST_AGAINST)
    if _plain_answers(pieces, kind).sum() < FEWEST_WRITTEN:
        return np.where(written, np.maximum(as_hand, 0), as_type)
    as_type = np.where(pieces.offset > STEADY, np.maximum(as_type, 0), as_type)  # a large note is as tall as type
    neat_answer = (as_type > 0) & (pieces.offset < OFF_MIDDLE)  # which may have passed for small type
    return np.where(written | neat_answer, as_hand, as_type)


def answer_terms(pieces: Pieces, kind: Array) -> Array:
    """What tells a written answer from a note, a row for each piece.

    The terms are the network's log-odds; the logarithms of how much its span, height and strength fall short of the
    page's answers; how far it is beyond STEADY from the middle; and a constant.
    """
    measures, answers = np.column_stack([pieces.span, pieces.height, pieces.strength]), _plain_answers(pieces, kind)
    usual = np.median(measures[answers], 0) if answers.sum() >= FEWEST_WRITTEN else SOME_HAND
    shortfall = np.log(np.clip(measures / usual, 0.01, 1))
    astray = np.maximum(np.abs(pieces.middle - 0.5) - STEADY, 0)
    return np.column_stack([_odds_of_digit(kind), shortfall, astray, np.ones(len(kind))])


def _odds_of_digit(kind: Array) -> Array:
    return np.asarray(np.logaddexp(kind[:, PRINTED], kind[:, WRITTEN]) - kind[:, BLANK])


def _plain_answers(pieces: Pieces, kind: Array) -> Array:
    written = kind[:, WRITTEN] > kind[:, PRINTED]
    return np.asarray((_odds_of_digit(kind) > EXAMPLE) & written & (np.abs(pieces.middle - 0.5) < OFF_MIDDLE))


def _against_type(pieces: Pieces, type_: Array) -> Array:
    share = pieces.height / among_the_most(pieces.height[type_])
    aside = (share < LOW_ASIDE) & (pieces.offset > OFF_MIDDLE)  # a crumple moves a clue, but leaves it as tall
    odds = BY_HEIGHT * (np.where(aside, LOW_ASIDE, LOW) - share)
    if np.count_nonzero(odds > A_GROUP) >= FEWEST_SMALL:  # a second, smaller size of type
        odds[odds > A_GROUP] = MOST_AGAINST
    strong = pieces.strength > AS_STRONG * np.median(pieces.strength[type_])
    return np.asarray(np.clip(odds, -MOST_FOR * strong, MOST_AGAINST))

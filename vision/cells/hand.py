"""One person's digits look alike, so an unclear one can be read by the clear ones on the same page."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board
from vision.cells.glyphs import WRITTEN, Glyphs
from vision.cells.pieces import centred_shapes, unit_rows
from vision.network import log_softmax

FEWEST = 15  # written digits; with fewer, most have no twin
BY_SHAPE, BY_ODDS = 10.0, 5.0  # how sharply likeness in pixels, and in the networks' odds, picks a digit's twins
TRUST, FLOOR = 1.5, 0.1  # the twins' weight, and the least that they leave any digit: under 4 in log-odds at most
ROUNDS = 3  # so that a digit is also helped by twins that were themselves unclear
ALIKE = 0.55  # the likeness from which two digits are twins
SLOPPIEST = 5.0  # times further apart than usual; a neat hand's twins are much more alike than that
# A digit with another over it is this many times further from its twins than digits usually are, and has this much
# more ink than any of them; and the network gives its second reading at least this chance.
UNLIKE, MORE_INK, SECOND_READING = 2.5, 1.15, 0.003
TOSS_UP = 0.1  # log-odds that the first of two such readings keeps
DIGITS = slice(1, 10)
# Log-odds for another value, which best part misread digits from true slips on simulated pages: for each unit of
# likeness to the hand's digits of that value, and to those of the value that was read; and a constant.
RESEMBLANCE = 16.4, -7.0, -0.7
MOST_AGAINST = 1.0  # log-odds; being unlike the others never makes an unclear digit a sure one
NO_EXAMPLE = 0.5  # the likeness to a value that the hand has written nowhere else


def follow_hand(board: Board, glyphs: Glyphs) -> Glyphs:
    """The same glyphs, with the odds among 1 to 9 of each written one leaning towards its look-alikes'."""
    written = (glyphs.kind.argmax(2) == WRITTEN) & (glyphs.symbol[..., DIGITS].max(2) > np.log(0.05))
    if written.sum() < FEWEST:
        return glyphs
    raw = glyphs.symbol[written][:, DIGITS]
    odds = log_softmax(raw)
    shapes = centred_shapes(board, written)
    by_shape = shapes @ shapes.T
    likeness = BY_SHAPE * by_shape + BY_ODDS * unit_rows(odds) @ unit_rows(odds).T
    usual = np.median(np.sort(by_shape)[:, -2])  # the likeness of a digit to its nearest twin
    alike = max(ALIKE, 1 - SLOPPIEST * (1 - usual))
    np.fill_diagonal(likeness, alike * (BY_SHAPE + BY_ODDS))  # the share left to itself shows how new its shape is
    shares = np.exp(log_softmax(likeness))
    alone = np.diag(shares)
    followed = odds
    for _ in range(ROUNDS):
        chances = np.exp(followed)
        unseen = 1 / (1 + chances.sum(0) - chances)  # a new shape is likelier a digit not yet written
        twins = (shares - np.diag(alone)) @ chances + alone[:, None] * unseen
        followed = log_softmax(odds + TRUST * np.log(twins + FLOOR))
    over = _written_over(board.contents[written], by_shape, odds)
    followed[over] = log_softmax(np.minimum(odds[over], np.sort(odds[over])[:, -2:-1] + TOSS_UP))
    symbol = glyphs.symbol.copy()
    symbol[written, DIGITS] = raw - odds + followed
    return replace(glyphs, symbol=symbol)


def resemblance(glyphs: Glyphs, values: Array) -> Array:
    """Log-odds that each digit is an odd form of each of `values`, to add to the network's: (rows, cols, values).

    A digit that is misread with confidence still looks somewhat like the same hand's others. A true slip does not.
    """
    written = glyphs.kind.argmax(2) == WRITTEN
    looks, read = unit_rows(glyphs.embedding[written]), glyphs.symbol[written].argmax(1)
    likeness = looks @ looks.T
    np.fill_diagonal(likeness, -np.inf)

    def nearest(examples: Array) -> Array:
        best = np.where(examples, likeness, -np.inf).max(-1, initial=-np.inf)
        return np.where(np.isfinite(best), best, NO_EXAMPLE)

    by_value, by_own, constant = RESEMBLANCE
    odds = np.zeros((*written.shape, len(values)))
    to_values, to_own = nearest(read == values[:, None, None]), nearest(read == read[:, None])
    odds[written] = np.maximum(by_value * to_values + by_own * to_own + constant, -MOST_AGAINST).T
    return odds


def _written_over(contents: Array, by_shape: Array, odds: Array) -> Array:
    """Which digits have more strokes than their twins in the same space. Nobody can say which of two was meant."""
    values = odds.argmax(1)
    twins = (values[:, None] == values) & ~np.eye(len(values), dtype=bool)
    known = twins.sum(1) >= 2
    if not known.any():
        return np.asarray(known)
    ink = contents[:, 2:-2, 2:-2]
    body = ink > ink.max((1, 2), keepdims=True) / 3
    distance = 1 - (by_shape * twins).max(1)
    over = known & (distance > UNLIKE * np.median(distance[known])) & (np.sort(odds)[:, -2] > np.log(SECOND_READING))
    for extent in (body.any(1).sum(1), body.any(2).sum(1)):  # a note or a crossing-out beside it takes more room
        over &= extent <= (extent * twins).max(1) + 1
    mass = ink.sum((1, 2))
    return np.asarray(over & (mass > MORE_INK * (mass * twins).max(1)))

"""One person's digits look alike, so an unclear one can be read by the clear ones on the same page.

The context network does this less well: it learnt from writers whose digits the encoder seldom misreads.
"""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, tiles
from vision.network import log_softmax

INNER, PATCH = 26, 24  # pixels: a cell without most of its lines, and a digit centred on its ink
KEPT = 0.25  # the share of the networks' own odds that stays, so that likeness alone never accuses anyone
MIN_DIGITS = 15  # written digits; with fewer, most have no twin
BY_SHAPE, BY_ODDS = 10.0, 5.0  # how sharply likeness in pixels, and in the networks' odds, picks a digit's twins
TRUST, FLOOR = 1.5, 0.1  # the twins' weight, and the least that they leave any digit: under 4 in log-odds at most
ROUNDS = 3  # so that a digit is also helped by twins that were themselves unclear
ALIKE = 0.55  # the likeness from which two digits are twins
SLOPPIEST = 5.0  # times further apart than usual; a neat hand's twins are much more alike than that
# A digit with another over it is this many times further from its twins than digits usually are, and has this much
# more ink than any of them; and the network gives its second reading at least this chance.
UNLIKE, MORE_INK, SECOND_READING = 2.5, 1.15, 0.008
TOSS_UP = 0.1  # log-odds that the first of two such readings keeps
# A digit that is misread with confidence still looks like the hand's other digits of its true value. A slip seldom
# does. Within this likeness of its own twins, a value that is not ruled out gets the odds that stop an accusation.
NEARLY_AS_ALIKE, RULED_OUT, LOOK_ALIKE = 0.06, -10.0, -6.5
DIGITS = slice(1, 10)


def follow_hand(board: Board, symbol: Array, written: Array) -> Array:
    """The log-probabilities of `SYMBOLS`, with those of 1 to 9 in each `written` cell leaning towards its twins'."""
    written = written & (symbol[..., DIGITS].max(2) > np.log(0.05))
    if written.sum() < MIN_DIGITS:
        return symbol
    raw = symbol[written][:, DIGITS]
    odds = log_softmax(raw)
    shapes = _centred_shapes(board, written)
    by_shape = shapes @ shapes.T
    likeness = BY_SHAPE * by_shape + BY_ODDS * _unit_rows(odds) @ _unit_rows(odds).T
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
    followed = np.logaddexp(followed + np.log(1 - KEPT), odds + np.log(KEPT))
    open_to = _resembles(by_shape, followed.argmax(1)) & (followed > RULED_OUT)
    followed[open_to] = np.maximum(followed[open_to], LOOK_ALIKE)
    over = _written_over(board.contents[written], by_shape, odds)
    followed[over] = log_softmax(np.minimum(odds[over], np.sort(odds[over])[:, -2:-1] + TOSS_UP))
    symbol = symbol.copy()
    symbol[written, DIGITS] = raw - odds + followed
    return symbol


def _resembles(by_shape: Array, values: Array) -> Array:
    """For each digit and each value, whether it is nearly as like a digit of that value as like one of its own."""
    others = by_shape - 2 * np.eye(len(values))
    nearest = np.where(values == np.arange(9)[:, None, None], others, -1).max(2).T
    own = np.maximum(nearest[np.arange(len(values)), values], ALIKE)
    return np.asarray(nearest > own[:, None] - NEARLY_AS_ALIKE)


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


def _centred_shapes(board: Board, cells: Array) -> Array:
    """The ink in the cells of a mask, centred and blurred, as rows whose product is their likeness, up to 1."""
    return _unit_rows(np.array([_centred(ink) for ink in tiles(board.ink, INNER)[cells][:, 0]]).reshape(-1, PATCH**2))


def _unit_rows(rows: Array) -> Array:
    """Each row less its mean, at length 1."""
    rows = rows - rows.mean(1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def _centred(ink: Array) -> Array:
    ink = np.pad(np.clip(ink - np.median(ink), 0, None), 8)
    moments = cv2.moments(ink**2)
    middle = moments["m10"] / (moments["m00"] + 1e-6), moments["m01"] / (moments["m00"] + 1e-6)
    return cv2.GaussianBlur(cv2.getRectSubPix(ink, (PATCH, PATCH), middle), (0, 0), 1.2).ravel()

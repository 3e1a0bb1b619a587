"""One person's digits look alike, so an unclear one can be read by the clear ones on the same page."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.cells.board import Board
from vision.cells.glyphs import WRITTEN, Glyphs
from vision.cells.pieces import centred_shapes, unit_rows
from vision.network import log_softmax

FEWEST = 15  # written digits; with fewer, most have no twin
BY_SHAPE, BY_ODDS = 10.0, 5.0  # how sharply likeness in pixels, and in the networks' odds, picks a digit's twins
TRUST, FLOOR = 1.5, 0.1  # the twins' weight, and the least that they leave any digit: under 4 in log-odds at most
ROUNDS = 3  # so that a digit is also helped by twins that were themselves unclear
ALIKE = 0.55  # the likeness from which two digits are twins
DIGITS = slice(1, 10)


def follow_hand(board: Board, glyphs: Glyphs) -> Glyphs:
    """The same glyphs, with the odds among 1 to 9 of each written one leaning towards its look-alikes'."""
    written = (glyphs.kind.argmax(2) == WRITTEN) & (glyphs.symbol[..., DIGITS].max(2) > np.log(0.05))
    if written.sum() < FEWEST:
        return glyphs
    raw = glyphs.symbol[written][:, DIGITS]
    odds = log_softmax(raw)
    shapes = centred_shapes(board, written)
    likeness = BY_SHAPE * shapes @ shapes.T + BY_ODDS * unit_rows(odds) @ unit_rows(odds).T
    np.fill_diagonal(likeness, ALIKE * (BY_SHAPE + BY_ODDS))  # the share left to itself shows how new its shape is
    shares = np.exp(log_softmax(likeness))
    alone = np.diag(shares)
    followed = odds
    for _ in range(ROUNDS):
        chances = np.exp(followed)
        unseen = 1 / (1 + chances.sum(0) - chances)  # a new shape is likelier a digit not yet written
        twins = (shares - np.diag(alone)) @ chances + alone[:, None] * unseen
        followed = log_softmax(odds + TRUST * np.log(twins + FLOOR))
    symbol = glyphs.symbol.copy()
    symbol[written, DIGITS] = raw - odds + followed
    return replace(glyphs, symbol=symbol)

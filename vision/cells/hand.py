"""One person's digits look alike, so an unclear one can be read by the clear ones on the same page."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.cells.board import Board
from vision.cells.glyphs import WRITTEN, Glyphs
from vision.cells.pieces import centred_shapes, unit_rows
from vision.network import log_softmax

FEWEST = 15  # written digits; with fewer, most have no twin
BY_SHAPE, BY_ODDS = 20.0, 10.0  # how sharply likeness in pixels, and in the networks' odds, picks a digit's twins
TRUST, FLOOR = 0.8, 0.03  # the twins' weight, and the least that they leave any digit: under 3 in log-odds at most
ALIKE = 0.65  # the likeness from which two digits are twins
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
    unseen = 1 / (1 + np.exp(odds).sum(0) - np.exp(odds))  # a new shape is likelier a digit not yet written
    twins = (shares - np.diag(alone)) @ np.exp(odds) + alone[:, None] * unseen
    symbol = glyphs.symbol.copy()
    symbol[written, DIGITS] = raw - odds + log_softmax(odds + TRUST * np.log(twins + FLOOR))
    return replace(glyphs, symbol=symbol)

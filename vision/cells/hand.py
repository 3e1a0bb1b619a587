"""One person's digits look alike, so an unclear one can be read by the clear ones on the same page."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, tiles
from vision.cells.glyphs import BLANK, PRINTED, WRITTEN, Glyphs
from vision.network import log_softmax, sigmoid

FEWEST = 15  # written digits; with fewer, most have no twin
INNER, PATCH = 26, 24  # pixels: a cell without its lines, and a digit centred on its ink
BY_SHAPE, BY_ODDS = 20.0, 10.0  # how sharply likeness in pixels, and in the networks' odds, picks a digit's twins
TRUST, FLOOR = 0.8, 0.03  # the twins' weight, and the least that they leave any digit: under 3 in log-odds at most
ALIKE = 0.65  # the likeness from which two digits are twins
DIGITS = slice(1, 10)
FEWEST_SIZED, CLEARLY = 4, 2.0  # digits that show the size of a page's answers, and their log-odds of being one
# A logistic fit, on simulated pages not used for training, of whether ink is an answer. Its terms are the networks'
# log-odds, the logarithms of how much lower and fainter the ink is than the page's answers, that of their
# darkness, and a constant.
ANSWER = np.array([0.8, 7.1, 0.65, -3.0, 1.0])
MOST_LEAN = 5.0  # log-odds that the page can add or take


def size_up(board: Board, glyphs: Glyphs) -> Glyphs:
    """The same glyphs, with ink as tall and dark as the page's answers the likelier one too, and not a note."""
    odds = glyphs.kind[..., WRITTEN] - glyphs.kind[..., BLANK]
    cells = glyphs.kind.argmax(2) != PRINTED
    answers = cells & (odds > CLEARLY)
    if answers.sum() < FEWEST_SIZED:
        return glyphs
    fitted = odds + np.clip(_terms(board, odds, answers) @ ANSWER - odds, -MOST_LEAN, MOST_LEAN)
    kind = glyphs.kind.copy()
    either = np.logaddexp(kind[cells, BLANK], kind[cells, WRITTEN])
    kind[cells, BLANK], kind[cells, WRITTEN] = either + np.log(sigmoid(np.array([-fitted[cells], fitted[cells]])))
    return replace(glyphs, kind=kind)


def _terms(board: Board, odds: Array, answers: Array) -> Array:
    ink = board.contents[:, :, 2:-2, 2:-2]
    peak = np.sort(ink.reshape(*board.shape, -1))[..., -12] + 0.01
    height = (ink > peak[..., None, None] / 2).any(3).sum(2) + 1
    lower, fainter = (np.minimum(np.log(measure / np.median(measure[answers])), 0) for measure in (height, peak))
    pen = np.full_like(odds, np.log(np.median(peak[answers])))
    return np.dstack([odds, lower, fainter, pen, np.ones_like(odds)])


def follow_hand(board: Board, glyphs: Glyphs) -> Glyphs:
    """The same glyphs, with the odds among 1 to 9 of each written one leaning towards its look-alikes'."""
    written = (glyphs.kind.argmax(2) == WRITTEN) & (glyphs.symbol[..., DIGITS].max(2) > np.log(0.05))
    if written.sum() < FEWEST:
        return glyphs
    raw = glyphs.symbol[written][:, DIGITS]
    odds = log_softmax(raw)
    shapes = _unit(np.array([_centred(ink) for ink in tiles(board.ink, INNER)[written][:, 0]]))
    likeness = BY_SHAPE * shapes @ shapes.T + BY_ODDS * _unit(odds) @ _unit(odds).T
    np.fill_diagonal(likeness, ALIKE * (BY_SHAPE + BY_ODDS))  # the share left to itself shows how new its shape is
    shares = np.exp(log_softmax(likeness))
    alone = np.diag(shares)
    unseen = 1 / (1 + np.exp(odds).sum(0) - np.exp(odds))  # a new shape is likelier a digit not yet written
    twins = (shares - np.diag(alone)) @ np.exp(odds) + alone[:, None] * unseen
    symbol = glyphs.symbol.copy()
    symbol[written, DIGITS] = raw - odds + log_softmax(odds + TRUST * np.log(twins + FLOOR))
    return replace(glyphs, symbol=symbol)


def _centred(ink: Array) -> Array:
    ink = np.pad(np.clip(ink - np.median(ink), 0, None), 8)
    moments = cv2.moments(ink**2)
    middle = moments["m10"] / (moments["m00"] + 1e-6), moments["m01"] / (moments["m00"] + 1e-6)
    return cv2.GaussianBlur(cv2.getRectSubPix(ink, (PATCH, PATCH), middle), (0, 0), 1.2).ravel()


def _unit(rows: Array) -> Array:
    rows = rows - rows.mean(1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))

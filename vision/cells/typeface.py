"""A grid's clues are set alike. Three conclusions from that, which the context network draws too timidly."""

from __future__ import annotations

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, tiles
from vision.cells.context import Ink, Verdicts
from vision.cells.glyphs import PRINTED, Glyphs
from vision.network import log_softmax

TYPE = [Ink.CLUE, Ink.ENTRY]
MIN_EXAMPLES = 3  # typed digits that show what the type is like, and small ones that make a second size
MAX_NOTE_HEIGHT, MIN_ENTRY_HEIGHT = 0.58, 0.63  # of the type's height
GROUP_ODDS, TALL_TYPE_ODDS = 20.0, 3.5  # log-odds for a role that a whole group has, and against a note that is tall
MIDDLE = 16  # pixels; the darkness is also taken here, since `contents` leaves a tall 1 out with the lines
MAX_FAINT = 0.4  # of the type's darkness; show-through is no darker
MIN_UPRIGHT = 0.45  # the mean chance of being upright that faded clues have, and mirrored ones have not
MAX_FEW_WRITTEN = 8  # handwritten digits; more show the network what the hand is like
MIN_UNLIKE_TYPE, UNLIKE_TYPE_ODDS = 9.0, 4.0  # log-odds of handwriting above the type's usual ones, and those added


def compare_with_type(board: Board, alone: Glyphs, verdicts: Verdicts) -> Array:
    """The log-probabilities of `Ink`, with each digit judged beside the grid's type."""
    ink, best = verdicts.ink.copy(), verdicts.ink.argmax(2)
    typed = np.isin(best, TYPE)
    if typed.sum() < MIN_EXAMPLES:
        return ink
    # Type of about half the height is candidates, and type of nearly the whole height is not.
    share = verdicts.height / np.sort(verdicts.height[typed])[-MIN_EXAMPLES]
    unmarked = verdicts.form.argmax(2) == 0
    if np.count_nonzero(small := typed & unmarked & (share < MAX_NOTE_HEIGHT)) >= MIN_EXAMPLES and unmarked.all():
        ink[small, Ink.NOTE] = GROUP_ODDS
    ink[(alone.kind.argmax(2) == PRINTED) & (share > MIN_ENTRY_HEIGHT), Ink.NOTE] -= TALL_TYPE_ODDS
    # Faint type that does not stand upright is overleaf.
    darkness = np.maximum(np.ptp(tiles(board.ink, MIDDLE)[:, :, 0], axis=(2, 3)), board.contents.max((2, 3)))
    faint = (darkness < MAX_FAINT * np.sort(darkness[typed])[-MIN_EXAMPLES]) & unmarked
    faint &= (alone.kind.argmax(2) == PRINTED) & (best != Ink.WRITTEN) | typed | (best == Ink.SHOW_THROUGH)
    if faint.sum() >= MIN_EXAMPLES and np.exp(alone.orientation[faint, 0]).mean() < MIN_UPRIGHT:
        ink[faint, Ink.SHOW_THROUGH] = GROUP_ODDS
    # Beside a few written digits, one that is far less surely type than the clues are is written too.
    if 0 < np.count_nonzero(best == Ink.WRITTEN) <= MAX_FEW_WRITTEN:
        by_hand = ink[..., Ink.WRITTEN] - np.logaddexp.reduce(ink[..., TYPE], 2)
        digit = typed | (best == Ink.WRITTEN)
        ink[digit & (by_hand > np.median(by_hand[typed]) + MIN_UNLIKE_TYPE), Ink.WRITTEN] += UNLIKE_TYPE_ODDS
    return log_softmax(ink)

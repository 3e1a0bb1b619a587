"""The context network: each cell read again beside all the others of its grid.

A pencilled 1 is a slash among slashes, and a small 2 is a note among large digits but a clue among small ones. The
network compares every cell with those that look like it, and corrects the encoder's odds.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board
from vision.cells.glyphs import ENDS, FEATURES, FORMS, HEADS, OUTPUTS, PRINTED, WRITTEN, symbol_odds
from vision.cells.measures import MEASURES, height_of, measure_cells
from vision.network import infer, log_softmax


class Ink(IntEnum):
    """What stands in a cell, apart from the mark of a shading puzzle."""

    NOTHING = 0
    CLUE = 1
    WRITTEN = 2  # an answer by hand
    ENTRY = 3  # an answer in type
    NOTE = 4
    CANCELLED = 5
    SHOW_THROUGH = 6
    FOREIGN = 7


STYLE_AXES = 8
VERDICT_HEADS = {"ink": len(Ink), **{name: HEADS[name] for name in ("tens", "units", "form")}, "hidden": 2}
INPUTS = ENDS[-1] + FEATURES + MEASURES
SAME_STYLE = 8.0  # log-odds that two cells are set alike, less the squared distance between their styles
# Factors on the log-odds of ink and of marks. Training goes on past what is legible, which leaves the network shy on
# ordinary pages. Values get none: a surer digit gave false accusations.
INK_BOLDNESS, FORM_BOLDNESS = 1.5, 1.8
MAX_CELLS = 400  # at a time, since the work grows with their square; a larger grid is dealt out evenly
MIN_EXAMPLE = np.log(0.8)  # the log-probability from which a digit shows what the grid's type, or its hand, is like


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Log-probabilities of shape (rows, cols, choices), a style and a height."""

    ink: Array  # over Ink
    symbol: Array  # over SYMBOLS, given that there is a clue or an answer
    form: Array  # over FORMS
    hidden: Array  # that the print can be seen, and that something covers it
    style: Array  # (rows, cols, STYLE_AXES): close together for type that is set alike, and for marks of one kind
    height: Array  # (rows, cols): of the tallest piece of ink, in cells


def read_in_context(board: Board, encoded: Array, right: Array, below: Array) -> Verdicts:
    """From the cell encoder's outputs, and the log-odds of a border right of each cell and below it."""
    cells = context_inputs(board, encoded, right, below).reshape(-1, INPUTS)
    outputs = np.zeros((len(cells), sum(VERDICT_HEADS.values()) + STYLE_AXES))
    parts = -(-len(cells) // MAX_CELLS)
    for part in range(parts):
        outputs[part::parts] = infer("context", cells[None, None, part::parts])[0]
    *logits, style = np.split(outputs.reshape(*board.shape, -1), np.cumsum(list(VERDICT_HEADS.values())), axis=2)
    ink, tens, units, form, hidden = map(log_softmax, logits)
    tangled = (ink.argmax(2) == Ink.CLUE) & np.any(form.argmax(2) == FORMS.index("other"))  # a clue and a nameless sign
    ink, form = log_softmax(INK_BOLDNESS * ink), log_softmax(np.where(tangled, 1, FORM_BOLDNESS)[..., None] * form)
    return Verdicts(
        ink, symbol_odds(tens, units), form, hidden, style, height_of(cells[:, -MEASURES:]).reshape(board.shape)
    )


def context_inputs(board: Board, encoded: Array, right: Array, below: Array) -> Array:
    """Shape (rows, cols, INPUTS): the encoder's log-probabilities, its features, and the cell's measures."""
    odds = {name: log_softmax(encoded[..., at]) for name, at in OUTPUTS.items()}
    features = encoded[..., ENDS[-1] :]
    typed, written = (odds["kind"][..., kind] > MIN_EXAMPLE for kind in (PRINTED, WRITTEN))
    measures = measure_cells(board, np.asarray(features.any(2)), (typed, written), right > 0, below > 0)
    return np.dstack([*odds.values(), features, measures]).astype(np.float32)


def likeness(styles: Array, others: Array) -> Array:
    """Log-odds that each of `styles` is the same as each of `others`; both have a row for each cell."""
    return np.asarray(SAME_STYLE - (styles**2).sum(1)[:, None] - (others**2).sum(1) + 2 * styles @ others.T)


def style_groups(style: Array, cells: Array) -> list[Array]:
    """Split a mask of cells into masks of one style each, the largest first.

    The most typical cell founds a group with its like, then the most typical of the rest, and so on. Each cell then
    joins the group that it is most like.
    """
    odds = likeness(style[cells], style[cells])
    left, founded = np.ones(len(odds), bool), []
    while left.any():
        founded.append((odds[(odds[:, left].clip(0).sum(1) * left).argmax()] > 0) & left)
        left &= ~founded[-1]
    chosen = np.full(cells.shape, -1)
    if founded:
        chosen[cells] = np.argmax([odds[:, members].mean(1) for members in founded], 0)
    return sorted((chosen == group for group in np.unique(chosen[cells])), key=np.count_nonzero, reverse=True)

"""A sign that the network never met passes for a digit or a letter. But no grid has one of those all over it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, Board
from vision.cells.glyphs import BLANK, DOTTED, FORMS, PLAIN, PRINTED, WRITTEN, Glyphs
from vision.cells.pieces import group_alike, unit_rows
from vision.network import log_softmax

MAY_BE_DIGIT = np.log(0.98)  # the log-probability of blank under which a cell is looked at
ONE_LOOK = 0.9  # the distance between the network's descriptions, at length 1, within which two cells look alike
ALL_OVER, FEWEST = 0.12, 6  # the share of the cells, and their number, from which one look may be a sign
MOST_SIGNS = 2  # one for black and one for white
TYPE = 0.85  # the mean chance of being printed from which look-alikes are a common clue
SURE_TYPE = 0.35  # likewise, the share of them that are surely printed
STROKED = 0.7  # the mean chance of a pen mark from which they are a sign all the same
VARIED = 0.25  # other handwritten digits for each of the signs', from which all are a hand's digits
# Log-odds of a clue under a sign. The terms are the network's log-odds of print, the upper quartile of those among
# the signs, how much more like the usual sign the cell is than most are, and a constant.
A_CLUE = 1.0, -0.7, -26.0, -6.0
OFF_MIDDLE = 0.13  # cells above or below the middle, within which most of a solver's signs stand
OWN_DIGIT = 0.6  # the share of the usual sign's odds of each digit that is taken out of every cell's
SURELY = 8.0  # log-odds


def as_signs(glyphs: Glyphs, board: Board | None = None) -> Glyphs | None:
    """The same glyphs with what is repeated all over taken as marks; None if that makes no sense, or no difference.

    With the `board`, only what stands in the middle of its cells counts: sums in the corners are print.
    """
    seen = np.argwhere(glyphs.kind[..., BLANK] < MAY_BE_DIGIT)
    kinds = glyphs.kind.argmax(2)
    if len(seen) < FEWEST:
        return None
    groups = group_alike(unit_rows(glyphs.embedding[tuple(seen.T)]), ONE_LOOK)
    places = [tuple(seen[group].T) for group in groups if group.sum() >= FEWEST]
    signs = [cells for cells in places if _may_be_sign(glyphs.kind[cells], glyphs.shade[cells], kinds.size)]
    signs = [cells for cells in signs if board is None or _are_central(board.contents[cells])][:MOST_SIGNS]
    taken = sum(np.count_nonzero(kinds[cells] != BLANK) for cells in signs)
    others = np.count_nonzero(kinds == WRITTEN) - sum(np.count_nonzero(kinds[cells] == WRITTEN) for cells in signs)
    if not taken or others > VARIED * sum(len(cells[0]) for cells in signs):
        return None
    kind, shade, form, symbol = (odds.copy() for odds in (glyphs.kind, glyphs.shade, glyphs.form, glyphs.symbol))
    for cells in signs:
        if np.mean(kinds[cells] != BLANK) > 1 / 2:  # the digit that the sign resembles says nothing of a clue under it
            symbol[cells] = log_softmax(symbol[cells] - OWN_DIGIT * np.median(symbol[cells], 0).clip(-SURELY))
        printed = kind[cells][:, PRINTED] - np.logaddexp(kind[cells][:, BLANK], kind[cells][:, WRITTEN])
        looks = unit_rows(glyphs.embedding[cells])
        likeness = looks @ unit_rows(looks.mean(0, keepdims=True))[0]
        terms = printed, np.quantile(printed, 0.75), likeness - np.median(likeness), 1
        printed = np.minimum(sum(weight * term for weight, term in zip(A_CLUE, terms, strict=True)), printed)
        kind[cells] = log_softmax(np.column_stack([np.zeros_like(printed), printed, np.full_like(printed, -SURELY)]))
        shade[(*cells, DOTTED)] = np.logaddexp(shade[(*cells, DOTTED)], shade[(*cells, PLAIN)])
        shade[(*cells, PLAIN)] -= SURELY
        form[(*cells, FORMS.index("other"))] = np.logaddexp(
            *(form[(*cells, FORMS.index(f))] for f in ("none", "other"))
        )
        form[(*cells, FORMS.index("none"))] -= SURELY
    return replace(glyphs, kind=kind, shade=shade, form=form, symbol=symbol)


def _may_be_sign(kind: Array, shade: Array, cells: int) -> bool:
    """Of look-alikes among so many `cells`. If all have pen strokes, what seems a clue under each is the sign."""
    return bool(np.exp(shade[:, DOTTED]).mean() > STROKED or (len(kind) >= ALL_OVER * cells and not _is_type(kind)))


def _is_type(kind: Array) -> bool:
    """From each look-alike's chance of being printed. Show-through of a common clue lowers the mean."""
    printed = np.exp(kind[:, PRINTED])
    return bool(printed.mean() > TYPE or np.mean(printed > 0.995) > SURE_TYPE)


def _are_central(contents: Array) -> bool:
    rows = (contents**2).sum((0, 2))
    return bool(abs(rows @ np.arange(len(rows)) / (rows.sum() + 1e-6) - (len(rows) - 1) / 2) < OFF_MIDDLE * CELL)

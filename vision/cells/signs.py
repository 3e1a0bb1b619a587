"""Group the marks of a shading puzzle into the few kinds that one person uses. What each means is not decided here.

A sign that the networks never met may get now this name and now that, but its style is alike each time.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.cells.board import Board, tiles
from vision.cells.context import Ink, Verdicts, likeness, style_groups
from vision.cells.glyphs import FORMS, PLAIN, SHADED, SMALL_FORMS, WRITTEN, Glyphs
from vision.network import log_softmax

NONE = FORMS.index("none")
IS_LIGHT = np.isin(FORMS, (*SMALL_FORMS, "line"))  # forms that take little of their cell
IS_HEAVY = ~IS_LIGHT & (np.arange(len(FORMS)) != NONE)
MIN_KIND_MARKS = 3  # of one style, to make a kind on a page that has another of their weight
STRANGE = -4.0  # the likeness, in log-odds, below which a mark is of none of the page's kinds
MIDDLE = 12  # pixels; the part of a cell that any fill covers


@dataclass(frozen=True)
class Kind:
    """Marks that look alike."""

    form: str  # of `FORMS`
    darkness: float  # in the middle of their cells, from 0 to about 1 for solid print


@dataclass(frozen=True, eq=False)
class Signs:
    kinds: tuple[Kind, ...]
    chances: Array  # (rows, cols, kinds + 2): of each kind, then of no mark, then of ink that is none of the kinds


def heavily_marked(glyphs: Glyphs) -> Array:
    """The cells with a fill or a large sign, which nobody puts in a puzzle of numbers."""
    strokes = IS_HEAVY[glyphs.form.argmax(2)] & (glyphs.shade.argmax(2) != PLAIN) & (glyphs.kind.argmax(2) != WRITTEN)
    return np.asarray(strokes | (glyphs.shade.argmax(2) == SHADED))


def group_signs(board: Board, verdicts: Verdicts) -> Signs:
    """The kinds of mark on a grid, and each cell's chance of having each."""
    unread = np.exp(verdicts.ink[..., [Ink.CANCELLED, Ink.FOREIGN]]).sum(2)
    marked = -np.expm1(verdicts.form[..., NONE]) * (1 - unread)
    groups = _named_groups(verdicts, marked > 1 / 2)
    styles = verdicts.style.reshape(marked.size, -1)
    scores = [np.quantile(likeness(styles, verdicts.style[members]), 0.75, 1) for _, members in groups]
    shares = np.exp(log_softmax(np.column_stack([*scores, np.full(marked.size, STRANGE)]))).reshape(*marked.shape, -1)
    shares *= marked[..., None]
    bare = np.maximum(1 - marked - unread, 0)
    darkness = tiles(board.ink, MIDDLE)[:, :, 0].mean((2, 3))
    kinds = tuple(Kind(FORMS[form], float(darkness[members].mean())) for form, members in groups)
    return Signs(kinds, np.dstack([shares[..., :-1], bare, shares[..., -1] + unread]))


def _named_groups(verdicts: Verdicts, marked: Array) -> list[tuple[int, Array]]:
    """A form and a mask for each kind. Styles of one name are one kind, unless they are fills or have no name."""
    named: dict[tuple[int, int], Array] = {}
    for number, members in enumerate(style_groups(verdicts.style, marked)):
        form = 1 + int(np.exp(verdicts.form[members][:, 1:]).sum(0).argmax())
        if members.sum() >= MIN_KIND_MARKS or all(IS_LIGHT[form] != IS_LIGHT[other] for other, _ in named):
            key = form, number if FORMS[form] in ("fill", "other") else 0
            named[key] = members | named.get(key, False)
    return [(form, members) for (form, _), members in named.items()]

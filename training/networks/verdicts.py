"""What the context network should say of each cell. With the whole grid in view, less is left open than in `labels`."""

from __future__ import annotations

import numpy as np

from training.networks.corpus import BoardSample
from training.networks.labels import digit_heads, forms_at
from training.simulator.layouts import Cell
from vision.arrays import Array
from vision.cells.context import VERDICT_HEADS, Ink
from vision.cells.glyphs import FORMS

ENDS = np.cumsum(list(VERDICT_HEADS.values())).tolist()
VERDICT_OUTPUTS = {name: slice(end - size, end) for (name, size), end in zip(VERDICT_HEADS.items(), ENDS, strict=True)}
NO_STYLE = -1
EXTRA_INKS = {
    "note": [Ink.NOTE],
    "cancelled": [Ink.CANCELLED],
    "foreign": [Ink.FOREIGN],
    "show-through": [Ink.SHOW_THROUGH],
    "hidden": [Ink.NOTHING, Ink.FOREIGN],
}


def verdict_targets(sample: BoardSample) -> tuple[Array, Array]:
    """For the grid held upright: the accepted answers, (rows, cols, logits), and an id for each cell's style."""
    shape = sample.layout.rooms.shape
    accepted, styles = np.ones((*shape, ENDS[-1]), bool), np.full(shape, NO_STYLE)
    for r, c in np.ndindex(shape):
        for head, choices in _answers(sample, (r, c)).items():
            accepted[r, c, VERDICT_OUTPUTS[head]] = False
            accepted[r, c, VERDICT_OUTPUTS[head]][choices] = True
        styles[r, c] = _style(sample, (r, c))
    return accepted, styles


def _answers(sample: BoardSample, cell: Cell) -> dict[str, list[int]]:
    """The accepted choices of each head; a head that is left out may say anything."""
    layout, extra = sample.layout, sample.extras.get(cell, "")
    answers = {"hidden": [int(extra == "hidden")]}
    if cell in layout.clues:
        answers |= {"ink": [Ink.CLUE], **digit_heads(layout.clues[cell])}
    elif cell in layout.marks and not layout.shading:
        answers |= {"ink": [Ink.ENTRY if sample.typed else Ink.WRITTEN], **digit_heads(layout.marks[cell])}
    elif sample.annotated:
        answers["ink"] = [Ink.NOTHING, Ink.NOTE, Ink.FOREIGN]
    else:
        answers["ink"] = [*EXTRA_INKS.get(extra, [Ink.NOTHING])]
    if extra not in ("hidden", "foreign") and not sample.annotated:
        forms = forms_at(sample, cell) + (["fill"] if extra == "tinted" and layout.shading else [])
        if sample.notation and sample.notation.white == "white tint" and layout.marks.get(cell) == 0:
            forms.append("none")  # where all the white cells have the tint, it is the ground
        answers["form"] = [FORMS.index(form) for form in forms]
    return answers


def _style(sample: BoardSample, cell: Cell) -> int:
    """Black marks and white ones; or clues, entries, and entries that an app shows as errors."""
    layout, extra = sample.layout, sample.extras.get(cell)
    if extra == "hidden":
        return NO_STYLE
    if layout.shading and layout.marks:
        return layout.marks.get(cell, NO_STYLE)
    if cell in layout.clues:
        return NO_STYLE if extra == "recoloured" else 0
    return (2 if extra == "recoloured" else 1) if sample.typed and cell in layout.marks else NO_STYLE

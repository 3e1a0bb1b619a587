"""Know one sheet in two pictures.

Two right answers have the same digits, but nobody puts each one at quite the same place in its cell as another does.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from roomscan.pile.records import Sheet
from roomscan.result import Result
from vision.arrays import Array

INK = 0.4  # of a cell's darkest added ink: the level from which a pixel is part of its mark
MIN_MARKS = 12  # in a grid; fewer can agree by chance
MIN_JITTER = 0.15  # pixels of a board; a form's entries and a printer's fills stray less, and are alike on all sheets
SAME_SHEET = 0.7  # the correlation from which two pictures are taken for one sheet


def jitter_of(added: Array, checked: Result) -> Array | None:
    """How far down and across each cell's mark is from where the marks of its value usually are, in tenths of the usual
    distance; 0 where there is none.
    """
    values = np.array([[mark or 0 for mark in row] for row in checked.marks or ()])
    if np.count_nonzero(values) < MIN_MARKS:
        return None
    ink = np.maximum(added - INK * added.max((2, 3), keepdims=True), 0) + 1e-9
    places = np.arange(added.shape[2])
    middles = np.dstack([ink.sum(3) @ places, ink.sum(2) @ places]) / ink.sum((2, 3))[..., None]
    jitter = np.zeros_like(middles)
    for value in np.unique(values[values > 0]):
        jitter[values == value] = middles[values == value] - np.median(middles[values == value], 0)
    usual = float(np.median(np.abs(jitter[values > 0])))
    return None if usual < MIN_JITTER else (np.clip(jitter / usual, -3, 3) * 10).astype(np.int8).ravel()


def find_twins(sheets: Sequence[Sheet]) -> list[tuple[str, str]]:
    """The ids of the pairs that seem to be one sheet, the earlier first."""
    records = {sheet.id: sheet.record for sheet in sheets if sheet.record and sheet.record.answers}
    likeness, shared = np.zeros((2, len(records), len(records)))
    for index in {index for record in records.values() for index in record.answers}:
        answers = (record.answers.get(index) for record in records.values())
        if jitters := {at: one.jitter for at, one in enumerate(answers) if one and one.jitter is not None}:
            pairs = np.ix_(list(jitters), list(jitters))
            likeness[pairs] += np.corrcoef(list(jitters.values()))
            shared[pairs] += 1
    return [
        (one, other)
        for (i, one), (j, other) in combinations(enumerate(records), 2)
        if likeness[i, j] > SAME_SHEET * shared[i, j] or records[one].pixels == records[other].pixels
    ]

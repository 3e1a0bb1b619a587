"""A step as a person gets it: cells as (row, col), and letters for the cells that the words name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.deductions import Meaning
from solver.model import Cell


@dataclass(frozen=True)
class Nudge:
    """Where to look and with which technique. It gives no value away."""

    cells: tuple[Cell, ...]
    message: str


class Detail(NamedTuple):
    """A `Sign`, with its cells as (row, col)."""

    meaning: Meaning
    cells: tuple[Cell, ...]
    value: int = 0


class Sketch(NamedTuple):
    """A `Scene` as a person gets it: one picture of an explanation, with its words."""

    sentences: tuple[str, ...]
    details: tuple[Detail, ...]
    labels: tuple[tuple[str, Cell], ...] = ()


@dataclass(frozen=True)
class Step:
    """One move: `values[i]` goes in `cells[i]`; each `(row, col, number)` in `excluded` is out.

    These hold all that the step settles, with its `lead_up` and the white cells that follow at a glance.
    `message` is `why` and then `answer`. `chain` tells `why` in full where the message had no room for that.
    """

    cells: tuple[Cell, ...]
    values: tuple[int, ...]
    excluded: tuple[tuple[int, int, int], ...]
    rule: str
    because: tuple[Cell, ...]
    message: str
    level: int = 0  # how hard its hardest deduction is, from 1 to 4
    technique: str = ""
    why: str = ""
    answer: str = ""
    chain: tuple[str, ...] = ()
    labels: tuple[tuple[str, Cell], ...] = ()  # the letters in its words; each deduction starts again at A
    stated: tuple[Cell, ...] = ()  # the cells that `answer` speaks of
    nudge: Nudge = Nudge((), "")
    lead_up: tuple[Step, ...] = ()
    sketches: tuple[Sketch, ...] = ()  # `why` in full, without the lead-up

    @property
    def placed(self) -> dict[Cell, int]:
        """The value for each cell. A step that points out a mistake has a cell and no value."""
        return dict(zip(self.cells, self.values, strict=False))

    def to_dict(self) -> dict[str, Any]:
        return {
            "cells": _lists(self.cells),
            "values": list(self.values),
            "excluded": _lists(self.excluded),
            "rule": self.rule,
            "because": _lists(self.because),
            "message": self.message,
            "technique": self.technique,
            "why": self.why,
            "answer": self.answer,
            "chain": list(self.chain),
            "labels": {letter: list(cell) for letter, cell in self.labels},
            "nudge": {"cells": _lists(self.nudge.cells), "message": self.nudge.message},
            "lead_up": [step.to_dict() for step in self.lead_up],
        }


def _lists(rows: Iterable[Sequence[int]]) -> list[list[int]]:
    return [list(row) for row in rows]

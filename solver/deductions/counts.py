"""Techniques for any room, row or column with a known count of shaded cells."""

from __future__ import annotations

from collections.abc import Iterator

from solver.constraints.shading import Count
from solver.deductions.deduction import Deduction, Pattern, resting_on
from solver.deductions.position import Position
from solver.deductions.words import counted, label
from solver.model import BLACK

NEEDS_ALL = Pattern("count-needs-all", "counting the open cells", 1)


def needs_all(position: Position) -> Iterator[Deduction]:
    for unit in position.constraints(Count):
        cells = position.open(unit.cells)
        if cells and len(cells) == unit.count - len(position.blacks(unit.cells)):
            why = (
                f"The room of {label(cells[0])} needs {counted(len(cells), 'more black cell')}, "
                f"and has only {counted(len(cells), 'open cell')} left."
            )
            yield Deduction(NEEDS_ALL, why, unit.cells, resting_on(unit.cells), dict.fromkeys(cells, BLACK))

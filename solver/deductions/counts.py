"""Techniques for any room, row or column with a known count of shaded cells."""

from __future__ import annotations

from collections.abc import Iterator

from solver.deductions.deduction import Deduction, Pattern, Role, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.repertoire import Technique
from solver.deductions.sets import Sets
from solver.deductions.words import counted, label
from solver.masks import members
from solver.model import BLACK

NEEDS_ALL = Pattern("count-needs-all", "counting the open cells", 1)


def needs_all(position: Position) -> Iterator[Deduction]:
    for unit in position.view(Sets).units:
        if unit.open.bit_count() == unit.needed:
            cells = members(unit.open)
            why = (
                f"The {unit.kind} of {label(cells[0])} needs {counted(len(cells), f'more {position.noun}')}, "
                f"and has only {counted(len(cells), 'open cell')} left."
            )
            placed, signs = dict.fromkeys(cells, BLACK), [Sign(Role.AREA, unit.cells)]
            yield Deduction(NEEDS_ALL, why, unit.cells, resting_on(unit.cells), placed, (), signs)


COUNTING = Technique(needs_all, NEEDS_ALL.effort)

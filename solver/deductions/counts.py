"""Techniques for any room, row or column with a known count of shaded cells."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.repertoire import Technique
from solver.deductions.sets import Run, Sets
from solver.deductions.words import counted, label
from solver.masks import members
from solver.model import BLACK

NEEDS_ALL = Pattern("count-needs-all", "counting the open cells", 1)
RUN_EFFORT = 0.7  # for each further line to be counted


def needs_all(position: Position) -> Iterator[Deduction]:
    for unit in position.view(Sets).units:
        if unit.open.bit_count() == unit.needed:
            cells = members(unit.open)
            why = (
                f"The {unit.kind} of {label(cells[0])} needs {counted(len(cells), f'more {position.noun}')}, "
                f"and has only {counted(len(cells), 'open cell')} left."
            )
            placed, signs = dict.fromkeys(cells, BLACK), [Sign(Meaning.AREA, unit.cells)]
            yield Deduction(NEEDS_ALL, why, unit.cells, resting_on(unit.cells), placed, (), signs)


def runs_take_all(sets: Sets, colour: int, pattern: Pattern, which: str) -> Iterator[Deduction]:
    """Lines that lack a colour, and whose open cells lie in one room, take all that the room has left of it.

    `which` completes "a line ...".
    """
    position = sets.position
    for room in sets.units:
        left = room.needed if colour == BLACK else room.open.bit_count() - room.needed
        inside = [run for run in sets.runs if run.lacks == colour and not run.open & ~room.open]
        if not 0 < left <= len(inside):
            continue
        taken, runs = _apart(inside, left)
        if len(runs) == left and (rest := members(room.open & ~taken)):
            cell, anchor = f"{position.word(colour)} cell", label(members(runs[0].open)[0])
            lines = f"The line {which} through {anchor} needs a {cell}"
            if left > 1:
                lines = f"Each of {left} lines {which}, such as that through {anchor}, needs a {cell} of its own"
            why = f"{lines}. Those open cells lie in one room, which can take only {counted(left, f'more {cell}')}."
            alike = position.blacks(room.cells) if colour == BLACK else position.whites(room.cells)
            premises = resting_on([*alike, *(cell for run in runs for cell in run.cells)])
            signs = [Sign(Meaning.AREA, room.cells), *(Sign(Meaning.RUN, run.cells, colour) for run in runs)]
            placed = dict.fromkeys(rest, 1 - colour)
            yield Deduction(pattern, why, room.cells, premises, placed, (), signs, RUN_EFFORT * (left - 1))


def _apart(runs: Sequence[Run], wanted: int) -> tuple[int, list[Run]]:
    """Up to `wanted` runs that share no open cell, with those cells. Greedy: shortest first, or by direction."""
    orders: list[Callable[[Run], int]] = [
        lambda run: run.open.bit_count(),
        lambda run: run.cells[1] - run.cells[0],
        lambda run: run.cells[0] - run.cells[1],
    ]
    for order in orders:
        taken, picked = 0, list[Run]()
        for run in sorted(runs, key=order):
            if not run.open & taken and len(picked) < wanted:
                taken |= run.open
                picked.append(run)
        if len(picked) == wanted:
            break
    return taken, picked


COUNTING = Technique(needs_all, NEEDS_ALL.effort)

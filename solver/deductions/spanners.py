"""Techniques built on a few cells of which one must be black: a spanner, or a room that lacks one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solver.deductions.deduction import Deduction, Pattern, Role, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.sets import Run
from solver.deductions.shades import Shades
from solver.deductions.words import are, counted, label, labels, listed
from solver.masks import members
from solver.model import BLACK, WHITE

SPANNER = Pattern("spanner", "a spanner (a line across two borders)", 1)
EITHER_OR = Pattern("either-or", "one of two cells, and a cell beside both", 2.5)
EITHER_WAY = Pattern("either-way", "one of a few cells, and what each would do", 4)
SPANNER_COUNT = Pattern("spanner-count", "a spanner and a room's count", 3)
MAX_CHOICES = 3  # cells


def spanner(position: Position) -> Iterator[Deduction]:
    for run in position.view(Shades).runs:
        if run.open.bit_count() == 1:
            (cell,) = members(run.open)
            why = f"A line across two borders needs a black cell, and {label(cell)} is the last open cell of this one."
            yield Deduction(SPANNER, why, run.cells, resting_on(run.cells), {cell: BLACK}, (), [_line(run)])


def spanner_count(position: Position) -> Iterator[Deduction]:
    """Spanners whose open cells lie in one room take all the black cells that it lacks."""
    shades = position.view(Shades)
    for room in shades.units:
        inside = [run for run in shades.runs if not run.open & ~room.open]
        taken, runs = 0, []
        for run in sorted(inside, key=lambda run: run.open.bit_count()):
            if not run.open & taken and len(runs) < room.needed:
                taken |= run.open
                runs.append(run)
        if runs and len(runs) == room.needed and (rest := members(room.open & ~taken)):
            choices = ", and ".join(labels(members(run.open), "or") for run in runs)
            why = (
                f"{choices} must be black, or a white run would cross two borders. "
                f"Their room needs only {counted(room.needed, 'more black cell')}."
            )
            premises = resting_on([*position.blacks(room.cells), *(cell for run in runs for cell in run.cells)])
            placed, signs = dict.fromkeys(rest, WHITE), [Sign(Role.AREA, room.cells), *map(_line, runs)]
            yield Deduction(SPANNER_COUNT, why, room.cells, premises, placed, (), signs, len(runs) - 1)


def either_or(position: Position) -> Iterator[Deduction]:
    """One of these is black, so a cell beside them all is white."""
    shades = position.view(Shades)
    for cells, choices, opening, signs in _choices(shades):
        beside = shades.open
        for choice in choices:
            beside &= shades.beside(1 << choice)
        if whites := members(beside):
            why = f"{opening} {are(whites)} beside {'both' if len(choices) == 2 else 'all of them'}."
            yield Deduction(EITHER_OR, why, cells, resting_on(cells), dict.fromkeys(whites, WHITE), (), signs)


def either_way(position: Position) -> Iterator[Deduction]:
    """Whichever of these is black, another cell is beside it, shares its full room, or would split the whites."""
    shades = position.view(Shades)
    whitened: dict[int, int] = {}
    for cells, choices, opening, signs in _choices(shades):
        whites = shades.open
        for choice in choices:
            if whites and choice not in whitened:
                whitened[choice] = shades.beside(1 << choice) | _filled(shades, choice) | shades.exits(1 << choice)
            whites &= whitened.get(choice, 0)
        for white in members(whites):
            if all(_filled(shades, choice) >> white & 1 for choice in choices):
                continue  # the room's count alone says so
            clauses, premises, shown = [], resting_on(cells), list(signs)
            for choice in choices:
                if shades.beside(1 << choice) >> white & 1:
                    clauses.append(f"touch {label(choice)}")
                elif _filled(shades, choice) >> white & 1:
                    clauses.append(f"overfill its room with {label(choice)}")
                    premises |= resting_on(position.blacks(shades.room_of[choice].cells))
                    shown.append(Sign(Role.AREA, shades.room_of[choice].cells))
                else:
                    clauses.append(f"split the white area with {label(choice)}")
                    wall = shades.wall(1 << choice | 1 << white)
                    premises |= resting_on(wall)
                    shown.append(Sign(Role.WALL, wall))
            why = f"{opening} A black cell at {label(white)} would {listed(clauses, 'or')}."
            yield Deduction(EITHER_WAY, why, cells, premises, {white: WHITE}, (), shown, 1.5 * (len(choices) - 2))


def _choices(shades: Shades) -> Iterator[tuple[Sequence[int], list[int], str, list[Sign]]]:
    """Each spanner or room with a few cells of which one is black: its cells, those few, and how it is told."""
    for run in shades.runs:
        if 2 <= run.open.bit_count() <= MAX_CHOICES:
            choices = members(run.open)
            opening = f"{labels(choices, 'or')} is black, or a white run would cross two borders."
            yield run.cells, choices, opening, [_line(run)]
    for room in shades.units:
        if room.needed == 1 and 2 <= room.open.bit_count() <= MAX_CHOICES:
            choices = members(room.open)
            opening = f"{labels(choices, 'or')} is black, as their room needs one more."
            yield room.cells, choices, opening, [Sign(Role.AREA, room.cells)]


def _filled(shades: Shades, cell: int) -> int:
    """The other open cells of a cell's room, if it would be the room's last black cell."""
    room = shades.room_of.get(cell)
    return room.open & ~(1 << cell) if room and room.needed == 1 else 0


def _line(run: Run) -> Sign:
    return Sign(Role.RUN, run.cells, BLACK)

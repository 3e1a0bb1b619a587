"""Techniques built on a few cells of which one must be black: a spanner, or a room that lacks one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from solver.deductions.counts import runs_take_all
from solver.deductions.deduction import Deduction, Meaning, Pattern, Scene, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.sets import Run
from solver.deductions.shades import Shades
from solver.deductions.words import are, label, labels, listed
from solver.masks import members
from solver.model import BLACK, WHITE

SPANNER = Pattern("spanner", "a spanner (a line across two borders)", 1)
EITHER_OR = Pattern("either-or", "one of two cells, and a cell beside both", 2.5)
EITHER_WAY = Pattern("either-way", "one of a few cells, and what each would do", 4)
SPANNER_COUNT = Pattern("spanner-count", "a spanner and a room's count", 3)
FORK = Pattern("fork", "two pairs that share a cell", 4.5)
LINKED_PAIRS = Pattern("linked-pairs", "two pairs, linked by cells that cannot both be shaded", 6.5)
MAX_CHOICES = 3  # cells
CHOICE_EFFORT = 1.5  # for a third


class Few(NamedTuple):
    """A spanner or a room with a few open cells, of which one is black."""

    cells: Sequence[int]
    open: Sequence[int]
    told: str
    sign: Sign


def spanner(position: Position) -> Iterator[Deduction]:
    for run in position.view(Shades).runs:
        if run.open.bit_count() == 1:
            (cell,) = members(run.open)
            why = f"A line across two borders needs a black cell, and {label(cell)} is the last open cell of this one."
            yield Deduction(SPANNER, why, run.cells, resting_on(run.cells), {cell: BLACK}, (), [_line(run)])


def spanner_count(position: Position) -> Iterator[Deduction]:
    return runs_take_all(position.view(Shades), BLACK, SPANNER_COUNT, "across two borders")


def either_or(position: Position) -> Iterator[Deduction]:
    """One of these is black, so a cell beside them all is white."""
    shades = position.view(Shades)
    for few in _fews(shades):
        beside = shades.open
        for cell in few.open:
            beside &= shades.beside(1 << cell)
        if whites := members(beside):
            why = f"{few.told} {are(whites)} beside {'both' if len(few.open) == 2 else 'all of them'}."
            placed = dict.fromkeys(whites, WHITE)
            yield Deduction(EITHER_OR, why, few.cells, resting_on(few.cells), placed, (), [few.sign])


def either_way(position: Position) -> Iterator[Deduction]:
    """Whichever of these is black, another cell is beside it, shares its full room, or would split the whites."""
    shades = position.view(Shades)
    for few in _fews(shades):
        for white in members(_clashing_with_all(shades, few.open)):
            if all(shades.filled(cell) >> white & 1 for cell in few.open):
                continue  # the room's count alone says so
            words, signs, premises = _clashes(shades, white, few.open)
            why, effort = f"{few.told} {words}", CHOICE_EFFORT * (len(few.open) - 2)
            premises |= resting_on(few.cells)
            yield Deduction(EITHER_WAY, why, few.cells, premises, {white: WHITE}, (), [few.sign, *signs], effort)


def linked_pairs(position: Position) -> Iterator[Deduction]:
    """One of A and B is black, and one of C and D. If B and D cannot both be, then A or C is."""
    shades = position.view(Shades)
    pairs = [few for few in _fews(shades) if len(few.open) == 2]
    for first, second in combinations(pairs, 2):
        for (a, b), (c, d) in product(permutations(first.open), permutations(second.open)):
            if b == c or d == a or not shades.clashing(b) >> d & 1:
                continue
            words, signs, premises = _clashes(shades, b, [d])
            told = f"{first.told} {second.told} {words}"
            signs, premises = [first.sign, second.sign, *signs], premises | resting_on([*first.cells, *second.cells])
            area = sorted({*first.cells, *second.cells})
            if a == c:
                gist = f"{labels((a, b), 'or')} is black, and so is {labels((c, d), 'or')}. {words}"
                yield Deduction(FORK, gist, area, premises, {a: BLACK}, scenes=[Scene([told], signs)])
                continue
            for white in members(_clashing_with_all(shades, (a, c)) & ~(1 << b | 1 << d)):
                more, shown, further = _clashes(shades, white, (a, c))
                then = f"{labels((a, c), 'or')} is black. {more}"
                scenes = [Scene([first.told, second.told, words, f"That means {then}"], [*signs, *shown])]
                gist = f"Two linked pairs of cells show that {then}"
                yield Deduction(LINKED_PAIRS, gist, area, premises | further, {white: WHITE}, scenes=scenes)


def _fews(shades: Shades) -> Iterator[Few]:
    for run in shades.runs:
        if 2 <= run.open.bit_count() <= MAX_CHOICES:
            cells = members(run.open)
            told = f"{labels(cells, 'or')} is black, or a white run would cross two borders."
            yield Few(run.cells, cells, told, _line(run))
    for room in shades.units:
        if room.needed == 1 and 2 <= room.open.bit_count() <= MAX_CHOICES:
            cells = members(room.open)
            told = f"{labels(cells, 'or')} is black, as their room needs one more."
            yield Few(room.cells, cells, told, Sign(Meaning.AREA, room.cells))


def _clashing_with_all(shades: Shades, cells: Sequence[int]) -> int:
    common = shades.open
    for cell in cells:
        common = common and common & shades.clashing(cell)
    return common


def _clashes(shades: Shades, cell: int, others: Sequence[int]) -> tuple[str, list[Sign], dict[int, int]]:
    """Why a cell cannot be black together with any of some others: the words, the signs and the premises."""
    by_fault: dict[str, list[int]] = {}
    signs, premises = [], []
    for other in others:
        if shades.beside(1 << other) >> cell & 1:
            fault = "they touch"
        elif shades.filled(other) >> cell & 1:
            fault = "the room would be overfull"
            signs.append(Sign(Meaning.AREA, shades.room_of[cell].cells))
            premises += shades.position.blacks(shades.room_of[cell].cells)
        else:
            fault = "the white area would be split"
            signs.append(Sign(Meaning.WALL, shades.wall(1 << other | 1 << cell)))
            premises += signs[-1].cells
        by_fault.setdefault(fault, []).append(other)
    clauses = [f"with {labels(cells, 'or')} ({fault})" for fault, cells in by_fault.items()]
    return f"{label(cell)} cannot be black together {listed(clauses, 'or')}.", signs, resting_on(premises)


def _line(run: Run) -> Sign:
    return Sign(Meaning.RUN, run.cells, BLACK)

"""Techniques of the genres in which each cell takes a number."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from solver.constraints.numbers import Apart, Different, EachOnce
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.repertoire import Repertoire, Technique
from solver.deductions.words import a_number, label, labels, listed
from solver.masks import members

LAST_NUMBER = Pattern("last-number", "the last number for a cell", 1)
TOO_NEAR = Pattern("too-near", "the last number for a cell", 1)
LAST_CELL = Pattern("last-cell", "the last place for a number", 1.2)
ALL_PLACES = Pattern("all-places", "a number confined to a few cells", 3.5)
PAIR = Pattern("pair", "a pair of numbers in a pair of cells", 4.5)
TRIPLE = Pattern("triple", "three numbers in three cells", 7)
SIGHT_EFFORT = 0.4  # for each number elsewhere that has to be looked up


class Places(NamedTuple):
    """Where a number that a room, row or column lacks can go."""

    unit: EachOnce
    number: int
    cells: list[int]


def last_number(position: Position) -> Iterator[Deduction]:
    for cell in position.blank(position.cells):
        if position.options[cell].bit_count() == 1:
            yield _last_number(position, cell)


def last_cell(position: Position) -> Iterator[Deduction]:
    for unit, number, places in position.view(_places):
        if len(places) != 1 or places[0] in position.written:
            continue
        (cell,) = places
        others = [other for other in position.blank(unit.cells) if other != cell]
        if not others:
            continue
        signs = [Sign(Meaning.AREA, unit.cells), *_ruled_out_of(position, others, number)]
        sources = _sources(signs)
        reasons = []
        if sources:
            reasons.append(f"by the {number}{'s' if len(sources) > 1 else ''} at {labels(sources)}")
        if any(sign.meaning is Meaning.OUT for sign in signs):
            reasons.append("by an earlier deduction")
        why = (
            f"The {unit.kind} of {label(cell)} needs {a_number(number)}, which is ruled out of its other empty "
            f"cell{'s' if len(others) > 1 else ''} {listed(reasons)}."
        )
        premises = resting_on([*others, *sources], 1 << number)
        effort = SIGHT_EFFORT * len(sources)
        yield Deduction(LAST_CELL, why, unit.cells, premises, {cell: number}, signs=signs, extra_effort=effort)


def all_places(position: Position) -> Iterator[Deduction]:
    """Wherever a room, row or column puts a number, it rules that number out of some other cell."""
    options = position.options
    for unit, number, places in position.view(_places):
        if len(places) < 2:
            continue
        seen = {cell for cell in _rivals(position, places[0], number) if options[cell] >> number & 1}
        seen.difference_update(unit.cells)
        for place in places[1:]:
            if seen:
                seen &= _rivals(position, place, number)
        if cells := sorted(seen):
            why = (
                f"The {number} of the {unit.kind} of {label(places[0])} must go in {labels(places, 'or')}, "
                f"and {'either' if len(places) == 2 else 'each'} rules out {a_number(number)} in {labels(cells)}."
            )
            others = [cell for cell in position.blank(unit.cells) if cell not in places]
            signs = [Sign(Meaning.AREA, unit.cells), Sign(Meaning.OPTION, places, number)]
            signs += _ruled_out_of(position, others, number)
            excluded = [(cell, number) for cell in cells]
            effort = SIGHT_EFFORT * (len(places) - 2)
            yield Deduction(ALL_PLACES, why, unit.cells, resting_on(others, 1 << number), {}, excluded, signs, effort)


def pair_of_cells(position: Position) -> Iterator[Deduction]:
    return _used_up(position, 2, PAIR)


def triple_of_cells(position: Position) -> Iterator[Deduction]:
    return _used_up(position, 3, TRIPLE)


def pair_of_numbers(position: Position) -> Iterator[Deduction]:
    """Two numbers with the same two places fill both cells."""
    first: dict[tuple[object, ...], int] = {}
    for unit, number, places in position.view(_places):
        if len(places) == 2 and (other := first.setdefault((unit, *places), number)) != number:
            both = 1 << number | 1 << other
            if excluded := [(cell, n) for cell in places for n in members(position.options[cell] & ~both)]:
                why = f"In their {unit.kind}, {other} and {number} fit only in {labels(places)}, and so fill both."
                rest = [cell for cell in position.blank(unit.cells) if cell not in places]
                signs = [Sign(Meaning.AREA, unit.cells), *(Sign(Meaning.OPTION, places, n) for n in (other, number))]
                signs += [Sign(Meaning.OUT, rest, n) for n in (other, number)]
                yield Deduction(PAIR, why, unit.cells, resting_on(rest, both), {}, excluded, signs, 0.5)


def option_signs(position: Position, cells: Iterable[int]) -> list[Sign]:
    return [Sign(Meaning.OPTION, [cell], number) for cell in cells for number in members(position.options[cell])]


def _used_up(position: Position, size: int, pattern: Pattern) -> Iterator[Deduction]:
    """Some cells with only as many options between them use those numbers up."""
    options = position.options
    for unit in position.constraints(EachOnce):
        undecided = position.open(unit.cells)
        if len(undecided) <= size:
            continue
        for group in combinations([cell for cell in undecided if options[cell].bit_count() <= size], size):
            used = 0
            for cell in group:
                used |= options[cell]
            if used.bit_count() != size:
                continue
            if excluded := [
                (cell, n) for cell in undecided if cell not in group for n in members(options[cell] & used)
            ]:
                why = f"{labels(group)} can hold only {listed(members(used))}, and use them up for their {unit.kind}."
                signs = [Sign(Meaning.AREA, unit.cells), *option_signs(position, group)]
                yield Deduction(pattern, why, unit.cells, resting_on(group, ~used), {}, excluded, signs)


def _last_number(position: Position, cell: int) -> Deduction:
    number = position.options[cell].bit_length() - 1
    room = _room(position, cell)
    used: dict[str, list[int]] = {}
    earlier, near, signs = [], [], [Sign(Meaning.AREA, room.cells)]
    premises = resting_on([cell], 0)
    for other in members(room.numbers & ~position.options[cell]):
        constraint, sources = _ruled_out_by(position, cell, other)
        premises |= resting_on(sources, 0)
        if isinstance(constraint, Different):
            used.setdefault(constraint.kind, []).append(other)
            if constraint is not room:
                signs.append(Sign(Meaning.SIGHT, [sources[0], cell], other))
        elif constraint is None:
            earlier.append(other)
            premises[cell] |= 1 << other
            signs.append(Sign(Meaning.OUT, [cell], other))
        else:
            near.append(f"the {other} at {label(sources[0])}")
            signs.append(Sign(Meaning.SIGHT, [sources[0], cell], other))
    reasons = [f"its {kind} already has {listed(numbers)}" for kind, numbers in used.items()]
    if near:
        reasons.append(f"{listed(near)} {'is' if len(near) == 1 else 'are'} too near to repeat")
    if earlier:
        reasons.append(f"an earlier deduction ruled out {listed(earlier)}")
    largest = room.numbers.bit_count()
    if largest == 1:
        why = f"{label(cell)} is a room by itself."
    else:
        size = "1 or 2" if largest == 2 else f"a number from 1 to {largest}"
        why = f"{label(cell)} takes {size}, but {(', and ' if len(reasons) == 2 else '; ').join(reasons)}."
    effort = SIGHT_EFFORT * (len(near) + 2 * max(0, len(used) - 1))
    return Deduction(TOO_NEAR if near else LAST_NUMBER, why, room.cells, premises, {cell: number}, (), signs, effort)


def _places(position: Position) -> list[Places]:
    options, found = position.options, []
    for unit in position.constraints(EachOnce):
        position.budget.spend(0)
        if undecided := position.open(unit.cells):
            lacking = 0
            for cell in undecided:
                lacking |= options[cell]
            for number in members(lacking):
                found.append(Places(unit, number, [cell for cell in unit.cells if options[cell] >> number & 1]))
    return found


def _ruled_out_of(position: Position, cells: Iterable[int], number: int) -> list[Sign]:
    """For each cell, the written number that rules `number` out of it, or else that it is out."""
    signs = []
    for cell in cells:
        _, sources = _ruled_out_by(position, cell, number)
        signs.append(Sign(Meaning.SIGHT if sources else Meaning.OUT, [*sources, cell], number))
    return signs


def _ruled_out_by(position: Position, cell: int, number: int) -> tuple[Apart | None, Sequence[int]]:
    """The plainest rule by which a written number rules `number` out of a cell, and where that one stands."""
    for rule in position.state.triggered[cell]:
        if isinstance(rule, Apart):
            for other in rule.reach(cell, number):
                if position.written.get(other) == number:
                    return rule, [other]
    return None, ()


def _sources(signs: Iterable[Sign]) -> list[int]:
    return sorted({sign.cells[0] for sign in signs if sign.meaning is Meaning.SIGHT})


def _room(position: Position, cell: int) -> Different:
    return next(unit for unit in position.state.triggered[cell] if isinstance(unit, Different))


def _rivals(position: Position, cell: int, number: int) -> set[int]:
    rules = [rule for rule in position.state.triggered[cell] if isinstance(rule, Apart)]
    return {other for rule in rules for other in rule.reach(cell, number)}


TECHNIQUES = (
    Technique(last_number, LAST_NUMBER.effort),
    Technique(last_cell, LAST_CELL.effort),
    Technique(all_places, ALL_PLACES.effort, nested=True),
    Technique(pair_of_cells, PAIR.effort, nested=True),
    Technique(pair_of_numbers, PAIR.effort, nested=True),
    Technique(triple_of_cells, TRIPLE.effort),
)
RIPPLE_HINTS = Repertoire(TECHNIQUES, (Apart,), (2.9, 5.5, 8.5))
SUGURU_HINTS = Repertoire(TECHNIQUES, (Apart,), (2.3, 4.9, 8.5))
SUDOKU_HINTS = Repertoire(TECHNIQUES, (Apart,), (3, 7, 14))

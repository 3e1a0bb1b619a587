"""Deductions of the genres in which each cell takes a number."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from solver.board import members
from solver.constraints.numbers import Apart, EachOnce
from solver.hints.position import Finding, Position, listed


def last_number(position: Position) -> Iterator[Finding]:
    """Every other number is already in the cell's room, row or column."""
    return (finding for finding in _only_options(position) if finding.rule == "last-number")


def too_near(position: Position) -> Iterator[Finding]:
    """As `last_number`, where a number is ruled out by an equal one nearby."""
    return (finding for finding in _only_options(position) if finding.rule == "too-near")


def last_cell(position: Position) -> Iterator[Finding]:
    for unit, number, places in _places(position):
        if len(places) == 1:
            others = [cell for cell in position.blank(unit.cells) if cell not in places]
            sources = [source for cell in others for source in _sources(position, cell, number)]
            message = f"The only place for a {number} in its {unit.kind} is {position.name(places[0])}."
            yield Finding("last-cell", message, [*unit.cells, *sources], {places[0]: number})


def all_places(position: Position) -> Iterator[Finding]:
    """Wherever a room, row or column puts a number, it rules that number out of some other cell."""
    for unit, number, places in _places(position):
        seen = set(position.blank(_rivals(position, places[0], number))).difference(unit.cells)
        for place in places[1:]:
            if seen := {cell for cell in seen if position.options[cell] >> number & 1}:
                seen &= _rivals(position, place, number)
        if cells := [cell for cell in sorted(seen) if position.options[cell] >> number & 1]:
            message = (
                f"Wherever the {number} goes in the {unit.kind} of {position.name(places[0])}, "
                f"it rules out a {number} at {position.names(cells)}."
            )
            yield Finding("all-places", message, places, excluded=[(cell, number) for cell in cells])


def pair_of_cells(position: Position) -> Iterator[Finding]:
    """Two cells with the same two options use both numbers up."""
    options = position.options
    for unit in position.constraints(EachOnce):
        for pair in combinations([cell for cell in unit.cells if options[cell].bit_count() == 2], 2):
            both = options[pair[0]]
            if options[pair[1]] == both and both.bit_count() == 2:
                others = [cell for cell in unit.cells if cell not in pair]
                if excluded := [(cell, number) for cell in others for number in members(options[cell] & both)]:
                    message = (
                        f"The cells at {position.names(pair)} can hold only {listed(members(both))}, "
                        f"so no other cell in their {unit.kind} holds either."
                    )
                    yield Finding("pair", message, pair, excluded=excluded)


def pair_of_numbers(position: Position) -> Iterator[Finding]:
    """Two numbers with the same two places fill both cells."""
    first: dict[tuple[object, ...], int] = {}
    for unit, number, places in _places(position):
        if len(places) == 2 and (other := first.setdefault((unit, *places), number)) != number:
            rest = ~(1 << number | 1 << other)
            if excluded := [(cell, n) for cell in places for n in members(position.options[cell] & rest)]:
                message = (
                    f"In their {unit.kind}, {other} and {number} fit only at {position.names(places)}, "
                    "so those cells hold nothing else."
                )
                yield Finding("pair", message, unit.cells, excluded=excluded)


def _only_options(position: Position) -> Iterator[Finding]:
    for cell in position.blank(position.cells):
        if position.options[cell].bit_count() == 1:
            yield _only_option(position, cell)


def _only_option(position: Position, cell: int) -> Finding:
    number = position.options[cell].bit_length() - 1
    room = next(unit for unit in position.board.triggered[cell] if isinstance(unit, EachOnce))
    used: dict[str, list[int]] = {}
    because: list[int] = []
    earlier, near = [], []
    for other in members(room.numbers & ~position.options[cell]):
        constraint, sources, _ = position.ruled_out[cell, other]
        because += sources
        if isinstance(constraint, EachOnce):
            used.setdefault(constraint.kind, []).append(other)
        elif constraint is None:
            earlier.append(other)
        else:
            near.append(f"{other} would be too near the {other} at {position.name(sources[0])}")
    reasons = [f"its {kind} already has {listed(numbers)}" for kind, numbers in used.items()] + near
    if earlier:
        reasons.append(f"an earlier step ruled out {listed(earlier)}")
    message = f"The cell at {position.name(cell)} is {number}: {'; '.join(reasons) or 'it is a room by itself'}."
    return Finding("too-near" if near else "last-number", message, because or [cell], {cell: number})


def _places(position: Position) -> Iterator[tuple[EachOnce, int, list[int]]]:
    """For each number that a room, row or column still lacks, the cells where it fits."""
    options = position.options
    for unit in position.constraints(EachOnce):
        blank = position.blank(unit.cells)
        lacking = unit.numbers
        for cell in unit.cells if blank else ():
            if cell in position.written:
                lacking &= ~options[cell]
        for number in members(lacking) if blank else ():
            position.budget.spend(0)
            if places := [cell for cell in position.blank(blank) if options[cell] >> number & 1]:
                yield unit, number, places


def _sources(position: Position, cell: int, number: int) -> list[int]:
    """The written number, if any, that rules `number` out of a cell."""
    return list(position.ruled_out[cell, number][1]) if (cell, number) in position.ruled_out else []


def _rivals(position: Position, cell: int, number: int) -> set[int]:
    constraints = [rule for rule in position.board.triggered[cell] if isinstance(rule, Apart)]
    return {other for constraint in constraints for other in constraint.reach(cell, number)}

"""How a constraint is told as a link in a chain, and as the place where a chain breaks.

A genre registers words for its own constraints with `link` and `breach`. One without any is told by its `rule`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from solver.constraints.numbers import Apart, Different, EachOnce
from solver.constraints.shading import BlacksApart, Count, NotAll, Symmetric
from solver.deductions.deduction import Meaning, Sign
from solver.deductions.position import Position
from solver.deductions.words import a_number, label, labels
from solver.masks import ANY, CAN_WHITE, members
from solver.model import BLACK
from solver.state import Constraint


class Forced(NamedTuple):
    """Cells that a constraint gives a value, because the cells `sources` lost the options in `mask`."""

    cells: Sequence[int]
    value: int
    sources: Sequence[int]
    mask: int


class Broken(NamedTuple):
    """The cells in which a constraint fails, because they lost the options in `mask`."""

    cells: Sequence[int]
    anchor: int  # the one to name: the latest in the chain
    mask: int
    emptied: int | None  # the one that is left with no option
    options: Sequence[int]  # of every cell, at that moment


class Told(NamedTuple):
    clause: str
    signs: Sequence[Sign] = ()


@singledispatch
def link(rule: Constraint, position: Position, forced: Forced) -> Told | None:
    """Completes "Then A is black, ...". None if the cells are white at a glance, for another reason."""
    return Told(f"as {rule.rule}", [Sign(Meaning.AREA, [*forced.cells, *forced.sources])])


@singledispatch
def breach(rule: Constraint, position: Position, broken: Broken) -> Told:
    """Completes "But then ..."."""
    return Told(f"the rule that {rule.rule} is broken at {label(broken.anchor)}", [Sign(Meaning.BROKEN, broken.cells)])


@link.register
def _count_link(rule: Count, position: Position, forced: Forced) -> Told:
    clause = f"to fill the {rule.kind}" if forced.value == BLACK else f"as the {rule.kind} is full"
    return Told(clause, [Sign(Meaning.AREA, rule.cells)])


@breach.register
def _count_breach(rule: Count, position: Position, broken: Broken) -> Told:
    fault = f"too many {position.noun}s" if broken.mask == CAN_WHITE else "too few open cells left"
    return Told(f"the {rule.kind} of {label(broken.anchor)} has {fault}", [Sign(Meaning.BROKEN, rule.cells)])


@breach.register
def _touching_breach(rule: BlacksApart, position: Position, broken: Broken) -> Told:
    return Told(f"the {position.noun}s {labels(broken.cells)} touch", [Sign(Meaning.BROKEN, broken.cells)])


@link.register
def _mixed_link(rule: NotAll, position: Position, forced: Forced) -> Told:
    rows, cols = zip(*(divmod(cell, position.puzzle.cols) for cell in rule.cells), strict=True)
    is_line = len(set(rows)) == 1 or len(set(cols)) == 1
    return Told(f"as {rule.rule}", [Sign(Meaning.RUN if is_line else Meaning.RIVAL, rule.cells, forced.value)])


@link.register
def _symmetry_link(rule: Symmetric, position: Position, forced: Forced) -> Told:
    return Told("as the room is symmetric", [Sign(Meaning.AREA, rule.cells)])


@breach.register
def _symmetry_breach(rule: Symmetric, position: Position, broken: Broken) -> Told:
    signs = [Sign(Meaning.AREA, rule.cells), Sign(Meaning.BROKEN, broken.cells)]
    return Told(f"the room is not symmetric at {labels(broken.cells)}", signs)


@link.register
def _number_link(rule: Apart, position: Position, forced: Forced) -> Told:
    if isinstance(rule, EachOnce) and forced.mask != ANY:
        return Told(f"the last place for it in the {rule.kind}", [Sign(Meaning.AREA, rule.cells)])
    return Told(f"the only number that {label(forced.sources[0])} leaves")


@breach.register
def _number_breach(rule: Apart, position: Position, broken: Broken) -> Told:
    if broken.emptied is None:
        assert isinstance(rule, EachOnce)
        fault = f"the {rule.kind} of {label(broken.anchor)} has no place for {a_number(members(broken.mask)[0])}"
        return Told(fault, [Sign(Meaning.BROKEN, rule.cells)])
    number = broken.options[broken.emptied].bit_length() - 1
    fault = f"in one {rule.kind}" if isinstance(rule, Different) else "too near each other"
    return Told(
        f"{labels(broken.cells)} are both {number}, {fault}", [Sign(Meaning.BROKEN, [cell]) for cell in broken.cells]
    )

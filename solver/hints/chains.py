"""From the trail of a false supposition to the chain of links that it needed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from solver.deductions import Deduction, Position, Role, Sign
from solver.deductions.numbers import option_signs
from solver.hints import links
from solver.masks import ANY
from solver.state import Constraint, Contradiction, Narrowing

LINK_EFFORT = 1.5
PLAIN_EFFORT = 0.2  # for each option that is lost at a glance


class Nested(Constraint):
    """A deduction made under a supposition, standing on the trail as the reason for what it narrows."""

    def __init__(self, deduction: Deduction) -> None:
        self.deduction = deduction


class Chain(NamedTuple):
    sentences: list[str]  # a link each; the last one is the breach
    forced: list[int]  # the cells of the links, in order
    signs: list[Sign]
    premises: dict[int, int]
    effort: float


def chain(position: Position, trail: Sequence[Narrowing], failure: Contradiction) -> Chain:
    """`trail` starts with the supposition. The position is as it was before that."""
    needed, premises = _needed(trail, failure)
    sentences, signs, effort = [], [], 0.0
    forced: list[int] = []
    for _, group in groupby(needed, key=lambda narrowing: id(narrowing[3])):
        narrowings = list(group)
        reason = narrowings[0][3]
        placed = {cell: after.bit_length() - 1 for cell, _, after, _ in narrowings if after.bit_count() == 1}
        if isinstance(reason[0], Nested):
            deduction = reason[0].deduction
            excluded = [pair for pair in deduction.excluded if any(pair[0] == cell for cell, *_ in narrowings)]
            stated = links.conclusion(position, {c: v for c, v in placed.items() if c in deduction.placed}, excluded)
            sentences += [*(deduction.chain or [deduction.why]), f"Then {stated}."]
            signs += _nested_signs(deduction)
            signs += [Sign(Role.FORCED, [cell], value) for cell, value in placed.items()]
            forced += placed
            effort += deduction.effort
            continue
        effort += PLAIN_EFFORT * (len(narrowings) - len(placed))
        for value in sorted(set(placed.values())):
            cells = [cell for cell in placed if placed[cell] == value]
            if links.is_plain(reason, value):
                signs.append(Sign(Role.IMPLIED, cells, value))
                effort += PLAIN_EFFORT * len(cells)
                continue
            if reason[0] is None:
                told = links.Told(f"take the case that {links.conclusion(position, placed)}")
            else:
                told = links.link(position, cells, value, reason)
            sentences.append(f"Then {told.clause}.")
            signs += [*told.signs, *(Sign(Role.FORCED, [cell], value) for cell in cells)]
            forced += cells
            effort += LINK_EFFORT
    if isinstance(dead_end := failure.reason[0], Nested):
        deduction = dead_end.deduction
        sentences += [*(deduction.chain or [deduction.why]), "That leaves no way at all."]
        signs += [*_nested_signs(deduction), Sign(Role.BROKEN, deduction.area)]
        effort += deduction.effort
    else:
        told = links.breach(position, failure, [trail[0][0], *forced])
        sentences.append(f"But then {told.clause}.")
        signs += told.signs
    if not position.shading:
        signs += option_signs(position, position.open(premises))
    return Chain(sentences, forced, signs, premises, effort)


def _nested_signs(deduction: Deduction) -> list[Sign]:
    kept = [sign for sign in deduction.signs if sign.role not in (Role.OPTION, Role.OUT, Role.SIGHT)]
    return kept if any(sign.role is Role.RUN for sign in kept[:1]) else [Sign(Role.ROOM, deduction.area), *kept]


def _needed(trail: Sequence[Narrowing], failure: Contradiction) -> tuple[list[Narrowing], dict[int, int]]:
    """Walk back from the broken rule: the narrowings that it rests on, and the options whose loss matters."""
    lost: dict[int, int] = {}

    def rest_on(constraint: Constraint | None, cells: Sequence[int], mask: int) -> None:
        premises = constraint.deduction.premises if isinstance(constraint, Nested) else dict.fromkeys(cells, mask)
        for cell, options in premises.items():
            lost[cell] = lost.get(cell, 0) | options

    rest_on(*failure.reason)
    if failure.cell is not None:
        lost[failure.cell] = ANY
    needed = []
    for narrowing in reversed(trail[1:]):
        cell, before, after, reason = narrowing
        if lost.get(cell, 0) & (before ^ after):
            if links.is_placement(reason):
                del lost[cell]
            rest_on(*reason)
            needed.append(narrowing)
    lost.pop(trail[0][0], None)
    return needed[::-1], lost

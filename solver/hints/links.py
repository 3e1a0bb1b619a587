"""How a constraint is told as a link in a chain, and as the place where the chain breaks.

A constraint that has no words of its own here is told by its `rule`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from solver.constraints.connectivity import NoLoops
from solver.constraints.numbers import Apart, EachOnce
from solver.constraints.shading import BlacksApart, Count, Spanner, Symmetric
from solver.deductions import Position, Role, Sign
from solver.deductions.words import a_number, are, label, labels, listed
from solver.masks import ANY, CAN_WHITE, members
from solver.model import BLACK, WHITE
from solver.state import Contradiction, Reason


class Told(NamedTuple):
    clause: str
    signs: Sequence[Sign] = ()


def conclusion(position: Position, placed: dict[int, int], excluded: Sequence[tuple[int, int]] = ()) -> str:
    """For instance "A and B are black", or "C is not 2 or 3"."""
    by_value: dict[int, list[int]] = {}
    for cell, value in placed.items():
        by_value.setdefault(value, []).append(cell)
    clauses = []
    for value, cells in by_value.items():
        word = position.word(value)
        if len(cells) > 1 and word.startswith("a "):
            word = f"{word.removeprefix('a ')}s"
        clauses.append(f"{are(cells)} {word}")
    lost: dict[int, list[int]] = {}
    for cell, value in excluded:
        lost.setdefault(cell, []).append(value)
    by_loss: dict[tuple[int, ...], list[int]] = {}
    for cell, values in lost.items():
        by_loss.setdefault(tuple(values), []).append(cell)
    clauses += [f"{labels(cells)} cannot be {listed(values, 'or')}" for values, cells in by_loss.items()]
    return ", and ".join(clauses)


def is_placement(reason: Reason) -> bool:
    """Whether the reason gives a cell its value whatever other options the cell had."""
    return isinstance(reason[0], EachOnce) and reason[2] != ANY


def link(position: Position, cells: list[int], value: int, reason: Reason) -> Told:
    """That `cells` take `value`, and why."""
    constraint, sources, _ = reason
    assert constraint is not None
    stated = conclusion(position, dict.fromkeys(cells, value))
    match constraint:
        case Spanner():
            return Told(f"{stated}, to break a white run", [Sign(Role.RUN, constraint.cells)])
        case NoLoops():
            return Told(f"{stated}, or the white area splits", [Sign(Role.WALL, [*cells, *sources])])
        case Count():
            why = "to fill" if value == BLACK else "in a full"
            whose = ("its " if len(cells) == 1 else "their ") if value == BLACK else ""
            return Told(
                f"{stated}, {why} {whose}{getattr(constraint, 'kind', 'room')}", [Sign(Role.ROOM, constraint.cells)]
            )
        case Symmetric():
            return Told(f"{stated}, by symmetry")
        case EachOnce() if is_placement(reason):
            return Told(f"{stated}, the last place for it in its {constraint.kind}", [Sign(Role.ROOM, sources)])
        case Apart():
            return Told(f"{stated}, the only number that {label(sources[0])} leaves it")
    return Told(f"{stated}, as {constraint.rule}")


def breach(position: Position, failure: Contradiction, near: Sequence[int]) -> Told:
    """What goes wrong, as it completes "But then ...". The cells `near` have a letter already."""
    constraint, sources, mask = failure.reason
    assert constraint is not None, "a supposition is always one of the cell's options"
    cells = [*sources] if failure.cell is None else [*sources, failure.cell]
    anchor = next((cell for cell in reversed(near) if cell in cells), cells[0] if cells else near[-1])
    broken = Sign(Role.BROKEN, cells or [anchor])
    match constraint:
        case Spanner():
            ends = f"from {label(constraint.cells[0])} to {label(constraint.cells[-1])}"
            return Told(f"the run {ends} is white across two borders", [broken, Sign(Role.RUN, constraint.cells)])
        case NoLoops():
            return Told(f"the wall through {label(anchor)} splits the white area", [broken, Sign(Role.WALL, cells)])
        case BlacksApart():
            return Told(f"{labels(cells)} are both {position.word(BLACK)}, and they touch", [broken])
        case Count():
            fault = "is overfull" if mask == CAN_WHITE else "has too few open cells left"
            return Told(f"the {getattr(constraint, 'kind', 'room')} of {label(anchor)} {fault}", [broken])
        case Apart() if failure.cell is not None:
            return Told(f"no number is left for {label(failure.cell)}", [Sign(Role.BROKEN, [failure.cell])])
        case EachOnce():
            (number,) = members(mask)
            return Told(f"the {constraint.kind} of {label(anchor)} has no place for {a_number(number)}", [broken])
    return Told(f"the rule that {constraint.rule} is broken at {label(anchor)}", [broken])


def is_plain(reason: Reason, value: int) -> bool:
    """Whether a link needs no words: a white cell beside a black one."""
    return isinstance(reason[0], BlacksApart) and value == WHITE

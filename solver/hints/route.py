"""The order of the moves: through the whole puzzle, or to one cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from solver.deductions import Deduction, Position
from solver.hints.choice import next_move
from solver.hints.ladder import ladder
from solver.masks import CAN_WHITE


class _Leg(NamedTuple):
    deduction: Deduction
    needs: dict[int, int]  # by cell: the options that were gone when it was made, of those that it rests on


def walk(position: Position, near: int | None = None) -> Iterator[list[Deduction]]:
    """Each move after its lead-up, and then the deductions that give only white cells.

    The caller applies each before it asks for the next. Moves are chosen `near` a cell, or else near the last one.
    """
    techniques, last = ladder(position.puzzle), near
    makes_move = partial(_makes_move, position)
    while _may_move(position) and (deductions := next_move(position, techniques, makes_move, last)):
        last = next(iter(deductions[-1].placed)) if near is None else near
        yield deductions
    while position.shading and (deductions := next_move(position, techniques, lambda _: True, last)):
        last = next(iter(deductions[-1].placed)) if near is None else near
        yield deductions


def route_to(position: Position, cell: int) -> list[list[Deduction]]:
    """The part of the walk that settles a cell, as moves after their lead-ups; none if the cell stays open.

    Going backwards, each deduction is dropped if those after it still hold without it. The position is kept.
    """
    start = position.snapshot()
    legs = _legs_to(position, cell)
    for spare in legs[::-1]:
        position.restore(start)
        rest = [leg for leg in legs if leg is not spare]
        if _can_follow(position, rest) and _is_settled(position, cell):
            legs = rest
    position.restore(start)
    moves: list[list[Deduction]] = [[]]
    for leg in legs:
        moves[-1].append(leg.deduction)
        if _makes_move(position, leg.deduction):
            moves.append([])
    return [move for move in moves if move]


def _legs_to(position: Position, cell: int) -> list[_Leg]:
    legs: list[_Leg] = []
    deductions = (deduction for move in walk(position, cell) for deduction in move)
    while not _is_settled(position, cell):
        if (deduction := next(deductions, None)) is None:
            return []
        legs.append(_Leg(deduction, {at: mask & ~position.options[at] for at, mask in deduction.premises.items()}))
        position.apply(deduction)
    return legs


def _can_follow(position: Position, legs: Sequence[_Leg]) -> bool:
    """Apply the legs, for as long as each has what it rests on."""
    for deduction, needs in legs:
        if any(position.options[cell] & gone for cell, gone in needs.items()):
            return False
        position.apply(deduction)
    return True


def _is_settled(position: Position, cell: int) -> bool:
    return cell in position.written or bool(position.shading and position.whites([cell]))


def _makes_move(position: Position, deduction: Deduction) -> bool:
    return any(map(position.is_move, deduction.placed.values()))


def _may_move(position: Position) -> bool:
    if position.shading:
        return any(not position.possible[cell] & CAN_WHITE for cell in position.open(position.cells))
    return bool(position.blank(position.cells))

"""Techniques for rooms that look the same, or different, after a half turn."""

from __future__ import annotations

from collections.abc import Iterator

from solver.constraints.shading import Asymmetric, Count, HalfTurn, Symmetric
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.words import label, labels
from solver.masks import EITHER
from solver.model import BLACK, WHITE

SYMMETRY = Pattern("symmetry", "a symmetric room", 1)
MIDDLE = Pattern("symmetric-middle", "the middle of a symmetric room", 1.5)
ASYMMETRY = Pattern("asymmetry", "a room that must not be symmetric", 1.5)


def symmetry(position: Position) -> Iterator[Deduction]:
    options = position.options
    for room in position.constraints(Symmetric):
        for a, b in room.pairs:
            if (options[a] == EITHER) != (options[b] == EITHER):
                cell, image = (a, b) if options[a] == EITHER else (b, a)
                value = options[image].bit_length() - 1
                colour = position.word(value)
                why = f"A half turn of this symmetric room takes {label(cell)} to {label(image)}, a {colour} cell."
                yield Deduction(SYMMETRY, why, room.cells, resting_on([image]), {cell: value}, (), _area(room))
        if strays := position.open(room.strays):
            why = f"A half turn of this symmetric room would take {labels(strays)} out of it."
            yield Deduction(SYMMETRY, why, room.cells, {}, dict.fromkeys(strays, WHITE), (), _area(room))


def middle(position: Position) -> Iterator[Deduction]:
    """Two middle cells that share a side are white; a single one is black just if the count is odd."""
    cols = position.puzzle.cols
    for room in position.constraints(Symmetric):
        for a, b in room.pairs:
            touch = b - a == cols or (b - a == 1 and b % cols != 0)
            if touch and (cells := position.open((a, b))):
                why = f"In this symmetric room {labels((a, b))} are alike, and they share a side."
                yield Deduction(MIDDLE, why, room.cells, {}, dict.fromkeys(cells, WHITE), (), _area(room))
        paired = {*room.strays, *(cell for pair in room.pairs for cell in pair)}
        for centre in position.open(cell for cell in room.cells if cell not in paired):
            for count in position.state.watching[centre]:
                if isinstance(count, Count):
                    parity, value = ("odd", BLACK) if count.count % 2 else ("even", WHITE)
                    why = f"In this symmetric room all cells but {label(centre)} pair off, and its number is {parity}."
                    yield Deduction(MIDDLE, why, room.cells, {}, {centre: value}, (), _area(room))


def asymmetry(position: Position) -> Iterator[Deduction]:
    for room in position.constraints(Asymmetric):
        if forced := room.last_chance(position.options):
            cell, value = forced[0], forced[1].bit_length() - 1
            why = f"This room must look different after a half turn, and {label(cell)} is its last chance to."
            yield Deduction(ASYMMETRY, why, room.cells, resting_on(room.cells), {cell: value}, (), _area(room))


def _area(room: HalfTurn) -> list[Sign]:
    return [Sign(Meaning.AREA, room.cells)]

"""Techniques for the genres whose black cells form one area."""

from __future__ import annotations

from collections.abc import Iterator

from solver.constraints.area import Connected
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.links import Broken, Forced, Told, breach, link
from solver.deductions.position import Position
from solver.deductions.repertoire import Technique
from solver.deductions.sets import Sets, Unit
from solver.deductions.ways import Flaw
from solver.deductions.words import label
from solver.masks import members
from solver.model import BLACK, WHITE

ONLY_EXIT = Pattern("only-exit", "keeping the black area in one piece", 1.2)
WALLED_OFF = Pattern("walled-off", "keeping the black area in one piece", 1.2)
CELL_EFFORT = 0.04  # for each cell of the part that has to be walked round


def one_area(position: Position) -> Iterator[Deduction]:
    """The only way between two black cells is black, and a part that no black cell can reach is white."""
    sets = position.view(Sets)
    first, free = sets.black & -sets.black, sets.black | sets.open
    reached = sets.flood(first, free)
    if not first or sets.black & ~reached:
        return
    lost = sets.open & ~reached
    while lost:
        part = sets.flood(lost & -lost, free)
        lost &= ~part
        cells = members(part)
        why = f"White cells wall the part with {label(cells[0])} off from the black cell {label(*members(first))}."
        yield _deduction(sets, WALLED_OFF, why, part, first, dict.fromkeys(cells, WHITE))
    if sets.flood(first, sets.black) == sets.black:
        return
    for cell in members(sets.open & reached):
        position.budget.spend(0)
        near = sets.flood(first, free & ~(1 << cell))
        if beyond := sets.black & ~near:
            far = sets.flood(beyond & -beyond, free & ~(1 << cell))
            part, other = sorted((near, far), key=int.bit_count)
            inner, outer = (_nearest(sets, side & sets.black, cell) for side in (part, other))
            way = f"{label(inner)} can reach {label(outer)} only through {label(cell)}"
            why = f"The black cells form one area, and {way}."
            yield _deduction(sets, ONLY_EXIT, why, part, 1 << inner | 1 << outer, {cell: BLACK})


def cuts_off(sets: Sets, unit: Unit, way: int) -> Flaw | None:
    """The flaw of a way whose white cells part some black cells from the others."""
    black = sets.black | way
    free = black | sets.open & ~unit.open
    near = sets.flood(black & -black, free)
    if not (beyond := black & ~near):
        return None
    part = min(near, sets.flood(beyond & -beyond, free), key=int.bit_count)
    return Flaw("cut some black cells off", Sign(Meaning.RIVAL, members((part | sets.beside(part)) & ~unit.open)))


def _nearest(sets: Sets, cells: int, to: int) -> int:
    row, col = divmod(to, sets.cols)
    return min(members(cells), key=lambda cell: abs(cell // sets.cols - row) + abs(cell % sets.cols - col))


def _deduction(sets: Sets, pattern: Pattern, why: str, part: int, blacks: int, placed: dict[int, int]) -> Deduction:
    premises = resting_on(members(sets.beside(part) & sets.white | blacks))
    signs, effort = [Sign(Meaning.AREA, members(part))], CELL_EFFORT * part.bit_count()
    return Deduction(pattern, why, sorted({*members(part), *placed}), premises, placed, (), signs, effort)


@link.register
def _area_link(rule: Connected, position: Position, forced: Forced) -> Told:
    colour = position.word(rule.value)
    if forced.value == rule.value:
        return Told(f"as the only way from {label(forced.sources[1])} to {label(forced.sources[0])}")
    return Told(f"being out of reach of the {colour} area")


@breach.register
def _area_breach(rule: Connected, position: Position, broken: Broken) -> Told:
    first, second = broken.cells[:2]
    colour = position.word(rule.value)
    return Told(f"the {colour} cell {label(second)} is cut off from {label(first)}", [Sign(Meaning.BROKEN, [second])])


ONE_AREA = Technique(one_area, ONLY_EXIT.effort)

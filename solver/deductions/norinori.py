"""The repertoire of Norinori: a partner for each black cell, and the ways to fill a room."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from math import comb

from solver.constraints.dominoes import Dominoes
from solver.constraints.shading import Count
from solver.deductions.counts import COUNTING
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.links import Broken, Forced, Told, breach, link
from solver.deductions.position import Position
from solver.deductions.repertoire import Repertoire, Technique
from solver.deductions.sets import MAX_WAYS, Sets, Unit, as_set
from solver.deductions.ways import Choice, Effect, Enumeration, Flaw
from solver.deductions.words import label
from solver.masks import members
from solver.model import BLACK, WHITE

PARTNER = Pattern("partner", "completing a domino", 1)
NO_PARTNER = Pattern("no-partner", "a cell that could not be part of a domino", 1.2)
BLOCKED_EFFORT = 0.6  # for each open neighbour that will not do as a partner


def partner(position: Position) -> Iterator[Deduction]:
    sets = position.view(Sets)
    for cell in members(_single(sets, sets.black)):
        beside = sets.beside(1 << cell)
        if (beside & sets.open).bit_count() == 1:
            (other,) = members(beside & sets.open)
            why = f"The black cell {label(cell)} needs a partner, and {label(other)} is the only open cell beside it."
            area = [cell, *members(beside)]
            yield Deduction(PARTNER, why, area, resting_on(area), {other: BLACK}, (), [Sign(Meaning.AREA, area)])


def no_partner(position: Position) -> Iterator[Deduction]:
    """An open neighbour is no partner if it touches a black cell, or if their room needs only one more."""
    sets = position.view(Sets)
    taken = sets.beside(sets.black)
    for cell in members(sets.open & ~taken):
        beside, room = sets.beside(1 << cell), sets.room_of[cell]
        too_many = beside & room.open if room.needed == 1 else 0
        touching = beside & sets.open & taken & ~too_many
        if beside & sets.open & ~too_many & ~touching:
            continue
        faults = ["is white"] if beside & sets.white else []
        faults += ["would overfill the room"] if too_many else []
        faults += ["already touches a black cell"] if touching else []
        why = f"A black cell at {label(cell)} has no partner: each neighbour {' or '.join(faults) or 'is blocked'}."
        area = [cell, *members(beside)]
        blacks = members(sets.black & (sets.beside(touching) | (as_set(room.cells) if too_many else 0)))
        signs, effort = [Sign(Meaning.AREA, area)], BLOCKED_EFFORT * (too_many | touching).bit_count()
        yield Deduction(NO_PARTNER, why, area, resting_on([*area[1:], *blacks]), {cell: WHITE}, (), signs, effort)


def partners(position: Position) -> Iterator[Deduction]:
    sets = position.view(Sets)
    for cell in members(_single(sets, sets.black)):
        beside = sets.beside(1 << cell)
        if len(ways := [1 << other for other in members(beside & sets.open)]) > 1:
            unit = Unit("domino", [cell, *members(beside)], beside & sets.open, 1)
            yield from PARTNERS.deductions(sets, Choice(unit, ways, f"The black cell {label(cell)} needs a partner"))


def fillings(position: Position) -> Iterator[Deduction]:
    sets = position.view(Sets)
    for room in sets.units:
        if 1 < comb(room.open.bit_count(), room.needed) <= MAX_WAYS:
            ways = [as_set(cells) for cells in combinations(members(room.open), room.needed)]
            yield from FILLINGS.deductions(sets, Choice(room, ways))


def _single(sets: Sets, black: int) -> int:
    return black & ~sets.beside(black)


def _between(sets: Sets, black: int) -> int:
    """The cells beside two or more of these."""
    left, right, up, down = sets.sides(black)
    return left & right | up & down | (left | right) & (up | down)


def _third(sets: Sets, way: int) -> int:
    """The cells that would join three black cells, with a way in place."""
    black = sets.black | way
    return (_between(sets, black) | sets.beside(black & sets.beside(black))) & ~black


def _joined(sets: Sets, way: int, cell: int) -> Sign:
    return Sign(Meaning.RIVAL, members(sets.flood(1 << cell, sets.black | way)))


def _joins_three(sets: Sets, unit: Unit, way: int) -> Flaw | None:
    black = sets.black | way
    if middles := black & _between(sets, black):
        return Flaw("join three black cells", _joined(sets, way, members(middles)[0]))
    return None


def _strands(sets: Sets, unit: Unit, way: int) -> Flaw | None:
    black = sets.black | way
    free = sets.open & ~unit.open & ~_third(sets, way)
    if stranded := _single(sets, black) & ~sets.beside(free):
        first = stranded & -stranded
        near = first | sets.beside(first)
        ground = Sign(Meaning.RIVAL, members(near | sets.flood(sets.beside(near & sets.open) & black, black)))
        return Flaw("leave a black cell without a partner", ground)
    return None


def _crowds_neighbour(sets: Sets, unit: Unit, way: int) -> Flaw | None:
    white = (unit.open | _third(sets, way)) & ~way
    for room in sets.units:
        if room.open & white and (room.open & ~white).bit_count() < room.needed:
            near = as_set(room.cells) | sets.flood(sets.beside(room.open & white) & (sets.black | way), sets.black)
            would = f"leave too little space in the room of {label(members(room.open)[0])}"
            return Flaw(would, Sign(Meaning.RIVAL, members(near)))
    return None


@link.register
def _domino_link(rule: Dominoes, position: Position, forced: Forced) -> Told:
    return Told(f"as the only partner left for {label(forced.sources[0])}")


@breach.register
def _domino_breach(rule: Dominoes, position: Position, broken: Broken) -> Told:
    centre, *beside = broken.cells
    if all(broken.options[cell] >> BLACK & 1 for cell in beside) and beside:
        return Told(f"{label(centre)} joins three black cells", [Sign(Meaning.BROKEN, broken.cells)])
    return Told(f"the black cell {label(centre)} has no partner", [Sign(Meaning.BROKEN, [centre])])


EFFECTS = (Effect[Sets]("join three black cells", _third, _joined),)
TESTS = _joins_three, _strands, _crowds_neighbour
PARTNERS = Enumeration(Pattern("partners", "the ways to complete a domino", 1), EFFECTS, TESTS, way_effort=0.3)
FILLINGS = Enumeration(Pattern("fillings", "the ways to fill a room", 2), EFFECTS, TESTS, way_effort=0.3)

NORINORI_HINTS = Repertoire(
    techniques=(
        COUNTING,
        Technique(partner, PARTNER.effort),
        Technique(no_partner, NO_PARTNER.effort, nested=True),
        Technique(partners, PARTNERS.least_effort, nested=True),
        Technique(fillings, FILLINGS.least_effort, nested=True),
    ),
    glance=(Dominoes, Count),
    grade_limits=(3, 18, 55),
    plainly="beside a domino, between black cells, shut in, or in a full room",
)

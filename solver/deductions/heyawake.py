"""The repertoire of Heyawake and its variants, with the techniques that keep the white area whole."""

from __future__ import annotations

from collections.abc import Iterator

from solver.constraints.connectivity import OnePart
from solver.constraints.shading import BlacksApart, Count
from solver.deductions import counts, fillings, openings, spanners, symmetry
from solver.deductions.deduction import Deduction, Pattern, Role, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.repertoire import Repertoire, Technique
from solver.deductions.shades import Shades
from solver.deductions.words import label
from solver.masks import members
from solver.model import BLACK, WHITE

CHAIN = Pattern("chain", "keeping the white area in one piece", 1.2)
LOOP = Pattern("loop", "keeping the white area in one piece", 1.2)
CUT_OFF = Pattern("cut-off", "keeping the white area in one piece", 1.2)
WALL_EFFORT = 0.05  # for each black cell to be followed


def would_split(position: Position) -> Iterator[Deduction]:
    """A cell that would complete a diagonal chain across the grid, or a closed loop, is white."""
    shades = position.view(Shades)
    for cell in members(shades.splitters):
        wall = shades.wall(1 << cell)
        across = len(wall) == 1 or sum(len(shades.loops.beside[link]) < 4 for link in wall) > 1
        shape = "complete a diagonal wall from edge to edge" if across else "close a ring of black cells"
        why = f"A black cell at {label(cell)} would {shape}, and split the white area."
        signs, effort = [Sign(Role.WALL, wall)], WALL_EFFORT * len(wall)
        yield Deduction(CHAIN if across else LOOP, why, wall, resting_on(wall), {cell: WHITE}, (), signs, effort)


def cut_off(position: Position) -> Iterator[Deduction]:
    for rule in position.constraints(OnePart):
        for white in position.whites(rule.watches)[:1]:
            for cell in position.open(part[0] for part in rule.parts if white not in part):
                why = f"Blocked cells cut {label(cell)} off from the white cell {label(white)}."
                yield Deduction(CUT_OFF, why, [cell, white], resting_on([white]), {cell: BLACK})


HEYAWAKE_HINTS = Repertoire(
    techniques=(
        Technique(counts.needs_all, counts.NEEDS_ALL.effort),
        Technique(spanners.spanner, spanners.SPANNER.effort),
        Technique(symmetry.symmetry, symmetry.SYMMETRY.effort),
        Technique(openings.openings, openings.STRIP.effort),
        Technique(would_split, CHAIN.effort),
        Technique(cut_off, CUT_OFF.effort),
        Technique(symmetry.middle, symmetry.MIDDLE.effort),
        Technique(symmetry.asymmetry, symmetry.ASYMMETRY.effort),
        Technique(spanners.either_or, spanners.EITHER_OR.effort, nested=True),
        Technique(spanners.spanner_count, spanners.SPANNER_COUNT.effort, nested=True),
        Technique(fillings.fillings, fillings.FILLINGS.effort + fillings.WAY_EFFORT, nested=True),
        Technique(spanners.either_way, spanners.EITHER_WAY.effort, nested=True),
        Technique(fillings.neighbour_fillings, fillings.NEIGHBOURS.effort + fillings.FLAW_EFFORT, nested=True),
    ),
    glance=(BlacksApart, Count),
    grade_limits=(15, 40, 80),
)

"""The repertoire of Heyawake and its variants, with the techniques that keep the white area whole."""

from __future__ import annotations

from collections.abc import Iterator

from solver.constraints.connectivity import NoLoops, OnePart
from solver.constraints.shading import BlacksApart, Count, Spanner
from solver.deductions import counts, fillings, openings, spanners, symmetry
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.links import Broken, Forced, Told, breach, link
from solver.deductions.position import Position
from solver.deductions.repertoire import Repertoire, Technique
from solver.deductions.shades import Shades
from solver.deductions.words import label
from solver.masks import members
from solver.model import BLACK, WHITE

EACH_SPLITS = "A black cell at {} would complete a diagonal wall, and split the white area."
CHAIN = Pattern("chain", "keeping the white area in one piece", 1.2, EACH_SPLITS)
LOOP = Pattern("loop", "keeping the white area in one piece", 1.2, EACH_SPLITS)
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
        signs, effort = [Sign(Meaning.WALL, wall)], WALL_EFFORT * len(wall)
        yield Deduction(CHAIN if across else LOOP, why, wall, resting_on(wall), {cell: WHITE}, (), signs, effort)


def cut_off(position: Position) -> Iterator[Deduction]:
    for rule in position.constraints(OnePart):
        for white in position.whites(rule.watches)[:1]:
            for cell in position.open(part[0] for part in rule.parts if white not in part):
                why = f"Blocked cells cut {label(cell)} off from the white cell {label(white)}."
                yield Deduction(CUT_OFF, why, [cell, white], resting_on([white]), {cell: BLACK})


@link.register
def _spanner_link(rule: Spanner, position: Position, forced: Forced) -> Told:
    return Told("or a white run would cross two borders", [Sign(Meaning.RUN, rule.cells, BLACK)])


@breach.register
def _spanner_breach(rule: Spanner, position: Position, broken: Broken) -> Told:
    ends = f"from {label(rule.cells[0])} to {label(rule.cells[-1])}"
    return Told(f"the run {ends} is white across two borders", [Sign(Meaning.BROKEN, rule.cells)])


@link.register
def _wall_link(rule: NoLoops, position: Position, forced: Forced) -> Told | None:
    if any(other in forced.sources for cell in forced.cells for other in rule.beside[cell]):
        return None
    return Told("or the white area would be split", [Sign(Meaning.WALL, [*forced.cells, *forced.sources])])


@breach.register
def _wall_breach(rule: NoLoops, position: Position, broken: Broken) -> Told:
    signs = [Sign(Meaning.WALL, broken.cells), Sign(Meaning.BROKEN, [broken.anchor])]
    return Told(f"the wall through {label(broken.anchor)} splits the white area", signs)


HEYAWAKE_HINTS = Repertoire(
    techniques=(
        counts.COUNTING,
        Technique(spanners.spanner, spanners.SPANNER.effort),
        Technique(symmetry.symmetry, symmetry.SYMMETRY.effort),
        Technique(openings.openings, openings.STRIP.effort),
        Technique(would_split, CHAIN.effort),
        Technique(cut_off, CUT_OFF.effort),
        Technique(symmetry.middle, symmetry.MIDDLE.effort),
        Technique(symmetry.asymmetry, symmetry.ASYMMETRY.effort),
        Technique(spanners.either_or, spanners.EITHER_OR.effort, nested=True),
        Technique(spanners.spanner_count, spanners.SPANNER_COUNT.effort, nested=True),
        Technique(fillings.fillings, fillings.FILLINGS.least_effort, nested=True),
        Technique(spanners.either_way, spanners.EITHER_WAY.effort, nested=True),
        Technique(spanners.linked_pairs, spanners.FORK.effort),
        Technique(fillings.neighbour_fillings, fillings.NEIGHBOURS.least_effort, nested=True),
    ),
    glance=(BlacksApart, Count),
    grade_limits=(10, 24, 55),
    plainly="beside a black cell, or in a full room",
)

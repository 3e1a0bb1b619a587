"""The repertoire of Aqre: lines of four, alone and against a room's count, and the ways to fill a room."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from solver.constraints.shading import Count, NotAll
from solver.deductions.areas import ONE_AREA, cuts_off
from solver.deductions.counts import COUNTING, runs_take_all
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.repertoire import Repertoire, Technique
from solver.deductions.sets import MAX_OPEN, MAX_WAYS, Run, Sets, Unit
from solver.deductions.ways import Choice, Effect, Enumeration, Flaw
from solver.deductions.words import label
from solver.masks import members
from solver.model import BLACK, WHITE

THREE_WHITE = Pattern("three-in-line", "three cells of one colour in a line of four", 1)
LINE_COUNT = Pattern("line-count", "lines of four and a room's count", 2.5)


def three_white(position: Position) -> Iterator[Deduction]:
    for run in position.view(Sets).runs:
        if run.open.bit_count() == 1 and run.lacks == BLACK:
            (cell,) = members(run.open)
            why = f"Four cells in a line may not all be white, and {label(cell)} is the last open cell of these."
            signs = [Sign(Meaning.RUN, run.cells, BLACK)]
            yield Deduction(THREE_WHITE, why, run.cells, resting_on(run.cells), {cell: BLACK}, (), signs)


def line_count(position: Position) -> Iterator[Deduction]:
    for colour in (BLACK, WHITE):
        yield from runs_take_all(position.view(Sets), colour, LINE_COUNT, "of four cells")


def fillings(position: Position) -> Iterator[Deduction]:
    sets = position.view(Sets)
    for room in sets.units:
        inside = tuple(run for run in sets.runs if not run.open & ~room.open)
        if room.needed < room.open.bit_count() <= MAX_OPEN:
            position.budget.spend(0)
            ways = _ways(room.open, room.needed, tuple((run.open, run.lacks) for run in inside))
            if len(ways) <= MAX_WAYS:
                opening = f"The room of {{}} needs {room.needed} more black"
                opening += " with no four of a colour in a line" if inside else ""
                premises = [cell for run in inside for cell in run.cells]
                yield from FILLINGS.deductions(sets, Choice(room, ways, opening, (), premises))


@lru_cache(maxsize=1024)
def _ways(cells: int, count: int, runs: tuple[tuple[int, int], ...]) -> tuple[int, ...]:
    """The ways to shade `count` of some cells that give each run the colour it lacks; at most one too many."""

    def extend(black: int, rest: int, needed: int) -> Iterator[int]:
        if not 0 <= needed <= rest.bit_count():
            return
        white = cells & ~black & ~rest
        if any(not run & ~(white if lacks == BLACK else black) for run, lacks in runs):
            return
        if not rest:
            yield black
            return
        first = rest & -rest
        yield from extend(black | first, rest ^ first, needed - 1)
        yield from extend(black, rest ^ first, needed)

    return tuple(islice(extend(0, cells, count), MAX_WAYS + 1))


def _nearly_black(sets: Sets, way: int) -> Iterator[Run]:
    """The lines that a way leaves with three black cells and an open one."""
    return (run for run in sets.runs if run.lacks == WHITE and run.open & way and (run.open & ~way).bit_count() == 1)


def _fourth(sets: Sets, way: int) -> int:
    cells = 0
    for run in _nearly_black(sets, way):
        cells |= run.open & ~way
    return cells


def _line(sets: Sets, way: int, cell: int) -> Sign:
    return Sign(Meaning.RUN, next(run.cells for run in _nearly_black(sets, way) if run.open >> cell & 1), WHITE)


def _overfills_neighbour(sets: Sets, room: Unit, way: int) -> Flaw | None:
    """The cells that a way forces in another room are more than its count allows."""
    white = room.open & ~way
    for colour, painted in ((BLACK, white), (WHITE, way)):
        runs = [run for run in sets.runs if run.lacks == colour and (run.open & ~painted).bit_count() == 1]
        for other in sets.units if runs else ():
            forcing = {run.open & other.open: run for run in runs if run.open & other.open and other is not room}
            if len(forcing) > (other.needed if colour == BLACK else other.open.bit_count() - other.needed):
                name = sets.position.word(colour)
                would = f"force too many {name} cells on the room of {label(members(other.open)[0])}"
                lines = (cell for run in forcing.values() for cell in run.cells)
                return Flaw(would, Sign(Meaning.RIVAL, sorted({*other.cells, *lines})))
    return None


FILLINGS = Enumeration(
    Pattern("fillings", "the ways to fill a room", 2),
    (Effect[Sets]("make four black cells in a line", _fourth, _line),),
    (cuts_off, _overfills_neighbour),
    way_effort=0.4,
)

AQRE_HINTS = Repertoire(
    techniques=(
        COUNTING,
        Technique(three_white, THREE_WHITE.effort),
        ONE_AREA,
        Technique(line_count, LINE_COUNT.effort, nested=True),
        Technique(fillings, FILLINGS.least_effort, nested=True),
    ),
    glance=(NotAll, Count),
    grade_limits=(20, 70, 180),
    plainly="the fourth in a line of black cells, or in a full room",
)

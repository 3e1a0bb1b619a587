"""The ways to fill a numbered Heyawake room, by itself and with its neighbours."""

from __future__ import annotations

from collections.abc import Iterator

from solver.constraints.shading import Symmetric
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign
from solver.deductions.position import Position
from solver.deductions.sets import Unit
from solver.deductions.shades import Shades
from solver.deductions.ways import Choice, Effect, Enumeration, Flaw
from solver.deductions.words import label
from solver.masks import members
from solver.model import BLACK


def fillings(position: Position) -> Iterator[Deduction]:
    return _each_room(position, FILLINGS)


def neighbour_fillings(position: Position) -> Iterator[Deduction]:
    return _each_room(position, NEIGHBOURS)


def _each_room(position: Position, enumeration: Enumeration[Shades]) -> Iterator[Deduction]:
    shades = position.view(Shades)
    for room in shades.units:
        ways = shades.ways(room)
        if ways is not None and not (ways and room.needed == room.open.bit_count()):
            yield from enumeration.deductions(shades, Choice(room, ways))


def _wall(shades: Shades, way: int, cell: int) -> Sign:
    return Sign(Meaning.WALL, shades.wall(way | 1 << cell))


def _splits(shades: Shades, room: Unit, way: int) -> Flaw | None:
    return Flaw("split the white area", Sign(Meaning.WALL, shades.wall(way))) if shades.splits(way) else None


def _blanks_run(shades: Shades, room: Unit, way: int) -> Flaw | None:
    white = room.open & ~way | shades.beside(way)
    for run in shades.runs:
        if not run.open & ~white:
            return Flaw("leave a white run across two borders", Sign(Meaning.RUN, run.cells, BLACK))
    return None


def _walls_blank_run(shades: Shades, room: Unit, way: int) -> Flaw | None:
    """The cells that must stay white so as not to complete a wall count too."""
    plain, exits = room.open & ~way | shades.beside(way), shades.exits(way)
    for run in shades.runs if exits else ():
        if not run.open & ~plain & ~exits:
            walls = [_wall(shades, way, cell) for cell in members(run.open & ~plain)]
            would = "leave a white run across two borders, as a black cell in it would split the white area"
            return Flaw(would, Sign(Meaning.RUN, run.cells, BLACK), walls)
    return None


def _lopsided(shades: Shades, room: Unit, way: int) -> Flaw | None:
    for rule in shades.position.state.watching[room.cells[0]]:
        if isinstance(rule, Symmetric):
            black = shades.blacks.union(members(way))
            if any((a in black) != (b in black) for a, b in rule.pairs):
                return Flaw("not be symmetric", Sign(Meaning.AREA, room.cells))
    return None


def _crowds_neighbour(shades: Shades, room: Unit, way: int) -> Flaw | None:
    beside = shades.beside(way)
    for other in shades.units:
        if other.open & beside and other is not room:
            theirs = shades.ways(other)
            if theirs is not None and all(their & beside for their in theirs):
                would = f"leave too little space in the room of {label(members(other.open)[0])}"
                return Flaw(would, Sign(Meaning.RIVAL, other.cells))
    return None


EFFECTS = Effect[Shades]("touch another", Shades.beside), Effect[Shades]("split the white area", Shades.exits, _wall)
OWN_TESTS = _splits, _blanks_run, _lopsided, _walls_blank_run
FILLINGS = Enumeration(Pattern("fillings", "the ways to fill a room", 2.5), EFFECTS, OWN_TESTS)
NEIGHBOURS = Enumeration(
    Pattern("neighbour-fillings", "the ways to fill a room, and its neighbours", 4.5),
    EFFECTS,
    (*OWN_TESTS, _crowds_neighbour),
    known_tests=len(OWN_TESTS),
)

"""Techniques that list the ways to fill one numbered room, strike some out, and keep what the rest share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from solver.constraints.shading import Symmetric
from solver.deductions.deduction import Deduction, Pattern, Role, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.shades import Room, Shades
from solver.deductions.words import are, counted, label, labels, listed
from solver.masks import members
from solver.model import BLACK, WHITE

FILLINGS = Pattern("fillings", "the ways to fill a room", 2.5)
NEIGHBOURS = Pattern("neighbour-fillings", "the ways to fill a room, and its neighbours", 4.5)
WAY_EFFORT = 0.5  # for each way to be listed
FLAW_EFFORT = 1.0  # for each different reason to strike ways out
MAX_NUMBERED = 6  # ways whose numbers fit in the cells of a picture


class Flaw(NamedTuple):
    """Why a way will not do."""

    what: str  # completes "this way would ..."
    sign: Sign


class Shared(NamedTuple):
    """What some ways agree on, as sets of cells."""

    black: int
    white: int


Test = Callable[[Shades, Room, int], Flaw | None]


def fillings(position: Position) -> Iterator[Deduction]:
    shades = position.view(Shades)
    for room in shades.rooms:
        yield from _by_ways(shades, room, FILLINGS, (), (_splits, _blanks_run, _lopsided))


def neighbour_fillings(position: Position) -> Iterator[Deduction]:
    shades = position.view(Shades)
    for room in shades.rooms:
        yield from _by_ways(shades, room, NEIGHBOURS, (_splits, _blanks_run, _lopsided), (_crowds_neighbour,))


def shared(shades: Shades, room: Room, ways: Sequence[int], exits: bool = False) -> Shared:
    """With `exits`, a cell also counts as white where it would split the white area."""
    black, white = room.open, shades.open
    for way in ways:
        black &= way
        if white:
            white &= room.open & ~way | shades.beside(way) | (shades.exits(way) if exits else 0)
    return Shared(black, white)


def settled_by(room: Room, agreed: Shared) -> dict[int, int]:
    """The black cells if there are any, as the white cells outside the room then follow at a glance or later."""
    whites = agreed.white & room.open if agreed.black else agreed.white
    return dict.fromkeys(members(agreed.black), BLACK) | dict.fromkeys(members(whites), WHITE)


def way_signs(ways: Sequence[int]) -> list[Sign]:
    return [Sign(Role.WAY, members(way), number) for number, way in enumerate(ways, 1)]


def _by_ways(
    shades: Shades, room: Room, pattern: Pattern, tried: Sequence[Test], tests: Sequence[Test]
) -> Iterator[Deduction]:
    """Apply `tests` one after another, and yield whatever follows anew after each."""
    ways = shades.ways(room)
    if ways is None or room.needed == room.open.bit_count() == len(ways):
        return
    flaws: dict[int, Flaw] = {}

    def strike(test: Test) -> bool:
        found = {way: flaw for way in ways if way not in flaws and (flaw := test(shades, room, way))}
        flaws.update(found)
        return bool(found)

    for test in tried:
        strike(test)
    known = Shared(0, 0)
    for stage in (None, *tests):
        if stage and not strike(stage):
            continue
        left = [way for way in ways if way not in flaws]
        is_new = stage is not None or not tried
        if not left:
            if is_new:
                yield _told(shades, room, pattern, ways, flaws, None)
            return
        for exits in (False, True):
            agreed = shared(shades, room, left, exits)
            if is_new and (agreed.black & ~known.black or (not agreed.black and agreed.white & ~known.white)):
                fresh = agreed if agreed.black else Shared(0, agreed.white & ~known.white)
                yield _told(shades, room, pattern, ways, flaws, fresh)
            known = Shared(known.black | agreed.black, known.white | agreed.white)


def _told(
    shades: Shades, room: Room, pattern: Pattern, ways: Sequence[int], flaws: dict[int, Flaw], agreed: Shared | None
) -> Deduction:
    """The deduction that the ways without a flaw share `agreed`, or that there is none."""
    if agreed:
        flaws = {way: flaw for way, flaw in flaws.items() if not _agrees(shades, room, way, agreed)}
    left = [way for way in ways if way not in flaws]
    placed = settled_by(room, agreed) if agreed else {}
    anchor = next((cell for cell in placed if cell in room.cells), members(room.open)[0])
    sentences = [f"The room of {label(anchor)} needs {counted(room.needed, 'more black cell')}"]
    sentences[0] += (
        f", in one of {len(ways)} ways." if len(ways) > 1 else f", with {'one' if ways else 'no'} way to fit."
    )
    numbered = ways if len(ways) <= MAX_NUMBERED else left if len(left) <= MAX_NUMBERED else ()
    signs = way_signs(numbered) if len(ways) > 1 else []
    by_flaw: dict[str, list[int]] = {}
    for way, flaw in flaws.items():
        by_flaw.setdefault(flaw.what, []).append(ways.index(way) + 1)
    for what, numbers in by_flaw.items():
        which = f"Way{'s' if len(numbers) > 1 else ''} {listed(numbers)}" if numbered is ways else len(numbers)
        sentences.append(f"{which} would {what}.")
    grounds = [flaw.sign for flaw in flaws.values()]
    if agreed:
        walls = [] if agreed.black else _walls(shades, room, left, agreed.white)
        grounds += walls
        if len(left) > 1:
            sentences.append(f"In {'the other ways' if flaws else 'each'}, {_outcome(room, agreed, bool(walls))}.")
    premises = resting_on([*room.cells, *(cell for sign in grounds for cell in sign.cells)])
    effort = WAY_EFFORT * len(ways) + FLAW_EFFORT * len({tuple(sign.cells) for sign in grounds})
    signs += grounds if len(ways) <= MAX_NUMBERED else [sign for sign in grounds if sign.role is not Role.WALL]
    gist = f"{sentences[0]} Strike out those that break a rule, and see what the rest share."
    return Deduction(pattern, gist, room.cells, premises, placed, (), signs, effort, sentences)


def _outcome(room: Room, agreed: Shared, has_walls: bool) -> str:
    if agreed.black:
        return f"{are(members(agreed.black))} shaded"
    whites = members(agreed.white)
    if has_walls:
        return f"a black cell at {labels(whites, 'or')} would touch another, overfill the room or split the white area"
    if not agreed.white & room.open:
        return f"{are(whites)} beside a black cell"
    return f"{are(whites)} {'left out or beside a black cell' if agreed.white & ~room.open else 'left out'}"


def _agrees(shades: Shades, room: Room, way: int, agreed: Shared) -> bool:
    black, white = shared(shades, room, [way])
    return not (agreed.black & ~black or agreed.white & ~white)


def _walls(shades: Shades, room: Room, ways: Sequence[int], whites: int) -> list[Sign]:
    """The walls that a black cell among `whites` would complete, where nothing plainer forbids it."""
    return [
        Sign(Role.WALL, shades.wall(way | 1 << cell))
        for way in ways
        for cell in members(whites & ~shared(shades, room, [way]).white)
    ]


def _splits(shades: Shades, room: Room, way: int) -> Flaw | None:
    return Flaw("split the white area", Sign(Role.WALL, shades.wall(way))) if shades.splits(way) else None


def _blanks_run(shades: Shades, room: Room, way: int) -> Flaw | None:
    white = shared(shades, room, [way]).white
    for run in shades.runs:
        if not run.open & ~white:
            return Flaw("leave a white run across two borders", Sign(Role.RUN, run.cells))
    return None


def _lopsided(shades: Shades, room: Room, way: int) -> Flaw | None:
    for rule in shades.position.state.watching[room.cells[0]]:
        if isinstance(rule, Symmetric):
            black = shades.blacks.union(members(way))
            if any((a in black) != (b in black) for a, b in rule.pairs):
                return Flaw("not be symmetric", Sign(Role.ROOM, room.cells))
    return None


def _crowds_neighbour(shades: Shades, room: Room, way: int) -> Flaw | None:
    beside = shades.beside(way)
    for other in shades.rooms:
        if other.open & beside and other.cells != room.cells:
            theirs = shades.ways(other)
            if theirs is not None and all(their & beside for their in theirs):
                what = f"leave too little space in the room of {label(members(other.open)[0])}"
                return Flaw(what, Sign(Role.ROOM, other.cells))
    return None

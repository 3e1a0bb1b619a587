"""The rooms that Heyawake solvers know by heart. Open cells that make a rectangle count as such a room."""

from __future__ import annotations

from collections.abc import Iterator

from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.sets import Unit
from solver.deductions.shades import Shades
from solver.deductions.ways import way_signs
from solver.deductions.words import label, labels
from solver.masks import members
from solver.model import BLACK, WHITE

STRIP = Pattern("alternating-strip", "a strip that is just long enough", 1.2)
FIVE = Pattern("five-in-3x3", "a full 3 x 3 room", 1.2)
CORNER = Pattern("two-in-corner", "a full 2 x 2 room in a corner", 1.5)
EDGE = Pattern("three-on-edge", "a full 2 x 3 room along the edge", 1.5)
TWO_ON_EDGE = Pattern("two-on-edge", "a full 2 x 2 room at the edge", 2)
ZIGZAG = Pattern("zigzag", "the two zigzags of a full room", 2.5)
CHECKERED = Pattern("checkered", "the two zigzags of a full room", 2.5)


def openings(position: Position) -> Iterator[Deduction]:
    shades = position.view(Shades)
    for room in shades.units:
        cells = members(room.open)
        rows, cols = zip(*(divmod(cell, position.puzzle.cols) for cell in cells), strict=True)
        short, long = sorted((max(rows) - min(rows) + 1, max(cols) - min(cols) + 1))
        if short * long != len(cells) or room.needed < 2 or room.needed != (len(cells) + 1) // 2:
            continue
        ways = shades.ways(room) or ()
        need = f"The room of {label(cells[0])} needs {room.needed} black cells in a space of {short} x {long}"
        if len(ways) == 1:
            pattern, how = (STRIP, "every other cell") if short == 1 else (FIVE, "its corners and its middle")
            why, placed = f"{need}. They fit only in {how}.", dict.fromkeys(members(ways[0]), BLACK)
            yield Deduction(
                pattern, why, room.cells, resting_on(room.cells), placed, (), [Sign(Meaning.AREA, room.cells)]
            )
        elif len(ways) == 2 and short == 2:
            yield from _zigzags(shades, room, ways, f"{need}, so they {'zigzag' if long > 2 else 'lie on a diagonal'}")


def _zigzags(shades: Shades, room: Unit, ways: tuple[int, ...], opening: str) -> Iterator[Deduction]:
    whole = [way for way in ways if not shades.splits(way)]
    opening = f"{opening}: way 1 or way 2."
    signs = [Sign(Meaning.AREA, room.cells), *way_signs(ways, set(ways).difference(whole))]
    if len(whole) == 1:
        wrong = 1 - ways.index(whole[0])
        wall = shades.wall(ways[wrong])
        by_heart = {2: CORNER, 3: EDGE} if shades.blacks.isdisjoint(wall) else {}
        why = f"{opening} Way {wrong + 1} would cut some white cells off from the rest."
        placed = dict.fromkeys(members(whole[0]), BLACK)
        premises, signs = resting_on([*room.cells, *wall]), [*signs, Sign(Meaning.WALL, wall)]
        yield Deduction(by_heart.get(room.needed, CHECKERED), why, room.cells, premises, placed, (), signs)
    elif whole:
        first, second = (shades.beside(way) | shades.exits(way) for way in ways)
        whites = first & second & shades.open
        walls = [shades.wall(way | 1 << cell) for way in ways for cell in members(whites & ~shades.beside(way))]
        if not walls:
            return
        walled = [cell for wall in walls for cell in wall]
        pattern = TWO_ON_EDGE if room.needed == 2 and shades.blacks.isdisjoint(walled) else ZIGZAG
        placed = dict.fromkeys(members(whites), WHITE)
        why = f"{opening} With either, a black cell at {labels(placed, 'or')} would touch it or split the white area."
        signs += [Sign(Meaning.WALL, wall) for wall in walls]
        yield Deduction(pattern, why, room.cells, resting_on([*room.cells, *walled]), placed, (), signs)

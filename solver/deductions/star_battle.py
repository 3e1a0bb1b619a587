"""The repertoire of Star Battle: crowding, the ways to place a unit's stars, and counting over rows or columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import combinations_with_replacement

from solver.constraints.shading import BlacksApart, Count, StarsApart
from solver.deductions.counts import COUNTING
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign, resting_on
from solver.deductions.position import Position
from solver.deductions.repertoire import Repertoire, Technique
from solver.deductions.sets import Sets, Unit, as_set, each_spaced_set, spaced_sets
from solver.deductions.ways import Choice, Effect, Enumeration, Flaw
from solver.deductions.words import counted, label, labels
from solver.masks import members
from solver.model import WHITE

CROWDING = Pattern("crowding", "a star that would crowd a row, column or room", 2)
CONFINED = Pattern("confined", "counting the stars of rows or columns against rooms", 2)
CELL_EFFORT = 0.15  # for each cell in which a star has to be tried
FILLING_EFFORT = 1.0  # where that star crowds by filling its row, column or room
LINE_EFFORT = 0.7  # for each further row or column to be counted
MAX_CROWDERS = 6  # cells that one deduction names
MAX_LEFT_OVER = 3  # stars whose ways are worth listing


class Stars(Sets):
    @cached_property
    def units_at(self) -> dict[int, list[Unit]]:
        table: dict[int, list[Unit]] = {}
        for unit in self.units:
            for cell in members(unit.open):
                table.setdefault(cell, []).append(unit)
        return table

    def around(self, way: int) -> int:
        table, cells = self.position.table(_touching), 0
        for cell in members(way):
            cells |= table[cell]
        return cells

    def full_units(self, way: int) -> list[Unit]:
        """The rows, columns and rooms that a way would leave no room in."""
        units = (unit for cell in members(way) for unit in self.units_at[cell])
        return [unit for unit in units if (unit.open & way).bit_count() >= unit.needed]

    def filled(self, way: int) -> int:
        cells = 0
        for unit in self.full_units(way):
            cells |= unit.open
        return cells

    def crowds(self, unit: Unit, way: int, emptied: int) -> bool:
        """Whether a unit's stars no longer fit, once a way is placed and some cells are empty."""
        return _a_fit(unit.open & ~emptied & ~way, unit.needed - (unit.open & way).bit_count(), self.cols) is None


def crowding(position: Position) -> Iterator[Deduction]:
    """A cell is empty if a star there would leave some row, column or room too little space."""
    stars = position.view(Stars)
    touched = {cell: stars.around(1 << cell) for cell in members(stars.open)}
    emptied = {cell: near | stars.filled(1 << cell) for cell, near in touched.items()}
    for unit in stars.units:
        position.budget.spend(0)
        if (fit := _a_fit(unit.open, unit.needed, stars.cols)) is None:
            yield _crowded(stars, unit, [], ())
            continue
        suspects = [cell for cell, lost in emptied.items() if lost & fit]
        crowders = [cell for cell in suspects if stars.crowds(unit, 1 << cell, emptied[cell])]
        by_touch = [cell for cell in crowders if stars.crowds(unit, 1 << cell, touched[cell])]
        for start in range(0, len(by_touch), MAX_CROWDERS):
            found = _crowded(stars, unit, by_touch[start : start + MAX_CROWDERS], ())
            yield found._replace(retold=partial(_crowded, stars, unit, full=()))
        for cell in sorted(set(crowders).difference(by_touch)):
            full = [other for other in stars.full_units(1 << cell) if other.open & unit.open and other is not unit]
            yield _crowded(stars, unit, [cell], full)


def fillings(position: Position) -> Iterator[Deduction]:
    stars = position.view(Stars)
    for unit in stars.units:
        if unit.needed < unit.open.bit_count() and (ways := spaced_sets(unit.open, unit.needed, stars.cols, True)):
            yield from FILLINGS.deductions(stars, Choice(unit, ways))


def confined(position: Position) -> Iterator[Deduction]:
    """Rooms take all the stars of some rows, or rows all the stars of some rooms."""
    for choice, width in _left_overs(position.view(Stars)):
        if choice.unit.needed == 0:
            cells, signs = choice.unit.cells, [Sign(Meaning.AREA, choice.unit.cells), *choice.signs]
            why, effort = f"{choice.opening.format(label(cells[0]))}.", LINE_EFFORT * (width - 1)
            area = sorted({cell for sign in signs for cell in sign.cells})
            placed = dict.fromkeys(cells, WHITE)
            yield Deduction(CONFINED, why, area, resting_on(choice.premises), placed, (), signs, effort)


def left_over(position: Position) -> Iterator[Deduction]:
    """The few stars that such a count leaves over are placed like those of a room."""
    stars, seen = position.view(Stars), set()
    for choice, width in _left_overs(stars):
        unit = choice.unit
        if (
            unit.needed > 0
            and unit.open not in seen
            and (ways := spaced_sets(unit.open, unit.needed, stars.cols, True))
        ):
            seen.add(unit.open)
            for found in LEFT_OVER.deductions(stars, choice._replace(ways=ways)):
                yield found._replace(extra_effort=found.extra_effort + LINE_EFFORT * (width - 1))


def _crowded(stars: Stars, unit: Unit, cells: Sequence[int], full: Sequence[Unit]) -> Deduction:
    anchor = next((cell for cell in members(unit.open) if cell not in cells), unit.cells[0])
    why = f"The {unit.kind} of {label(anchor)} needs {counted(unit.needed, 'more star')}"
    if not cells:
        why += ", and has too little space."
    elif full:
        kinds = " and ".join(other.kind for other in full)
        why += f". A star at {labels(cells)} would fill its {kinds} and empty the cells it touches, leaving too few."
    else:
        why += f". A star at {labels(cells, 'or')} would touch so many of its open cells that too few are left."
    signs = [Sign(Meaning.AREA, unit.cells), *(Sign(Meaning.RIVAL, other.cells) for other in full)]
    premises = resting_on([*unit.cells, *(cell for other in full for cell in stars.position.blacks(other.cells))])
    effort = CELL_EFFORT * len(cells) + (FILLING_EFFORT if full else 0)
    return Deduction(CROWDING, why, unit.cells, premises, dict.fromkeys(cells, WHITE), (), signs, effort)


def _left_overs(stars: Stars) -> Iterator[tuple[Choice, int]]:
    """For each band of rows or columns, narrowest first: what the rooms leave of it, and what it leaves of them."""
    rooms = [(unit, as_set(unit.cells)) for unit in stars.units if unit.kind == "room"]
    for name, lines in stars.position.table(_bands):
        stars.position.budget.spend(0)
        if not (lines[0][1] & stars.open and lines[-1][1] & stars.open):
            continue
        band = sum(cells for _, cells in lines)
        need = sum(count for count, _ in lines) - (band & stars.black).bit_count()
        opening = f"{name} {'need' if len(lines) > 1 else 'needs'} {counted(need, 'more star')}"
        there = "there" if len(lines) == 1 else "in them"
        within = [room for room in rooms if not room[0].open & ~band]
        theirs, taken = sum(cells for _, cells in within), sum(unit.needed for unit, _ in within)
        if within and need - taken <= MAX_LEFT_OVER and (rest := band & ~theirs) & stars.open:
            text = f"{opening}, and {counted(len(within), 'room')} must put {taken} {there}"
            text += f". That leaves {need - taken or 'none'} for the other cells {there}, such as {{}}"
            yield _choice(stars, rest, need - taken, text, theirs, theirs & ~band), len(lines)
        reaching = [room for room in rooms if room[0].open & band]
        theirs, spare = sum(cells for _, cells in reaching), sum(unit.needed for unit, _ in reaching) - need
        if spare <= MAX_LEFT_OVER and (rest := theirs & ~band) & stars.open:
            text = f"{opening}, from just {counted(len(reaching), 'room')} with {need + spare} to place"
            text += f". That leaves {spare or 'none'} for their cells elsewhere, such as {{}}"
            yield _choice(stars, rest, spare, text, band, band & ~theirs), len(lines)


def _choice(stars: Stars, rest: int, count: int, opening: str, counted_cells: int, closed: int) -> Choice:
    """`count` stars lie in `rest`, by a count over `counted_cells` which holds as the cells `closed` are settled."""
    premises = closed | (rest | counted_cells) & stars.black | (rest if count else 0)
    unit = Unit("area", members(rest & stars.open), rest & stars.open, count)
    return Choice(unit, (), opening, [Sign(Meaning.RIVAL, members(counted_cells))], members(premises))


def _bands(position: Position) -> list[tuple[str, list[tuple[int, int]]]]:
    """Each run of rows or of columns: its name, and the count and the cells of each line."""
    bands = []
    for kind in ("row", "column"):
        lines = [(line.count, as_set(line.cells)) for line in position.constraints(Count) if line.kind == kind]
        for first, last in combinations_with_replacement(range(len(lines)), 2):
            joint = "and" if last == first + 1 else "to"
            name = f"{kind} {first + 1}" if first == last else f"{kind}s {first + 1} {joint} {last + 1}"
            bands.append((name.capitalize(), lines[first : last + 1]))
    return sorted(bands, key=lambda band: len(band[1]))


def _touching(position: Position) -> list[int]:
    return [as_set(cells) for cells in position.constraints(StarsApart)[0].beside]


@lru_cache(maxsize=65536)
def _a_fit(cells: int, count: int, cols: int) -> int | None:
    return next(each_spaced_set(cells, count, cols, True), None)


def _full_unit(stars: Stars, way: int, cell: int) -> Sign:
    return Sign(Meaning.RIVAL, next(unit.cells for unit in stars.full_units(way) if unit.open >> cell & 1))


def _overfills(stars: Stars, unit: Unit, way: int) -> Flaw | None:
    for other in stars.full_units(way):
        if (other.open & way).bit_count() > other.needed:
            return Flaw(f"overfill a {other.kind}", Sign(Meaning.RIVAL, other.cells))
    return None


def _crowds_another(stars: Stars, unit: Unit, way: int) -> Flaw | None:
    emptied = stars.around(way) | unit.open
    for other in stars.units:
        if other.open & emptied and stars.crowds(other, way, emptied):
            would = f"leave too little space in the {other.kind} of {label(members(other.open)[0])}"
            return Flaw(would, Sign(Meaning.RIVAL, other.cells))
    return None


EFFECTS = (
    Effect[Stars]("touch another", Stars.around),
    Effect[Stars]("overfill its row, column or room", Stars.filled, _full_unit),
)
TESTS = _overfills, _crowds_another
FILLINGS = Enumeration(Pattern("fillings", "the ways to place the stars of a row, column or room", 1.5), EFFECTS, TESTS)
LEFT_OVER = Enumeration(
    Pattern("left-over", "the stars that counting rows or columns leaves over", 4.5), EFFECTS, TESTS
)

STAR_BATTLE_HINTS = Repertoire(
    techniques=(
        COUNTING,
        Technique(fillings, FILLINGS.least_effort),
        Technique(crowding, CROWDING.effort, nested=True),
        Technique(confined, CONFINED.effort, nested=True),
        Technique(left_over, LEFT_OVER.least_effort),
    ),
    glance=(BlacksApart, Count),
    grade_limits=(6, 18, 70),
    plainly="next to a star, or in a full row, column or room",
)

"""Deductions from listing the ways to shade one numbered room."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from solver.constraints.connectivity import NoLoops, Ties
from solver.constraints.shading import Count, Spanner, Symmetric
from solver.hints.position import Finding, Position
from solver.hints.shading import name_room, tied_blacks
from solver.model import BLACK, WHITE

MAX_BLANK = 20  # cells; nobody lists the fillings of a larger room
MAX_FILLINGS = 100
Filling = frozenset[int]


class Lister:
    """Lists the sets of blank cells whose shading would complete a room."""

    def __init__(self, position: Position) -> None:
        self.position = position
        (self.loops,) = position.constraints(NoLoops)
        _, self.ties = tied_blacks(position, self.loops)

    def spaced(self, room: Count) -> list[Filling]:
        """The fillings in which no black cells share a side; none if there are too many to list."""
        position, beside = self.position, self.loops.beside
        position.budget.spend(0)
        blank = position.blank(room.cells)
        if not 0 < len(blank) <= MAX_BLANK:
            return []
        free = tuple(cell for cell in blank if not position.holding(beside[cell], BLACK))
        needed = room.count - len(position.holding(room.cells, BLACK))
        return list(_spaced_sets(free, needed, position.puzzle.cols))

    def splits(self, filling: Filling) -> bool:
        ties = Ties()
        return not all(ties.tie(map(self.ties.root, self.loops.corners[cell])) for cell in filling)

    def legal(self, room: Count, fillings: list[Filling]) -> list[Filling]:
        """Those that also keep the white area whole, break every run, and are symmetric if need be."""
        position, board = self.position, self.position.board
        blank = set(position.blank(room.cells))
        for run in {rule for cell in blank for rule in board.triggered[cell] if isinstance(rule, Spanner)}:
            if not position.holding(run.cells, BLACK) and blank.issuperset(position.blank(run.cells)):
                fillings = [filling for filling in fillings if not filling.isdisjoint(run.cells)]
        for rule in board.watching[room.cells[0]]:
            if isinstance(rule, Symmetric):
                pairs = [pair for pair in rule.pairs if blank.issuperset(pair)]
                fillings = [filling for filling in fillings if all((a in filling) == (b in filling) for a, b in pairs)]
        return [filling for filling in fillings if not self.splits(filling)]

    def shared(self, room: Count, fillings: list[Filling]) -> dict[int, int]:
        """The shade of each blank cell of the room on which the fillings agree."""
        return {
            cell: BLACK if cell in fillings[0] else WHITE
            for cell in self.position.blank(room.cells)
            if len({cell in filling for filling in fillings}) == 1
        }


class Opening(NamedTuple):
    rule: str
    reason: str
    needs_connectivity: bool = False


def opening(position: Position) -> Iterator[Finding]:
    """The four rooms whose only filling a solver knows by heart."""
    lister = Lister(position)
    for room in position.constraints(Count):
        if position.blank(room.cells) and (known := _opening(position, lister.loops, room)):
            fillings = [
                filling for filling in lister.spaced(room) if not known.needs_connectivity or not lister.splits(filling)
            ]
            if len(fillings) == 1:
                message = f"The {name_room(position, room)} can be shaded in only one way: {known.reason}."
                yield Finding(known.rule, message, room.cells, lister.shared(room, fillings))


def checkered(position: Position) -> Iterator[Finding]:
    lister = Lister(position)
    for room in position.constraints(Count):
        fillings = lister.spaced(room)
        if len(fillings) == 2 and len(fillings[0]) > 1 and fillings[0].isdisjoint(fillings[1]):
            whole = [filling for filling in fillings if not lister.splits(filling)]
            if len(whole) == 1:
                message = (
                    f"The {name_room(position, room)} takes one of two checkered patterns. "
                    f"The one without {position.name(min(whole[0]))} would short-circuit "
                    "and split the white area."
                )
                yield Finding("checkered", message, room.cells, lister.shared(room, whole))


def all_fillings(position: Position) -> Iterator[Finding]:
    lister = Lister(position)
    beside = lister.loops.beside
    for room in position.constraints(Count):
        if fillings := lister.legal(room, lister.spaced(room)):
            placed = lister.shared(room, fillings)
            for cell in position.blank(sorted({other for black in fillings[0] for other in beside[black]})):
                if all(not filling.isdisjoint(beside[cell]) for filling in fillings):
                    placed[cell] = WHITE
            if placed:
                ways = "The only way" if len(fillings) == 1 else f"Each of the {len(fillings)} ways"
                message = f"{ways} to shade the {name_room(position, room)} gives {position.shades(placed)}."
                yield Finding("fillings", message, room.cells, placed, length=len(fillings))


def _opening(position: Position, loops: NoLoops, room: Count) -> Opening | None:
    rows, cols = zip(*(divmod(cell, position.puzzle.cols) for cell in room.cells), strict=True)
    short, long = sorted((len(set(rows)), len(set(cols))))
    if short * long != len(room.cells):
        return None
    on_edge = sum(len(loops.beside[cell]) < 4 for cell in room.cells)
    if short == 1 and long == 2 * room.count - 1:
        return Opening("alternating-strip", "every other cell is black, starting at each end")
    if (short, long, room.count) == (3, 3, 5):
        return Opening("five-in-3x3", "its corners and its centre are black")
    if (short, long, room.count) == (2, 2, 2) and on_edge >= 3:
        return Opening("two-in-corner", "the other diagonal would shut in the corner cell", needs_connectivity=True)
    if (short, long, room.count) == (2, 3, 3) and on_edge >= 3:
        return Opening(
            "three-on-edge",
            "the other pattern would shut in a cell against the edge",
            needs_connectivity=True,
        )
    return None


@lru_cache(maxsize=1024)
def _spaced_sets(cells: tuple[int, ...], count: int, cols: int) -> tuple[Filling, ...]:
    def extend(chosen: Filling, rest: list[int]) -> Iterator[Filling]:
        if len(chosen) == count:
            yield chosen
            return
        for i, cell in enumerate(rest[: len(rest) - (count - len(chosen)) + 1]):
            beside = (cell + cols, cell + 1 if (cell + 1) % cols else None)
            yield from extend(chosen | {cell}, [other for other in rest[i + 1 :] if other not in beside])

    sets = tuple(islice(extend(frozenset(), list(cells)), MAX_FILLINGS + 1))
    return sets if len(sets) <= MAX_FILLINGS else ()

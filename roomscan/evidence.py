"""A reading as a first guess at the print, and the changes to it that the picture leaves open.

A cost is a log-odds: a change of cost 4.6 is a hundred times less likely than the first guess.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from solver import Puzzle
from solver.genres import Genre
from solver.model import SIDES, UNKNOWN_CLUE, Cell, Clue, Wall, name_cell
from vision.arrays import Array
from vision.glyphs import PRINTED, SHADED, SYMBOLS, WRITTEN
from vision.ink import darkness
from vision.reading import Reading

CLEAR = 7.0  # a change that costs this much is never made: what is clearly printed stands
MOST_CHOICES = 5  # other readings kept for one cell
LEGIBLE = 3.5  # the lead that a clue under shading needs over every other reading
MAYBE_COVERED = 0.04  # the chance of a clue under shading from which it counts as unknown, not absent
SOLID = 0.6  # darkness from which a shaded cell in a number puzzle is a blocked one
CLUES: tuple[Clue, ...] = (None, *SYMBOLS)
BOXES = {
    4: [(2, 2)],
    6: [(2, 3), (3, 2)],
    8: [(2, 4), (4, 2)],
    9: [(3, 3)],
    12: [(3, 4), (4, 3)],
    16: [(4, 4)],
}
BOX_ALLOWANCE = 4.0  # taken off each edge that regular boxes would change, since so many grids have them


@dataclass(frozen=True)
class Change:
    """Another reading of one cell's clue, or of one edge as bold (True) or thin (False)."""

    cost: float
    place: Cell | Wall
    old: Clue | bool
    new: Clue | bool

    @property
    def cells(self) -> tuple[Cell, ...]:
        r, c = self.place[:2]
        if len(self.place) == 2:
            return ((r, c),)
        down, across = SIDES[self.place[2]]
        return (r, c), (r + down, c + across)

    def name_place(self) -> str:
        cell = name_cell(self.cells[0])
        if len(self.place) == 2:
            return cell
        return f"the edge {'right of' if self.place[2] == 'right' else 'below'} {cell}"

    def name(self, value: Clue | bool) -> str:
        if isinstance(value, bool):
            return "bold" if value else "thin"
        return "empty" if value is None else str(value)


@dataclass(frozen=True)
class Evidence:
    """The print as seen for one family of genres: shading, or numbers."""

    clues: list[list[Clue]]
    borders: frozenset[Wall]
    blocked: frozenset[Cell]
    covered: tuple[Cell, ...]  # where shading may hide a clue, which is then "?"
    changes: list[Change]  # cheapest first
    boxings: list[frozenset[Change]]  # each turns the borders into regular boxes
    answers: int  # cells filled in as this family is

    def puzzle(self, genre: Genre, changes: Iterable[Change]) -> Puzzle:
        clues, borders = [row.copy() for row in self.clues], set(self.borders)
        for change in changes:
            if len(change.place) == 2:
                clues[change.place[0]][change.place[1]] = change.new
            else:
                borders ^= {change.place}
        return Puzzle.from_borders(genre.name, clues, borders, self.blocked)


def weigh(reading: Reading, shading: bool) -> Evidence:
    glyphs = reading.glyphs
    printed = glyphs.kind[..., PRINTED, None]
    odds = np.concatenate(
        [np.logaddexp.reduce(np.delete(glyphs.kind, PRINTED, 2), 2)[..., None], printed + glyphs.symbol], 2
    )
    edges = {
        (r, c, side): float(value)
        for side, matrix in (("right", reading.right), ("below", reading.below))
        for (r, c), value in np.ndenumerate(matrix)
    }
    borders = frozenset(edge for edge, value in edges.items() if value > 0)
    shaded = glyphs.shade.argmax(2) == SHADED
    blocked = frozenset(() if shading or shaded.all() else _cells(shaded & (darkness(reading.board) > SOLID)))
    covered = _settle_shaded(odds, shaded, borders) if shading else []
    for cell in (*blocked, *covered):
        odds[cell] = np.where(
            np.arange(len(CLUES)) == (0 if cell in blocked else CLUES.index(UNKNOWN_CLUE)), 0, -np.inf
        )
    clues = [[CLUES[index] for index in row] for row in odds.argmax(2).tolist()]
    changes = [
        Change(abs(value), edge, value > 0, value <= 0) for edge, value in edges.items() if abs(value) < CLEAR
    ]
    changes = [change for change in changes if blocked.isdisjoint(change.cells)] + _other_clues(odds, clues)
    changes.sort(key=lambda change: change.cost)
    answers = int(shaded.sum() if shading else np.count_nonzero(glyphs.kind.argmax(2) == WRITTEN))
    boxings = [] if shading else _boxings(edges, *reading.board.shape)
    return Evidence(clues, borders, blocked, tuple(covered), changes, boxings, answers - len(blocked))


def _cells(mask: Array) -> list[Cell]:
    return [(r, c) for r, c in np.argwhere(mask).tolist()]


def _other_clues(odds: Array, clues: list[list[Clue]]) -> list[Change]:
    costs = odds.max(2, keepdims=True) - odds
    return [
        Change(float(costs[r, c, index]), (r, c), clues[r][c], CLUES[index])
        for r, c in _cells((costs < CLEAR).sum(2) > 1)
        for index in np.argsort(costs[r, c], kind="stable")[1 : MOST_CHOICES + 1]
        if costs[r, c, index] < CLEAR
    ]


def _settle_shaded(odds: Array, shaded: Array, borders: frozenset[Wall]) -> list[Cell]:
    """Clear, in `odds`, the shaded cells where no clue would stand; return those that may hide one."""
    if not shaded.any():
        return []
    rooms = Puzzle.from_borders("heyawacky", [[None] * shaded.shape[1]] * shaded.shape[0], borders).room_cells
    ranked = np.sort(odds, axis=2)
    legible = ranked[..., -1] - np.logaddexp.reduce(ranked[..., :-1], 2) > LEGIBLE
    seen = (odds.argmax(2) > 0) & (legible | ~shaded)

    def corners(room: tuple[Cell, ...]) -> set[Cell]:
        return {room[0], min(room, key=lambda cell: cell[::-1])}

    in_corner = [cell in corners(room) for room in rooms for cell in room if seen[cell]]
    anywhere = sum(in_corner) < 0.8 * len(in_corner)
    covered = []
    for room in rooms:
        hiding = [cell for cell in room if shaded[cell] and not seen[cell]]
        could = [
            cell
            for cell in hiding
            if (anywhere or cell in corners(room)) and np.exp(odds[cell][0]) < 1 - MAYBE_COVERED
        ]
        if could and not any(seen[cell] for cell in room):
            covered.append(min(could, key=lambda cell: odds[cell][0]))
        for cell in hiding:
            odds[cell][1:] = -np.inf
    return covered


def _boxings(edges: dict[Wall, float], rows: int, cols: int) -> list[frozenset[Change]]:
    boxings = []
    for height, width in BOXES.get(rows, []) if rows == cols else []:
        boxings.append(
            frozenset(
                Change(max(0.0, abs(value) - BOX_ALLOWANCE), (r, c, side), value > 0, value <= 0)
                for (r, c, side), value in edges.items()
                if ((c + 1) % width == 0 if side == "right" else (r + 1) % height == 0) != (value > 0)
            )
        )
    return boxings

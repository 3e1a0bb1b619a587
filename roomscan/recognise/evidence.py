"""A reading as a first guess at the print, and the changes to it that the picture leaves open."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from roomscan.recognise.boxes import boxings
from roomscan.recognise.changes import Change, ClueChange, EdgeChange
from roomscan.recognise.closure import close_borders
from roomscan.recognise.hidden import edge_odds, find_damage, find_strays, open_clues
from solver import Puzzle
from solver.genres import Genre
from solver.model import UNKNOWN_CLUE, Cell, Clue, Wall
from vision.arrays import Array
from vision.cells.glyphs import BLANK, PRINTED, SHADED, SYMBOLS, WRITTEN, Glyphs
from vision.cells.signs import heavily_marked
from vision.reading import Reading

CLEAR = 7.0  # a change that costs this much is never made: what is clearly printed stands
UNSEEN_EDGE = 4.6  # an edge of a hidden cell that is read more surely than this still shows
MAX_CHOICES = 10  # other readings kept for one cell
MAYBE_COVERED = 0.04  # the chance of a clue under shading from which it counts as unknown, not absent
SOLID = 0.6  # darkness from which a shaded cell in a number puzzle is a blocked one
MOSTLY_THIN = 0.3  # log-odds; more edges are thin than bold
GUESSED = 5.0  # log-odds that an edge beside a solid fill can have without being seen
TOSS_UP, MAX_RUNS = 2.0, 6  # log-odds within which an edge is open, and how many runs of those are tried whole
OPAQUE = 0.8  # and from which shading would hide any print under it
CLUES: tuple[Clue, ...] = (None, *SYMBOLS)
# How much rarer each clue is in print than among the network's examples: none, 0 to 9, 10 to 99, "?", S and A.
RARITY = np.repeat([0.0, 0.0, 1.0, 3.5, 2.0], [1, 10, 90, 1, 2])


@dataclass(frozen=True)
class Evidence:
    """The print as seen for one family of genres: shading, or numbers."""

    clues: list[list[Clue]]
    borders: frozenset[Wall]
    blocked: frozenset[Cell]
    covered: tuple[Cell, ...]  # where shading may hide a clue, which is then "?"
    hidden: tuple[Cell, ...]  # where something else covers the print
    unexplained: tuple[Cell, ...]  # where no clue was seen, yet something looks like one
    changes: list[Change]  # cheapest first
    layouts: list[frozenset[Change]]  # each mends the borders as a whole: into regular boxes, or closed rooms
    answers: int  # cells filled in as this family is

    @cached_property
    def uncovered(self) -> Evidence:
        """The same for a genre that has no clues, so that only a border can be hidden, and stray ink is no clue."""
        clues = [row.copy() for row in self.clues]
        for r, c in self.covered:
            clues[r][c] = None
        unclear = [change for change in self.changes if change.kind == "edge" and change.cost < UNSEEN_EDGE]
        hidden = tuple(cell for cell in self.hidden if any(cell in change.cells for change in unclear))
        return replace(self, clues=clues, covered=(), hidden=hidden, unexplained=())

    @property
    def lacks_clues(self) -> bool:
        """Whether clues that cannot be seen would explain several solutions."""
        return bool(self.covered or self.hidden)

    def puzzle(self, genre: Genre, changes: Iterable[Change]) -> Puzzle:
        clues, borders = [row.copy() for row in self.clues], set(self.borders)
        for change in changes:
            if isinstance(change, ClueChange):
                r, c = change.place
                clues[r][c] = change.new
            else:
                borders ^= {change.place}
        bare = _bare_grid(len(clues), len(clues[0]), frozenset(borders), self.blocked)
        for r, c in self.covered:  # a change may have joined it to a room whose clue is in view
            if sum(clues[row][col] is not None for row, col in bare.room_cells[bare.rooms[r][c] or 0]) > 1:
                clues[r][c] = None
        return bare.with_clues(genre.name, clues)


@lru_cache(maxsize=64)
def _bare_grid(rows: int, cols: int, borders: frozenset[Wall], blocked: frozenset[Cell] = frozenset()) -> Puzzle:
    """The rooms alone. Every genre, and every other reading of a clue, has the same."""
    return Puzzle.from_borders("heyawacky", [[None] * cols] * rows, borders, blocked)


def weigh(reading: Reading, marked: bool, legible: float, shading: bool, rectangles: bool) -> Evidence:
    """The evidence for shading or number genres, with rooms of any shape or with `rectangles`.

    A clue under shading counts as read if it leads all other readings by `legible`. A `marked` page is known to
    carry an answer.
    """
    glyphs, sight = reading.glyphs, reading.visibility
    damage = find_damage(reading, shading, marked)
    right, below = edge_odds(reading, damage)
    if shading:
        opaque = (glyphs.shade.argmax(2) == SHADED) & (reading.darkness > OPAQUE)
        right, below = _beside_fills(right, opaque), _beside_fills(below.T, opaque.T).T
    edges = _by_edge(right, below)
    all_clear = min(map(abs, edges.values())) >= CLEAR
    closed = edges if all_clear else _by_edge(*close_borders(right, below, rectangles))
    shaded = (glyphs.shade.argmax(2) == SHADED) & ~damage.touched
    dark = shaded * reading.darkness
    blocks = (dark > SOLID) & sight.filled & (glyphs.kind.argmax(2) == BLANK)
    blocked = frozenset(() if shading or shaded.all() else _cells(blocks))
    stray = find_strays(reading, shading, marked) & ~shaded & ~damage.touched
    odds = open_clues(clue_odds(glyphs), damage, stray)
    covered = _settle_shaded(odds, shaded, dark > OPAQUE, _bold(closed), legible) if shading else []
    for cell in (*blocked, *covered):
        odds[cell] = -np.inf
        odds[cell][CLUES.index(None if cell in blocked else UNKNOWN_CLUE)] = 0
    clues = [[CLUES[index] for index in row] for row in odds.argmax(2).tolist()]
    flips = [
        flip
        for edge, value in edges.items()
        if abs(value) < CLEAR and closed[edge] * np.sign(value) < CLEAR
        if blocked.isdisjoint((flip := EdgeChange(abs(value), edge, value <= 0)).cells)
    ]
    rows, cols = reading.shape
    layouts = []
    if not shading and rows == cols:
        layouts = boxings(edges, _bold(_by_edge(*reading.tint_steps)), rows, CLEAR)
    mended = frozenset(flip for flip in flips if flip.to_bold == (closed[flip.place] > 0))
    layouts.append(mended)
    if shading:
        layouts += [mended ^ run for run in _open_runs(flips, closed)]
    changes: list[Change] = [*flips, *_other_clues(odds, clues)]
    changes.sort(key=lambda change: change.cost)
    answers = int(np.sum(heavily_marked(glyphs) & ~damage.touched if shading else glyphs.kind.argmax(2) == WRITTEN))
    hidden, unexplained = tuple(_cells(damage.hidden)), tuple(_cells(stray))
    return Evidence(clues, _bold(edges), blocked, tuple(covered), hidden, unexplained, changes, layouts, answers)


def _beside_fills(odds: Array, opaque: Array) -> Array:
    """The odds of the upright edges, less a weak guess at those that a solid fill hides. The rooms must settle them."""
    weakened = np.sign(odds) * np.maximum(np.abs(odds) - GUESSED, np.abs(odds) / GUESSED**2) - MOSTLY_THIN
    return np.where(opaque[:, :-1] | opaque[:, 1:], weakened, odds)


def _open_runs(flips: list[EdgeChange], closed: dict[Wall, float]) -> list[frozenset[Change]]:
    """Straight runs of edges that may as well be bold as thin. One at a time, each change would leave a loose end."""
    left = {flip.place: flip for flip in flips if abs(closed[flip.place]) < TOSS_UP}
    runs: list[frozenset[Change]] = []
    for r, c, side in sorted(left):
        run = []
        while (r, c, side) in left:
            run.append(left.pop((r, c, side)))
            r, c = (r + 1, c) if side == "right" else (r, c + 1)
        if len(run) > 1:
            runs.append(frozenset(run))
    return runs[:MAX_RUNS]


def _by_edge(right: Array, below: Array) -> dict[Wall, float]:
    sides = ("right", right.tolist()), ("below", below.tolist())
    return {(r, c, side): odds for side, rows in sides for r, row in enumerate(rows) for c, odds in enumerate(row)}


def _bold(edges: dict[Wall, float]) -> frozenset[Wall]:
    return frozenset(edge for edge, odds in edges.items() if odds > 0)


def clue_odds(glyphs: Glyphs) -> Array:
    """Log-probabilities of `CLUES` for each cell."""
    printed = glyphs.kind[..., PRINTED] - np.logaddexp(glyphs.kind[..., BLANK], glyphs.kind[..., WRITTEN])
    printed = printed[..., None]
    odds = np.concatenate([np.zeros_like(printed), printed + glyphs.symbol], 2) - RARITY
    return np.asarray(odds - np.logaddexp.reduce(odds, 2, keepdims=True))


def _cells(mask: Array) -> list[Cell]:
    return [(r, c) for r, c in np.argwhere(mask).tolist()]


def _other_clues(odds: Array, clues: list[list[Clue]]) -> list[Change]:
    costs = odds.max(2, keepdims=True) - odds
    return [
        ClueChange(float(costs[r, c, index]), (r, c), clues[r][c], CLUES[index])
        for r, c in _cells((costs < CLEAR).sum(2) > 1)
        for index in np.argsort(costs[r, c], kind="stable")[1 : MAX_CHOICES + 1]
        if costs[r, c, index] < CLEAR
    ]


def _settle_shaded(odds: Array, shaded: Array, opaque: Array, borders: frozenset[Wall], lead: float) -> list[Cell]:
    """Clear, in `odds`, the shaded cells where no clue would stand; return those that may hide one."""
    if not shaded.any():
        return []
    rooms = _bare_grid(len(shaded), len(shaded[0]), borders).room_cells
    ranked = np.sort(odds, axis=2)
    legible = ranked[..., -1] - np.logaddexp.reduce(ranked[..., :-1], 2) > lead
    seen = (odds.argmax(2) > 0) & (legible | ~shaded)
    suspect = np.exp(odds[..., 0]) < 1 - MAYBE_COVERED
    if not (seen & opaque).any():  # where clues show on black, as on a screen, a bare black cell has none
        suspect |= opaque

    def corners(room: tuple[Cell, ...]) -> set[Cell]:
        return {room[0], min(room, key=lambda cell: cell[::-1])}

    in_corner = [cell in corners(room) for room in rooms for cell in room if seen[cell]]
    anywhere = sum(in_corner) < 0.8 * len(in_corner)
    covered = []
    for room in rooms:
        hiding = [cell for cell in room if shaded[cell] and not seen[cell]]
        could = [cell for cell in hiding if suspect[cell] and (anywhere or cell in corners(room))]
        if could and not any(seen[cell] for cell in room):
            covered.append(min(could, key=lambda cell: odds[cell][0]))
        for cell in hiding:
            odds[cell][1:] = -np.inf
    return covered

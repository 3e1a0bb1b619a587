"""Line given puzzles up with the grids of a picture: the best match of puzzle, grid and turn together.

A cost is a log-odds against a match: the sum over the edges and clues that look otherwise in the picture.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from roomscan.notes import Note
from roomscan.recognise.roles import with_roles_for
from roomscan.request import Request
from roomscan.transcript import Transcript
from solver import Puzzle
from solver.genres import GENRES
from vision.arrays import Array
from vision.cells.glyphs import PRINTED, SHADED, SYMBOLS, WRITTEN
from vision.cells.roles import Role
from vision.cells.signs import heavily_marked
from vision.mesh import TURNS, turn
from vision.reading import Reading

MAX_EDGE_COST, MAX_CLUE_COST = 4.0, 6.0  # the cost of one that plainly differs
WRITTEN_CLUE = 0.1  # how often a clue looks handwritten, against printed
TURN_COSTS = 0, 2, 2, 2, 6, 6, 6, 6  # the grid is most likely upright as it was read, and seldom mirrored
WORTH_READING = 15.0  # a turn that costs this much more than the best, before its digits are read, is dropped
CLOSE = 4.6  # another match within this cost makes the best one doubtful
FILLED_IN = 20.0  # what a wholly filled-in copy is forgiven, where a page shows the puzzle twice
# The shares of the edges and of the clues that may plainly differ in a sure match, and in any match.
SURE_EDGES, SURE_CLUES, MAX_EDGES, MAX_CLUES = 0.07, 0.03, 0.17, 0.6
MISREAD = 1  # clues that may differ without counting, since that is a reason to give the puzzle

DIFFERS = "the picture differs from the given puzzle in several places; check that it is the same"
TWO_PUZZLES = "the picture fits two of the given puzzles about as well; give only the right one"
TWO_TURNS = "the given puzzle fits the picture about as well when turned; take it again upright, with the clues legible"


@dataclass(frozen=True)
class Pairing:
    """A given puzzle, with any doubt about the match, and its grid turned to lie as it does."""

    transcript: Transcript
    reading: Reading


@dataclass(frozen=True)
class _Match:
    grid: int
    given: int
    orientation: int
    cost: float
    edges: float  # the share that plainly differs
    clues: float


def match_given(readings: list[Reading], given: tuple[Transcript, ...], request: Request) -> list[Pairing | None]:
    """For each grid, the given puzzle that it shows. A puzzle serves a second grid only if that is answered too."""

    @cache
    def turned(grid: int, orientation: int) -> Reading:
        return readings[grid].turned(orientation, request.ocr)

    def rank(match: _Match) -> float:
        return match.cost - (request.reads_marks and FILLED_IN * _answered(readings[match.grid]))

    outlined = request.outline is not None  # a person has said that this is the puzzle
    puzzles = [one.puzzle for one in given]
    matches = [match for grid in range(len(readings)) for match in _matches(grid, puzzles, turned)]
    matches = sorted((m for m in matches if outlined or (m.edges <= MAX_EDGES and m.clues <= MAX_CLUES)), key=rank)
    pairings: list[Pairing | None] = [None] * len(readings)
    used = set()
    for match in matches:
        own = [other for other in matches if other.grid == match.grid]
        is_spare = match.given in used and not (request.reads_marks and _answered(readings[match.grid]))
        if pairings[match.grid] or is_spare or match.cost > own[0].cost + CLOSE:
            continue
        one = given[match.given]
        if not outlined and (message := _doubt(match, own, puzzles)):
            one = replace(one, doubts=(Note((), message, "match"), *one.doubts))
        pairings[match.grid] = Pairing(one, with_roles_for(turned(match.grid, match.orientation), one.puzzle))
        used.add(match.given)
    return pairings


def _answered(reading: Reading) -> float:
    return float(np.isin(reading.roles.role, (Role.ANSWER, Role.MARK)).mean())


def _matches(grid: int, puzzles: list[Puzzle], turned: Callable[[int, int], Reading]) -> Iterator[_Match]:
    """The promising matches of one grid, each judged on the grid read in that turn."""
    first = turned(grid, 0)
    rough = {
        (given, orientation): _edge_costs(first, orientation, puzzle).sum()
        + _clue_costs(first, orientation, puzzle).sum()
        for given, puzzle in enumerate(puzzles)
        for orientation in range(TURNS)
        if turn(first.roles.role, orientation).shape == (puzzle.rows, puzzle.cols)
    }
    for (given, orientation), cost in rough.items():
        if cost < min(rough.values()) + WORTH_READING:
            reading, puzzle = turned(grid, orientation), puzzles[given]
            edges, clues = _edge_costs(reading, 0, puzzle), _clue_costs(reading, 0, puzzle)
            differing = max(int(np.sum(clues > MAX_CLUE_COST * 0.8)) - MISREAD, 0)
            shares = float(np.mean(edges > MAX_EDGE_COST / 2)), differing / max(len(clues), 1)
            yield _Match(grid, given, orientation, TURN_COSTS[orientation] + edges.sum() + clues.sum(), *shares)


def _doubt(best: _Match, matches: list[_Match], puzzles: list[Puzzle]) -> str | None:
    if best.edges > SURE_EDGES or best.clues > SURE_CLUES:
        return DIFFERS
    for other in matches:
        if other.cost < best.cost + CLOSE and _as_seen(other, puzzles) != _as_seen(best, puzzles):
            return TWO_TURNS if other.given == best.given else TWO_PUZZLES
    return None


def _as_seen(match: _Match, puzzles: list[Puzzle]) -> object:
    """The puzzle as it would lie in the picture; two matches that agree in this judge alike."""
    puzzle = puzzles[match.given]
    plan = _plan(puzzle).astype(object)
    for (r, c), clue in puzzle.clue_cells.items():
        plan[2 * r, 2 * c] = str(clue)
    places = turn(np.arange(plan.size).reshape(plan.shape[:: -1 if match.orientation % 2 else 1]), match.orientation)
    return puzzle.genre, plan.ravel()[np.argsort(places, axis=None)].tolist()


def _plan(puzzle: Puzzle) -> Array:
    """Cells at even places and the edges between them at odd ones: 1 for a border, -1 for a thin edge, else 0."""
    plan = np.zeros((2 * puzzle.rows - 1, 2 * puzzle.cols - 1), int)
    plan[::2, 1::2] = plan[1::2, ::2] = -1
    for r, c, side in puzzle.borders:
        plan[2 * r + (side == "below"), 2 * c + (side == "right")] = 1
    return plan


def _edge_costs(reading: Reading, orientation: int, puzzle: Puzzle) -> Array:
    """For each edge. A fill may hide those around it."""
    rows, cols = reading.shape
    bold = np.zeros((2 * rows - 1, 2 * cols - 1))
    bold[::2, 1::2], bold[1::2, ::2] = reading.right, reading.below
    filled = np.zeros(bold.shape, np.uint8)
    filled[::2, ::2] = reading.glyphs.shade.argmax(2) == SHADED
    bold[cv2.dilate(filled, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0] = 0
    plan = _plan(puzzle)
    return np.asarray(np.clip(-turn(bold, orientation) * plan, 0, MAX_EDGE_COST)[plan != 0])


def _clue_costs(reading: Reading, orientation: int, puzzle: Puzzle) -> Array:
    """For each given clue, and each clue seen in a room that should have none. Values count only in orientation 0."""
    glyphs, by_room = reading.glyphs, GENRES[puzzle.genre].clues != "cell"
    as_print = np.log(np.where(reading.roles.entries, 1, WRITTEN_CLUE))
    present = turn(np.logaddexp(glyphs.kind[..., PRINTED], glyphs.kind[..., WRITTEN] + as_print), orientation)
    printed = turn(np.where(heavily_marked(glyphs), -np.inf, glyphs.kind[..., PRINTED]), orientation)
    marked = turn(heavily_marked(glyphs), orientation)
    costs = []
    for room in puzzle.room_cells:
        clued = [cell for cell in room if cell in puzzle.clue_cells]
        for cell in clued:
            clue = puzzle.clue_cells[cell]
            places = tuple(np.array(room if by_room else [cell]).T)  # a room's clue may stand in any of its cells
            value = glyphs.symbol[places][:, SYMBOLS.index(clue)] if orientation == 0 and clue in SYMBOLS[:100] else 0
            costs.append(min(-(present[places] + value).max(), MAX_CLUE_COST / 3 if marked[cell] else MAX_CLUE_COST))
        if by_room and not clued and printed[tuple(np.array(room).T)].max() > np.log(0.99):
            costs.append(MAX_CLUE_COST)
    return np.array(costs)

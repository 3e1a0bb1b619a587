"""Let the rules correct the eye: search the likeliest readings and genres for one that has one solution."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from roomscan.deadline import Deadline
from roomscan.recognise.changes import Change
from roomscan.recognise.closure import LOOSE_END
from roomscan.recognise.evidence import Evidence
from roomscan.recognise.recognition import CLOSE, Hypothesis, Recognition
from roomscan.request import Request
from solver import Outcome, Puzzle, solve, violations
from solver.genres import GENRES, Genre
from solver.genres.conventions import rooms_are_rectangles
from solver.model import Cell
from vision.reading import Reading

LEGIBLE, HALF_LEGIBLE = 3.5, -0.5  # the lead of a clue under shading over all its other readings
MOST_COST = 24.0  # of a whole reading with its repairs
WALL = LOOSE_END  # a bold edge that ends inside a room
MISFIT = 6.0  # a room or a pair of clues that the genre would never print; such a reading is not solved
WRONG_ANSWER = 1.5  # each digit written in a shading genre, or the other way round, past the first few
CLUE_HIDDEN = 3.0  # that damage has fallen just on a clue which the puzzle needs
LUCKY_SIZE = 36  # cells; so small a grid often has one solution by chance, which then vouches for no repair
MOST_READINGS, MOST_SOLVES = 500, 60  # for a grid of 100 cells or fewer; larger ones get fewer
SLOW_SOLVE = 12  # a search that gives up counts as this many

Weigh = Callable[[float, bool, bool], Evidence]


@dataclass(frozen=True, eq=False)
class Search:
    """The search among some genres, with a `share` of the usual budget.

    `weigh` is `evidence.weigh` of the reading, which several searches have in common.
    """

    reading: Reading
    request: Request
    deadline: Deadline
    weigh: Weigh
    genres: Sequence[Genre]
    share: float = 1.0

    @cached_property
    def _wary(self) -> _BestFirst:
        return _BestFirst(self, LEGIBLE)

    @property
    def first(self) -> list[Hypothesis]:
        """Each genre's reading before any rule is applied."""
        return self._wary.first

    def best(self, most: float = MOST_COST, patient: bool = True) -> Recognition | None:
        """The cheapest reading under `most` that has one solution, or that has several because clues are hidden.

        Half-hidden clues are unknown, unless taking their likeliest values gives exactly one solution.
        """
        found = self._wary.run(most, patient)
        unproved = found is None or found.outcome.status != "unique"
        if unproved and (found.chosen if found else self._wary.likeliest_hypothesis()).evidence.covered:
            bolder = _BestFirst(self, HALF_LEGIBLE).run(most, patient)
            if bolder and bolder.outcome.status == "unique":
                return bolder
        return found

    def likeliest(self) -> Recognition:
        """What to report when there is no best."""
        return self._wary.failed()

    def solved_as(self, chosen: Hypothesis) -> set[str]:
        """The other genres under which the search has already shown a print not to have one solution."""
        printed = chosen.puzzle.rooms, chosen.puzzle.clues
        return {
            other.genre.name
            for other, outcome in self._wary.tried.items()
            if outcome.status in ("none", "multiple") and (other.puzzle.rooms, other.puzzle.clues) == printed
        }


class _BestFirst:
    """Best first over (genre, set of changes), under a budget that counts work and not time."""

    def __init__(self, search: Search, legible: float) -> None:
        self.request, self.deadline = search.request, search.deadline
        self.weigh = partial(search.weigh, legible)
        cells = search.reading.shape[0] * search.reading.shape[1]
        self.effort = 1 + cells / 60
        self.readings, self.solves = (
            most * search.share * min(1, 150 / cells) for most in (MOST_READINGS, MOST_SOLVES)
        )
        self.queue: list[Hypothesis] = []
        self.seen: set[tuple[str, frozenset[Change]]] = set()
        self.tried: dict[Hypothesis, Outcome] = {}
        self.first: list[Hypothesis] = []
        for genre in search.genres:
            if not self._parent_fits(genre):
                layouts = dict.fromkeys([*self._evidence(genre).layouts, frozenset()])
                self.first.append(min(self._offer(genre, layout)[0] for layout in layouts))

    def run(self, most: float, patient: bool) -> Recognition | None:
        best: Hypothesis | None = None
        while self.queue and self.solves > 0 and self.deadline.seconds_left:
            hypothesis = heapq.heappop(self.queue)
            limit = best.cost + CLOSE if best else most
            faults = _misfit_cells(hypothesis) or _wall_cells(hypothesis.puzzle)
            if not hypothesis.misfits and hypothesis.cost < limit:
                outcome = self.tried[hypothesis] = self._solve(hypothesis, patient and best is None)
                # Unknown clues explain several solutions, so then the print is not bent to get one.
                if outcome.status == "unique" or (outcome.status == "multiple" and hypothesis.evidence.lacks_clues):
                    best = min(best or hypothesis, hypothesis, key=self._standing)
                elif outcome.status == "none":
                    faults = faults or _direct_clash(hypothesis.puzzle)
                if outcome.status == "multiple":
                    self._offer_variants(hypothesis)
            self._offer_changes(hypothesis, faults, best.cost + CLOSE if best else most)
        return self._found(best) if best else None

    def _standing(self, hypothesis: Hypothesis) -> tuple[float, int]:
        loose = self.tried[hypothesis].status == "multiple" and not hypothesis.evidence.covered
        return hypothesis.cost + (CLUE_HIDDEN if loose else 0.0), hypothesis.serial

    def _parent_fits(self, genre: Genre) -> bool:
        """A parent wins over its variant, which is then tried only if the parent has several solutions."""
        same_rules = genre.parent is not None and genre.rules == GENRES[genre.parent].rules  # only its rooms differ
        return any(
            c.genre.name == genre.parent and not c.misfits and not (c.changes and same_rules) for c in self.first
        )

    def _evidence(self, genre: Genre) -> Evidence:
        evidence = self.weigh(genre.shading, rooms_are_rectangles in genre.conventions)
        return evidence if genre.has_clues else evidence.uncovered

    def _offer(self, genre: Genre, changes: frozenset[Change]) -> list[Hypothesis]:
        if (genre.name, changes) in self.seen:
            return []
        self.seen.add((genre.name, changes))
        evidence = self._evidence(genre)
        puzzle = evidence.puzzle(genre, changes)
        misfits = frozenset(genre.misfits(puzzle))
        cost = sum(change.cost for change in changes) + WALL * len(puzzle.walls)
        cost += MISFIT * len({puzzle.rooms[r][c] for r, c in misfits})
        if not self.request.genre:
            cost += genre.look(puzzle)
            if genre.symbol.shape != "star":  # a star by hand may pass for a digit
                cost += WRONG_ANSWER * max(0, self.weigh(not genre.shading, False).answers - evidence.answers - 3)
        hypothesis = Hypothesis(cost, len(self.seen), genre, evidence, changes, puzzle, misfits)
        heapq.heappush(self.queue, hypothesis)
        return [hypothesis]

    def _offer_variants(self, hypothesis: Hypothesis) -> None:
        """Offer the variants that add a rule, which may leave one of several solutions."""
        if not self.request.genre and not hypothesis.evidence.lacks_clues:
            for genre in GENRES.values():
                if genre.parent == hypothesis.genre.name and genre.rules != hypothesis.genre.rules:
                    self._offer(genre, hypothesis.changes)

    def _offer_changes(self, hypothesis: Hypothesis, faults: frozenset[Cell] | set[Cell], limit: float) -> None:
        """One more change each; where something is visibly wrong, only the changes that touch it."""
        if hypothesis.cost > limit + 6 * WALL:
            return
        spent = sum(change.cost for change in hypothesis.changes)
        taken = {change.place for change in hypothesis.changes}
        for change in hypothesis.evidence.changes:
            undoes = change in hypothesis.changes
            affordable = undoes or (change.place not in taken and spent + change.cost < limit)
            if self.readings > 0 and affordable and (not faults or not faults.isdisjoint(change.cells)):
                self.readings -= len(self._offer(hypothesis.genre, hypothesis.changes ^ {change}))

    def _solve(self, hypothesis: Hypothesis, patient: bool) -> Outcome:
        # The likeliest reading gets all the time there is; a hard puzzle is no reason to doubt the eye.
        unbounded = patient and not self.tried
        outcome = solve(
            hypothesis.puzzle,
            self.deadline.seconds_left,
            self.request.engine,
            None if unbounded else self.effort,
        )
        self.solves -= SLOW_SOLVE if outcome.status == "timeout" else 1
        return outcome

    def _found(self, best: Hypothesis) -> Recognition:
        def related(other: Hypothesis) -> bool:
            return best.genre.name == other.genre.parent or best.genre.parent == other.genre.name

        rivals = [
            other
            for other in sorted([*self.tried, *self.queue])
            if other is not best
            and other.cost < best.cost + CLOSE
            and not other.misfits
            and not (related(other) and other.changes == best.changes)
            and not self._excluded(other, best)
        ]
        lucky = best.puzzle.rows * best.puzzle.cols <= LUCKY_SIZE
        strain = sum(change.cost for change in (best.changes if lucky else best.changes - self._mended(best)))
        stricter = any(
            other.genre.name == best.genre.parent and other.changes == best.changes and outcome.status == "multiple"
            for other, outcome in self.tried.items()
            if self.tried[best].status == "unique"
        )
        loose = tuple(
            other
            for other, outcome in self.tried.items()
            if outcome.status == "multiple" and other.cost < best.cost + CLOSE
        )
        return Recognition(
            _with_stars(best, self.tried[best]), self.tried[best], tuple(rivals), strain, stricter, loose
        )

    def _mended(self, hypothesis: Hypothesis) -> frozenset[Change]:
        """The changes that the shape of the rooms asks for, before any rule is applied."""
        return next((first.changes for first in self.first if first.genre == hypothesis.genre), hypothesis.changes)

    def _excluded(self, other: Hypothesis, best: Hypothesis) -> bool:
        outcome = self.tried.get(other, Outcome("timeout"))
        if outcome.status == "unique":
            return other.changes == best.changes and outcome.solution == self.tried[best].solution
        return outcome.status == "none" or (outcome.status == "multiple" and not other.evidence.covered)

    def likeliest_hypothesis(self) -> Hypothesis:
        """When no reading has one solution: the likeliest, with no clue changed and no variant assumed."""

        def cost(hypothesis: Hypothesis) -> tuple[float, int]:
            status = self.tried.get(hypothesis, Outcome("none")).status
            return hypothesis.cost + 2 * (status == "none"), hypothesis.serial

        genres = {first.genre.name for first in self.first}
        mended = [
            c for c in self.tried if c.genre.name in genres and all(change.kind == "edge" for change in c.changes)
        ]
        return min([*self.first, *mended], key=cost)

    def failed(self) -> Recognition:
        chosen = self.likeliest_hypothesis()
        outcome = self.tried.get(chosen, Outcome("timeout"))
        if outcome.status == "timeout" and (left := self.deadline.seconds_left):
            outcome = solve(chosen.puzzle, left, self.request.engine)
        return Recognition(_with_stars(chosen, outcome), outcome)


def _with_stars(hypothesis: Hypothesis, outcome: Outcome) -> Hypothesis:
    return replace(hypothesis, puzzle=replace(hypothesis.puzzle, stars=outcome.stars)) if outcome.stars else hypothesis


def _misfit_cells(hypothesis: Hypothesis) -> set[Cell]:
    """Where the next change must be, if there are misfits. A clue too large for its room may have lost a part of it.

    Every such room needs a change, so only the one with the fewest is branched on, and a hopeless one ends the branch.
    """
    if not hypothesis.misfits:
        return set()
    evidence, puzzle = hypothesis.evidence, hypothesis.puzzle
    choices = Counter(cell for change in evidence.changes for cell in change.cells)
    if puzzle.clue_cells and not hypothesis.genre.has_clues:
        return {min(puzzle.clue_cells, key=lambda cell: choices[cell])}
    rooms = [set(room) for room in puzzle.room_cells if not hypothesis.misfits.isdisjoint(room)]
    if hypothesis.genre.star_counts:  # a room too many may be mended anywhere
        return set().union(*rooms)
    return min(rooms, key=lambda room: sum(choices[cell] for cell in room))


def _wall_cells(puzzle: Puzzle) -> set[Cell]:
    """The cells around the first wall that ends inside a room."""
    if not puzzle.walls:
        return set()
    r, c, side = min(puzzle.walls)
    down, across = ((-1, 0, 1), (0, 1)) if side == "right" else ((0, 1), (-1, 0, 1))
    return {(r + dr, c + dc) for dr in down for dc in across}


def _direct_clash(puzzle: Puzzle) -> set[Cell]:
    broken = violations(puzzle, ((None,) * puzzle.cols,) * puzzle.rows)
    return set(broken[0].cells) if broken else set()

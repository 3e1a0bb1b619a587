"""The options left in each cell, narrowed by constraints and restored by a trail.

Here and in the constraints and engines a cell is an index, `row * cols + col`, and its options are
a mask (see `masks`). A blocked or unfilled cell holds 0 and is in no constraint.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from solver.budget import Budget, TooLarge
from solver.formula import Formula
from solver.model import Cell, Grid, Puzzle

BESIDE: Sequence[Cell] = ((-1, 0), (0, -1), (0, 1), (1, 0))  # steps to the cells that share a side
AROUND: Sequence[Cell] = tuple((dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc)

WAVE = 64  # changes followed up between two looks at the budget
CHANGE_WORK = 1.5
TRAIL_BYTES = 300_000_000  # only a room of thousands of cells comes near this
CHANGE_BYTES = 160  # of one entry on the trail, without its mask


class Constraint:
    """One instance of a rule, stated for the backtracker, the explainer and SAT alike."""

    rule = ""  # completes "the rule that ..."
    triggers: Sequence[int] = ()  # `decided` is called when one of these is down to one option
    watches: Sequence[int] = ()  # `review` is called after one of these has lost an option
    clues: Sequence[int] = ()  # the cells whose printed clues, together, impose it
    review_work = 0.2  # for each watched cell, in the budget's units
    lazy = False  # whether SAT has to ask for `cuts`

    def start(self, state: State) -> None:
        """Narrow the empty board."""

    def decided(self, state: State, cell: int) -> None:
        """Narrow other cells now that `cell` has its value."""

    def review(self, state: State) -> None:
        """Narrow the watched cells by what is left in all of them."""

    def encode(self, formula: Formula) -> None:
        """State the rule in clauses. Unless it has `clues`, it has already narrowed the options."""

    def cuts(self, values: Sequence[int]) -> Iterable[Sequence[int]]:
        """For a rule too large to encode: sets of cells that cannot all keep their `values`."""
        return ()


# Why options were removed: the constraint, and the cells whose loss of the masked values led to it.
Reason = tuple[Constraint | None, Sequence[int], int]
ASSUMED: Reason = (None, (), 0)
Narrowing = tuple[int, int, int, Reason]  # cell, options before, options after, why


class Contradiction(Exception):
    """A rule cannot hold any more. `cell` is the one left without an option, if there is one."""

    def __init__(self, reason: Reason, cell: int | None = None) -> None:
        self.reason = reason
        self.cell = cell


class State:
    """The state of a search."""

    def __init__(
        self, puzzle: Puzzle, options: list[int], constraints: Iterable[Constraint], unfilled: Iterable[int] = ()
    ) -> None:
        self.puzzle = puzzle
        self.unfilled = frozenset(unfilled)
        self.options = options
        self.constraints = list(constraints)
        self.trail: list[Narrowing] = []
        self.followed = 0  # how much of the trail the constraints have seen
        self.max_trail = TRAIL_BYTES // (CHANGE_BYTES + max(options).bit_length() // 8)
        self.triggered: list[list[Constraint]] = [[] for _ in options]
        self.watching: list[dict[Constraint, None]] = [{} for _ in options]
        for constraint in self.constraints:
            for cell in constraint.triggers:
                self.triggered[cell].append(constraint)
            for cell in constraint.watches:
                self.watching[cell][constraint] = None

    def start(self, budget: Budget) -> None:
        """Apply every constraint to the empty board."""
        budget.spend(CHANGE_WORK * (len(self.options) + len(self.constraints)))
        for constraint in self.constraints:
            constraint.start(self)
        self.propagate(budget)

    def keep(self, cell: int, mask: int, reason: Reason = ASSUMED) -> None:
        """Remove from a cell every option outside `mask`."""
        before = self.options[cell]
        after = before & mask
        if after != before:
            if not after:
                raise Contradiction(reason, cell)
            self.options[cell] = after
            self.trail.append((cell, before, after, reason))

    def propagate(self, budget: Budget) -> None:
        """Follow up the changes, oldest first, until nothing more follows."""
        trail, triggered, watching = self.trail, self.triggered, self.watching
        stale: dict[Constraint, None] = {}
        while self.followed < len(trail):
            wave = trail[self.followed : self.followed + WAVE]
            self.followed += len(wave)
            budget.spend(CHANGE_WORK * len(wave))
            if len(trail) > self.max_trail:
                raise TooLarge
            for cell, _, after, _ in wave:
                if not after & (after - 1):
                    for constraint in triggered[cell]:
                        constraint.decided(self, cell)
                stale.update(watching[cell])
            if self.followed == len(trail):
                work = 0.0
                for constraint in stale:
                    work += constraint.review_work * len(constraint.watches)
                    constraint.review(self)
                stale.clear()
                budget.spend(work)

    def undo(self, mark: int) -> None:
        """Go back to when the trail was `mark` long."""
        options = self.options
        for cell, before, _, _ in reversed(self.trail[mark:]):
            options[cell] = before
        del self.trail[mark:]
        self.followed = min(self.followed, mark)

    def commit(self) -> None:
        """Make the changes so far final, without following them up."""
        self.trail.clear()
        self.followed = 0

    def open_cells(self) -> list[int]:
        return [cell for cell, mask in enumerate(self.options) if mask & (mask - 1)]

    def values(self) -> list[int]:
        """The value of each cell of a finished board."""
        return [mask.bit_length() - 1 for mask in self.options]

    def grid(self, values: Sequence[int | None]) -> Grid:
        """Lay out a value per index as rows, with None in the blocked and the unfilled cells."""
        if self.unfilled:
            values = [None if cell in self.unfilled else value for cell, value in enumerate(values)]
        cols = self.puzzle.cols
        return tuple(
            tuple([None if room is None else values[r * cols + c] for c, room in enumerate(row)])
            for r, row in enumerate(self.puzzle.rooms)
        )


def indices(puzzle: Puzzle, cells: Iterable[Cell]) -> list[int]:
    cols = puzzle.cols
    return [r * cols + c for r, c in cells]


def neighbours(puzzle: Puzzle, steps: Sequence[Cell]) -> list[list[int]]:
    """For each cell, the unblocked cells that are one of `steps` away."""
    rooms, rows, cols = puzzle.rooms, puzzle.rows, puzzle.cols
    table: list[list[int]] = [[] for _ in range(rows * cols)]
    for dr, dc in steps:
        for r in range(max(0, -dr), min(rows, rows - dr)):
            here, there = rooms[r], rooms[r + dr]
            for c in range(max(0, -dc), min(cols, cols - dc)):
                if here[c] is not None and there[c + dc] is not None:
                    table[r * cols + c].append((r + dr) * cols + c + dc)
    return table

"""A bound that connectivity puts on densely shaded rooms, known to solvers as penalty theory.

Black cells and their corners form a forest (see `connectivity`), so each black cell uses up three
corners, less one for each of its sides on the frame. A count near the most that a region can hold
leaves only a few corners that no black cell touches. The bound follows from the other rules, but
clause learning does not discover it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solver.constraints.connectivity import FRAME, RULE, corner_table
from solver.constraints.shading import Count, room_counts
from solver.formula import Formula
from solver.model import BLACK, Puzzle
from solver.state import BESIDE, Constraint

MIN_CELLS = 30  # smaller regions are searched quickly without the bound
MIN_DENSITY = 0.28  # black cells per cell; a large region holds about a third at most


class Packing(Constraint):
    """In the rooms of `counts`, 2 x untouched corners + untouched ends of frame sides is at most what they spare."""

    rule = RULE

    def __init__(self, puzzle: Puzzle, counts: Sequence[Count]) -> None:
        self.puzzle = puzzle
        self.cells = [cell for count in counts for cell in count.cells]
        self.black = sum(count.count for count in counts)
        self.clues = [clue for count in counts for clue in count.clues]

    def encode(self, formula: Formula) -> None:
        corners = corner_table(self.puzzle)
        at_corner: dict[int, list[int]] = {}
        for cell in self.cells:
            for corner in corners[cell]:
                at_corner.setdefault(corner, []).append(cell)
        at_ends = _frame_ends(self.puzzle, self.cells)
        spare = 2 * (len(at_corner) - 1) + len(at_ends) - 6 * self.black
        at_corner.pop(FRAME, None)
        waste = []
        for touching in (*at_corner.values(), *at_corner.values(), *at_ends):
            untouched, blacks = formula.variable(), formula.having(touching, BLACK)
            formula.add_all([[untouched, *blacks], *([-untouched, -literal] for literal in blacks)])
            waste.append(untouched)
        formula.at_most(waste, spare)


def _frame_ends(puzzle: Puzzle, cells: Sequence[int]) -> list[list[int]]:
    """For each end of a cell side that lies on the frame or on a blocked cell, the cells that share it."""
    ends: dict[tuple[int, ...], list[int]] = {}
    for cell in cells:
        r, c = divmod(cell, puzzle.cols)
        for dr, dc in BESIDE:
            inside = 0 <= r + dr < puzzle.rows and 0 <= c + dc < puzzle.cols
            if not inside or puzzle.rooms[r + dr][c + dc] is None:
                for end in ((r, c), (r + abs(dc), c + abs(dr))):
                    ends.setdefault((dr, dc, *end), []).append(cell)
    return list(ends.values())


def packing_bound(puzzle: Puzzle) -> Iterator[Constraint]:
    """The bound on each dense room with a count, and on all those with a count together."""
    counts = [count for count in room_counts(puzzle) if isinstance(count, Count)]
    for region in (*([count] for count in counts), counts):
        if MIN_CELLS <= sum(len(count.cells) for count in region) <= sum(count.count for count in region) / MIN_DENSITY:
            yield Packing(puzzle, region)

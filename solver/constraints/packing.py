"""A bound that connectivity puts on densely shaded rooms, known to solvers as penalty theory.

Black cells and their corners form a forest (see `connectivity`), so each black cell uses up three
corners, less one for each of its sides on the frame. A count near the most that a region can hold
leaves only a few corners that no black cell touches. The bound follows from the other rules, but
clause learning does not discover it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from solver.board import Constraint
from solver.constraints.connectivity import FRAME, RULE, corner_table
from solver.constraints.shading import BESIDE, Count
from solver.model import BLACK, Puzzle

if TYPE_CHECKING:
    from solver.engines.sat import Formula

MIN_CELLS = 30  # smaller regions are searched quickly without the bound
MIN_DENSITY = 0.28  # black cells per cell; a large region holds about a third at most


class Packing(Constraint):
    rule = RULE

    def encode(self, formula: Formula) -> None:
        counts = [count for count in formula.board.constraints if isinstance(count, Count)]
        regions = [(count.cells, count.count) for count in counts]
        regions.append(([cell for cells, _ in regions for cell in cells], sum(black for _, black in regions)))
        dense = [region for region in regions if MIN_CELLS <= len(region[0]) <= region[1] / MIN_DENSITY]
        corners = corner_table(formula.board.puzzle) if dense else []
        for cells, black in dense:
            _limit_waste(formula, corners, cells, black)


def _limit_waste(formula: Formula, corners: list[list[int]], cells: Sequence[int], black: int) -> None:
    """State that 2 x untouched corners + untouched ends of frame sides is at most what the count spares."""
    at_corner: dict[int, list[int]] = {}
    for cell in cells:
        for corner in corners[cell]:
            at_corner.setdefault(corner, []).append(cell)
    at_ends = _frame_ends(formula.board.puzzle, cells)
    spare = 2 * (len(at_corner) - 1) + len(at_ends) - 6 * black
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
    yield Packing()

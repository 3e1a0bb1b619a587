"""What can still be said about a puzzle that has several solutions, or none."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from solver.board import Board
from solver.budget import WORK_PER_EFFORT, Budget, OutOfBudget
from solver.engines import auto
from solver.engines.sat import Formula
from solver.model import UNKNOWN_CLUE, Cell, Grid, Puzzle
from solver.solving import DEFAULT_TIMEOUT, check_shape, checked, solutions, started_board

# Effort for one trial of `clash`, in each pass: clues that clash plainly are found before those
# that take a long search to refute.
TRIAL_EFFORTS = (0.1, 5.0)
TRIAL_WORK_PER_CELL = 30  # on top of that, to set the board up


def settled(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT) -> Grid:
    """The value of each cell on which all solutions agree; None where they differ or time ran out."""
    budget = Budget(timeout)
    known: dict[int, int] = {}
    with suppress(OutOfBudget):
        if board := started_board(puzzle, budget):
            for cell, value in agreed_values(board, budget):
                known[cell] = value
    return tuple(
        tuple(known.get(r * puzzle.cols + c) for c in range(puzzle.cols)) for r in range(puzzle.rows)
    )


def agreed_values(board: Board, budget: Budget) -> Iterator[tuple[int, int]]:
    """Yield each cell index that is the same in all solutions, with its value; nothing if there are none."""
    if (first := next(auto(board, budget), None)) is None:
        return
    rooms = [room for row in board.puzzle.rooms for room in row]
    undecided = board.open_cells()
    yield from (
        (cell, first[cell]) for cell in set(range(len(rooms))) - set(undecided) if rooms[cell] is not None
    )
    formula = Formula(board, budget)
    while undecided:
        cell = undecided.pop()
        literal = formula.literals[cell][first[cell]]
        if (other := formula.solve([-literal])) is None:
            formula.add([literal])
            yield cell, first[cell]
        else:
            undecided = [cell for cell in undecided if other[cell] == first[cell]]


def clash(puzzle: Puzzle, timeout: float = DEFAULT_TIMEOUT, effort: float | None = None) -> tuple[Cell, ...]:
    """A small set of clue cells that cannot all hold.

    It is empty if the rooms alone are impossible, or if the puzzle was not shown to have no solution.
    When the budget runs out the set still clashes, but may be larger than it need be.
    """
    budget = Budget(timeout, effort)
    kept = [cell for cell, clue in puzzle.clue_cells.items() if clue != UNKNOWN_CLUE]
    if not _refuted(puzzle, kept, budget):
        return ()
    with suppress(OutOfBudget):
        for trial_effort in TRIAL_EFFORTS:
            work = trial_effort * WORK_PER_EFFORT + TRIAL_WORK_PER_CELL * puzzle.rows * puzzle.cols
            for size in _halvings(len(kept)):
                for chunk in [kept[start : start + size] for start in range(0, len(kept), size)]:
                    budget.spend(0)
                    rest = sorted(set(kept).difference(chunk))
                    if _refuted(puzzle, rest, budget.share(work)):
                        kept = rest
    return tuple(kept)


def _halvings(size: int) -> Iterator[int]:
    while size:
        yield size
        size //= 2


def _refuted(puzzle: Puzzle, cells: Collection[Cell], budget: Budget) -> bool:
    """Whether the puzzle is proved impossible with only the clues in `cells`."""
    kept = {cell: puzzle.clue_cells[cell] for cell in cells}
    clues = [[kept.get((r, c)) for c in range(puzzle.cols)] for r in range(puzzle.rows)]
    try:
        return not any(solutions(Puzzle(puzzle.genre, puzzle.rooms, clues, puzzle.walls), budget))
    except OutOfBudget:
        return False


def nearest(puzzle: Puzzle, marks: Grid, timeout: float = DEFAULT_TIMEOUT) -> Grid | None:
    """The solution that differs from the fewest marks, or the best one found in time."""
    check_shape(puzzle, marks)
    budget = Budget(timeout)
    best = None
    with suppress(OutOfBudget):
        if board := started_board(puzzle, budget):
            for values in _ever_nearer(board, [mark for row in marks for mark in row], budget):
                best = checked(board, values)
    return best


def _ever_nearer(board: Board, marks: list[int | None], budget: Budget) -> Iterator[list[int]]:
    values = next(auto(board, budget), None)
    if values is None:
        return
    yield values
    formula = Formula(board, budget)
    # A mark in a decided cell, or one that no solution has, counts the same for every solution.
    marked = {cell: mark for cell in board.open_cells() if (mark := marks[cell]) in formula.literals[cell]}
    agreements = [formula.literals[cell][mark] for cell, mark in marked.items() if mark is not None]
    while True:
        formula.prefer(agreements)
        misses = sum(values[cell] != mark for cell, mark in marked.items())
        formula.at_most([-literal for literal in agreements], misses - 1)
        if (values := formula.solve()) is None:
            return
        yield values

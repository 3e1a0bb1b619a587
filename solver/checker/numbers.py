"""Checks of the genres in which each cell takes a number."""

from collections.abc import Iterator, Sequence

from solver.checker.violation import Values, Violation
from solver.model import UNKNOWN_CLUE, Cell, Puzzle, name_cell


def givens_kept(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for cell, clue in puzzle.clue_cells.items():
        if clue != UNKNOWN_CLUE and values.get(cell) != clue:
            yield Violation("given", (cell,), f"The number at {name_cell(cell)} is not the printed {clue}.")


def numbers_fit_rooms(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for room in puzzle.room_cells:
        for cell in room:
            if not 1 <= values.get(cell, 1) <= len(room):
                message = f"The {values[cell]} at {name_cell(cell)} is in a room that holds 1 to {len(room)}."
                yield Violation("room-range", (cell,), message)


def no_repeats_in_rooms(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for room in puzzle.room_cells:
        yield from _repeats("room", room, values)


def no_repeats_in_lines(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for r in range(puzzle.rows):
        yield from _repeats("row", [(r, c) for c in range(puzzle.cols)], values)
    for c in range(puzzle.cols):
        yield from _repeats("column", [(r, c) for r in range(puzzle.rows)], values)


def sudoku_shaped(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    rooms, size = puzzle.room_cells, puzzle.rows
    if puzzle.cols != size or [len(room) for room in rooms] != [size] * size:
        cells = tuple(cell for room in rooms if len(room) != size for cell in room)
        yield Violation("shape", cells, "A sudoku has n rows, n columns and n rooms of n cells.")


def equal_numbers_spaced(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for axis in (0, 1):
        previous: dict[tuple[int, int], Cell] = {}
        for cell, number in values.items():
            other = previous.get((cell[axis], number))
            if other is not None and cell[1 - axis] - other[1 - axis] <= number:
                needed = "1 cell" if number == 1 else f"{number} cells"
                message = f"{_both(number, other, cell)} need at least {needed} between them."
                yield Violation("too-near", (other, cell), message)
            previous[cell[axis], number] = cell


def equal_numbers_not_touching(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for (r, c), number in values.items():
        for other in ((r, c + 1), (r + 1, c - 1), (r + 1, c), (r + 1, c + 1)):
            if values.get(other) == number:
                yield Violation("touching", ((r, c), other), f"{_both(number, (r, c), other)} touch.")


def _repeats(kind: str, cells: Sequence[Cell], values: Values) -> Iterator[Violation]:
    first: dict[int, Cell] = {}
    for cell in cells:
        if cell in values and (other := first.setdefault(values[cell], cell)) != cell:
            message = f"{_both(values[cell], other, cell)} are in the same {kind}."
            yield Violation(f"{kind}-repeat", (other, cell), message)


def _both(number: int, first: Cell, second: Cell) -> str:
    return f"The {number}s at {name_cell(first)} and {name_cell(second)}"

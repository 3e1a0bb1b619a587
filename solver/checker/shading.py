"""Checks of the genres in which each cell is black or white."""

from collections.abc import Iterator, Sequence

from solver.checker.violation import Values, Violation
from solver.model import BLACK, LETTERS, SIDES, WHITE, Cell, Puzzle, areas, name_cell


def only_black_and_white(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for cell, value in values.items():
        if value not in (WHITE, BLACK):
            yield Violation("colour", (cell,), f"The cell at {name_cell(cell)} is neither black nor white.")


def no_letter_clues(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for cell, clue in puzzle.clue_cells.items():
        if clue in LETTERS:
            yield Violation("letter", (cell,), f"The {clue} at {name_cell(cell)} is no clue in this genre.")


def nothing_printed(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for cell, clue in puzzle.clue_cells.items():
        yield Violation("clue", (cell,), f"This genre has no clues, but there is a {clue} at {name_cell(cell)}.")


def blacks_not_adjacent(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for (r, c), value in values.items():
        for other in ((r, c + 1), (r + 1, c)) if value == BLACK else ():
            if values.get(other) == BLACK:
                message = f"The black cells at {name_cell((r, c))} and {name_cell(other)} share a side."
                yield Violation("adjacent", ((r, c), other), message)


def whites_in_one_area(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    return _one_area(puzzle, values, "white", BLACK)


def blacks_in_one_area(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    return _one_area(puzzle, values, "black", WHITE)


def _one_area(puzzle: Puzzle, values: Values, colour: str, barrier: int) -> Iterator[Violation]:
    passable = [cell for room in puzzle.room_cells for cell in room if values.get(cell) != barrier]
    parts = [part for part in areas(passable) if any(cell in values for cell in part)]
    for part in sorted(parts, key=len, reverse=True)[1:]:
        message = f"The {colour} area at {name_cell(part[0])} is cut off from the rest."
        yield Violation("connected", tuple(sorted(part)), message)


def miscounted(cells: Sequence[Cell], values: Values, count: int) -> str | None:
    """Says "too many" or "too few" if some cells can no longer have `count` black ones."""
    shades = [values.get(cell) for cell in cells]
    if shades.count(BLACK) > count:
        return "too many"
    return "too few" if shades.count(BLACK) + shades.count(None) < count else None


def counts_met(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for room in puzzle.room_cells:
        for r, c in room:
            clue = puzzle.clues[r][c]
            if isinstance(clue, int) and (fault := miscounted(room, values, clue)):
                message = f"The room with the {clue} at {name_cell((r, c))} has {fault} black cells."
                yield Violation("count", room, message)


def no_run_over_two_borders(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    whites = {cell for cell, value in values.items() if value == WHITE}
    borders = puzzle.borders
    for side, (dr, dc) in SIDES.items():
        for r, c in values:
            if (r, c) in whites and (r - dr, c - dc) not in whites:
                run, crossed = [(r, c)], 0
                while (r + dr, c + dc) in whites:
                    crossed += (r, c, side) in borders
                    r, c = r + dr, c + dc
                    run.append((r, c))
                if crossed > 1:
                    message = f"The white run from {name_cell(run[0])} to {name_cell(run[-1])}"
                    yield Violation("spanner", tuple(run), f"{message} crosses {crossed} borders.")


def all_rooms_symmetric(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for room in puzzle.room_cells:
        yield from _symmetric(room, values)


def letters_obeyed(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for room in puzzle.room_cells:
        clues = {puzzle.clues[r][c] for r, c in room}
        if "S" in clues:
            yield from _symmetric(room, values)
        if "A" in clues and all(a is not None and a == b for a, b in _turned(room, values).values()):
            message = f"The room at {name_cell(room[0])} is marked A, but is the same after a half turn."
            yield Violation("asymmetry", room, message)


def _symmetric(room: Sequence[Cell], values: Values) -> Iterator[Violation]:
    if odd := tuple(cell for cell, pair in _turned(room, values).items() if set(pair) == {WHITE, BLACK}):
        yield Violation("symmetry", odd, f"The room at {name_cell(room[0])} differs after a half turn.")


def _turned(room: Sequence[Cell], values: Values) -> dict[Cell, tuple[int | None, int | None]]:
    """Each cell's value, and the value opposite it in the room; outside the room counts as white."""
    top, bottom = room[0][0], room[-1][0]
    left, right = min(c for _, c in room), max(c for _, c in room)
    inside = {cell: values.get(cell) for cell in room}
    return {(r, c): (inside[r, c], inside.get((top + bottom - r, left + right - c), WHITE)) for r, c in room}

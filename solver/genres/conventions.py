"""What published puzzles look like. Each function yields the cells that do not."""

from collections.abc import Iterator

from solver.constraints.shading import half_turn
from solver.model import LETTERS, Cell, Puzzle


def clues_are_numbers(puzzle: Puzzle) -> Iterator[Cell]:
    return (cell for cell, clue in puzzle.clue_cells.items() if clue in LETTERS)


def no_cell_has_a_clue(puzzle: Puzzle) -> Iterator[Cell]:
    return iter(puzzle.clue_cells)


def rooms_of_at_least(size: int, puzzle: Puzzle) -> Iterator[Cell]:
    return (cell for room in puzzle.room_cells if len(room) < size for cell in room)


def givens_fit_rooms(puzzle: Puzzle) -> Iterator[Cell]:
    for room in puzzle.room_cells:
        for r, c in room:
            if isinstance(clue := puzzle.clues[r][c], int) and not 1 <= clue <= len(room):
                yield (r, c)


def one_clue_a_room(puzzle: Puzzle) -> Iterator[Cell]:
    """At most one number, and at most one letter beside it."""
    for room in puzzle.room_cells:
        clued = [cell for cell in room if cell in puzzle.clue_cells]
        for letters in (False, True) if len(clued) > 1 else ():
            alike = [cell for cell in clued if (puzzle.clue_cells[cell] in LETTERS) == letters]
            if len(alike) > 1:
                yield from alike


def counts_fit_rooms(puzzle: Puzzle) -> Iterator[Cell]:
    """Black cells never share a side, so each domino that fits in a room holds at most one."""
    for room in puzzle.room_cells:
        counts = [((r, c), clue) for r, c in room if isinstance(clue := puzzle.clues[r][c], int)]
        if counts:
            most = len(room) - _dominoes(room)
            yield from (cell for cell, count in counts if count > most)


def rooms_are_rectangles(puzzle: Puzzle) -> Iterator[Cell]:
    for room in puzzle.room_cells:
        rows, cols = zip(*room, strict=True)
        if len(room) != len(set(rows)) * len(set(cols)):
            yield from room


def rooms_are_symmetric(puzzle: Puzzle) -> Iterator[Cell]:
    for room in puzzle.room_cells:
        if set(half_turn(room)) != set(room):
            yield from room


def _dominoes(room: tuple[Cell, ...]) -> int:
    """How many dominoes fit when laid greedily; the most possible in a rectangle."""
    free = set(room)
    for r, c in room:
        for other in ((r, c + 1), (r + 1, c)):
            if (r, c) in free and other in free:
                free -= {(r, c), other}
    return (len(room) - len(free)) // 2

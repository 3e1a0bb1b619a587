"""How unlike a genre a puzzle looks, as a log-odds cost. The rules decide; this breaks ties and orders a search."""

from solver.genres.conventions import rooms_are_rectangles
from solver.model import Puzzle

USUAL = 2.0  # a genre with no habits of its own; for a variant, on top of its parent's cost
LARGEST_NUMBER_ROOM = 16  # cells; no publisher prints larger ones outside sudoku
FEWEST_HEADS = 5  # clues in rooms of three cells or more


def usual(puzzle: Puzzle) -> float:
    return USUAL


def odd_rooms(puzzle: Puzzle) -> int:
    """How many rooms are no rectangles."""
    return len({puzzle.rooms[r][c] for r, c in rooms_are_rectangles(puzzle)})


def share_of_rooms(puzzle: Puzzle, sizes: range) -> float:
    return sum(len(room) in sizes for room in puzzle.room_cells) / len(puzzle.room_cells)


def rooms_of_mean_size(least: float, most: float, puzzle: Puzzle) -> float:
    """For a genre without clues, whose rooms are all that there is to see."""
    mean = sum(map(len, puzzle.room_cells)) / len(puzzle.room_cells)
    return min(USUAL, max(0.0, least - mean, mean - most))


def numbered_rooms(puzzle: Puzzle) -> float:
    """Rooms that hold 1 to n are small, of several shapes, and not all the size of a row as in a sudoku."""
    sizes = set(map(len, puzzle.room_cells))
    cost = 1.0
    if not odd_rooms(puzzle):
        cost += 3
    if sizes == {puzzle.rows}:
        cost += 3
    if max(sizes) > LARGEST_NUMBER_ROOM:
        cost += 15
    if _clues_head_rooms(puzzle):
        cost += 5
    return cost


def _clues_head_rooms(puzzle: Puzzle) -> bool:
    """Whether every clue stands in its room's corner, as counts do, and too many for that to be chance."""
    heads = 0
    for r, c in puzzle.clue_cells:
        room = puzzle.room_cells[puzzle.rooms[r][c] or 0]
        if (r, c) not in (room[0], min(room, key=lambda cell: cell[::-1])):
            return False
        heads += len(room) > 2
    return heads >= FEWEST_HEADS


def counts_at_top(puzzle: Puzzle) -> float:
    """A room's count stands in its top row."""
    tops = [puzzle.room_cells[puzzle.rooms[r][c] or 0][0][0] == r for r, c in puzzle.clue_cells]
    return min(5.0, len(tops)) if sum(tops) < 0.7 * len(tops) else 0.0

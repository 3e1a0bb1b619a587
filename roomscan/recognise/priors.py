"""How unlike a genre a puzzle looks, as a log-odds cost. The rules decide; this breaks ties and orders the search."""

from __future__ import annotations

from collections.abc import Callable

from solver import Puzzle
from solver.genres import GENRES
from solver.genres.conventions import rooms_are_rectangles

USUAL = 2.0  # a genre that has no entry below, on top of its parent's cost
LARGEST_NUMBER_ROOM = 16  # cells; no publisher prints larger ones outside sudoku


def look_cost(puzzle: Puzzle) -> float:
    if puzzle.genre in _LOOKS:
        return _LOOKS[puzzle.genre](puzzle)
    parent = _LOOKS.get(GENRES[puzzle.genre].parent or "")
    return USUAL + (parent(puzzle) if parent else 0.0)


def _odd_rooms(puzzle: Puzzle) -> int:
    return len({puzzle.rooms[r][c] for r, c in rooms_are_rectangles(puzzle)})


def _share(puzzle: Puzzle, sizes: range) -> float:
    return sum(len(room) in sizes for room in puzzle.room_cells) / len(puzzle.room_cells)


def _numbers(puzzle: Puzzle) -> float:
    sizes = set(map(len, puzzle.room_cells))
    return 1 + 3 * (not _odd_rooms(puzzle)) + 3 * (sizes == {puzzle.rows}) + 15 * (max(sizes) > LARGEST_NUMBER_ROOM)


def _ripple(puzzle: Puzzle) -> float:
    """Its rooms come in all sizes, with many of one to three cells."""
    return _numbers(puzzle) + 6 * max(0, 0.4 - _share(puzzle, range(1, 4)))


def _suguru(puzzle: Puzzle) -> float:
    """Most of its rooms have four to seven cells."""
    return _numbers(puzzle) + 6 * max(0, 0.65 - _share(puzzle, range(4, 8)))


def _shading(puzzle: Puzzle) -> float:
    """Its clues stand in their rooms' top rows."""
    tops = [puzzle.room_cells[puzzle.rooms[r][c] or 0][0][0] == r for r, c in puzzle.clue_cells]
    return min(5.0, len(tops)) * (sum(tops) < 0.7 * len(tops))


def _heyawacky(puzzle: Puzzle) -> float:
    """With only an odd room or two, it is likelier a Heyawake with a border misread."""
    return _shading(puzzle) + 2 + 3 * (_odd_rooms(puzzle) <= len(puzzle.room_cells) // 8)


_LOOKS: dict[str, Callable[[Puzzle], float]] = {
    "ripple": _ripple,
    "suguru": _suguru,
    "sudoku": lambda puzzle: 0.0,
    "heyawake": _shading,
    "heyawacky": _heyawacky,
}

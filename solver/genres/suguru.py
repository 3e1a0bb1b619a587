"""Suguru: a room of n cells holds 1 to n, and equal numbers do not touch, even at a corner."""

from solver.checker import numbers as check
from solver.constraints.numbers import NoTouching, rooms_hold_each_number
from solver.genres.conventions import clues_are_numbers, givens_fit_rooms
from solver.genres.genre import Genre, Link
from solver.genres.looks import numbered_rooms, share_of_rooms
from solver.model import Puzzle


def look(puzzle: Puzzle) -> float:
    """Most of its rooms have four to seven cells."""
    return numbered_rooms(puzzle) + 6 * max(0, 0.65 - share_of_rooms(puzzle, range(4, 8)))


SUGURU = Genre(
    name="suguru",
    title="Suguru",
    other_titles=("Tectonic", "Number Blocks", "ナンバーブロック"),
    statement=(
        "Write a number in every cell, so that a room of n cells holds 1 to n. Equal numbers never touch, "
        "not even at a corner."
    ),
    shading=False,
    clues="cell",
    rules=(rooms_hold_each_number, lambda puzzle: [NoTouching(puzzle)]),
    checks=(
        check.givens_kept,
        check.numbers_fit_rooms,
        check.no_repeats_in_rooms,
        check.equal_numbers_not_touching,
    ),
    conventions=(clues_are_numbers, givens_fit_rooms),
    deductions="solver.deductions.numbers:SUGURU_HINTS",
    look=look,
    link=Link("suguru"),
    penpa_tags=("suguru",),
)

"""Heyawacky: Heyawake with rooms of any shape."""

from dataclasses import replace

from solver.genres.conventions import clues_are_numbers
from solver.genres.heyawake import CONVENTIONS, HEYAWAKE
from solver.genres.looks import USUAL, counts_at_top, odd_rooms
from solver.model import Puzzle


def look(puzzle: Puzzle) -> float:
    """With only an odd room or two, it is likelier a Heyawake with a border misread."""
    nearly_rectangles = odd_rooms(puzzle) <= len(puzzle.room_cells) // 8
    return counts_at_top(puzzle) + USUAL + (3 if nearly_rectangles else 0)


HEYAWACKY = replace(
    HEYAWAKE,
    name="heyawacky",
    title="Heyawacky",
    other_titles=("Irregular Heyawake", "変形へやわけ"),
    parent=HEYAWAKE.name,
    conventions=(*CONVENTIONS, clues_are_numbers),
    look=look,
    penpa_tags=("heyawacky",),
)

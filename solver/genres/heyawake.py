"""Heyawake: shade cells in rectangular rooms."""

from solver.checker import shading as check
from solver.constraints.connectivity import whites_connected
from solver.constraints.impossible import no_letters
from solver.constraints.packing import packing_bound
from solver.constraints.shading import blacks_apart, room_counts, spanners
from solver.genres.conventions import (
    clues_are_numbers,
    counts_fit_rooms,
    one_clue_a_room,
    rooms_are_rectangles,
)
from solver.genres.genre import Genre, Link
from solver.genres.looks import USUAL, counts_at_top
from solver.model import Puzzle

# What every variant shares.
STATEMENT = (
    "Shade some cells. A number says how many cells of its room are black. Black cells never share a side, "
    "and the white cells form one area. No straight run of white cells crosses two bold borders."
)
RULES = (blacks_apart, room_counts, spanners, whites_connected, packing_bound)
CHECKS = (
    check.only_black_and_white,
    check.blacks_not_adjacent,
    check.counts_met,
    check.no_run_over_two_borders,
    check.whites_in_one_area,
)
CONVENTIONS = (one_clue_a_room, counts_fit_rooms)


def variant_look(puzzle: Puzzle) -> float:
    return USUAL + counts_at_top(puzzle)


HEYAWAKE = Genre(
    name="heyawake",
    title="Heyawake",
    other_titles=("へやわけ",),
    statement=STATEMENT,
    shading=True,
    clues="room",
    rules=(*RULES, no_letters),
    checks=(*CHECKS, check.no_letter_clues),
    conventions=(*CONVENTIONS, clues_are_numbers, rooms_are_rectangles),
    deductions="solver.deductions.heyawake:HEYAWAKE_HINTS",
    look=counts_at_top,
    link=Link("heyawake"),
    penpa_tags=("heyawake",),
)

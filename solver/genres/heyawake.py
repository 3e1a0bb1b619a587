"""Heyawake: shade cells in rectangular rooms.

Black cells share no side, the white cells are connected, a room's number is its count of black cells,
and no straight white run crosses two borders.
"""

from solver.checker import shading as check
from solver.constraints import no_letters
from solver.constraints.connectivity import whites_connected
from solver.constraints.packing import packing_bound
from solver.constraints.shading import blacks_apart, room_counts, spanners
from solver.genres.conventions import (
    clues_are_numbers,
    counts_fit_rooms,
    one_clue_a_room,
    rooms_are_rectangles,
)
from solver.genres.genre import Genre

# What every variant shares.
RULES = (blacks_apart, room_counts, spanners, whites_connected, packing_bound)
CHECKS = (
    check.only_black_and_white,
    check.blacks_not_adjacent,
    check.counts_met,
    check.no_run_over_two_borders,
    check.whites_in_one_area,
)
CONVENTIONS = (one_clue_a_room, counts_fit_rooms)

HEYAWAKE = Genre(
    name="heyawake",
    title="Heyawake",
    link_name="heyawake",
    shading=True,
    rules=(*RULES, no_letters),
    checks=(*CHECKS, check.no_letter_clues),
    conventions=(*CONVENTIONS, clues_are_numbers, rooms_are_rectangles),
)

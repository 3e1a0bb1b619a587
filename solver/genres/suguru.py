"""Suguru: a room of n cells holds 1 to n, and equal numbers do not touch, even at a corner."""

from solver.checker import numbers as check
from solver.constraints.numbers import NoTouching, rooms_hold_each_number
from solver.genres.conventions import clues_are_numbers, givens_fit_rooms
from solver.genres.genre import Genre

SUGURU = Genre(
    name="suguru",
    title="Suguru",
    aliases=("tectonic",),
    link_name="suguru",
    shading=False,
    rules=(rooms_hold_each_number, lambda puzzle: [NoTouching(puzzle)]),
    checks=(
        check.givens_kept,
        check.numbers_fit_rooms,
        check.no_repeats_in_rooms,
        check.equal_numbers_not_touching,
    ),
    conventions=(clues_are_numbers, givens_fit_rooms),
)

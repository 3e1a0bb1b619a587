"""Ripple Effect: a room of n cells holds 1 to n, and equal numbers k in a line are over k cells apart."""

from solver.checker import numbers as check
from solver.constraints.numbers import Spacing, rooms_hold_each_number
from solver.genres.conventions import clues_are_numbers, givens_fit_rooms
from solver.genres.genre import Genre

RIPPLE = Genre(
    name="ripple",
    title="Ripple Effect",
    aliases=("ripple-effect", "hakyuu", "hakyuu-kouka", "hakyukoka"),
    link_name="ripple",
    shading=False,
    rules=(rooms_hold_each_number, lambda puzzle: [Spacing(puzzle)]),
    checks=(
        check.givens_kept,
        check.numbers_fit_rooms,
        check.no_repeats_in_rooms,
        check.equal_numbers_spaced,
    ),
    conventions=(clues_are_numbers, givens_fit_rooms),
)

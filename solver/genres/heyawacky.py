"""Heyawacky: Heyawake with rooms of any shape."""

from dataclasses import replace

from solver.genres.conventions import clues_are_numbers
from solver.genres.heyawake import CONVENTIONS, HEYAWAKE

HEYAWACKY = replace(
    HEYAWAKE,
    name="heyawacky",
    title="Heyawacky",
    parent=HEYAWAKE.name,
    conventions=(*CONVENTIONS, clues_are_numbers),
)

"""Ayeheya: Heyawake in which each room's black cells look the same after a half turn."""

from collections.abc import Iterator

from solver.checker.shading import all_rooms_symmetric
from solver.constraints.shading import Symmetric
from solver.genres.conventions import clues_are_numbers, rooms_are_symmetric
from solver.genres.genre import Genre, Link
from solver.genres.heyawake import CONVENTIONS, HEYAWAKE, STATEMENT, variant_look
from solver.model import Puzzle
from solver.state import Constraint


def symmetric_rooms(puzzle: Puzzle) -> Iterator[Constraint]:
    return (Symmetric(puzzle, room) for room in puzzle.room_cells)


AYEHEYA = Genre(
    name="ayeheya",
    title="Ayeheya",
    other_titles=("∀人∃HEYA",),
    statement=f"{STATEMENT} The black cells of every room look the same after a half turn about its centre.",
    parent=HEYAWAKE.name,
    shading=True,
    clues="room",
    rules=(*HEYAWAKE.rules, symmetric_rooms),
    checks=(*HEYAWAKE.checks, all_rooms_symmetric),
    conventions=(*CONVENTIONS, clues_are_numbers, rooms_are_symmetric),
    deductions="solver.deductions.heyawake:HEYAWAKE_HINTS",
    look=variant_look,
    link=Link("ayeheya"),
    penpa_tags=("ayeheya (ekawayeh)",),
)

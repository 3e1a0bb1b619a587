"""Ayeheya: Heyawake in which each room's black cells look the same after a half turn."""

from collections.abc import Iterator

from solver.board import Constraint
from solver.checker.shading import all_rooms_symmetric
from solver.constraints.shading import Symmetric
from solver.genres.conventions import clues_are_numbers, rooms_are_symmetric
from solver.genres.genre import Genre
from solver.genres.heyawake import CONVENTIONS, HEYAWAKE
from solver.model import Puzzle


def symmetric_rooms(puzzle: Puzzle) -> Iterator[Constraint]:
    return (Symmetric(puzzle, room) for room in puzzle.room_cells)


AYEHEYA = Genre(
    name="ayeheya",
    title="Ayeheya",
    parent=HEYAWAKE.name,
    link_name="ayeheya",
    shading=True,
    rules=(*HEYAWAKE.rules, symmetric_rooms),
    checks=(*HEYAWAKE.checks, all_rooms_symmetric),
    conventions=(*CONVENTIONS, clues_are_numbers, rooms_are_symmetric),
)

"""Symmetry Heyawake: a room marked S looks the same after a half turn, and one marked A does not."""

from collections.abc import Iterator

from solver.checker.shading import letters_obeyed
from solver.constraints.shading import Asymmetric, Symmetric
from solver.genres.conventions import rooms_are_symmetric
from solver.genres.genre import Genre
from solver.genres.heyawake import CHECKS, CONVENTIONS, HEYAWAKE, RULES, STATEMENT, variant_look
from solver.model import Puzzle
from solver.state import Constraint


def lettered_rooms(puzzle: Puzzle) -> Iterator[Constraint]:
    for room in puzzle.room_cells:
        cell_of = {puzzle.clues[r][c]: (r, c) for r, c in room}
        for letter, constraint in (("S", Symmetric), ("A", Asymmetric)):
            if letter in cell_of:
                yield constraint(puzzle, room, [cell_of[letter]])


SYMMETRY_HEYAWAKE = Genre(
    name="symmetry-heyawake",
    title="Symmetry Heyawake",
    other_titles=("Ekawayeh", "Ayaheya", "点対称へやわけ"),
    statement=(
        f"{STATEMENT} The black cells of a room marked S look the same after a half turn about its centre, "
        "and those of a room marked A do not."
    ),
    parent=HEYAWAKE.name,
    shading=True,
    clues="room",
    letters=True,
    rules=(*RULES, lettered_rooms),
    checks=(*CHECKS, letters_obeyed),
    conventions=(*CONVENTIONS, rooms_are_symmetric),
    deductions="solver.deductions.heyawake:HEYAWAKE_HINTS",
    look=variant_look,
    penpa_tags=("symmetry heyawake",),
)

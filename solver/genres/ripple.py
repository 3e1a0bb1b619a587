"""Ripple Effect: a room of n cells holds 1 to n, and equal numbers k in a line are over k cells apart."""

from collections.abc import Iterator

from solver.checker import numbers as check
from solver.constraints.numbers import Spacing, rooms_hold_each_number
from solver.genres.conventions import clues_are_numbers, givens_fit_rooms
from solver.genres.genre import Genre, Link
from solver.genres.looks import numbered_rooms, share_of_rooms
from solver.model import UNKNOWN_CLUE, Cell, Puzzle
from solver.state import Constraint


def question_marks(puzzle: Puzzle) -> set[Cell]:
    """Setters put a "?" in a cell that is out of play. It counts towards its room's size, and stays unfilled."""
    return {cell for cell, clue in puzzle.clue_cells.items() if clue == UNKNOWN_CLUE}


def rules(puzzle: Puzzle) -> Iterator[Constraint]:
    yield from rooms_hold_each_number(puzzle, question_marks(puzzle))
    yield Spacing(puzzle)


def look(puzzle: Puzzle) -> float:
    """Its rooms come in all sizes, with many of one to three cells."""
    return numbered_rooms(puzzle) + 6 * max(0, 0.4 - share_of_rooms(puzzle, range(1, 4)))


RIPPLE = Genre(
    name="ripple",
    title="Ripple Effect",
    other_titles=("Hakyuu", "Hakyuu Kouka", "Hakyukoka", "Seismic", "波及効果"),
    statement=(
        "Write a number in every cell, so that a room of n cells holds 1 to n. Where a number is repeated in a row "
        "or column, at least that many cells lie between the two."
    ),
    shading=False,
    clues="cell",
    unfilled=question_marks,
    rules=(rules,),
    checks=(
        check.givens_kept,
        check.numbers_fit_rooms,
        check.no_repeats_in_rooms,
        check.equal_numbers_spaced,
    ),
    conventions=(clues_are_numbers, givens_fit_rooms),
    deductions="solver.deductions.numbers:RIPPLE_HINTS",
    look=look,
    link=Link("ripple"),
    penpa_tags=("ripple effect",),
)

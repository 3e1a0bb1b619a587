"""Norinori: shade two cells in each room, so that the black cells form dominoes."""

from collections.abc import Iterator
from functools import partial

from solver.checker import shading as check
from solver.checker.violation import Values, Violation
from solver.constraints.dominoes import Dominoes
from solver.constraints.impossible import no_clues
from solver.constraints.shading import Count
from solver.genres.conventions import no_cell_has_a_clue, rooms_of_at_least
from solver.genres.genre import Genre, Link
from solver.genres.looks import rooms_of_mean_size
from solver.model import BLACK, WHITE, Puzzle, name_cell
from solver.state import Constraint, indices


def rules(puzzle: Puzzle) -> Iterator[Constraint]:
    for room in puzzle.room_cells:
        yield Count(indices(puzzle, room), 2, rule="each room has two black cells")
    yield Dominoes(puzzle)


def two_in_each_room(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for room in puzzle.room_cells:
        if fault := check.miscounted(room, values, 2):
            yield Violation("count", room, f"The room at {name_cell(room[0])} has {fault} black cells.")


def blacks_in_pairs(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    board = {cell for room in puzzle.room_cells for cell in room}
    for (r, c), value in values.items():
        if value == BLACK:
            beside = [cell for cell in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) if cell in board]
            if len(blacks := [cell for cell in beside if values.get(cell) == BLACK]) > 1:
                message = f"The black cell at {name_cell((r, c))} shares a side with more than one other."
                yield Violation("domino", ((r, c), *blacks), message)
            elif all(values.get(cell) == WHITE for cell in beside):
                yield Violation("domino", ((r, c),), f"The black cell at {name_cell((r, c))} stands alone.")


NORINORI = Genre(
    name="norinori",
    title="Norinori",
    other_titles=("Nori Nori", "のりのり"),
    statement="Shade exactly two cells in every room. Each black cell shares a side with exactly one other.",
    secondary=True,
    shading=True,
    clues="none",
    rules=(no_clues, rules),
    checks=(check.only_black_and_white, check.nothing_printed, two_in_each_room, blacks_in_pairs),
    conventions=(no_cell_has_a_clue, partial(rooms_of_at_least, 2)),
    look=partial(rooms_of_mean_size, 4, 6),
    deductions="solver.deductions.norinori:NORINORI_HINTS",
    link=Link("norinori"),
    penpa_tags=("norinori",),
)

"""Aqre: shade one area, with no four cells of one colour in a line."""

from collections.abc import Iterator
from functools import partial

from solver.checker import shading as check
from solver.checker.violation import Values, Violation
from solver.constraints.area import Connected
from solver.constraints.impossible import no_letters
from solver.constraints.shading import NotAll, blocks, room_counts
from solver.constraints.tally import tallies
from solver.genres.conventions import clues_are_numbers, counts_fit_rooms, one_clue_a_room
from solver.genres.genre import Genre, Link
from solver.genres.looks import USUAL, counts_at_top
from solver.model import BLACK, SIDES, WHITE, Cell, Puzzle, name_cell
from solver.state import Constraint

RUN = 4  # cells in a line that may not have one colour


def rules(puzzle: Puzzle) -> Iterator[Constraint]:
    lines = [*blocks(puzzle, 1, RUN), *blocks(puzzle, RUN, 1)]
    for line in lines:
        yield NotAll(line, BLACK, "no four cells in a line are black")
        yield NotAll(line, WHITE, "no four cells in a line are white")
    yield Connected(puzzle, BLACK, anchors=lines)


def no_four_in_a_line(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for dr, dc in SIDES.values():
        for (r, c), value in values.items():
            run = [(r, c)]
            if values.get((r - dr, c - dc)) != value:
                while values.get(ahead := (r + len(run) * dr, c + len(run) * dc)) == value:
                    run.append(ahead)
            if len(run) >= RUN:
                message = f"The {len(run)} cells from {name_cell(run[0])} to {name_cell(run[-1])} have one colour."
                yield Violation("run", tuple(run), message)


def counts_leave_both_colours(puzzle: Puzzle) -> Iterator[Cell]:
    """Every four cells of a room that lie in a line hold a black cell and a white one."""
    for (r, c), clue in puzzle.clue_cells.items():
        if isinstance(clue, int):
            room = puzzle.room_cells[puzzle.rooms[r][c] or 0]
            lines = max(_lines_within(room, step) for step in SIDES.values()) if len(room) >= RUN else 0
            if not lines <= clue <= len(room) - lines:
                yield (r, c)


def _lines_within(room: tuple[Cell, ...], step: Cell) -> int:
    """How many lines of four fit in a room in one direction, without overlap."""
    length: dict[Cell, int] = {}
    for r, c in room:
        length[r, c] = length.get((r - step[0], c - step[1]), 0) + 1
    return sum(cells % RUN == 0 for cells in length.values())


def look(puzzle: Puzzle) -> float:
    """Nearly nine in ten have a count that is too high for a Heyawake, whose black cells keep apart."""
    return USUAL + counts_at_top(puzzle) + (0 if any(counts_fit_rooms(puzzle)) else 4)


AQRE = Genre(
    name="aqre",
    title="Aqre",
    statement=(
        "Shade some cells. A number says how many cells of its room are black. All black cells form one area. "
        "No four cells in a row or column that follow each other have the same colour."
    ),
    secondary=True,
    shading=True,
    clues="room",
    rules=(no_letters, room_counts, partial(tallies, RUN), rules),
    checks=(
        check.only_black_and_white,
        check.no_letter_clues,
        check.counts_met,
        no_four_in_a_line,
        check.blacks_in_one_area,
    ),
    conventions=(clues_are_numbers, one_clue_a_room, counts_leave_both_colours),
    look=look,
    deductions="solver.deductions.aqre:AQRE_HINTS",
    link=Link("aqre", walls_always=True, variant_flags=(("b", "each border touches exactly one black cell"),)),
    penpa_tags=("aqre",),
)

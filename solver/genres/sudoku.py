"""Sudoku: each row, column and room holds 1 to n. Rooms are boxes or jigsaw shapes."""

from collections.abc import Iterator

from solver.checker import numbers as check
from solver.constraints.impossible import Impossible
from solver.constraints.numbers import EachOnce, rooms_hold_each_number
from solver.genres.conventions import clues_are_numbers, givens_fit_rooms
from solver.genres.genre import Genre, Link
from solver.model import Cell, Puzzle
from solver.state import Constraint


def n_rooms_of_n_cells(puzzle: Puzzle) -> Iterator[Cell]:
    size = puzzle.rows
    for r, row in enumerate(puzzle.rooms):
        for c, room in enumerate(row):
            if puzzle.cols != size or room is None or len(puzzle.room_cells[room]) != size:
                yield (r, c)


def lines_hold_each_number(puzzle: Puzzle) -> Iterator[Constraint]:
    if any(n_rooms_of_n_cells(puzzle)):
        yield Impossible("rows, columns and rooms are all of one size")
        return
    size = puzzle.rows
    for line in range(size):
        yield EachOnce("row", tuple(range(line * size, (line + 1) * size)))
        yield EachOnce("column", tuple(range(line, size * size, size)))


SUDOKU = Genre(
    name="sudoku",
    title="Sudoku",
    other_titles=("Jigsaw Sudoku", "Irregular Sudoku", "Number Place", "数独", "ナンプレ", "ナンバープレース"),
    aliases=("jigsaw",),
    statement=(
        "Write a number in every cell, so that each row, each column and each room holds every number "
        "from 1 to the width of the grid."
    ),
    shading=False,
    clues="cell",
    rules=(rooms_hold_each_number, lines_hold_each_number),
    checks=(
        check.sudoku_shaped,
        check.givens_kept,
        check.numbers_fit_rooms,
        check.no_repeats_in_rooms,
        check.no_repeats_in_lines,
    ),
    conventions=(clues_are_numbers, givens_fit_rooms, n_rooms_of_n_cells),
    deductions="solver.deductions.numbers:SUDOKU_HINTS",
    look=lambda puzzle: 0.0,  # its conventions leave no room for chance
    link=Link("sudoku", boxes=True),
    penpa_tags=("sudoku", "classic", "irregular"),
)

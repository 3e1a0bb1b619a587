"""LITS: shade a tetromino in each room, so that they form one area."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from solver.checker import shading as check
from solver.checker.violation import Values, Violation
from solver.constraints.area import Connected
from solver.constraints.impossible import no_clues
from solver.constraints.shading import NotAll, blocks
from solver.constraints.tetrominoes import a_tetromino_in_each_room
from solver.genres.conventions import no_cell_has_a_clue, rooms_of_at_least
from solver.genres.genre import Genre, Link
from solver.genres.looks import rooms_of_mean_size
from solver.model import BLACK, Cell, Puzzle, areas, name_cell
from solver.state import Constraint


def rules(puzzle: Puzzle) -> Iterator[Constraint]:
    tetrominoes = a_tetromino_in_each_room(puzzle)
    yield from tetrominoes
    for square in blocks(puzzle, 2, 2):
        yield NotAll(square, BLACK, "no 2 x 2 square is all black")
    yield Connected(puzzle, BLACK, [tetromino.cells for tetromino in tetrominoes])


def one_tetromino_a_room(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for room in puzzle.room_cells:
        blacks = [cell for cell in room if values.get(cell) == BLACK]
        if fault := check.miscounted(room, values, 4):
            yield Violation("count", room, f"The room at {name_cell(room[0])} has {fault} black cells.")
        elif len(blacks) == 4 and len(list(areas(blacks))) > 1:
            message = f"The black cells of the room at {name_cell(room[0])} are not one piece."
            yield Violation("tetromino", tuple(blacks), message)


def no_black_square(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    blacks = {cell for cell, value in values.items() if value == BLACK}
    for r, c in sorted(blacks):
        if blacks.issuperset(square := ((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1))):
            yield Violation("square", square, f"The 2 x 2 square at {name_cell((r, c))} is all black.")


def like_shapes_apart(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    pieces = (tuple(cell for cell in room if values.get(cell) == BLACK) for room in puzzle.room_cells)
    piece_at = {cell: piece for piece in pieces if len(piece) == 4 for cell in piece}
    touching = {
        (piece, piece_at[other])
        for (r, c), piece in piece_at.items()
        for other in ((r, c + 1), (r + 1, c))
        if other in piece_at and other not in piece
    }
    for first, second in sorted({tuple(sorted(pair)) for pair in touching}):
        if _shape(first) == _shape(second):
            message = f"The tetrominoes at {name_cell(first[0])} and {name_cell(second[0])} have one shape and touch."
            yield Violation("same-shape", first + second, message)


def _shape(piece: Sequence[Cell]) -> list[int]:
    """The squared distances between its cells, which no turn or mirror changes."""
    return sorted((r - r2) ** 2 + (c - c2) ** 2 for (r, c), (r2, c2) in combinations(piece, 2))


LITS = Genre(
    name="lits",
    title="LITS",
    other_titles=("Nuruomino", "ヌルオミノ"),
    statement=(
        "Shade four joined cells, a tetromino, in every room. All black cells form one area, which covers no "
        "2 x 2 square. Two tetrominoes of one shape, even turned or mirrored, never share a side."
    ),
    secondary=True,
    shading=True,
    clues="none",
    rules=(no_clues, rules),
    checks=(
        check.only_black_and_white,
        check.nothing_printed,
        one_tetromino_a_room,
        no_black_square,
        like_shapes_apart,
        check.blacks_in_one_area,
    ),
    conventions=(no_cell_has_a_clue, partial(rooms_of_at_least, 4)),
    look=partial(rooms_of_mean_size, 6, 10),
    deductions="solver.deductions.lits:LITS_HINTS",
    link=Link("lits", old_flags="d"),
    penpa_tags=("lits",),
)

"""Star Battle: the same number of stars in each row, column and room, and no two touch."""

from collections.abc import Iterator

from solver.checker import shading as check
from solver.checker.violation import Values, Violation
from solver.constraints.impossible import Impossible, no_clues
from solver.constraints.shading import Count, StarsApart
from solver.genres.conventions import no_cell_has_a_clue, rooms_of_at_least
from solver.genres.genre import STAR, Genre, Link
from solver.model import BLACK, Cell, Puzzle, PuzzleError, name_cell
from solver.state import Constraint, indices

SIDE_PER_STAR = 4  # two rows hold twice the stars, each in a 2 x 2 square of its own


def stars_of(puzzle: Puzzle) -> int:
    if puzzle.stars is None:
        raise PuzzleError('this Star Battle has no number of stars yet; give it "stars"')
    return puzzle.stars


def units(puzzle: Puzzle) -> Iterator[tuple[str, tuple[Cell, ...]]]:
    """Each row, column and room, with the word for it."""
    for r, row in enumerate(puzzle.rooms):
        yield "row", tuple((r, c) for c in range(len(row)))
    for c in range(puzzle.cols):
        yield "column", tuple((r, c) for r in range(puzzle.rows))
    for room in puzzle.room_cells:
        yield "room", room


def rules(puzzle: Puzzle) -> Iterator[Constraint]:
    stars = stars_of(puzzle)
    if not puzzle.rows == puzzle.cols == len(puzzle.room_cells):
        yield Impossible("there are as many rooms as rows and as columns")
    yield StarsApart(puzzle)
    for kind, cells in units(puzzle):
        unblocked = indices(puzzle, ((r, c) for r, c in cells if puzzle.rooms[r][c] is not None))
        yield Count(unblocked, stars, kind=kind, rule=f"each {kind} has {stars} {'star' if stars == 1 else 'stars'}")


def stars_counted(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for kind, cells in units(puzzle):
        unblocked = tuple((r, c) for r, c in cells if puzzle.rooms[r][c] is not None)
        if fault := check.miscounted(unblocked, values, stars_of(puzzle)):
            yield Violation("count", unblocked, f"The {kind} at {name_cell(cells[0])} has {fault} stars.")


def stars_not_touching(puzzle: Puzzle, values: Values) -> Iterator[Violation]:
    for (r, c), value in values.items():
        for other in ((r, c + 1), (r + 1, c - 1), (r + 1, c), (r + 1, c + 1)) if value == BLACK else ():
            if values.get(other) == BLACK:
                message = f"The stars at {name_cell((r, c))} and {name_cell(other)} touch."
                yield Violation("touching", ((r, c), other), message)


def as_many_rooms_as_rows(puzzle: Puzzle) -> Iterator[Cell]:
    """With rooms to spare the smallest are suspect, and with too few the largest."""
    rooms = sorted(puzzle.room_cells, key=len)
    spare = len(rooms) - puzzle.rows
    if puzzle.rows == puzzle.cols:
        rooms = rooms[:spare] if spare >= 0 else rooms[spare:]
    return (cell for room in rooms for cell in room)


def space_for_the_stars(puzzle: Puzzle) -> Iterator[Cell]:
    stars = puzzle.stars or 1
    if puzzle.rows < SIDE_PER_STAR * stars:
        return (cell for room in puzzle.room_cells for cell in room)
    return rooms_of_at_least(2 * stars - 1, puzzle)  # a cell lies between each two


STAR_BATTLE = Genre(
    name="star-battle",
    title="Star Battle",
    other_titles=("Starbattle", "Two Not Touch", "スターバトル"),
    statement=(
        "Place stars so that every row, every column and every room holds the given number of them. "
        "Stars never touch, not even at a corner."
    ),
    secondary=True,
    shading=True,
    symbol=STAR,
    clues="none",
    star_counts=(1, 2, 3),
    rules=(no_clues, rules),
    checks=(check.only_black_and_white, check.nothing_printed, stars_counted, stars_not_touching),
    conventions=(no_cell_has_a_clue, as_many_rooms_as_rows, space_for_the_stars),
    look=lambda puzzle: 0.0,  # its conventions leave little room for chance
    deductions="solver.deductions.star_battle:STAR_BATTLE_HINTS",
    link=Link("starbattle"),
    penpa_tags=("starbattle", "star battle"),
)

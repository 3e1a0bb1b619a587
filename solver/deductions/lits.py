"""The repertoire of LITS: the tetrominoes that fit a room, by itself and with its neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from solver.constraints.shading import Count, NotAll
from solver.constraints.tetrominoes import Tetromino
from solver.deductions.areas import ONE_AREA, cuts_off
from solver.deductions.counts import COUNTING
from solver.deductions.deduction import Deduction, Meaning, Pattern, Sign
from solver.deductions.links import Broken, Forced, Told, breach, link
from solver.deductions.position import Position
from solver.deductions.repertoire import Repertoire, Technique
from solver.deductions.sets import Sets, Unit, as_set
from solver.deductions.ways import Choice, Effect, Enumeration, Flaw
from solver.deductions.words import label
from solver.masks import members
from solver.model import BLACK, Puzzle
from solver.state import Constraint, indices

WAY_EFFORT = 0.15  # tetrominoes that slide along a room are taken in together
MAX_TESTED = 40  # ways of a room that anyone would look at one by one
MAX_RIVALS = 8  # ways of a neighbour that anyone would hold against each of those


class Fits(Sets):
    @cached_property
    def fitting(self) -> dict[int, dict[int, str]]:
        """By each room's first cell: the tetrominoes that fit it, with their shapes."""
        return {
            first: {
                piece: shape
                for piece, shape in pieces.items()
                if not (piece & self.white or room & self.black & ~piece)
            }
            for first, (room, pieces) in self.position.table(_placements).items()
        }

    def squares(self, black: int) -> int:
        """The top left cells of the 2 x 2 squares that are all among these."""
        pairs = black & self.sides(black)[0]
        return pairs & pairs >> self.cols

    def square_at(self, corners: int) -> list[int]:
        corner = members(corners)[0]
        return [corner, corner + 1, corner + self.cols, corner + self.cols + 1]

    def piece(self, room: Unit, way: int) -> int:
        return way | self.black & self.position.table(_placements)[room.cells[0]][0]


def fillings(position: Position) -> Iterator[Deduction]:
    return _each_room(position, FILLINGS)


def neighbour_fillings(position: Position) -> Iterator[Deduction]:
    return _each_room(position, NEIGHBOURS)


def four_in_each_room(puzzle: Puzzle) -> Iterator[Constraint]:
    for room in puzzle.room_cells:
        yield Count(indices(puzzle, room), 4, rule="each room has four black cells")


def _each_room(position: Position, enumeration: Enumeration[Fits]) -> Iterator[Deduction]:
    fits = position.view(Fits)
    for room in fits.units:
        ways = [piece & room.open for piece in fits.fitting[room.cells[0]]]
        choice = Choice(room, ways, "The room of {} needs a tetromino (four joined cells, not a square)")
        if len(ways) <= MAX_TESTED:
            yield from enumeration.deductions(fits, choice)
        elif enumeration is FILLINGS:
            yield from UNTESTED.deductions(fits, choice)


def _placements(position: Position) -> dict[int, tuple[int, dict[int, str]]]:
    return {
        rule.cells[0]: (as_set(rule.cells), {as_set(cells): shape for cells, shape in rule.placements.items()})
        for rule in position.constraints(Tetromino)
    }


def _fourth(fits: Fits, way: int) -> int:
    """The cells that would complete a 2 x 2 square, with a way in place."""
    black = fits.black | way
    left, right, *_ = fits.sides(black)
    corners = 0
    for beside in (left, right):
        _, _, up, down = fits.sides(black & beside)
        corners |= beside & (up | down)
    return corners & ~black


def _square(fits: Fits, way: int, cell: int) -> Sign:
    black = fits.black | way
    return Sign(Meaning.RIVAL, fits.square_at(fits.squares(black | 1 << cell) & ~fits.squares(black)))


def _fills_square(fits: Fits, room: Unit, way: int) -> Flaw | None:
    corners = fits.squares(fits.black | way)
    return Flaw("fill a 2 x 2 square", Sign(Meaning.RIVAL, fits.square_at(corners))) if corners else None


def _touches_twin(fits: Fits, room: Unit, way: int) -> Flaw | None:
    piece = fits.piece(room, way)
    shape, beside = fits.fitting[room.cells[0]][piece], fits.beside(piece) & ~piece & fits.black
    for theirs in fits.fitting.values():
        if (
            len(theirs) == 1
            and (twin := next(iter(theirs))) & beside
            and not twin & fits.open
            and theirs[twin] == shape
        ):
            return Flaw("touch a tetromino of the same shape", Sign(Meaning.RIVAL, members(twin)))
    return None


def _crowds_neighbour(fits: Fits, room: Unit, way: int) -> Flaw | None:
    piece = fits.piece(room, way)
    shape, beside, black = fits.fitting[room.cells[0]][piece], fits.beside(piece), fits.black | way
    near = beside | fits.beside(beside)
    for other in fits.units:
        theirs = fits.fitting[other.cells[0]]
        if other is room or len(theirs) > MAX_RIVALS or not any(rival & near for rival in theirs):
            continue
        rivals = [rival for rival, its_shape in theirs.items() if not (its_shape == shape and rival & beside)]
        if all(fits.squares(black | rival) for rival in rivals):
            squares = [cell for rival in rivals for cell in fits.square_at(fits.squares(black | rival))]
            would = f"leave the room of {label(other.cells[0])} only a twin to touch or a 2 x 2 square to fill"
            return Flaw(would, Sign(Meaning.RIVAL, sorted({*other.cells, *fits.position.blacks(squares)})))
    return None


@link.register
def _tetromino_link(rule: Tetromino, position: Position, forced: Forced) -> Told:
    twins = forced.sources[len(rule.cells) :]
    which = "fits the room and touches none of its shape" if twins else "still fits the room"
    clause = f"being in {'every' if forced.value == BLACK else 'no'} tetromino that {which}"
    return Told(clause, [Sign(Meaning.AREA, rule.cells), Sign(Meaning.RIVAL, twins)])


@breach.register
def _tetromino_breach(rule: Tetromino, position: Position, broken: Broken) -> Told:
    twins = [cell for cell in broken.cells if cell not in rule.cells]
    anchor = broken.anchor if broken.anchor in rule.cells else rule.cells[0]
    fault = f"no tetromino fits the room of {label(anchor)}{' without touching one of its shape' if twins else ''}"
    return Told(fault, [Sign(Meaning.BROKEN, rule.cells), Sign(Meaning.RIVAL, twins)])


EFFECTS = (Effect[Fits]("fill a 2 x 2 square", _fourth, _square),)
OWN_TESTS = _fills_square, _touches_twin, cuts_off
FITTING = Pattern("fillings", "the tetrominoes that fit a room", 1)
UNTESTED = Enumeration(FITTING, EFFECTS, (), way_effort=WAY_EFFORT / 3)
FILLINGS = Enumeration(FITTING, EFFECTS, OWN_TESTS, way_effort=WAY_EFFORT)
NEIGHBOURS = Enumeration(
    Pattern("neighbour-fillings", "the tetrominoes that fit a room, and its neighbours", 4),
    EFFECTS,
    (*OWN_TESTS, _crowds_neighbour),
    known_tests=len(OWN_TESTS),
    way_effort=WAY_EFFORT,
)

LITS_HINTS = Repertoire(
    techniques=(
        COUNTING,
        ONE_AREA,
        Technique(fillings, FILLINGS.least_effort, nested=True),
        Technique(neighbour_fillings, NEIGHBOURS.least_effort),
    ),
    glance=(NotAll, Count),
    grade_limits=(11, 24, 45),
    plainly="the last of a 2 x 2 square of black cells, or in a full room",
    implied=four_in_each_room,
)

"""Seeded puzzles with exactly one solution, for samples, tests and training pictures."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from solver import Outcome, Puzzle, PuzzleError, solve
from solver.constraints.numbers import Apart, NoTouching, Spacing
from solver.formats.pzpr import BOXES, all_cells
from solver.genres import GENRES, genre_named
from solver.model import BLACK, LETTERS, Cell, Clue, Grid, areas, check_size

Room = list[Cell]
Clues = dict[Cell, Clue]
Draft = tuple[list[Room], Clues]

ATTEMPTS = 200
EFFORT_PER_CELL = 0.01  # of one solve; a draft that needs more is dropped
MOVES_PER_CELL = 30  # before a draft is given up
SHAPES_TRIED = 12  # for one room, before its neighbours are cleared away
TILINGS_TRIED = 30  # for one draft without clues, of which most have no solution
SPARE_CLUES = 0.25  # the share of clues kept without asking whether they are needed
ROOMS_TAKEN_BACK = 2  # on average, when a tiling has no solution
LETTER_SHARE = 0.5  # of new clues, where the genre has letters
CUT_SHARE = 0.3  # how often a room whose clue leaves it open is cut, and not clued again
LONGEST_SIDE = 5
TWO_STARS_FROM = 9  # rows
NORINORI_ROOM, LITS_ROOM = 5, 6.3  # cells on average
RIPPLE_SIZES = (1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6)
SUGURU_SIZES = (4, 5, 5, 5, 5, 5, 6)
LARGEST_RECTANGLES = (4, 6, 6, 9, 12, 16)  # cells; each room draws its limit from these


def generate(genre: str, rows: int, cols: int, seed: int) -> Puzzle:
    """The same puzzle for the same arguments. A variant's puzzle cannot pass for its parent."""
    name = genre_named(genre).name
    check_size(rows, cols)
    rng = Random(f"{name} {rows} {cols} {seed}")
    maker = Maker(name, rows, cols, rng)
    for _ in range(ATTEMPTS):
        if draft := DRAFTERS[name](maker):
            puzzle = maker.thinned(*draft)
            if puzzle and not GENRES[name].misfits(puzzle) and not _passes_for_parent(puzzle):
                return puzzle
    raise PuzzleError(f"found no {rows} x {cols} {name} puzzle; try another size")


class Maker:
    """The genre, size and randomness of the puzzle being made."""

    def __init__(self, genre: str, rows: int, cols: int, rng: Random) -> None:
        self.genre, self.rows, self.cols, self.rng = genre, rows, cols, rng
        self.cells = all_cells(rows, cols)
        self.stars = 1 if rows < TWO_STARS_FROM else 2

    def puzzle(self, rooms: Iterable[Room], clues: Mapping[Cell, Clue]) -> Puzzle:
        ids = {cell: number for number, room in enumerate(rooms) for cell in room}
        lines = [[(r, c) for c in range(self.cols)] for r in range(self.rows)]
        return Puzzle(
            self.genre,
            [[ids.get(x) for x in line] for line in lines],
            [[clues.get(x) for x in line] for line in lines],
            stars=self.stars,
        )

    def solve(self, rooms: Iterable[Room], clues: Mapping[Cell, Clue]) -> Outcome:
        return _solve(self.puzzle(rooms, clues))

    def thinned(self, rooms: list[Room], clues: Clues) -> Puzzle | None:
        """Drop most of the clues that the one solution does not need."""
        if self.solve(rooms, clues).status != "unique":
            return None
        for cell in self.rng.sample(sorted(clues), round(len(clues) * (1 - SPARE_CLUES))):
            fewer = {other: clue for other, clue in clues.items() if other != cell}
            if self.solve(rooms, fewer).status == "unique":
                clues = fewer
        return self.puzzle(rooms, clues)


def _solve(puzzle: Puzzle) -> Outcome:
    return solve(puzzle, math.inf, effort=1 + EFFORT_PER_CELL * puzzle.rows * puzzle.cols)


def _passes_for_parent(puzzle: Puzzle) -> bool:
    parent = GENRES[puzzle.genre].parent
    if parent is None or GENRES[parent].misfits(puzzle):
        return False
    return _solve(replace(puzzle, genre=parent)).status != "multiple"


def _beside(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]


def _numbered_rooms(maker: Maker, sizes: Sequence[int], rule: Callable[[Puzzle], Apart]) -> Draft | None:
    """Lay rooms with their numbers one by one, clearing a patch wherever none fits."""
    apart, rng = rule(maker.puzzle([maker.cells], {})), maker.rng
    rooms: list[Room] = []
    numbers: Clues = {}

    def allowed(cell: Cell, number: int) -> bool:
        reach = apart.reach(cell[0] * maker.cols + cell[1], number)
        return all(numbers.get(divmod(other, maker.cols)) != number for other in reach)

    free = set(maker.cells)
    for _ in range(MOVES_PER_CELL * len(maker.cells)):
        if not free:
            return rooms, numbers
        start = min(free)
        for _ in range(SHAPES_TRIED):
            room = _grown(start, rng.choice(sizes), free, rng)
            if filled := _filled(room, rng.sample(range(1, len(room) + 1), len(room)), allowed):
                rooms.append(room)
                numbers.update(filled)
                free.difference_update(room)
                break
        else:
            near = {far for cell in _beside(start) for far in (cell, *_beside(cell))}
            touching = [room for room in rooms if not near.isdisjoint(room)]
            for room in rng.sample(touching, min(len(touching), rng.randint(1, 2))):
                rooms.remove(room)
                free.update(room)
            numbers = {cell: number for cell, number in numbers.items() if cell not in free}
    return None


def _grown(start: Cell, size: int, free: set[Cell], rng: Random) -> Room:
    room = [start]
    while len(room) < size:
        edge = [other for cell in room for other in _beside(cell) if other in free and other not in room]
        if not edge:
            break
        room.append(rng.choice(edge))
    return room


def _filled(room: Room, numbers: list[int], allowed: Callable[[Cell, int], bool]) -> Clues | None:
    if not room:
        return {}
    for number in numbers:
        if allowed(room[0], number):
            rest = _filled(room[1:], [other for other in numbers if other != number], allowed)
            if rest is not None:
                return {room[0]: number, **rest}
    return None


def _sudoku(maker: Maker) -> Draft | None:
    """Boxes where the size has them, else a jigsaw."""
    size, rng = maker.rows, maker.rng
    if maker.cols != size:
        raise PuzzleError(f"a sudoku is square, not {size} x {maker.cols}")
    height, width = BOXES.get(size, (1, size))
    rooms = list(areas(maker.cells, lambda a, b: (a[0] // height, a[1] // width) == (b[0] // height, b[1] // width)))
    for _ in range(0 if size in BOXES or size < 2 else MOVES_PER_CELL * len(maker.cells)):
        a, b = rng.sample(rooms, 2)
        i, j = rng.randrange(size), rng.randrange(size)
        a[i], b[j] = b[j], a[i]
        if any(len(list(areas(room))) > 1 for room in (a, b)):
            a[i], b[j] = b[j], a[i]
    clues: Clues = {}
    solution = maker.solve(rooms, clues).solution
    for cell in rng.sample(maker.cells, min(len(maker.cells), 2 * size)) if solution else ():
        trial = {**clues, cell: rng.randint(1, size)}
        if found := maker.solve(rooms, trial).solution:
            clues, solution = trial, found
    return (rooms, {(r, c): solution[r][c] for r, c in maker.cells}) if solution else None


def _shaded_rooms(maker: Maker, merges: float = 0.0, letters: Sequence[str] = ()) -> Draft | None:
    """Cut the board into rooms, then clue or cut a room where two solutions differ until one is left."""
    rng = maker.rng
    if (rooms := _rectangles(maker)) is None:
        return None
    rooms = _merged(rooms, merges, rng)
    clues: Clues = {}
    outcome = maker.solve(rooms, clues)
    for _ in range(MOVES_PER_CELL * len(rooms)):
        if outcome.solution is None or outcome.other is None:
            break
        first, second = outcome.solution, outcome.other
        room = rng.choice([room for room in rooms if any(first[r][c] != second[r][c] for r, c in room)])
        draft = _tightened(rooms, clues, room, (first, second), letters, rng)
        if (trial := maker.solve(*draft)).status in ("unique", "multiple"):
            (rooms, clues), outcome = draft, trial
    return (rooms, clues) if outcome.status == "unique" else None


def _tightened(
    rooms: list[Room],
    clues: Clues,
    room: Room,
    solutions: Sequence[Grid],
    letters: Sequence[str],
    rng: Random,
) -> Draft:
    """Give a room a clue. One that has a clue gets a higher one, or is cut in two."""
    corner = min(room)
    most = max(sum(grid[r][c] == BLACK for r, c in room) for grid in solutions)
    if corner not in clues:
        lettered = letters and len(room) > 2 and rng.random() < LETTER_SHARE
        return rooms, {**clues, corner: rng.choice(letters) if lettered else most}
    if len(room) == 1 or rng.random() > CUT_SHARE:
        return rooms, {**clues, corner: most + rng.choice((1, 1, 0, -1) if most else (1,))}
    unclued = {cell: clue for cell, clue in clues.items() if cell != corner}
    return [other for other in rooms if other is not room] + _cut(room, rng), unclued


def _cut(room: Room, rng: Random) -> list[Room]:
    """The pieces left by one straight cut, more likely across the longer side."""
    axis, line = rng.choice([(axis, x) for axis in (0, 1) for x in sorted({cell[axis] for cell in room})[1:]])
    return list(areas(room, lambda a, b: (a[axis] < line) == (b[axis] < line)))


def _rectangles(maker: Maker) -> list[Room] | None:
    """Tile from the top left, taking the last rooms back whenever the part laid so far has no solution."""
    rooms: list[Room] = []
    for _ in range(MOVES_PER_CELL * len(maker.cells)):
        if not (free := set(maker.cells).difference(*rooms)):
            return rooms
        rooms.append(_rectangle(free, maker.rng))
        if maker.solve(rooms, {}).solution is None:
            del rooms[-math.ceil(maker.rng.expovariate(1 / ROOMS_TAKEN_BACK)) :]
    return None


def _rectangle(free: set[Cell], rng: Random) -> Room:
    top, left = min(free)
    largest, sides = rng.choice(LARGEST_RECTANGLES), range(1, LONGEST_SIDE + 1)
    shapes = [(height, width) for height in sides for width in sides if height * width <= largest]
    pieces = [[(top + r, left + c) for r, c in all_cells(*shape)] for shape in shapes]
    pieces = [piece for piece in pieces if free.issuperset(piece)]
    return rng.choices(pieces, [len(piece) ** 2 for piece in pieces])[0]


def _merged(rooms: list[Room], share: float, rng: Random) -> list[Room]:
    """Join a share of the rooms, smallest first, each to a neighbour."""
    for _ in range(math.ceil(share * (len(rooms) - 1))):
        room = min(rooms, key=len)
        rooms.remove(room)
        near = {other for cell in room for other in _beside(cell)}
        rng.choice([other for other in rooms if not near.isdisjoint(other)]).extend(room)
    return rooms


def _bare_rooms(maker: Maker, count: int) -> Draft | None:
    """Shrink rooms to the black cells of a solution, then give out the white ones so that it stays the only one."""
    rng = maker.rng
    for _ in range(TILINGS_TRIED):
        rooms = _territories(maker, max(1, count))
        if solution := maker.solve(rooms, {}).solution:
            break
    else:
        return None
    for room in rooms:
        for r, c in room[::-1]:
            if solution[r][c] != BLACK and len(list(areas(set(room) - {(r, c)}))) == 1:
                room.remove((r, c))
    if maker.solve(rooms, {}).status != "unique":
        return None
    free = set(maker.cells).difference(*rooms)
    refused: set[tuple[Cell, int]] = set()  # larger rooms only add solutions, so a refusal is final
    while free:
        offers = {(cell, i) for i, room in enumerate(rooms) for own in room for cell in _beside(own) if cell in free}
        if not (offers := offers - refused):
            return None
        cell, index = rng.choice(sorted(offers))
        rooms[index].append(cell)
        if maker.solve(rooms, {}).status == "unique":
            free.remove(cell)
        else:
            refused.add((rooms[index].pop(), index))
    return rooms, {}


def _territories(maker: Maker, count: int) -> list[Room]:
    """Rooms that grow in turns from random cells until the board is full."""
    rooms = [[cell] for cell in maker.rng.sample(maker.cells, count)]
    free = set(maker.cells).difference(*rooms)
    while free:
        for room in rooms:
            if edge := [other for cell in room for other in _beside(cell) if other in free]:
                room.append(maker.rng.choice(edge))
                free.remove(room[-1])
    return rooms


DRAFTERS: dict[str, Callable[[Maker], Draft | None]] = {
    "ripple": lambda maker: _numbered_rooms(maker, RIPPLE_SIZES, Spacing),
    "heyawake": _shaded_rooms,
    "heyawacky": lambda maker: _shaded_rooms(maker, merges=0.3),
    "ayeheya": _shaded_rooms,
    "symmetry-heyawake": lambda maker: _shaded_rooms(maker, letters=LETTERS),
    "suguru": lambda maker: _numbered_rooms(maker, SUGURU_SIZES, NoTouching),
    "sudoku": _sudoku,
    "norinori": lambda maker: _bare_rooms(maker, round(len(maker.cells) / NORINORI_ROOM)),
    "lits": lambda maker: _bare_rooms(maker, round(len(maker.cells) / LITS_ROOM)),
    "star-battle": lambda maker: _bare_rooms(maker, maker.rows),
    "aqre": lambda maker: _shaded_rooms(maker, merges=0.2),
}

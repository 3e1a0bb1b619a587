"""Boards drawn as text, small random boards, and brute force."""

import json
from itertools import product
from random import Random

from solver import Puzzle
from solver.formats import from_dict
from solver.genres import GENRES

LATIN_ROOMS = (
    "a",
    "aa bb",
    "aaa bbb ccc",
    "aab abb ccc",
    "aabb aabb ccdd ccdd",
    "aaab cabb ccdb cddd",
    "aab aab",
)
USUAL_SIZES = [(1, 1), (1, 5), (2, 3), (3, 3), (3, 3), (2, 5), (3, 4), (4, 3)]
SIZES = {"aqre": [(1, 1), (1, 5), (2, 3), (3, 3), (2, 4), (4, 2), (2, 5)]}  # its solutions are many
GROWN = {  # rows, columns and rooms, for the genres in which random borders seldom leave a solution
    "norinori": [(2, 4, 2), (3, 3, 2), (3, 4, 3), (1, 5, 2)],
    "lits": [(1, 4, 1), (3, 4, 2), (3, 4, 2), (2, 6, 2), (2, 6, 2)],
    "star-battle": [(4, 4, 4), (4, 4, 4), (5, 5, 5)],
}


def draw(genre, rooms, clues=None, walls=()):
    """Rows are separated by spaces. A room is a letter, "#" is blocked, and "." is no clue."""
    ids = [[None if char == "#" else ord(char) for char in row] for row in rooms.split()]
    return Puzzle(genre, ids, grid(clues) if clues else [[None] * len(row) for row in ids], walls)


def grid(text):
    """Digits, "#" for black, "o" for white and "." for unknown; other characters stand for themselves."""
    meaning = {".": None, "#": 1, "o": 0} | {str(digit): digit for digit in range(10)}
    return tuple(tuple(meaning.get(char, char) for char in row) for row in text.split())


def published(shared, name, stride=1):
    (path,) = (path for folder in ("puzzles", "family") if (path := shared / folder / f"{name}.jsonl").exists())
    lines = path.read_text().splitlines()[::stride]
    records = map(json.loads, lines)
    return [(from_dict(record).puzzle, tuple(map(tuple, record["solution"]))) for record in records]


def grown_rooms(rng, rows, cols, count):
    """Room ids for `count` rooms, each grown from a random cell."""
    cells = list(product(range(rows), range(cols)))
    ids = {cell: room for room, cell in enumerate(rng.sample(cells, count))}
    while len(ids) < len(cells):
        (r, c), (dr, dc) = rng.choice(list(ids)), rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if (r + dr, c + dc) in cells:
            ids.setdefault((r + dr, c + dc), ids[r, c])
    return [[ids[r, c] for c in range(cols)] for r in range(rows)]


def random_puzzle(genre, seed):
    """Few enough cells for brute force; now and then blocked cells, inner walls and impossible clues."""
    rng = Random(f"{genre} {seed}")
    if genre in GROWN and seed % 4:
        rows, cols, count = rng.choice(GROWN[genre])
        return Puzzle(genre, grown_rooms(rng, rows, cols, count), [[None] * cols] * rows, stars=1)
    if genre == "sudoku":
        blank = draw(genre, rng.choice(LATIN_ROOMS))
    else:
        rows, cols = rng.choice(SIZES.get(genre, USUAL_SIZES))
        cells = list(product(range(rows), range(cols)))
        edges = [(r, c, "right") for r, c in cells if c + 1 < cols]
        edges += [(r, c, "below") for r, c in cells if r + 1 < rows]
        bold = rng.choice([0.2, 0.4, 0.6] if GENRES[genre].shading else [0.4, 0.5])
        blocked = rng.sample(cells, min(len(cells) - 1, rng.choice([0, 0, 0, 1, 2, 3])))
        borders = [edge for edge in edges if rng.random() < bold]
        blank = Puzzle.from_borders(genre, [[None] * cols] * rows, borders, blocked)
    if not GENRES[genre].has_clues and seed % 10:
        return blank
    clues = [list(row) for row in blank.clues]
    for room in blank.room_cells:
        if GENRES[genre].shading:
            choices = [0, 1, 1, len(room) // 3, len(room) // 2, "?"] + ["S", "A"] * 2 * ("symmetry" in genre)
            count = rng.choice([0, 1, 1, 1, 1, 2])
        else:
            choices = [*range(1, len(room) + 1), "?"]
            count = max(rng.choice([0, 1]), len(room) - 4)
        for (r, c), clue in zip(rng.sample(room, min(count, len(room))), rng.sample(choices, count), strict=False):
            clues[r][c] = clue
    return Puzzle(genre, blank.rooms, clues, blank.walls)


def brute_force(puzzle):
    """Every solution, found by trying each value in each cell and asking only the checks."""
    genre = GENRES[puzzle.genre]
    (setting,) = genre.settings(puzzle)
    cells = genre.cells_to_fill(puzzle)
    givens = {} if genre.shading else {cell: clue for cell, clue in puzzle.clue_cells.items() if isinstance(clue, int)}

    def extend(values, index):
        if any(True for check in genre.checks for _ in check(setting, values)):
            return
        if index == len(cells):
            yield tuple(tuple(values.get((r, c)) for c in range(puzzle.cols)) for r in range(puzzle.rows))
            return
        r, c = cells[index]
        for value in (0, 1) if genre.shading else range(1, len(puzzle.room_cells[puzzle.rooms[r][c]]) + 1):
            yield from extend(dict(sorted({**values, (r, c): value}.items())), index + 1)

    return set(extend(givens, 0))


def agreed(puzzle, solutions):
    """The value of each cell on which all the solutions agree."""
    seen = [[{s[r][c] for s in solutions} for c in range(puzzle.cols)] for r in range(puzzle.rows)]
    return tuple(tuple(next(iter(values)) if len(values) == 1 else None for values in row) for row in seen)

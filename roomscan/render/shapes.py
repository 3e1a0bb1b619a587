"""What to draw for a puzzle or a result, as shapes in cell units that any back end can render."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from roomscan.result import Result, placed_by_steps
from solver import Puzzle
from solver.genres import GENRES
from solver.model import BLACK, Cell, Grid
from vision.draw.shapes import Colour, Label, Shape, Stroke

PAPER: Colour = (255, 255, 255)
INK: Colour = (20, 20, 24)
THIN_LINE: Colour = (150, 150, 156)
ANSWER: Colour = (12, 88, 214)
SECOND_ANSWER: Colour = (186, 16, 112)
PENCIL: Colour = (96, 96, 104)
MISTAKE: Colour = (214, 24, 40)
DOUBT: Colour = (240, 130, 0)
REPAIR: Colour = (150, 60, 200)
REASON: Colour = (255, 200, 0)
BOLD, THIN = 0.09, 0.02  # line widths
DIGIT, SMALL_DIGIT = 0.5, 0.27  # heights
SHADE = 0.5  # opacity of a black cell, through which its clue still shows


def grid_shapes(puzzle: Puzzle) -> Iterator[Shape]:
    """The puzzle as a publisher would print it."""
    rows, cols = puzzle.rows, puzzle.cols
    for r in range(1, rows):
        yield Stroke(((0, r), (cols, r)), THIN_LINE, THIN)
    for c in range(1, cols):
        yield Stroke(((c, 0), (c, rows)), THIN_LINE, THIN)
    for r, c, side in sorted(puzzle.borders):
        yield Stroke(((c + 1, r) if side == "right" else (c, r + 1), (c + 1, r + 1)), INK, BOLD)
    corners = (0, 0), (cols, 0), (cols, rows), (0, rows), (0, 0)
    yield from (Stroke(side, INK, BOLD * 1.25) for side in pairwise(corners))
    for r, row in enumerate(puzzle.rooms):
        yield from (_square((r, c), 0, INK) for c, room in enumerate(row) if room is None)
    yield from (_digit(cell, clue, INK) for cell, clue in puzzle.clue_cells.items())


def answer_shapes(puzzle: Puzzle, grid: Grid, colour: Colour = ANSWER, dots: bool = False) -> Iterator[Shape]:
    """Digits in the cells without a printed one, or black cells; with `dots`, white cells are marked too."""
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            yield from _value(puzzle, (r, c), value, colour, dots)


def result_shapes(result: Result) -> Iterator[Shape]:
    """What a result adds to the printed puzzle. A check or a hint shows no more of the solution than was asked."""
    puzzle, command = result.puzzle, result._command
    colour = SECOND_ANSWER if result._place and result._place.blue else ANSWER
    if result._place is None and result.marks:
        yield from answer_shapes(puzzle, result.marks, PENCIL, dots=True)
    if command == "solve" and result.settled:
        yield from answer_shapes(puzzle, result.settled, colour, dots=True)
        cells = (cell for room in puzzle.room_cells for cell in room if cell not in puzzle.clue_cells)
        yield from (_digit((r, c), "?", DOUBT, SMALL_DIGIT * 1.3) for r, c in cells if result.settled[r][c] is None)
    elif command == "solve" and result.status == "unique" and result.solution:
        written = result._place.written if result._place else ()
        yield from (_circle(cell, 0.38, PAPER, 0) for cell in written if not GENRES[puzzle.genre].shading)
        yield from answer_shapes(puzzle, result.solution, colour)
    yield from _step_shapes(result, colour)
    yield from (_square(cell, 0.1, REPAIR, 0.035) for cell in _cells(note.cells for note in result.repairs))
    yield from (_square(cell, 0.06, DOUBT, 0.07) for cell in _cells(note.cells for note in result.doubts))
    mistakes = result.mistakes[:1] if command == "hint" else result.mistakes
    yield from (_circle(cell, 0.45, MISTAKE, 0.07) for cell in (*mistakes, *result.clash))
    if command == "check" and result._reveal and result.verdict and result.solution and result.marks:
        yield from _revealed(result, result.solution, result.marks, colour)


def clean_shapes(result: Result) -> list[Shape]:
    """The result on our own drawing of the puzzle, with fills under the lines and clues."""
    added = list(result_shapes(result))
    fills = [shape for shape in added if isinstance(shape, Stroke) and shape.opacity < 1]
    return [*fills, *grid_shapes(result.puzzle), *(s for s in added if isinstance(s, Label) or s.opacity == 1)]


def _cells(groups: Iterable[Iterable[Cell]]) -> list[Cell]:
    return sorted({cell for group in groups for cell in group})


def _revealed(result: Result, solution: Grid, marks: Grid, colour: Colour) -> Iterator[Shape]:
    shading = GENRES[result.genre].shading
    for r, c in _cells(result.puzzle.room_cells):
        due, mark = solution[r][c], marks[r][c]
        if mark is None or (shading and mark != due == BLACK):
            yield from _value(result.puzzle, (r, c), due, colour, dots=False)
        elif mark != due:
            corner = (r + 0.27, c + 0.27)
            yield _circle(corner, 0.23, PAPER, 0)
            yield (_circle(corner, 0.08, colour, 0) if shading else _digit(corner, str(due), colour, SMALL_DIGIT))


def _step_shapes(result: Result, colour: Colour) -> Iterator[Shape]:
    """Every step's conclusion, and the cells that the last one rests on."""
    if not result.steps:
        return
    last = result.steps[-1]
    yield from (_square(cell, 0.02, REASON, opacity=0.35) for cell in last.because if cell not in last.cells)
    placed = placed_by_steps(result)
    for cell, value in placed.items():
        yield from _value(result.puzzle, cell, value, colour, dots=True)
    ruled_out: dict[Cell, list[int]] = {}
    for r, c, digit in (entry for step in result.steps for entry in step.excluded):
        if (r, c) not in placed:
            ruled_out.setdefault((r, c), []).append(digit)
    for (r, c), digits in ruled_out.items():
        text = " ".join(map(str, sorted(digits)))
        height = min(SMALL_DIGIT, 1.2 / len(text))
        reach = len(text) * height * 0.3 + 0.06
        yield Label(text, (c + 0.5, r + 0.3), height, MISTAKE)
        yield Stroke(((c + 0.5 - reach, r + 0.33), (c + 0.5 + reach, r + 0.27)), MISTAKE, 0.02)
    if last.rule != "mistake":
        yield from (_square(cell, 0.08, colour, 0.045) for cell in _cells([last.cells, (e[:2] for e in last.excluded)]))


def _value(puzzle: Puzzle, cell: Cell, value: int | None, colour: Colour, dots: bool) -> Iterator[Shape]:
    clue = puzzle.clue_cells.get(cell)
    aside = (cell[0] + 0.27, cell[1] + 0.27)  # clear of a clue
    if value is None:
        return
    if not GENRES[puzzle.genre].shading:
        if not isinstance(clue, int):
            yield _digit(cell, value, colour) if clue is None else _digit(aside, value, colour, SMALL_DIGIT)
    elif value == BLACK:
        yield _square(cell, 0.03, colour, opacity=SHADE)
    elif dots:
        yield _circle(cell if clue is None else aside, 0.07, colour, 0)


def _digit(cell: tuple[float, float], text: int | str, colour: Colour, height: float = DIGIT) -> Label:
    return Label(str(text), (cell[1] + 0.5, cell[0] + 0.5), min(height, 0.9 / len(str(text))), colour)


def _square(cell: Cell, inset: float, colour: Colour, width: float = 0.0, opacity: float = 1.0) -> Stroke:
    top, left, bottom, right = cell[0] + inset, cell[1] + inset, cell[0] + 1 - inset, cell[1] + 1 - inset
    return Stroke(((left, top), (right, top), (right, bottom), (left, bottom), (left, top)), colour, width, opacity)


def _circle(cell: tuple[float, float], radius: float, colour: Colour, width: float) -> Stroke:
    angles = [step * math.tau / 40 for step in range(41)]
    points = tuple((cell[1] + 0.5 + radius * math.cos(a), cell[0] + 0.5 + radius * math.sin(a)) for a in angles)
    return Stroke(points, colour, width)

"""What to draw for a puzzle or a result, as shapes in cell units that any back end can render."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from roomscan.jobs.check import without
from roomscan.notes import Note
from roomscan.render.check import check_shapes, headline
from roomscan.render.pens import (
    ANSWER,
    DOUBT,
    INK,
    MISTAKE,
    PAPER,
    PENCIL,
    REPAIR,
    SECOND_ANSWER,
    SMALL_DIGIT,
    THIN_LINE,
    Pen,
    answer_shapes,
)
from roomscan.render.view import Shown, view_of
from roomscan.result import Result
from solver import Puzzle
from solver.genres import GENRES
from solver.model import Cell
from vision.draw.shapes import Caption, Label, Shape, Stroke

BOLD, THIN = 0.09, 0.02  # line widths in cells
Written = Mapping[Cell, int | None]  # the digits that are filled in on a page; None for an unclear one


def grid_shapes(puzzle: Puzzle) -> Iterator[Shape]:
    """The puzzle as a publisher would print it."""
    rows, cols = puzzle.rows, puzzle.cols
    for r in range(1, rows):
        yield THIN_LINE.line(((0, r), (cols, r)), THIN)
    for c in range(1, cols):
        yield THIN_LINE.line(((c, 0), (c, rows)), THIN)
    for r, c, side in sorted(puzzle.borders):
        yield INK.line(((c + 1, r) if side == "right" else (c, r + 1), (c + 1, r + 1)), BOLD)
    corners = (0, 0), (cols, 0), (cols, rows), (0, rows), (0, 0)
    yield from (INK.line(side, BOLD * 1.25) for side in pairwise(corners))
    for r, row in enumerate(puzzle.rooms):
        yield from (INK.square((r, c), 0) for c, room in enumerate(row) if room is None)
    yield from (INK.text(cell, clue) for cell, clue in puzzle.clue_cells.items())


def result_shapes(result: Result, blue: bool = False, written: Written | None = None) -> Iterator[Shape]:
    """What a result adds to the printed puzzle.

    A corrected puzzle has no place, so it is told of its page: `blue` says that the ink is, and `written` what it says.
    """
    view, command = view_of(result), result.request.command
    pen = SECOND_ANSWER if blue or (result.place and result.place.blue) else ANSWER
    if result.place is None and result.marks:
        yield from answer_shapes(result.puzzle, result.marks, PENCIL, dots=True)
    if command == "solve":
        yield from _solution_shapes(result, view, pen, result.place.written if result.place else written or {})
    elif command == "hint":
        from roomscan.render.hint import hint_shapes

        yield from hint_shapes(result, pen)
    yield from note_shapes(result.doubts, result.repairs, (*view.mistakes, *result.clash))
    if command == "check":
        yield from check_shapes(result, view, pen)


def note_shapes(doubts: Iterable[Note], repairs: Iterable[Note], ringed: Iterable[Cell]) -> Iterator[Shape]:
    """Squares on the cells of doubts and repairs, and rings on mistakes or clashing clues."""
    yield from (REPAIR.square(cell, 0.1, 0.035) for cell in _cells(repairs))
    yield from (DOUBT.square(cell, 0.06, 0.07) for cell in _cells(doubts))
    yield from (MISTAKE.circle(cell, 0.45, 0.07) for cell in ringed)


def clean_shapes(result: Result) -> list[Shape]:
    """The result on our own drawing of the puzzle."""
    return _on_grid(result.puzzle, list(result_shapes(result)))


def caption_of(result: Result) -> Caption:
    """The words, the further drawings and the key that go under a result's drawing."""
    if result.request.command == "check":
        return Caption((headline(result)[0],))
    if result.request.command != "hint":
        return Caption()
    from roomscan.render.hint import hint_caption

    pen = SECOND_ANSWER if result.place and result.place.blue else ANSWER
    marks = list(answer_shapes(result.puzzle, result.marks or (), PENCIL, dots=True))
    return hint_caption(result, pen, lambda shapes: _on_grid(result.puzzle, [*marks, *shapes]))


def _on_grid(puzzle: Puzzle, added: list[Shape]) -> list[Shape]:
    """Fills go under the lines and clues."""
    fills = [shape for shape in added if isinstance(shape, Stroke) and shape.opacity < 1]
    return [*fills, *grid_shapes(puzzle), *(s for s in added if isinstance(s, Label) or s.opacity == 1)]


def _cells(notes: Iterable[Note]) -> list[Cell]:
    return sorted({cell for note in notes for cell in note.cells})


def _solution_shapes(result: Result, view: Shown, pen: Pen, written: Written) -> Iterator[Shape]:
    """A digit that is written right is left as it is, and any other is covered before its cell is answered."""
    puzzle = result.puzzle
    answer = view.settled or (view.solution if result.status == "unique" else None)
    if not answer:
        return
    digits = {} if GENRES[puzzle.genre].shading else written
    answered = [(r, c) for r, c in digits if answer[r][c] is not None]
    right = [(r, c) for r, c in answered if digits[r, c] == answer[r][c]]
    yield from (PAPER.circle(cell, 0.38) for cell in answered if cell not in right and cell not in puzzle.clue_cells)
    yield from answer_shapes(puzzle, without(answer, right), pen, dots=bool(view.settled))
    if view.settled:
        cells = (cell for room in puzzle.room_cells for cell in room if cell not in puzzle.clue_cells)
        open_cells = ((r, c) for r, c in cells if answer[r][c] is None and (r, c) not in digits)
        yield from (DOUBT.text(cell, "?", SMALL_DIGIT * 1.3) for cell in open_cells)

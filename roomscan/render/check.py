"""A check's verdict, in words and as shapes."""

from __future__ import annotations

from collections.abc import Iterator

from roomscan.render.pens import ASIDE, PAPER, SMALL_DIGIT, Pen, value_shapes
from roomscan.render.view import View
from roomscan.result import Result
from solver.genres import GENRES
from solver.model import BLACK, name_cell
from vision.draw.shapes import Shape

VERDICT = {"correct": "Correct.", "unfinished": "Unfinished, but right so far."}


def check_lines(result: Result, view: View) -> Iterator[str]:
    if not result.verdict:
        return
    doubted = {cell for doubt in result.doubts for cell in doubt.cells}
    if places := "; ".join(name_cell(cell) for cell in result.covered if cell not in doubted):
        yield f"Shading may hide a clue at {places}. The other clues settle that part without it."
    if not view.mistakes:
        yield "No mistake was found, but look at the doubts below." if result.doubts else VERDICT[result.verdict]
        return
    yield "1 mistake:" if len(view.mistakes) == 1 else f"{len(view.mistakes)} mistakes:"
    for r, c in view.mistakes:
        line = f"  {name_cell((r, c))}" + next((f": {n.message}" for n in result.broken if (r, c) in n.cells), "")
        if view.solution:
            due = view.solution[r][c]
            line += f" (should be {('black' if due == BLACK else 'white') if GENRES[result.genre].shading else due})"
        yield line


def check_shapes(result: Result, view: View, pen: Pen) -> Iterator[Shape]:
    """The right values, where they may be shown."""
    if not (view.solution and result.marks):
        return
    shading = GENRES[result.genre].shading
    for r, c in sorted(GENRES[result.genre].cells_to_fill(result.puzzle)):
        due, mark = view.solution[r][c], result.marks[r][c]
        if mark is None or (shading and mark != due == BLACK):
            yield from value_shapes(result.puzzle, (r, c), due, pen)
        elif mark != due:
            corner = r + ASIDE, c + ASIDE
            yield PAPER.circle(corner, 0.23)
            yield pen.circle(corner, 0.08) if shading else pen.text(corner, str(due), SMALL_DIGIT)

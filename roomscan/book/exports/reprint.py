"""reprint.pdf: the puzzles typeset as vectors, with the answers at the back."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Iterable

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from roomscan.book.entries import Entry, needs_look, puzzle_of
from roomscan.render.pens import PENCIL, answer_shapes
from roomscan.render.shapes import grid_shapes
from roomscan.render.svg import DIGIT_HEIGHT
from solver.genres import GENRES
from vision.draw.shapes import Label, Shape

WIDTH, HEIGHT = A4
MARGIN, GUTTER, CAPTION = 40, 16, 18  # points
PUZZLE_CELL, ANSWER_CELL = 22.5, 14.5  # points a cell, unless the page is too small for that


def reprint(entries: list[Entry]) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, A4, invariant=True, pageCompression=1)  # invariant: no date, so the same bytes each time
    canvas.setTitle("Puzzles")
    counts = Counter(entry["label"] for entry in entries)  # an answer is found by its label, so none may repeat
    numbered = [
        (n, entry | {"label": None} if counts[entry["label"]] > 1 else entry) for n, entry in enumerate(entries, 1)
    ]
    _section(canvas, "Puzzles", numbered, answers=False)
    if solved := [(number, entry) for number, entry in numbered if entry["status"] == "unique"]:
        _section(canvas, "Answers", solved, answers=True)
    canvas.save()
    return file.getvalue()


def _section(canvas: Canvas, title: str, entries: list[tuple[int, Entry]], answers: bool) -> None:
    """Grids in rows from the top left, on as many pages as they need."""
    canvas.setFont("Helvetica-Bold", 18)
    canvas.drawString(MARGIN, HEIGHT - MARGIN - 10, title)
    x, top, tallest = float(MARGIN), HEIGHT - MARGIN - 30, 0.0
    for number, entry in entries:
        puzzle = puzzle_of(entry)
        room = (WIDTH - 2 * MARGIN) / puzzle.cols, (HEIGHT - 2 * MARGIN - 30 - CAPTION) / puzzle.rows
        cell = min(ANSWER_CELL if answers else PUZZLE_CELL, *room)
        caption = _caption(number, entry, answers)
        width, height = (
            max(cell * puzzle.cols, canvas.stringWidth(caption, "Helvetica", 9)),
            cell * puzzle.rows + CAPTION,
        )
        if x > MARGIN and x + width > WIDTH - MARGIN:
            x, top, tallest = MARGIN, top - tallest - GUTTER, 0.0
        if top - height < MARGIN - 1:
            _end_page(canvas)
            x, top, tallest = MARGIN, HEIGHT - MARGIN, 0.0
        canvas.setFont("Helvetica", 9)
        canvas.drawString(x, top - CAPTION + 7, caption)
        answer = answer_shapes(puzzle, entry["solution"], PENCIL) if answers else ()
        _draw(canvas, [*answer, *grid_shapes(puzzle)], x, top - CAPTION, cell)
        x, tallest = x + width + GUTTER, max(tallest, height)
    _end_page(canvas)


def _end_page(canvas: Canvas) -> None:
    canvas.setFont("Helvetica", 9)
    canvas.drawCentredString(WIDTH / 2, MARGIN / 2, str(canvas.getPageNumber()))
    canvas.showPage()


def _caption(number: int, entry: Entry, answers: bool) -> str:
    """The book's own label, unless the PDF's built-in font lacks its letters."""
    label = (entry["label"] or "")[:40]
    name = label if label and label.encode("cp1252", "ignore").decode("cp1252") == label else f"Puzzle {number}"
    facts = [] if answers else [GENRES[entry["genre"]].title, entry["difficulty"], "not verified" * needs_look(entry)]
    return " · ".join(filter(None, [name, *facts]))


def _draw(canvas: Canvas, shapes: Iterable[Shape], left: float, top: float, cell: float) -> None:
    canvas.saveState()
    canvas.transform(cell, 0, 0, cell, left, top)
    canvas.setLineCap(2)
    style = None
    for shape in shapes:
        size, opacity = (shape.height, 1.0) if isinstance(shape, Label) else (shape.width, shape.opacity)
        if style != (style := (shape.colour, size, opacity)):
            colour = [1 - opacity * (1 - value / 255) for value in shape.colour]  # fills go first, on white
            canvas.setFillColorRGB(*colour)
            canvas.setStrokeColorRGB(*colour)
            canvas.setLineWidth(size)
            canvas.setFont("Helvetica", size / DIGIT_HEIGHT or 1)
        if isinstance(shape, Label):
            canvas.drawCentredString(shape.middle[0], -shape.middle[1] - shape.height / 2, shape.text)
        else:
            path = " l ".join(f"{x:g} {-y:g}" for x, y in shape.points).replace(" l ", " m ", 1)
            canvas.addLiteral(f"{path} l {'S' if shape.width else 'f'}")
    canvas.restoreState()

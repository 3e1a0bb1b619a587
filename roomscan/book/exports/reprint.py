"""reprint.pdf: a title, the rules, the puzzles typeset as vectors, and the answers at the back."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from roomscan.book.exports.fonts import draw_text, new_canvas, own_font, text_width, wrap
from roomscan.book.storing.book_folder import Paper
from roomscan.book.storing.captions import label_number
from roomscan.book.storing.listing import Listing
from roomscan.render.pens import PENCIL, answer_shapes
from roomscan.render.shapes import grid_shapes
from solver.genres import GENRES
from vision.draw.shapes import Label, Shape

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN, GUTTER, CLEAR = 40, 16, 5  # points: around the page, between grids, and under a caption
TITLE, TEXT, LEADING = 18, 9, 1.3  # sizes of type in points, and the lines' distance in those
PUZZLE_CELL, ANSWER_CELL = 20.5, 14.5  # points a cell, unless the page is too small for that
NARROWEST_CAPTION = 170  # points
MOST_CAPTION_LINES = 12
DIGIT_HEIGHT = 0.74  # of the font's size

Paragraph = tuple[str, bool]  # its text, and whether it is bold


def reprint(listings: Sequence[Listing], title: str, paper: Paper) -> bytes:
    file = io.BytesIO()
    canvas = new_canvas(file, PAPERS[paper])
    canvas.setTitle(title.encode(errors="replace").decode())
    sheet = Sheet(canvas, *PAPERS[paper])
    sheet.write(title, TITLE, bold=True)
    for genre in (GENRES[name] for name in dict.fromkeys(listing.result.genre for listing in listings)):
        sheet.write(genre.title, TEXT, bold=True, before=TEXT / 2)
        sheet.write(genre.statement, TEXT)
    numbered = list(zip(listings, _running_numbers(listings), strict=True))
    for listing, number in numbered:
        sheet.place(listing, [(f"{number}{listing.heading or ''}", True), (_facts(listing), False)], answer=False)
    if solved := [(listing, number) for listing, number in numbered if listing.result.status == "unique"]:
        sheet.turn()
        sheet.write("Answers", TITLE, bold=True)
        for listing, number in solved:
            sheet.place(listing, [(f"{number}{listing.wording.label or ''}", True)], answer=True)
    sheet.turn()
    canvas.save()
    return file.getvalue()


def _running_numbers(listings: Sequence[Listing]) -> list[str]:
    """An answer is found by its number. Unless the book's own tell all puzzles apart, each gets a code before it."""
    numbers = [label_number(listing.wording.label) for listing in listings]
    if None not in numbers and len(set(numbers)) == len(numbers):
        return [""] * len(listings)
    return [f"[P{number}] " for number in range(1, len(listings) + 1)]


def _facts(listing: Listing) -> str:
    """What the caption does not say already."""
    puzzle, wording = listing.result.puzzle, listing.wording
    stars = puzzle.stars and f"{puzzle.stars} {'star' if puzzle.stars == 1 else 'stars'}"
    grade = wording.printed_grade or listing.line["difficulty"]
    facts = [GENRES[puzzle.genre].title, stars, grade, wording.author, None if listing.result.sure else "not verified"]
    return " · ".join(str(fact) for fact in facts if fact and str(fact) not in (listing.heading or ""))


class Sheet:
    """Text from the top down, and grids in rows from the top left, on as many pages as they need."""

    def __init__(self, canvas: Canvas, width: float, height: float) -> None:
        self.canvas, self.width, self.height = canvas, width, height
        self.left, self.top, self.tallest = float(MARGIN), height - MARGIN, 0.0

    def turn(self) -> None:
        self.canvas.setFont(own_font(), TEXT)
        self.canvas.drawCentredString(self.width / 2, MARGIN / 2, f"Page {self.canvas.getPageNumber()}")
        self.canvas.showPage()
        self.left, self.top, self.tallest = MARGIN, self.height - MARGIN, 0.0

    def write(self, text: str, size: float, bold: bool = False, before: float = 0) -> None:
        self.top -= before
        for line in wrap(text, self.width - 2 * MARGIN, size):
            if self.top - size < MARGIN:
                self.turn()
            draw_text(self.canvas, MARGIN, self.top - size, line, size, bold)
            self.top -= LEADING * size

    def place(self, listing: Listing, caption: list[Paragraph], answer: bool) -> None:
        puzzle, solution = listing.result.puzzle, listing.result.solution
        cell = min(ANSWER_CELL if answer else PUZZLE_CELL, (self.width - 2 * MARGIN) / puzzle.cols)
        column = max(cell * puzzle.cols, NARROWEST_CAPTION)
        lines = [(line, bold) for text, bold in caption for line in wrap(text, column, TEXT)][:MOST_CAPTION_LINES]
        head = GUTTER + len(lines) * LEADING * TEXT + CLEAR
        cell = min(cell, (self.height - 2 * MARGIN - head) / puzzle.rows)
        width = max([cell * puzzle.cols, *(text_width(line, TEXT) for line, _ in lines)])
        height = head + cell * puzzle.rows
        if self.left > MARGIN and self.left + width > self.width - MARGIN:
            self.left, self.top, self.tallest = MARGIN, self.top - self.tallest, 0.0
        if self.top - height < MARGIN - 1:
            self.turn()
        for row, (line, bold) in enumerate(lines):
            draw_text(self.canvas, self.left, self.top - GUTTER - (row * LEADING + 1) * TEXT, line, TEXT, bold)
        filled = answer_shapes(puzzle, solution, PENCIL) if answer and solution else ()
        _draw(self.canvas, [*filled, *grid_shapes(puzzle)], self.left, self.top - head, cell)
        self.left, self.tallest = self.left + width + GUTTER, max(self.tallest, height)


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
            canvas.setFont(own_font(), size / DIGIT_HEIGHT or 1)
        if isinstance(shape, Label):
            canvas.drawCentredString(shape.middle[0], -shape.middle[1] - shape.height / 2, shape.text)
        else:
            path = " l ".join(f"{x:g} {-y:g}" for x, y in shape.points).replace(" l ", " m ", 1)
            canvas.addLiteral(f"{path} l {'S' if shape.width else 'f'}")
    canvas.restoreState()

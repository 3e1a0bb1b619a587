"""The marked PDF: each sheet under a band with its name and total, and with its faults ringed."""

from __future__ import annotations

import io
from typing import IO

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from roomscan.book.exports.fonts import draw_text, new_canvas, text_width, wrap
from roomscan.book.storing.folder import Folder
from roomscan.jobs.check import FEW_SLIPS
from roomscan.pile.records import Sheet
from roomscan.pile.scores import Score
from roomscan.pile.table import Marking, Row, added
from roomscan.render.binding import bind
from roomscan.render.check import CORRECT
from roomscan.render.pens import DOUBT, INK, MISTAKE, PAPER, Pen
from vision.mesh import Mesh

WIDTH, MARGIN = A4[0], 20  # points
TITLE, LINE = 16.0, 10.0  # sizes of type
LEADING = 1.35


def write_handback(file: IO[bytes], marking: Marking, folder: Folder) -> None:
    """A person's pages follow each other."""
    overlay = io.BytesIO()
    canvas = new_canvas(overlay, A4)
    pictures = []
    for row in marking.rows:
        for sheet in row.sheets:
            if sheet.record and (picture := folder.scan_path(sheet.id)).is_file():
                _draw_page(canvas, marking, row, sheet, sheet.record.shape)
                pictures.append(picture)
    if not pictures:
        draw_text(canvas, MARGIN, A4[1] - 2 * MARGIN, "No sheet has been marked.", TITLE)
    canvas.save()
    if pictures:
        bind(file, pictures, overlay.getvalue())
    else:
        file.write(overlay.getvalue())


def _draw_page(canvas: Canvas, marking: Marking, row: Row, sheet: Sheet, shape: tuple[int, int]) -> None:
    scale = WIDTH / shape[0]
    height = shape[1] * scale
    total = f"{row.total} of {added(marking.points)}" + (" so far" if None in row.points else "")
    lines = [(f"{row.name or sheet.where}: {total}", TITLE, INK)]
    for index, one in enumerate(row.scores):
        lines.append((f"{_label(marking, index, one)} ({one.reason})", LINE, _pen(one)))
    lines = [(part, size, pen) for text, size, pen in lines for part in wrap(text, WIDTH - 2 * MARGIN, size)]
    y = height + MARGIN * 1.5 + sum(size * LEADING for _, size, _ in lines)
    canvas.setPageSize((WIDTH, y))
    for text, size, pen in lines:
        y -= size * LEADING
        _use(canvas, pen)
        draw_text(canvas, MARGIN, y - MARGIN * 0.75, text, size, bold=size == TITLE)
    for index, one in enumerate(row.scores):
        if one.sheet.id == sheet.id and (answer := sheet.answers.get(index)) and answer.mesh:
            _use(canvas, _pen(one))
            _ring_faults(canvas, one, Mesh(answer.mesh.points * [scale, -scale] + [0, height]))
            if answer.label_box:
                left, top, right, bottom = (side * scale for side in answer.label_box)
                _draw_tag(canvas, _label(marking, index, one), left, height - bottom, right - left, bottom - top)
    canvas.showPage()


def _draw_tag(canvas: Canvas, text: str, x: float, y: float, width: float, height: float) -> None:
    """White words on a patch of the colour in use, which shows on the dimmest photo."""
    canvas.roundRect(x, y, width, height, height / 4, stroke=0, fill=1)
    _use(canvas, PAPER)
    size = min(0.8 * height, 0.94 * width / text_width(text, 1))
    draw_text(canvas, x + (width - text_width(text, size)) / 2, y + height / 2 - size / 3, text, size, bold=True)


def _ring_faults(canvas: Canvas, one: Score, mesh: Mesh) -> None:
    """Missing cells are ringed only where they are the few faults of a finished answer."""
    if not one.checked or one.is_solved or one.points is None:
        return
    canvas.setLineWidth(mesh.cell_size * 0.06)
    few_missing = one.checked.missing if len(one.checked.missing) <= FEW_SLIPS else ()
    for cell in (*one.checked.mistakes, *few_missing):
        x, y = mesh.centres[cell].tolist()
        canvas.circle(x, y, mesh.cell_size * 0.45)


def _label(marking: Marking, index: int, one: Score) -> str:
    points = "to review" if one.points is None else f"{one.points} of {marking.points[index]}"
    return f"Puzzle {index + 1}: {points}"


def _pen(one: Score) -> Pen:
    return DOUBT if one.points is None else CORRECT if one.is_solved else MISTAKE


def _use(canvas: Canvas, pen: Pen) -> None:
    red, green, blue = (value / 255 for value in pen.colour)
    canvas.setFillColorRGB(red, green, blue)
    canvas.setStrokeColorRGB(red, green, blue)

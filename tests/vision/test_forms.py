"""Answers typed into a PDF's form."""

import io

import cv2
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import roomscan
from tests.support import label, printed, puzzle
from vision.load import Page

CELL = 48


def form(values, rotate=0, **options):
    """The sample Ripple Effect, with a field of black type for each of `values`."""
    page, mesh = printed(puzzle("ripple"), CELL)
    height, width = page.shape[:2]
    file = io.BytesIO()
    canvas = Canvas(file, (width, height))
    canvas.drawImage(ImageReader(io.BytesIO(cv2.imencode(".png", page)[1].tobytes())), 0, 0, width, height)
    for (r, c), value in values.items():
        x, y = mesh.points[r + 1, c]
        box = {"x": x + 13, "y": height - y + 5, "width": 28, "height": 36}
        canvas.acroForm.textfield(value=str(value), fontSize=28, borderWidth=0, fillColor=None, **box, **options)
    canvas.setPageRotation(rotate)
    canvas.save()
    return file.getvalue()


def test_a_wrong_answer_typed_in_black_is_a_mistake():
    clues, solution = puzzle("ripple").clues, label("ripple")["solution"]
    answers = {(r, c): solution[r][c] for r in range(4) for c in range(8) if not clues[r][c]}
    slip = next(iter(answers))
    answers[slip] = answers[slip] % 3 + 1
    (result,) = roomscan.check(form(answers))
    assert result.puzzle == puzzle("ripple")
    assert (result.verdict, [tuple(cell) for cell in result.mistakes]) == ("mistakes", [slip])


@pytest.mark.parametrize(("flags", "rotate", "is_blue"), [("", 90, True), ("readOnly", 0, False)])
def test_only_a_field_that_can_be_typed_in_is_blue(flags, rotate, is_blue):
    empty, filled = (
        Page(form({(0, 1): value}, rotate, fieldFlags=flags), "PDF").load().astype(int) for value in ("", 8)
    )
    ink = filled[(empty - filled)[..., 1] > 200]
    assert len(ink) > 500
    assert (ink[:, 0].mean() > 200) == is_blue

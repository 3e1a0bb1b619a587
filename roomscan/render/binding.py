"""Pictures bound into one PDF."""

from __future__ import annotations

import io
from collections.abc import Iterable

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas


def to_pdf(jpegs: Iterable[bytes]) -> bytes:
    """A page for each picture, of the picture's own shape and as long as a sheet of A4."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True)  # no date, so the same bytes each time
    for jpeg in jpegs:
        picture = ImageReader(io.BytesIO(jpeg))
        width, height = picture.getSize()
        scale = max(A4) / max(width, height)
        canvas.setPageSize((width * scale, height * scale))
        canvas.drawImage(picture, 0, 0, width * scale, height * scale)
        canvas.showPage()
    canvas.save()
    return file.getvalue()

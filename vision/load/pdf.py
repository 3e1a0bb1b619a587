"""Draw a PDF's pages as a viewer shows them, with what was typed into its form."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pypdfium2
from pypdfium2 import raw

from vision.errors import PictureError
from vision.load.confined import allow, confined
from vision.load.limits import check_pages, check_size

if TYPE_CHECKING:
    from vision.arrays import Array

DPI = 200
FEWEST_PIXELS, MOST_PIXELS = 2000, 5000  # along a drawn page's longer side, whatever its paper size
LONG_PAGE = 2  # times as long as wide; a longer page, such as a printed web page, keeps the area of this one
IMAGE_BYTES = 8  # of memory for each pixel of an image on the page, which is decoded and then scaled
BLUE = 0  # the channel

_lock = threading.Lock()  # PDFium allows one thread at a time, even on separate documents


@contextmanager
def open_pdf(source: Path | bytes) -> Iterator[Any]:
    """The pypdfium2 document, for this thread alone."""
    with _lock:
        try:
            document = pypdfium2.PdfDocument(source)
            try:
                yield document
            finally:
                document.close()
        except (pypdfium2.PdfiumError, OSError) as error:
            if "password" in str(error).lower():
                raise PictureError("password", "the PDF needs a password; save a copy without one") from None
            raise PictureError("unreadable", "the PDF is damaged, cut off or empty; copy or save it again") from None


def count_pages(source: Path | bytes) -> int:
    return confined(_count_pages, source)


def draw_page(source: Path | bytes, index: int) -> Array:
    """What a person typed onto the page comes out blue, so that it is not taken for print of the same type."""
    return confined(_draw_page, source, index)


def _count_pages(source: Path | bytes) -> int:
    with open_pdf(source) as document:
        check_pages(len(document))
        return len(document)


def _draw_page(source: Path | bytes, index: int) -> Array:
    import numpy as np

    with open_pdf(source) as document:
        document.init_forms()
        if document.formenv:
            raw.FPDF_SetFormFieldHighlightAlpha(document.formenv, 0)
        page = document[index]
        options = {"scale": _scale(page), "force_bitmap_format": raw.FPDFBitmap_BGR}
        bitmap = page.render(**options)
        pixels = np.array(bitmap.to_numpy(), order="C")
        if boxes := list(_typed_boxes(page)):
            bare = page.render(**options, may_draw_forms=False, draw_annots=False)
            to_pixel = bitmap.get_posconv(page).to_bitmap
            for box in boxes:
                corners = np.array([to_pixel(box.left, box.top), to_pixel(box.right, box.bottom)])
                (left, top), (right, bottom) = np.sort(corners.clip(0), axis=0)
                blue = np.s_[top:bottom, left:right, BLUE]
                pixels[blue] = np.maximum(pixels[blue], bare.to_numpy()[blue])
        return pixels


def _scale(page: Any) -> float:
    """Pixels a point."""
    narrow, side = sorted(max(float(length), 1) for length in page.get_size())
    most = MOST_PIXELS * math.sqrt(max(1, side / narrow / LONG_PAGE))
    pixels, largest = min(max(side * DPI / 72, FEWEST_PIXELS), most), 0
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        check_size(width, height)
        largest = max(largest, width * height)
        pixels = max(pixels, min(max(width, height), most))  # keep a scan's own detail
    allow(IMAGE_BYTES * largest)
    return pixels / side


def _typed_boxes(page: Any) -> Iterator[Any]:
    """The rectangle of each text note, and of each form field that is not read-only."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note, box = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        subtype = raw.FPDFAnnot_GetSubtype(note)
        typed = subtype == raw.FPDF_ANNOT_FREETEXT or (
            subtype == raw.FPDF_ANNOT_WIDGET
            and not raw.FPDFAnnot_GetFormFieldFlags(page.formenv, note) & raw.FPDF_FORMFLAG_READONLY
        )
        typed = typed and raw.FPDFAnnot_GetRect(note, box)
        raw.FPDFPage_CloseAnnot(note)
        if typed:
            yield box

"""The letters in a PDF page's text layer, and where they lie in its picture."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np

from vision.arrays import Array
from vision.load import Page
from vision.load.pdf import open_pdf

MOST_LETTERS = 20_000  # bounds the work on a page
FINENESS = 100  # PDFium maps to whole pixels, so the mapping is measured on a picture this much larger
UNMAPPED = "Cc", "Co", "Cn", "Cs"  # the categories of letters whose font does not say what they are


@dataclass(frozen=True, eq=False)
class Layer:
    letters: list[str]  # each with the space that precedes it, if any
    corners: Array  # two opposite (x, y) of each letter's box, in the picture: shape (letters, 2, 2)


def read_layer(page: Page, shape: tuple[int, ...]) -> Layer:
    """`shape` is that of the page's picture. Anything but a PDF has no letters."""
    letters: list[str] = []
    boxes = []
    if page.kind != "PDF":
        return Layer(letters, np.zeros((0, 2, 2)))
    with open_pdf(page.content()) as document:
        sheet = document[page.frame]
        text, space = sheet.get_textpage(), ""
        for index in range(min(text.count_chars(), MOST_LETTERS)):
            letter = _letter(text, index)
            if not letter.isspace():
                letters.append(space + letter)
                boxes.append(text.get_charbox(index, loose=True))
            space = " " if letter.isspace() else ""
        origin, axes = _mapping(sheet, shape)
    return Layer(letters, np.reshape(boxes, (-1, 2, 2)) @ axes + origin)


def _letter(text: Any, index: int) -> str:
    import pypdfium2.raw

    letter = chr(min(pypdfium2.raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
    if letter.isspace() or unicodedata.category(letter) not in UNMAPPED:
        return letter
    return "\N{REPLACEMENT CHARACTER}"


def _mapping(sheet: Any, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """From the page's points to pixels, whatever its crop box and rotation: `points @ axes + origin`."""
    import pypdfium2

    converter = pypdfium2.PdfPosConv(sheet, (0, 0, shape[1] * FINENESS, shape[0] * FINENESS, 0))
    step = max(*sheet.get_size(), 1)
    origin, *ends = (np.array(converter.to_bitmap(x, y)) / FINENESS for x, y in ((0, 0), (step, 0), (0, step)))
    return origin, (np.array(ends) - origin) / step

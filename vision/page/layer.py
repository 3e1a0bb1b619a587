"""The letters that a PDF page's text layer shows, and where they lie in its picture.

The layer also holds what no reader sees: text outside the crop box, under a patch, or printed over.
"""

from __future__ import annotations

import ctypes
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from vision.arrays import Array
from vision.load import Page
from vision.load.confined import confined

MOST_LETTERS = 20_000  # bounds the work on a page
FINENESS = 100  # PDFium maps to whole pixels, so the mapping is measured on a picture this much larger
UNMAPPED = "Cc", "Co", "Cn", "Cs"  # the categories of letters whose font does not say what they are
BREAKING_HYPHENS = "\x02\ufffe"  # what PDFium makes of a hyphen at the end of a line
MIN_CONTRAST = 24  # grey levels within the box of a letter that shows
OTHER_TYPE = 1.6  # ratio of sizes from which a letter over another is a watermark, not its replacement
ACCENTS = {  # TeX prints these over a letter as letters of their own
    unicodedata.lookup(spacing): unicodedata.lookup(f"COMBINING {spacing}")
    for spacing in (
        *("ACUTE ACCENT", "GRAVE ACCENT", "DIAERESIS", "CEDILLA", "CARON", "BREVE", "MACRON", "OGONEK"),
        *("RING ABOVE", "DOT ABOVE", "DOUBLE ACUTE ACCENT"),
    )
} | {
    "\N{SMALL TILDE}": "\N{COMBINING TILDE}",
    "\N{MODIFIER LETTER CIRCUMFLEX ACCENT}": "\N{COMBINING CIRCUMFLEX ACCENT}",
}


@dataclass(frozen=True, eq=False)
class Layer:
    letters: list[str]  # each with the space that precedes it, if any
    corners: Array  # two opposite (x, y) of each letter's box, in the picture: shape (letters, 2, 2)
    has_images: bool = False  # so the page may show print that is not in the layer


def read_layer(page: Page, picture: Array) -> Layer:
    """Anything but a PDF has no letters."""
    if page.kind != "PDF":
        return Layer([], np.zeros((0, 2, 2)))
    letters, corners, order, has_images = confined(_all_letters, page.content(), page.frame, picture.shape)
    boxes = np.hstack([corners.min(1), corners.max(1)])
    is_inked = np.array([_has_ink(picture, box) for box in boxes], bool)
    is_shown = ~_printed_over(letters, boxes, order, is_inked)
    texts, kept, space = [], [], ""
    for index in np.flatnonzero(is_shown).tolist():
        letter = letters[index]
        if not (letter.isspace() or letter in ACCENTS) and is_inked[index]:
            texts.append(space + _with_accent(letters, boxes, index))
            kept.append(index)
        space = " " if letter.isspace() else space * (letter in ACCENTS)
    return Layer(texts, corners[kept], has_images)


def _all_letters(source: Path | bytes, frame: int, shape: tuple[int, ...]) -> tuple[list[str], Array, Array, bool]:
    """With their corners, the turn at which each is printed (-1 for a space that PDFium adds), and any image."""
    from pypdfium2 import raw

    from vision.load.pdf import open_pdf

    def address(handle: Any) -> int | None:
        return ctypes.cast(handle, ctypes.c_void_p).value

    with open_pdf(source) as document:
        sheet = document[frame]
        text = sheet.get_textpage()
        indices = range(min(text.count_chars(), MOST_LETTERS))
        objects = list(sheet.get_objects([raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE])) if indices else []
        turns = {address(one.raw): turn for turn, one in enumerate(objects)}
        letters = [_letter(raw.FPDFText_GetUnicode(text, index)) for index in indices]
        boxes = [text.get_charbox(index, loose=True) for index in indices]
        order = [turns.get(address(raw.FPDFText_GetTextObject(text, index)), -1) for index in indices]
        origin, axes = _mapping(sheet, shape)
        has_images = any(one.type == raw.FPDF_PAGEOBJ_IMAGE for one in objects)
    return letters, np.reshape(boxes, (-1, 2, 2)) @ axes + origin, np.array(order, int), has_images


def _letter(code: int) -> str:
    letter = chr(min(code, 0x10FFFF))
    if letter in BREAKING_HYPHENS:
        return "-"
    return letter if letter.isspace() or unicodedata.category(letter) not in UNMAPPED else "\N{REPLACEMENT CHARACTER}"


def _printed_over(letters: list[str], boxes: Array, order: Array, is_inked: Array) -> Array:
    """For each letter, whether what shows of its run is mostly later text: a correction, or the same again for bold."""
    middles, sizes = (boxes[:, :2] + boxes[:, 2:]) / 2, (boxes[:, 2:] - boxes[:, :2]).max(1, initial=0)
    is_letter = (order >= 0) & np.array([letter not in ACCENTS for letter in letters], bool)
    is_under = np.zeros(len(boxes), bool)
    by_height = np.argsort(middles[:, 1])
    starts, stops = (np.searchsorted(middles[by_height, 1], boxes[:, edge]) for edge in (1, 3))
    for index in np.flatnonzero(is_letter):
        level = by_height[starts[index] : stops[index]]
        is_inside = (boxes[index, 0] <= middles[level, 0]) & (middles[level, 0] < boxes[index, 2])
        is_under[level] |= is_inside & (order[level] < order[index]) & (sizes[index] < OTHER_TYPE * sizes[level])
    runs = order + 1
    return np.asarray(2 * np.bincount(runs, is_under & is_letter & is_inked)[runs] > np.bincount(runs, is_inked)[runs])


def _has_ink(picture: Array, box: Array) -> bool:
    left, top, right, bottom = box.clip(0).round().astype(int)
    patch = picture[top : bottom + 1, left : right + 1]
    return bool(patch.size and np.ptp(patch, axis=(0, 1)).max() >= MIN_CONTRAST)


def _with_accent(letters: list[str], boxes: Array, index: int) -> str:
    letter = letters[index]
    for other in (index - 1, index + 1):
        if 0 <= other < len(letters) and letters[other] in ACCENTS:
            middle = (boxes[other, :2] + boxes[other, 2:]) / 2
            if (boxes[index, :2] < middle).all() and (middle < boxes[index, 2:]).all():
                letter = letter.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i") + ACCENTS[letters[other]]
    return unicodedata.normalize("NFC", letter)


def _mapping(sheet: Any, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """From the page's points to pixels, whatever its crop box and rotation: `points @ axes + origin`."""
    import pypdfium2

    converter = pypdfium2.PdfPosConv(sheet, (0, 0, shape[1] * FINENESS, shape[0] * FINENESS, 0))
    step = max(*sheet.get_size(), 1)
    origin, *ends = (np.array(converter.to_bitmap(x, y)) / FINENESS for x, y in ((0, 0), (step, 0), (0, step)))
    return origin, (np.array(ends) - origin) / step

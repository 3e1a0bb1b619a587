"""The captions and headings of a few pages: from their text layers, and the rest from one call of Tesseract."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from roomscan.book.reading.legends import read_legends
from roomscan.book.storing.captions import label_number
from roomscan.book.storing.records import TextSource
from vision.arrays import Array
from vision.errors import TesseractError
from vision.load import Page
from vision.page.captions import Lettering, cut_captions, read_captions, typeset_lettering
from vision.reading import Reading


@dataclass(frozen=True)
class PageText:
    lettering: Lettering | None
    source: TextSource = "layer"
    error: str | None = None  # why Tesseract failed


def read_texts(pages: Sequence[tuple[Page, Array, Sequence[Reading]]], lang: str) -> list[PageText]:
    """A layer may be just a stamp on a scan. The scanned captions then count, unless they tell less."""
    texts, strips = [], {}
    for index, (page, picture, readings) in enumerate(pages):
        meshes = [reading.mesh for reading in readings]
        texts.append(PageText(layer := typeset_lettering(page, picture, meshes)))
        if layer is None or layer.stamps:
            strips[index] = cut_captions(picture, meshes, layer.stamps if layer else ())
    try:
        for index, scanned in zip(strips, read_captions(list(strips.values()), lang), strict=True):
            if (layer := texts[index].lettering) is None or _captioned(scanned) >= max(_captioned(layer), (0, 1)):
                texts[index] = PageText(scanned, "tesseract")
    except TesseractError as error:
        cause = str(error) if error.installed else None
        for index in strips:
            texts[index] = PageText(texts[index].lettering, "failed" if cause else "absent", cause)
    return texts


def _captioned(lettering: Lettering) -> tuple[int, int]:
    """How many grids it gives a number, and how many any label."""
    labels = [legend.wording.label for legend in read_legends(lettering) if legend.wording.label]
    return sum(label_number(label) is not None for label in labels), len(labels)

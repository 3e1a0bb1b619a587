"""Text for a PDF, in fonts that are embedded in it.

The one that comes with roomscan has Latin, Greek, Cyrillic and Japanese. Any other letter is taken from a font of
this computer, and failing that is written as its code, so that none is lost.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import IO

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

OWN_FONT = str(Path(__file__).with_name("typeface") / "VL-PGothic-Regular.ttf")
SYSTEM_FONTS = (  # wide ones of macOS, Windows and Linux, which ReportLab looks for by these names
    *("Arial Unicode.ttf", "arial.ttf", "malgun.ttf", "msyh.ttc", "Nirmala.ttf", "tahoma.ttf", "seguisym.ttf"),
    *("DejaVuSans.ttf", "FreeSerif.ttf", "NanumGothic.ttf", "wqy-microhei.ttc", "wqy-zenhei.ttc"),
)
BOLD_STROKE = 0.035  # of the size: the outline that makes a letter bold
BREAKS = re.compile(r"[\u3000-\uffff]|[^\s\u3000-\uffff]+\s*|\s+")  # Japanese may break after any letter


def own_font() -> str:
    """The name under which it is registered."""
    font = _load(OWN_FONT)
    assert font
    return font.fontName


def new_canvas(file: IO[bytes], size: tuple[float, float]) -> Canvas:
    """It names no font that is not embedded, and has no date, so that its bytes are the same each time."""
    return Canvas(file, size, invariant=True, pageCompression=1, initialFontName=own_font())  # type: ignore[arg-type]


def text_width(text: str, size: float) -> float:
    return sum(pdfmetrics.stringWidth(run, font, size) for font, run in _runs(text))


def draw_text(canvas: Canvas, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
    """Bold text takes no more width, and its outline has the canvas's stroke colour."""
    canvas.saveState()
    canvas.setLineWidth(BOLD_STROKE * size)
    writer = canvas.beginText(x, y)
    writer.setTextRenderMode(2 if bold else 0)  # filled and outlined, or only filled
    for font, run in _runs(text):
        writer.setFont(font, size)
        writer.textOut(run)
    canvas.drawText(writer)
    canvas.restoreState()


def wrap(text: str, width: float, size: float) -> list[str]:
    lines = [""]
    for word in BREAKS.findall(" ".join(text.split())):
        for piece in word if text_width(word, size) > width else [word]:
            if lines[-1] and text_width((lines[-1] + piece).rstrip(), size) > width:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]


def _runs(text: str) -> list[tuple[str, str]]:
    letters = (_set(letter) for letter in unicodedata.normalize("NFC", text))
    return [(font, "".join(part for _, part in run)) for font, run in groupby(letters, lambda letter: letter[0])]


@cache
def _set(letter: str) -> tuple[str, str]:
    """A font for a letter, and what to write in it."""
    for font in filter(None, map(_load, (OWN_FONT, *SYSTEM_FONTS))):
        if letter.isprintable() and font.face.charToGlyph.get(ord(letter)):
            return font.fontName, letter
    return own_font(), " " if letter.isspace() else f"[U+{ord(letter):04X}]"


@cache
def _load(file: str) -> TTFont | None:
    try:
        font = TTFont(Path(file).stem, file)
    except (TTFError, OSError):  # it is not there, or may not be embedded
        return None
    pdfmetrics.registerFont(font)
    return font

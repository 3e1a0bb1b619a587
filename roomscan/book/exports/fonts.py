"""Text for reprint.pdf, in the fonts that every PDF reader has: Helvetica, and Gothic for Japanese."""

from __future__ import annotations

import re
from functools import cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

# Each font with the code page of the letters that it has. The Japanese one has Greek and Cyrillic too.
EAST_ASIAN = ("HeiseiKakuGo-W5", "euc_jis_2004"), ("HYGothic-Medium", "euc_kr"), ("STSong-Light", "gbk")
BREAKS = re.compile(r"[\u3000-\uffff]|[^\s\u3000-\uffff]+\s*|\s+")  # Japanese may break after any letter


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(pdfmetrics.stringWidth(run, font, size) for font, run in _runs(text, bold))


def draw_text(canvas: Canvas, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
    writer = canvas.beginText(x, y)
    for font, run in _runs(text, bold):
        writer.setFont(font, size)
        writer.textOut(run)
    canvas.drawText(writer)


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines = [""]
    for word in BREAKS.findall(" ".join(text.split())):
        for piece in word if text_width(word, size, bold) > width else [word]:
            if lines[-1] and text_width((lines[-1] + piece).rstrip(), size, bold) > width:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]


def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    text = re.sub(r"[^\x20-\ud7ff\ue000-\uffff]", "?", text)  # these fonts are addressed by two bytes
    latin = "Helvetica-Bold" if bold else "Helvetica"
    return [(font or latin, "".join(run)) for font, run in groupby(text, _font_for)]


@cache
def _font_for(letter: str) -> str | None:
    """None for Helvetica."""
    if letter.encode("cp1252", "ignore"):
        return None
    name = next((name for name, code in EAST_ASIAN if letter.encode(code, "ignore")), EAST_ASIAN[0][0])
    if name not in pdfmetrics.getRegisteredFontNames():
        from reportlab.pdfbase.cidfonts import UnicodeCIDFont

        pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name

"""Where the words, the panels and the key of a caption go, for any back end.

Lengths across are in letters, and lengths down in lines. The middle of the first line is at 0.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from vision.draw.shapes import Caption, Panel

LETTERS_A_LINE = 64  # few enough to be read when the whole picture is fitted to a phone
LETTER_WIDTH, LINE_HEIGHT = 0.52, 1.45  # of the font's size
LETTERS_IN_A_LINE_HEIGHT = LINE_HEIGHT / LETTER_WIDTH
SAMPLE = 1.25  # lines that a key's sample cell is high
PANEL_CELL, FINE_CELL = 1.8, 2.6  # lines, at most
NARROWEST_TEXT = 26  # letters beside a panel; with less room its words go below it
GAP = 1.5  # letters


class TextLine(NamedTuple):
    left: float
    line: float
    words: str


class Figure(NamedTuple):
    left: float
    top: float
    cell: float  # the height of one of its cells
    panel: Panel


@dataclass
class Layout:
    texts: list[TextLine] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    lines: float = 0.0  # the whole height, which is also the middle of the next free line

    def write(self, paragraphs: Iterable[str], left: float, line: float, letters: float) -> None:
        for words in (part for paragraph in paragraphs for part in textwrap.wrap(paragraph, max(1, int(letters)))):
            self.texts.append(TextLine(left, line, words))
            line += 1
        self.lines = max(self.lines, line)


def lay_out(caption: Caption, letters: int) -> Layout:
    """The words, then the key, then the panels, in as many columns as there is room for."""
    layout = Layout()
    layout.write(caption.paragraphs, 0, 0, letters)
    _add_key(layout, caption, letters)
    columns = max(1, letters // LETTERS_A_LINE)
    for index, panel in enumerate(caption.panels):
        if index % columns == 0:
            line = layout.lines + 0.5
        _add_panel(layout, panel, index % columns * letters / columns, line, letters / columns - GAP * (columns > 1))
    return layout


def _add_key(layout: Layout, caption: Caption, letters: int) -> None:
    indent = SAMPLE * LETTERS_IN_A_LINE_HEIGHT + GAP / 2
    left, line = math.inf, 0.0
    for shapes, meaning in caption.key:
        if left + indent + len(meaning) > letters:
            left, line = 0.0, layout.lines + 0.4
        layout.figures.append(Figure(left, line - SAMPLE / 2, SAMPLE, Panel(shapes, 1, 1, ())))
        layout.write([meaning], left + indent, line, letters - left - indent)
        left += indent + len(meaning) + GAP


def _add_panel(layout: Layout, panel: Panel, left: float, line: float, letters: float) -> None:
    cell = min(FINE_CELL if panel.fine else PANEL_CELL, letters / panel.cols / LETTERS_IN_A_LINE_HEIGHT)
    width, below = cell * panel.cols * LETTERS_IN_A_LINE_HEIGHT + GAP, line + cell * panel.rows
    layout.figures.append(Figure(left, line - 0.5, cell, panel))
    if letters - width >= NARROWEST_TEXT:
        layout.write(panel.paragraphs, left + width, line + cell / 2, letters - width)
        layout.lines = max(layout.lines, below)
    else:
        layout.write(panel.paragraphs, left, below, letters)

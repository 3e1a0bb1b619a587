"""A band under a picture, with the words, the key and the panels of a caption."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Array
from vision.draw.caption import LETTER_WIDTH, LETTERS_A_LINE, LINE_HEIGHT, lay_out
from vision.draw.overlay import draw
from vision.draw.shapes import Caption
from vision.mesh import Mesh

SMALLEST_FONT = 16  # pixels; a narrower picture gets shorter lines instead
COLUMN_WIDTH = 1200  # pixels; panels under a picture twice as wide stand side by side, to keep the band short
TEXT_COLOUR = 20, 20, 24


def with_band(picture: Array, caption: Caption) -> Array:
    """A taller copy of a BGR picture, with the caption on white below it."""
    width = picture.shape[1]
    columns = max(1, min(len(caption.panels), width // COLUMN_WIDTH))
    size = max(SMALLEST_FONT, width / (columns * LETTERS_A_LINE + 2) / LETTER_WIDTH)
    letter, line = size * LETTER_WIDTH, size * LINE_HEIGHT
    layout = lay_out(caption, max(1, round(width / letter) - 2))
    canvas = Image.new("RGB", (width, round((layout.lines + 1) * line)), "white")
    font = ImageFont.load_default(size)
    for left, number, text in layout.texts:
        ImageDraw.Draw(canvas).text(((left + 1) * letter, (number + 1) * line), text, TEXT_COLOUR[::-1], font, "lm")
    band = np.array(canvas)
    for left, top, cell, panel in layout.figures:
        corners = np.dstack(np.meshgrid(np.arange(panel.cols + 1.0), np.arange(panel.rows + 1.0)))
        draw(band, Mesh(corners * cell * line + ((left + 1) * letter, (top + 1) * line)), panel.shapes)
    return np.vstack([picture, band])

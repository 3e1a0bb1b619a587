"""A band of words and a key under a picture."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Array
from vision.draw.caption import LETTER_WIDTH, LETTERS_A_LINE, LINE_HEIGHT, lay_out
from vision.draw.overlay import draw
from vision.draw.shapes import Caption
from vision.mesh import Mesh

SMALLEST_FONT = 13  # pixels; a narrower picture gets shorter lines instead
TEXT_COLOUR = 20, 20, 24


def with_band(picture: Array, caption: Caption) -> Array:
    """A taller copy of a BGR picture, with the caption on white below it."""
    width = picture.shape[1]
    size = max(SMALLEST_FONT, width / (LETTERS_A_LINE + 2) / LETTER_WIDTH)
    letter, line = size * LETTER_WIDTH, size * LINE_HEIGHT
    texts, samples = lay_out(caption, max(1, int(width / letter) - 2))
    canvas = Image.new("RGB", (width, round((texts[-1][1] + 2) * line)), "white")
    font = ImageFont.load_default(size)
    for left, number, text in texts:
        ImageDraw.Draw(canvas).text(((left + 1) * letter, (number + 1) * line), text, TEXT_COLOUR[::-1], font, "lm")
    band = np.array(canvas)
    square = np.array([[[0, -0.5], [1, -0.5]], [[0, 0.5], [1, 0.5]]]) * 0.9 * line
    for (left, number), (shapes, _) in zip(samples, caption.key, strict=True):
        draw(band, Mesh(square + np.array([(left + 1) * letter, (number + 1) * line])), shapes)
    return np.vstack([picture, band])

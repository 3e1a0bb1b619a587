"""Where the words and the key of a caption go, for any back end."""

from __future__ import annotations

import textwrap

from vision.draw.shapes import Caption

LETTERS_A_LINE = 64  # few enough to be read when the whole picture is fitted to a phone
LETTER_WIDTH, LINE_HEIGHT = 0.52, 1.45  # of the font's size
SAMPLE = 3  # letters' widths that a key's sample cell takes


def lay_out(caption: Caption, letters: int) -> tuple[list[tuple[float, int, str]], list[tuple[float, int]]]:
    """Each run of text as (letters from the left, line, text), and the same two numbers for each sample cell."""
    lines = [line for paragraph in caption.paragraphs for line in textwrap.wrap(paragraph, letters)]
    texts: list[tuple[float, int, str]] = [(0, number, line) for number, line in enumerate(lines)]
    samples: list[tuple[float, int]] = []
    left, number = 0.0, len(lines)
    for _, meaning in caption.key:
        if left and left + SAMPLE + len(meaning) > letters:
            left, number = 0.0, number + 1
        samples.append((left, number))
        texts.append((left + SAMPLE, number, meaning))
        left += SAMPLE + len(meaning) + 1.5
    return texts, samples

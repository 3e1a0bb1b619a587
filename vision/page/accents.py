"""Put back the tildes and umlauts that Tesseract's English drops from a name, by the ink over its letters."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.tesseract import TEXT_HEIGHT, Word

INK = 150  # grey level in a strip
SMALLEST_MARK = TEXT_HEIGHT**2 / 150  # pixels of ink; less is a speck
MISREAD_TILDE = re.compile("fi|ii|fl|ri")  # the two letters that it often makes of an n with a tilde
TILDE_WIDTH = 0.55  # of its letter's, at least


def with_accents(word: Word, strip: Array) -> Word:
    """Only where each letter is a blot of its own, so that it is certain which one a mark stands over."""
    left, _, width, _ = word.box
    if (
        not (word.text.isascii() and word.text.isalpha())
        or left < 0
        or not (ink := strip[:, left : left + width] < INK).any()
    ):
        return word
    blots = [blot for blot in cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:] if blot[4] >= SMALLEST_MARK]
    letters = sorted((blot for blot in blots if blot[1] + blot[3] > len(strip) / 2), key=lambda blot: blot[0])
    spelling = word.text if len(letters) == len(word.text) else MISREAD_TILDE.sub("n", word.text, count=1)
    if len(letters) != len(spelling):
        return word
    text = ""
    for letter, (x, top, own_width, _, _) in zip(spelling, letters, strict=True):
        marks = [blot[2] for blot in blots if blot[1] + blot[3] <= top and x <= blot[0] + blot[2] / 2 <= x + own_width]
        if letter == "n" and len(marks) == 1 and marks[0] > TILDE_WIDTH * own_width:
            letter += "\N{COMBINING TILDE}"
        elif letter in "aeou" and len(marks) == 2:
            letter += "\N{COMBINING DIAERESIS}"
        text += letter
    return word if text == spelling else replace(word, text=unicodedata.normalize("NFC", text))

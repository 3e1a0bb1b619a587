"""Handwritten digits: real ones by writer, script fonts, and pen paths for forms that the real ones lack."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from skimage.morphology import skeletonize

from training.data import HANDWRITING
from training.simulator import fonts
from training.simulator.canvas import Rng, chance, strokes
from vision.arrays import Array

HELD_OUT_EVERY = 6  # writers whose number divides by this never reach training
SOURCE_SHARES = 0.58, 0.28, 0.14  # in training; a source of few writers is drawn less
HEIGHT = 56  # pixels; the height of a digit's mask

# Forms of each digit. A word is a point, x then y on a 10 x 10 grid; "/" lifts the pen; a point
# given twice is a sharp corner.
FORMS = {
    0: ["50 21 15 28 59 88 95 81 40"],
    1: ["50 55 59", "23 60 60 65 69", "06 70 70 75 69", "22 50 50 55 59 / 19 59 99", "31 50 50 59 / 29 89"],
    2: [
        "12 30 70 83 56 19 19 59 99",
        "22 40 71 74 48 19 07 27 58 99",
        "11 50 81 64 18 29 98",
        "10 80 80 19 19 99",
    ],
    3: ["11 50 81 63 34 34 75 97 69 18", "10 80 80 34 34 74 97 69 18", "21 60 72 44 44 85 88 49 29"],
    4: ["30 23 06 06 96 / 63 69", "60 06 06 96 / 60 69", "10 14 35 85 / 80 79", "50 15 17 96 / 64 59"],
    5: ["80 20 20 14 14 53 95 88 49 18", "20 24 24 64 86 69 18 / 20 90", "90 30 22 24 75 88 39 18"],
    6: ["70 32 16 29 69 87 65 25 17", "80 40 13 17 49 88 85 54 16", "60 24 18 49 77 55 27"],
    7: ["10 90 90 55 39", "10 80 80 65 49 / 25 95", "12 10 10 90 90 64 59", "11 40 80 80 49 / 15 84"],
    8: [
        "81 50 11 33 76 88 49 18 26 63 81",
        "50 21 23 54 83 81 50 / 54 16 18 59 98 86 54",
        "70 21 34 77 59 27 54 90",
    ],
    9: ["81 50 11 13 45 83 80 80 85 79", "81 40 11 24 64 81 81 86 69 18", "71 30 02 24 72 80 80 65 49"],
}


@dataclass(frozen=True, eq=False)
class Hand:
    """One writer: real `digits` by value, else a script `font`, else a pen path of `FORMS` a digit."""

    digits: dict[int, Array] | None
    font: str | None
    forms: dict[int, str]
    nib: float | None  # stroke width over digit height; None keeps the source's own strokes
    slant: float
    stretch: float

    def write(self, rng: Rng, number: int) -> Array:
        """The ink of a number, uint8, about `HEIGHT` tall."""
        parts = [self._digit(rng, int(digit)) for digit in str(number)]
        gap = np.zeros((HEIGHT, int(rng.integers(2, 12))), np.uint8)
        ink = np.pad(np.hstack([piece for part in parts for piece in (part, gap)]), 24)
        matrix = cv2.getRotationMatrix2D((ink.shape[1] / 2, ink.shape[0] / 2), rng.normal(0, 4), 1)
        slant = self.slant + rng.normal(0, 0.05)
        matrix[0] += [0, -slant, slant * ink.shape[0] / 2]
        return _cropped(cv2.warpAffine(ink, matrix, ink.shape[::-1]))

    def _digit(self, rng: Rng, digit: int) -> Array:
        if self.digits is not None:
            ink = _cropped(self.digits[digit][rng.integers(len(self.digits[digit]))])
        elif self.font is not None:
            ink = fonts.glyph(self.font, str(digit))
        else:
            return _trace(rng, self.forms[digit], self.nib or 0.07, self.stretch)
        width = max(2, round(min(HEIGHT * ink.shape[1] / ink.shape[0], HEIGHT * 1.2) * self.stretch))
        ink = cv2.resize(ink, (width, HEIGHT), interpolation=cv2.INTER_CUBIC)
        if self.nib is None:
            return np.asarray(np.clip(ink * (280 / max(ink.max(), 1)), 0, 255), np.uint8)
        spine = skeletonize(np.pad(ink, 3) > ink.max() * 0.45)
        distance = cv2.distanceTransform((~spine).astype(np.uint8), cv2.DIST_L2, 3)
        ink = _cropped((np.clip(self.nib * HEIGHT / 2 + 0.5 - distance, 0, 1) * 255).astype(np.uint8))
        return cv2.resize(ink, (ink.shape[1], HEIGHT))


def pick_hand(rng: Rng, held_out: bool) -> Hand:
    """A writer for training, or one of the real writers who are kept out of it.

    Without the handwriting file, pen paths take the place of the real writers.
    """
    draw = 0.0 if held_out else rng.random()
    digits = None
    if draw < 0.76 and HANDWRITING.exists() and (sources := _writers(held_out)):
        shares = np.ones(len(sources)) if held_out else np.array(SOURCE_SHARES[: len(sources)])
        writers = sources[rng.choice(len(sources), p=shares / shares.sum())]
        digits = writers[rng.integers(len(writers))]
    font = fonts.pick_font(rng, fonts.SCRIPT) if 0.76 <= draw < 0.82 else None
    forms = {digit: str(rng.choice(choices)) for digit, choices in FORMS.items()}
    nib = rng.uniform(0.04, 0.12) if chance(rng, 0.5) else None
    return Hand(digits, font, forms, nib, rng.normal(0.02, 0.08), rng.uniform(0.8, 1.1))


@cache
def _writers(held_out: bool) -> list[list[dict[int, Array]]]:
    """For each source, each writer's digits by value."""
    data = np.load(HANDWRITING)
    images, labels, writer, source = (data[key] for key in ("images", "labels", "writer", "source"))
    sources = []
    for origin in np.unique(source):
        hands = []
        for number in np.unique(writer[source == origin]):
            own = np.flatnonzero((source == origin) & (writer == number))
            if (number >= 0 and number % HELD_OUT_EVERY == 0) == held_out and len(set(labels[own])) == 10:
                hands.append({digit: images[own[labels[own] == digit]] for digit in range(10)})
        sources.append(hands)
    return [hands for hands in sources if hands]


def _trace(rng: Rng, form: str, nib: float, stretch: float) -> Array:
    warp = np.eye(2) + rng.normal(0, 0.05, (2, 2))
    paths = []
    for stroke in form.split("/"):
        wobble = {word: rng.normal(0, 0.38, 2) for word in dict.fromkeys(stroke.split())}
        path = np.array([np.array([int(word[0]), int(word[1])]) + wobble[word] for word in stroke.split()])
        paths.append(rounded(path) @ warp * [4.2 * stretch, 6] + 16)
    ink = _cropped((strokes(paths, (90, 80), nib * HEIGHT) * 255).astype(np.uint8))
    return cv2.resize(ink, (ink.shape[1], HEIGHT))


def rounded(path: Array) -> Array:
    for _ in range(3):  # cutting the corners of a polygon converges on a smooth curve
        cut = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], 1)
        path = np.vstack([path[:1], cut.reshape(-1, 2), path[-1:]])
    return path


def _cropped(ink: Array) -> Array:
    x, y, width, height = cv2.boundingRect((ink > 40).astype(np.uint8))
    return ink[y : y + height, x : x + width] if width else ink

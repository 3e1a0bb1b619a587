"""Simulated films of a book whose pages are turned under a phone held in the hand."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array

Spread = tuple[Array, Array]  # its left and right page, in BGR and of one size
TABLE, SKIN = (60, 75, 105), (140, 165, 215)
TURN_SECONDS = 0.6
SHAKE = 0.006, 0.6, 0.01  # amplitudes: share of the frame, degrees, and share of zoom
FOCUS_BLUR = 2.5  # pixels, just after a turn; it clears within a few frames
NOISE = 2.0  # grey levels


def film_frames(
    spreads: Sequence[Spread], rests: Sequence[float], size: tuple[int, int], rate: int, seed: int, pause: float = 0
) -> Iterator[Array]:
    """Frames of (width, height) that rest so many seconds on each spread. Each page may `pause` half-turned."""
    rng = np.random.default_rng([9, seed])
    phases, noise = rng.uniform(0, math.tau, 4), rng.normal(0, NOISE, (size[1] + 16, size[0], 3)).astype(np.int16)
    for index, (book, blur) in enumerate(_scenes(spreads, rests, rate, pause)):
        across, down, turn, zoom = np.sin(phases + index / rate * np.array([5.1, 3.7, 2.3, 1.7]))
        scale = 0.92 * min(size[0] / book.shape[1], size[1] / book.shape[0]) * (1 + SHAKE[2] * zoom)
        middle = book.shape[1] / 2, book.shape[0] / 2
        matrix = cv2.getRotationMatrix2D(middle, SHAKE[1] * turn, scale)
        matrix[:, 2] += np.array(size) * (0.5 + SHAKE[0] * np.array([across, down])) - middle
        frame = cv2.GaussianBlur(cv2.warpAffine(book, matrix, size, borderValue=TABLE), (0, 0), 0.5 + blur)
        row = rng.integers(16)
        yield cv2.add(frame, noise[row : row + size[1]], dtype=cv2.CV_8U)


def write_film(path: Path, frames: Iterable[Array], size: tuple[int, int], rate: int) -> Path:
    """As MPEG-4, the codec that OpenCV's wheel can write."""
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mp4v"), rate, size)
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def _scenes(
    spreads: Sequence[Spread], rests: Sequence[float], rate: int, pause: float
) -> Iterator[tuple[Array, float]]:
    """The book as seen from above, and how far it is out of focus."""
    steps = round(TURN_SECONDS * rate)
    for index, (spread, rest) in enumerate(zip(spreads, rests, strict=True)):
        for step in range(1, steps) if index else ():
            turning = _turning(spreads[index - 1], spread, math.pi * step / steps)
            yield from [(turning, 0.5)] * (1 + (round(pause * rate) if step == steps // 2 else 0))
        for step in range(max(1, round(rest * rate))):
            yield np.hstack(spread), FOCUS_BLUR / 2**step


def _turning(before: Spread, after: Spread, angle: float) -> Array:
    """The right page of `before` stands at `angle` over the spine, with the left page of `after` on its back."""
    book, (height, width) = np.hstack([before[0], after[1]]), before[0].shape[:2]
    reach = round(width * math.cos(angle))
    if abs(reach) > 1:
        page = cv2.resize(before[1] if reach > 0 else after[0], (abs(reach), height), interpolation=cv2.INTER_AREA)
        book[:, width + min(0, reach) : width + max(0, reach)] = cv2.blur(page, (5, 1)) * 0.85
    return cv2.ellipse(book, (width + reach, height), (width // 7, height // 3), 0, 0, 360, SKIN, cv2.FILLED)

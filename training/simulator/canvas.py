"""Ink on paper: the few drawing operations of the simulator. A canvas is float32 BGR from 0 to 1."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array

Rng = np.random.Generator


def chance(rng: Rng, probability: float) -> bool:
    return bool(rng.random() < probability)


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def clouds(rng: Rng, shape: tuple[int, ...], grain: float) -> Array:
    """Smooth noise of about unit spread, with features `grain` pixels wide."""
    coarse = rng.standard_normal((int(shape[0] / grain) + 2, int(shape[1] / grain) + 2), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def resized(mask: Array, scale: float, stretch: float = 1.0) -> Array:
    """A uint8 mask as float coverage, `scale` times as tall and `scale * stretch` times as wide."""
    size = max(1, round(mask.shape[1] * scale * stretch)), max(1, round(mask.shape[0] * scale))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return cv2.resize(mask, size, interpolation=method).astype(np.float32) / 255


def stamp(canvas: Array, mask: Array, x: float, y: float, colour: Array, opaque: bool = False) -> None:
    """Put ink through `mask`, whose top left is at (x, y). Ink darkens what is below unless it is opaque."""
    left, top = round(x), round(y)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + mask.shape[1], canvas.shape[1]), min(top + mask.shape[0], canvas.shape[0])
    if x0 >= x1 or y0 >= y1:
        return
    cover = mask[y0 - top : y1 - top, x0 - left : x1 - left, None]
    below = canvas[y0:y1, x0:x1]
    if opaque:
        below += (colour.astype(np.float32) - below) * cover
    else:
        below *= 1 - cover * (1 - colour).astype(np.float32)


def stamp_centred(canvas: Array, mask: Array, x: float, y: float, colour: Array) -> None:
    stamp(canvas, mask, x - mask.shape[1] / 2, y - mask.shape[0] / 2, colour)


def bar(mask: Array, x0: float, y0: float, x1: float, y1: float) -> None:
    """Cover a rectangle of a float mask, with exact coverage at its fractional edges."""
    xs = np.arange(max(int(x0), 0), min(int(x1) + 1, mask.shape[1]))
    ys = np.arange(max(int(y0), 0), min(int(y1) + 1, mask.shape[0]))
    if xs.size and ys.size:
        across = np.minimum(xs + 1, x1) - np.maximum(xs, x0)
        down = np.minimum(ys + 1, y1) - np.maximum(ys, y0)
        area = mask[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
        np.maximum(area, np.outer(down, across), out=area, casting="unsafe")


def strokes(paths: list[Array], shape: tuple[int, int], width: float) -> Array:
    """Coverage of pen paths, given as (x, y) pixels."""
    mask = np.zeros((shape[0] * 2, shape[1] * 2), np.uint8)
    lines = [np.round(path * 16).astype(np.int32) for path in paths]
    cv2.polylines(mask, lines, False, (255,), max(1, round(width * 2 - 1)), cv2.LINE_AA, 3)
    return resized(mask, 0.5)


def tint(rng: Rng, strength: float) -> Array:
    """A random hue, `strength` away from white."""
    hue = rng.random(3)
    return np.asarray(1 - strength * (hue - hue.min()) / (np.ptp(hue) + 1e-6))

"""What befalls a printed page. Each kind changes a sheet's first grid and returns how much print is lost where."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from training.simulator.canvas import Rng, chance, clouds, stamp, strokes, tint
from training.simulator.marking import random_pen
from training.simulator.sheet import Sheet
from vision.arrays import Array

Damage = Callable[[Rng, Sheet], Array]  # gives a mask the size of the sheet, from 0 to 1 where no print is left
SKIN = np.array([0.48, 0.6, 0.82])


def spot(rng: Rng, sheet: Sheet) -> Array:
    """The (x, y) of a place near the middle of some cell."""
    centres = sheet.meshes[0].centres.reshape(-1, 2)
    return np.asarray(centres[rng.integers(len(centres))] + rng.normal(0, 0.15, 2) * sheet.meshes[0].cell_size)


def offsets(sheet: Sheet, origin: Array, angle: float = 0.0) -> tuple[Array, Array]:
    """Each pixel's place in cells from `origin`, along and across the direction `angle`."""
    height, width = sheet.canvas.shape[:2]
    cell = sheet.meshes[0].cell_size
    x, y = (np.arange(width) - origin[0]) / cell, (np.arange(height)[:, None] - origin[1]) / cell
    along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    return along.astype(np.float32), across.astype(np.float32)


def ragged(rng: Rng, sheet: Sheet, grain: float) -> Array:
    """Noise over the sheet, with features `grain` cells wide."""
    return clouds(rng, sheet.canvas.shape, grain * sheet.meshes[0].cell_size)


def cover(sheet: Sheet, depth: Array, colour: Array) -> Array:
    """Paint over the sheet wherever `depth`, in cells, is positive."""
    mask = np.clip(depth * sheet.meshes[0].cell_size + 0.5, 0, 1).astype(np.float32)
    stamp(sheet.canvas, mask, 0, 0, colour, opaque=True)
    return np.asarray(mask)


def blot(rng: Rng, sheet: Sheet) -> Array:
    depth = rng.uniform(0.3, 0.7) - np.hypot(*offsets(sheet, spot(rng, sheet))) + ragged(rng, sheet, 0.3) * 0.04
    return cover(sheet, depth, tint(rng, 0.8) * rng.uniform(0.05, 0.5))


def scribble(rng: Rng, sheet: Sheet) -> Array:
    cell = sheet.meshes[0].cell_size
    path = spot(rng, sheet) + rng.uniform(-1, 1, (int(rng.integers(25, 70)), 2)) * cell * rng.uniform(0.35, 0.55)
    mask = strokes([path], sheet.canvas.shape[:2], cell * rng.uniform(0.05, 0.1))
    stamp(sheet.canvas, mask, 0, 0, random_pen(rng).colour * 0.6, opaque=True)
    return mask


def glare(rng: Rng, sheet: Sheet) -> Array:
    return _washed(rng, sheet, rng.uniform(0.7, 1.8), rng.uniform(1.1, 2))


def sheen(rng: Rng, sheet: Sheet) -> Array:
    """Light off glossy paper, which pales the print and leaves it legible."""
    return _washed(rng, sheet, rng.uniform(1.5, 4), rng.uniform(0.5, 0.85))


def _washed(rng: Rng, sheet: Sheet, radius: float, peak: float) -> Array:
    along, across = offsets(sheet, spot(rng, sheet), rng.uniform(0, np.pi))
    mask = np.minimum(peak * np.exp(-((along / rng.uniform(1, 2)) ** 2 + across**2) / radius**2), 1)
    stamp(sheet.canvas, mask, 0, 0, np.full(3, rng.uniform(1, 1.15)), opaque=True)
    return np.asarray(mask)


def stain(rng: Rng, sheet: Sheet) -> Array:
    """Tea or coffee, darkest where it dried at the rim."""
    depth = rng.uniform(0.5, 2.2) - np.hypot(*offsets(sheet, spot(rng, sheet))) + ragged(rng, sheet, 0.8) * 0.1
    mask = np.clip(depth * 20, 0, 1) * (rng.uniform(0.1, 0.6) + 0.4 * np.exp(-np.abs(depth) * 10))
    stamp(sheet.canvas, mask, 0, 0, np.array([0.25, 0.45, 0.65]) * rng.uniform(0.7, 1.2))
    return np.zeros(mask.shape)


def fold(rng: Rng, sheet: Sheet) -> Array:
    """A dark crease with a shaded side, and beside it a ridge where the ink has rubbed off."""
    angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.04 if chance(rng, 0.7) else 0.5)
    _, across = offsets(sheet, spot(rng, sheet) + rng.uniform(-0.5, 0.5, 2) * sheet.meshes[0].cell_size, angle)
    width = rng.uniform(0.02, 0.07)
    rubbed = rng.uniform(0, 0.7) * np.exp(-((across / width + 1.5) ** 2))
    stamp(sheet.canvas, rubbed, 0, 0, np.ones(3), opaque=True)
    side = (across > 0) * np.exp(-np.abs(across) / rng.uniform(0.1, 0.8)) * rng.uniform(0, 0.3)
    stamp(sheet.canvas, side + rng.uniform(0.1, 0.5) * np.exp(-((across / width) ** 2)), 0, 0, np.zeros(3))
    return np.asarray(rubbed)


def overleaf(rng: Rng, sheet: Sheet) -> Array:
    """Thin paper, through which the puzzle on the other side shows plainly, in mirror image."""
    cell = sheet.meshes[0].cell_size
    back = np.roll(sheet.canvas[:, ::-1, 1], rng.integers(-int(cell), int(cell), 2), (0, 1))
    ghost = cv2.GaussianBlur(1 - back, (0, 0), cell * rng.uniform(0.01, 0.04))
    stamp(sheet.canvas, ghost * rng.uniform(0.14, 0.36), 0, 0, np.zeros(3))
    return np.zeros_like(ghost)


def covered_row(rng: Rng, sheet: Sheet) -> Array:
    """Another sheet lies over the last row or column."""
    side = int(rng.integers(4))
    _, across = offsets(sheet, sheet.meshes[0].corners[side], side * np.pi / 2 + rng.normal(0, 0.008))
    depth = rng.uniform(0.7, 1.05) - across
    stamp(sheet.canvas, 0.2 * np.exp(-np.abs(depth) * 25), 0, 0, np.zeros(3))
    return cover(sheet, depth, tint(rng, 0.08) * rng.uniform(0.88, 1))


def thumb(rng: Rng, sheet: Sheet) -> Array:
    side, corners = int(rng.integers(4)), sheet.meshes[0].corners
    origin = corners[side] + (corners[(side + 1) % 4] - corners[side]) * rng.uniform(0.1, 0.9)
    along, across = offsets(sheet, origin, side * np.pi / 2 + rng.normal(0, 0.3))
    depth = rng.uniform(0.5, 0.9) - np.hypot(along, np.maximum(across - rng.uniform(0, 0.6), 0))
    return cover(sheet, depth, SKIN * rng.uniform(0.4, 1.1))


def sticker(rng: Rng, sheet: Sheet) -> Array:
    """A label or a dab of correction fluid within about one cell."""
    along, across = offsets(sheet, spot(rng, sheet), rng.normal(0, 0.3))
    distance = np.hypot(along, across) if chance(rng, 0.6) else np.maximum(np.abs(along), np.abs(across))
    depth = rng.uniform(0.3, 0.5) - distance + ragged(rng, sheet, 0.3) * rng.choice([0, 0.04])
    return cover(sheet, depth, tint(rng, rng.choice([0, 0.7])) * rng.uniform(0.9, 1.15))


LEGIBLE: tuple[Damage, ...] = sheen, stain, fold, overleaf
HIDING: tuple[Damage, ...] = blot, scribble, glare, covered_row, thumb

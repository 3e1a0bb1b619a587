"""Three kinds of damage that no network is trained on and no threshold is tuned on, to test that both are general."""

from __future__ import annotations

import cv2
import numpy as np

from training.simulator.canvas import Rng, stamp, tint
from training.simulator.damage import Damage, cover, offsets, ragged, spot
from training.simulator.sheet import Sheet
from vision.arrays import Array


def tear(rng: Rng, sheet: Sheet) -> Array:
    """A corner of the grid is torn off, and the table shows."""
    corner = int(rng.integers(4))
    along, _ = offsets(sheet, sheet.meshes[0].corners[corner], (corner + rng.uniform(0.3, 0.7)) * np.pi / 2)
    depth = rng.uniform(0.7, 1.6) - along + ragged(rng, sheet, 0.25) * 0.05
    fibres = cover(sheet, depth + 0.07, np.ones(3))
    cover(sheet, depth, tint(rng, 0.4) * rng.uniform(0.15, 0.7))
    return fibres


def pencil(rng: Rng, sheet: Sheet) -> Array:
    """A pencil lies with its point on the grid."""
    point = spot(rng, sheet)
    outwards = point - sheet.meshes[0].corners.mean(0)
    along, across = offsets(sheet, point, np.arctan2(outwards[1], outwards[0]) + rng.normal(0, 0.5))
    half_width = np.minimum(along * 0.2, rng.uniform(0.25, 0.4))
    stamp(sheet.canvas, np.clip((half_width - np.abs(across - 0.2)) * 5, 0, 0.3), 0, 0, np.zeros(3))
    depth = half_width - np.abs(across)
    whole = cover(sheet, depth, np.array([0.55, 0.72, 0.88]))
    cover(sheet, np.minimum(depth, along - 1.5), tint(rng, 0.9) * rng.uniform(0.3, 1))
    cover(sheet, np.minimum(depth, 0.4 - along), np.full(3, 0.15))
    return whole


def smear(rng: Rng, sheet: Sheet) -> Array:
    """A drop of water has made the ink run."""
    depth = rng.uniform(0.6, 1.3) - np.hypot(*offsets(sheet, spot(rng, sheet))) + ragged(rng, sheet, 0.6) * 0.08
    wet = np.clip(depth * 8, 0, 1)
    run = cv2.GaussianBlur(sheet.canvas, (0, 0), sheet.meshes[0].cell_size * rng.uniform(0.12, 0.25))
    sheet.canvas[:] += (run * tint(rng, 0.12).astype(np.float32) - sheet.canvas) * wet[..., None]
    return np.asarray(wet)


UNSEEN: tuple[Damage, ...] = tear, pencil, smear

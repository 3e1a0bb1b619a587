"""Digits as people put them right: crossed out with or without another beside them, written over, or rubbed out.

Positions are (x, y) in cells from the cell's middle.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.simulator.canvas import Rng, chance, resized, strokes
from training.simulator.hands import HEIGHT, Hand, rounded
from training.simulator.layouts import Cell
from training.simulator.marking import Pen, random_pen
from training.simulator.printing import Print
from vision.arrays import Array

STRIKES = {"cross": 0.3, "line": 0.14, "lines": 0.2, "zigzag": 0.16, "loops": 0.07, "blot": 0.05, "hash": 0.08}
HELD_OUT_STRIKES = "asterisk", "wave"  # no network sees these


@dataclass(frozen=True, eq=False)
class Writer:
    """One person at one printed grid."""

    rng: Rng
    grid: Print
    hand: Hand
    pen: Pen
    size: float  # a digit's usual height in cells
    stray: float  # how far from the middle it usually is

    @classmethod
    def at(cls, rng: Rng, grid: Print, hand: Hand, pen: Pen) -> Writer:
        return cls(rng, grid, hand, pen, rng.uniform(0.45, 0.8), rng.uniform(0.015, 0.07))

    def write(self, cell: Cell, number: int, pressure: float = 1.0) -> None:
        self._digit(cell, number, self._height(), self.rng.normal(0, self.stray, 2), pressure)

    def note(self, cell: Cell) -> None:
        """One or two candidates along the top."""
        start = np.array([self.rng.uniform(-0.33, 0.2), self.rng.uniform(-0.33, -0.24)])
        for place in range(self.rng.integers(1, 3)):
            digit, spot = int(self.rng.integers(1, 10)), start + np.array([0.17 * place, 0])
            self._digit(cell, digit, self.rng.uniform(0.18, 0.33), spot)

    def rub_out(self, cell: Cell, number: int) -> None:
        self.write(cell, number, self.rng.uniform(0.05, 0.2))

    def write_over(self, cell: Cell, old: int, new: int) -> None:
        """The new digit is gone over until it is the bolder."""
        self.write(cell, old, self.rng.uniform(0.6, 1))
        self._digit(cell, new, self._height() * 1.05, self.rng.normal(0, self.stray, 2), bold=True)

    def cross_out(self, cell: Cell, old: int, new: int | None, strike: str | None = None) -> None:
        """Strike `old` through, by default in any of `STRIKES`, and write `new` where there is room."""
        rng = self.rng
        strike = strike or str(rng.choice(list(STRIKES), p=list(STRIKES.values())))
        height, middle = self._height(), rng.normal(0, self.stray, 2)
        corner = np.array([rng.choice([1, 1, -1]), rng.choice([-1, -1, 1])])
        new_height = rng.uniform(0.3, 0.48)
        spot = corner * [rng.uniform(0.26, 0.37), rng.uniform(0.39, 0.5) - new_height / 2]
        if chance(rng, 0.25):  # side by side
            height, new_height = min(height, rng.uniform(0.45, 0.65)), rng.uniform(0.38, 0.62)
            middle[0] -= corner[0] * rng.uniform(0.05, 0.24)
            spot = np.array([corner[0] * rng.uniform(0.22, 0.34), rng.normal(0, 0.08)])
        self._digit(cell, old, height, middle)
        later = replace(self, pen=random_pen(rng)) if chance(rng, 0.25) else self
        reach = np.array([rng.uniform(0.16, 0.3), height / 2 * rng.uniform(0.7, 1.1)])
        paths = [path * reach + rng.normal(0, 0.012, path.shape) for path in _strike(rng, strike)]
        side = self._side
        nib = rng.uniform(0.03, 0.085) * side
        mask = strokes([(path + 0.6) * side for path in paths], (int(side * 1.2),) * 2, nib)
        later._put(cell, mask, middle + rng.normal(0, 0.055, 2), rng.uniform(0.9, 1.3))
        if new is not None:
            writer = later if chance(rng, 0.7) else self
            writer._digit(cell, new, new_height, spot, bold=self.hand.nib is not None and chance(rng, 0.4))

    @property
    def _side(self) -> float:
        return float(min(self.grid.ys[1] - self.grid.ys[0], self.grid.xs[1] - self.grid.xs[0]))

    def _height(self) -> float:
        return float(np.clip(self.size * self.rng.normal(1, 0.07), 0.38, 0.95))

    def _digit(
        self, cell: Cell, number: int, height: float, spot: Array, pressure: float = 1.0, bold: bool = False
    ) -> None:
        ink, scale = self.hand.write(self.rng, number), height * self._side / HEIGHT
        if bold:
            ink = cv2.dilate(np.pad(ink, 2), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (4, 4)))
        self._put(cell, resized(ink, scale, min(1, 0.88 * self._side / (ink.shape[1] * scale))), spot, pressure)

    def _put(self, cell: Cell, mask: Array, spot: Array, pressure: float) -> None:
        (r, c), (x, y) = cell, spot * self._side
        self.pen.put(
            self.rng, self.grid, mask, self.grid.xs[c : c + 2].mean() + x, self.grid.ys[r : r + 2].mean() + y, pressure
        )


def _strike(rng: Rng, kind: str) -> list[Array]:
    """Pen paths from about -1 to 1."""
    level = np.array([[-1.0, 0], [1, 0]])
    slope = rng.choice([0, 0, 45, -45]) + rng.normal(0, 9)
    match kind:
        case "cross":
            return [_turned(level * 1.4, angle + rng.normal(0, 6)) for angle in (45, -45)]
        case "line":
            return [_turned(level * rng.uniform(1.3, 1.6), slope)]
        case "lines" | "hash":
            heights = np.linspace(-1, 1, rng.choice([2, 2, 3, 4])) * rng.uniform(0.15, 0.55)
            slopes = (slope, slope + rng.uniform(60, 120)) if kind == "hash" else (slope,)
            return [_turned(level * 1.2 + [0, y], one + rng.normal(0, 4)) for one in slopes for y in heights]
        case "zigzag" | "blot":
            count = int(rng.integers(4, 11) if kind == "zigzag" else rng.integers(14, 26))
            path = np.column_stack([np.resize([-1, 1], count), np.linspace(-1, 1, count) * rng.uniform(0.5, 1)])
            return [_turned(path + rng.normal(0, 0.1, path.shape), slope + rng.choice([0, 0, 90]))]
        case "loops":
            angles = np.linspace(0, rng.uniform(18, 36), 70)
            drift = np.linspace(-1, 1, 70)[:, None] * rng.normal(0, 0.3, 2)
            return [np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.5, 0.9, (70, 1)) + drift]
        case "asterisk":
            return [_turned(level * 1.25, slope + angle) for angle in (0, 60, 120)]
        case "wave":
            return [_turned(rounded(np.column_stack([np.linspace(-1.3, 1.3, 7), np.resize([-0.8, 0.8], 7)])), slope)]
    raise ValueError(f"no such strike: {kind}")


def _turned(path: Array, degrees: float) -> Array:
    return np.asarray(path @ cv2.getRotationMatrix2D((0, 0), float(degrees), 1)[:, :2])

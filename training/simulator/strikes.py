"""What a solver takes back: digits that are struck through, and marks that are cancelled."""

from __future__ import annotations

import numpy as np

from training.simulator.canvas import Rng, resized, strokes
from training.simulator.hands import HEIGHT, Hand
from training.simulator.layouts import Cell
from training.simulator.marking import Pen
from training.simulator.printing import Print
from vision.arrays import Array

STRIKES = {"cross": 0.3, "bars": 0.25, "zigzag": 0.2, "slash": 0.15, "loops": 0.1}


def strike_digit(rng: Rng, grid: Print, cell: Cell, hand: Hand, pen: Pen, size: float, correction: int | None) -> None:
    """Write a digit `size` cells tall, strike it through, and write the `correction` smaller beside it."""
    side = min(grid.ys[1] - grid.ys[0], grid.xs[1] - grid.xs[0])
    manner = str(rng.choice(list(STRIKES), p=list(STRIKES.values())))
    aside = np.array([rng.choice([1, 1, 1, -1]), rng.choice([-1, -1, -1, 0, 1])])
    shift = rng.normal(0, 0.03, 2) - (0 if correction is None else aside * rng.uniform(0, [0.14, 0.08]))
    middle = grid.middle(cell) + shift * side
    struck = int(rng.integers(2 if manner == "slash" else 1, 10))  # a 1 with one stroke through it is a 7 or a 4
    pen.put(rng, grid, resized(hand.write(rng, struck), size * side / HEIGHT), *middle)
    reach = size * rng.uniform([0.36, 0.4], [0.55, 0.58])
    _draw(rng, grid, pen, [path * reach for path in _strike(rng, manner)], middle, rng.uniform(0.03, 0.065))
    if correction is not None:
        height = rng.uniform(0.3, 0.5)
        place = aside * np.array([rng.uniform(0.24, 0.36), 0.5 - height / 2 - rng.uniform(0.02, 0.1)])
        ink = resized(hand.write(rng, correction), height * side / HEIGHT)
        pen.put(rng, grid, np.minimum(ink * rng.uniform(1, 1.8), 1), *(grid.middle(cell) + place * side))
    grid.extras[cell] = "cancelled" if correction is None else "corrected"


def cancel_mark(rng: Rng, grid: Print, cell: Cell, pen: Pen, shaded: bool) -> None:
    """Take back the mark in a cell: shading with a heavy cross from corner to corner, a sign by scribbling over it."""
    manner = "cross" if shaded else str(rng.choice(["zigzag", "zigzag", "loops"]))
    reach, nib = (rng.uniform(0.42, 0.54), rng.uniform(0.06, 0.1)) if shaded else (rng.uniform(0.28, 0.38), 0.05)
    _draw(rng, grid, pen, [path * reach for path in _strike(rng, manner)], grid.middle(cell), nib)
    grid.extras[cell] = "cancelled"


def _strike(rng: Rng, manner: str) -> list[Array]:
    """Pen paths within -1 to 1."""
    rising = np.array([[-1.0, 1], [1, -1]])
    if manner == "cross":
        paths = [rising, rising * [-1, 1]]
    elif manner == "slash":
        paths = [rising * [rng.choice([1.2, 1.2, -1.2]), rng.uniform(0.5, 1.1)]]
    elif manner == "bars":
        count, tilt = int(rng.integers(2, 5)), rng.normal(0, 0.2)
        levels = np.linspace(-1, 1, count) * rng.uniform(0.1, 0.17) * count
        paths = [np.array([[-1.15, level + tilt], [1.15, level - tilt]]) for level in levels]
    elif manner == "zigzag":
        count = int(rng.integers(5, 13))
        zigzag = np.column_stack([np.resize([-1, 1], count), np.linspace(-1, 1, count) * rng.uniform(0.5, 1)])
        paths = [zigzag[:, :: rng.choice([1, -1])]]
    else:
        angles = np.linspace(0, rng.uniform(20, 40), 80)
        paths = [np.column_stack([np.sin(angles), np.cos(angles)]) * 0.6 + np.linspace(-0.4, 0.4, 80)[:, None]]
    return [path + rng.normal(0, 0.08, path.shape) for path in paths]


def _draw(rng: Rng, grid: Print, pen: Pen, paths: list[Array], middle: Array, nib: float) -> None:
    side = int(grid.ys[1] - grid.ys[0])
    pen.put(rng, grid, strokes([(path + 0.75) * side for path in paths], (side * 3 // 2,) * 2, nib * side), *middle)

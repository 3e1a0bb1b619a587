"""Candidates: the small digits that a solver notes in a cell, which are neither clues nor answers."""

from __future__ import annotations

import numpy as np

from training.simulator.canvas import Rng, chance, resized
from training.simulator.hands import HEIGHT, Hand
from training.simulator.layouts import Layout
from training.simulator.marking import Pen, random_pen
from training.simulator.printing import Print

HABITS = "top", "pair", "corners", "keypad", "bottom", "middle"
CORNERS = (-1, -1), (1, -1), (-1, 1), (1, 1)


def pick_candidates(rng: Rng, habit: str) -> list[int]:
    counts = [1, 2, 2, 3, 3, 4, 5, 6] if habit == "keypad" else [2, 3, 4] if habit == "middle" else [1, 1, 2, 2, 3, 4]
    counts = [1, 2, 2, 2] if habit == "pair" else counts
    return sorted((rng.choice(9, rng.choice(counts), replace=False) + 1).tolist())


def places(habit: str, digits: list[int], height: float, inset: float) -> list[tuple[float, float]]:
    """The middle of each digit, as (across, down) in cells from the cell's middle."""
    reach = 0.5 - inset - height / 2
    if habit == "keypad":
        return [(((digit - 1) % 3 - 1) * reach, ((digit - 1) // 3 - 1) * reach) for digit in digits]
    if habit == "corners":
        return [(across * reach, down * reach) for across, down in CORNERS[: len(digits)]]
    step = min(height * 0.8, (2 * reach + 0.06) / max(len(digits) - 1, 1))
    left = -step * (len(digits) - 1) / 2 if habit == "middle" else -reach - 0.03
    down = {"top": -reach, "pair": -reach, "middle": 0.0, "bottom": reach}[habit]
    return [(left + index * step, down) for index in range(len(digits))]


def pencil_candidates(rng: Rng, grid: Print, layout: Layout, hand: Hand, answers_pen: Pen) -> None:
    """Note candidates in most open cells, and leave some standing beside answers."""
    pen = answers_pen if chance(rng, 0.7) else random_pen(rng)
    habit, width, cell = str(rng.choice(HABITS)), grid.xs[1] - grid.xs[0], grid.ys[1] - grid.ys[0]
    size = rng.uniform(0.17, 0.26 if habit in ("keypad", "middle") else 0.34)
    if habit == "pair":  # large and neat, much like a printed clue of two digits
        size = rng.uniform(0.28, 0.43)
    left_standing = 0 if habit in ("keypad", "middle", "pair") else rng.choice([0, 0.15, 0.4])
    for r, c in np.ndindex(layout.rooms.shape):
        if (r, c) in layout.clues or not chance(rng, left_standing if (r, c) in layout.marks else 0.8):
            continue
        digits = pick_candidates(rng, habit)[: 2 if (r, c) in layout.marks else None]
        grid.extras.setdefault((r, c), "note")
        height = size * rng.uniform(0.85, 1.15)
        x, y = grid.xs[c : c + 2].mean(), grid.ys[r : r + 2].mean()
        drift = rng.normal(0, 0.025, 2)
        for digit, place in zip(digits, places(habit, digits, height, rng.uniform(0.07, 0.14)), strict=True):
            across, down = place + drift + rng.normal(0, 0.012, 2)
            ink = resized(hand.write(rng, digit), height * cell / HEIGHT)
            # A pen is no finer for writing small, so the strokes keep their strength.
            pen.put(rng, grid, np.minimum(ink * rng.uniform(1, 2), 1), x + across * width, y + down * cell)

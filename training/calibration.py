"""Fit the correction that turns the cell network's odds of a clue into true ones, and print it.

python -m training.calibration [--pages N]

Run it after training the cell network. Its pages are in fonts and hands that no network was trained on.
"""

from __future__ import annotations

import argparse

import numpy as np

from training.simulator import damage
from training.simulator.canvas import chance, log_uniform
from training.simulator.layouts import random_layout
from training.simulator.notations import random_notation
from training.simulator.simulate import Conditions, random_medium, shoot, typeset
from vision.arrays import Array
from vision.cells.board import cut_board
from vision.cells.glyphs import BLANK, PRINTED, SHADED, WRITTEN, read_glyphs
from vision.network import sigmoid

FILLED, UNUSUAL, WORN = 0.25, 0.2, 0.2  # shares of the pages
OPEN = 6.0  # log-odds within which the search weighs a cell; past them, an error is print that left no trace
PULL = 1.0  # towards no correction, which keeps the fit finite where every cell is read right
ROUNDS = 40


def logistic_fit(terms: Array, truth: Array, prior: Array) -> Array:
    """The weights of `terms` (cases, weights) whose sum is the log-odds of `truth`, by Newton's method from `prior`."""
    weights = prior.astype(float)
    for _ in range(ROUNDS):
        chances = sigmoid(terms @ weights)
        slope = terms.T @ (chances - truth) + PULL * (weights - prior)
        curvature = (terms.T * chances * (1 - chances)) @ terms + PULL * np.eye(len(prior))
        step = np.linalg.solve(curvature, slope)
        weights -= step / (1 + np.abs(step).max())  # damped, since far from the optimum a whole step overshoots
    return weights


def presence(seed: int) -> tuple[Array, Array]:
    """For each unshaded cell of one page, the network's log-odds of a clue, and whether there is one."""
    rng = np.random.default_rng([12, seed])
    layout = random_layout(rng, 9, 9, filled=chance(rng, FILLED))
    conditions = Conditions(
        cell=log_uniform(rng, 28 if layout.marks else 18, 56),
        medium="photo" if layout.marks else random_medium(rng),
        margin=0.5,
        clutter=False,
        unusual=chance(rng, UNUSUAL),
        notation=random_notation(rng),
    )
    sheet = typeset(rng, [layout], conditions)
    if conditions.medium != "screen" and chance(rng, WORN):
        damage.LEGIBLE[rng.integers(len(damage.LEGIBLE))](rng, sheet)
    picture, meshes = shoot(rng, sheet, conditions)
    glyphs = read_glyphs(cut_board(picture, meshes[0]))
    odds = glyphs.kind[..., PRINTED] - np.logaddexp(glyphs.kind[..., BLANK], glyphs.kind[..., WRITTEN])
    clued = np.array([cell in layout.clues for cell in np.ndindex(odds.shape)])
    unshaded = (glyphs.shade.argmax(2) != SHADED).ravel()
    return odds.ravel()[unshaded], clued[unshaded]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=600, help="how many pages to simulate")
    odds, clued = map(np.concatenate, zip(*map(presence, range(parser.parse_args().pages)), strict=True))
    near = np.abs(odds) < OPEN
    scale, shift = logistic_fit(np.column_stack([odds, np.ones_like(odds)])[near], clued[near], prior=np.array([1, 0]))
    print(f"{len(odds)} cells, of which {np.count_nonzero((odds > 0) != clued)} are misread")
    print(f"PRESENCE_SCALE, PRESENCE_SHIFT = {scale:.1f}, {shift:.1f}")


if __name__ == "__main__":
    main()

"""Fit the corrections that turn the cell network's odds of a clue, and of an answer, into true ones, and print them.

python -m training.calibration [--pages N]

Run it after training the cell network. Its pages are in fonts and hands that no network was trained on.
"""

from __future__ import annotations

import argparse

import numpy as np

from training.simulator import damage
from training.simulator.canvas import chance, log_uniform
from training.simulator.layouts import Layout, random_layout
from training.simulator.notations import random_notation
from training.simulator.simulate import Conditions, random_medium, shoot, simulate, typeset
from vision.arrays import Array
from vision.cells.board import cut_board
from vision.cells.candidates import answer_terms
from vision.cells.glyphs import BLANK, PLAIN, PRINTED, SHADED, WRITTEN, has_ink, read_glyphs
from vision.cells.pieces import describe
from vision.network import sigmoid

FILLED, UNUSUAL, WORN, NOTED = 0.25, 0.2, 0.2, 0.15  # shares of the pages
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


def answers(seed: int) -> tuple[Array, Array]:
    """For each cell of one page where a hand left ink, its `answer_terms`, and whether that ink is an answer."""
    rng = np.random.default_rng([16, seed])
    while (layout := random_layout(rng, 9, 9, filled=True)).shading:
        pass
    done = rng.uniform(0.6, 1.4)
    layout = Layout(layout.rooms, layout.clues, False, {at: n for at, n in layout.marks.items() if chance(rng, done)})
    conditions = Conditions(log_uniform(rng, 28, 56), margin=0.5, clutter=False, candidates=chance(rng, NOTED))
    picture, meshes = simulate(rng, [layout], conditions)
    board = cut_board(picture, meshes[0])
    glyphs = read_glyphs(board)
    inked = has_ink(board) & (glyphs.shade.argmax(2) == PLAIN)
    kind = glyphs.kind[inked]
    cells = [(r, c) for r, c in np.argwhere(inked).tolist()]
    by_hand = np.array([cell not in layout.clues for cell in cells], bool) & (kind[:, WRITTEN] > kind[:, PRINTED])
    answered = np.array([cell in layout.marks for cell in cells], bool)
    return answer_terms(describe(board, inked), kind)[by_hand], answered[by_hand]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=600, help="how many pages to simulate for each fit")
    seeds = range(parser.parse_args().pages)

    odds, clued = map(np.concatenate, zip(*map(presence, seeds), strict=True))
    near = np.abs(odds) < OPEN
    scale, shift = logistic_fit(np.column_stack([odds, np.ones_like(odds)])[near], clued[near], prior=np.array([1, 0]))
    print(f"{len(odds)} cells, of which {np.count_nonzero((odds > 0) != clued)} are misread")
    print(f"PRESENCE_SCALE, PRESENCE_SHIFT = {scale:.1f}, {shift:.1f}")

    terms, answered = map(np.concatenate, zip(*map(answers, seeds), strict=True))
    weights = logistic_fit(terms, answered, prior=np.eye(terms.shape[1])[0])
    alone, fitted = (np.count_nonzero((odds > 0) != answered) for odds in (terms[:, 0], terms @ weights))
    print(f"{len(terms)} cells with ink, of which the network alone misreads {alone}, and the fit {fitted}")
    print(f"ANSWER = np.array({np.round(weights, 1).tolist()})")


if __name__ == "__main__":
    main()

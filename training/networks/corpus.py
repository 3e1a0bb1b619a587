"""Simulated training pages, made on all cores. Page `seed` is always the same page."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from training.simulator.canvas import Rng, chance, log_uniform
from training.simulator.hands import Hand, pick_hand
from training.simulator.layouts import Layout, random_count, random_layout
from training.simulator.simulate import Conditions, crop_to_frame, random_medium, simulate
from vision.arrays import Array
from vision.cells.board import cut_board
from vision.mesh import Mesh

Sample = TypeVar("Sample")
INK_LEVELS = 160  # ink is stored as uint8, this many steps to the unit


@dataclass(frozen=True, eq=False)
class BoardSample:
    layout: Layout
    ink: Array


def board_sample(seed: int) -> BoardSample:
    """One grid, cut out with the slightly wrong mesh that grid finding would give."""
    rng = np.random.default_rng([1, seed])
    layout = random_layout(rng, int(rng.integers(6, 11)), int(rng.integers(7, 11)), filled=chance(rng, 0.6))
    return _cut_out(rng, layout)


def shaded_sample(seed: int) -> BoardSample:
    """A grid that is shaded all over, so as to show many clues under shading."""
    rng = np.random.default_rng([6, seed])
    layout = random_layout(rng, 8, 9, filled=False)
    cells = [(r, c) for r, c in np.ndindex(layout.rooms.shape)]
    clues = {cell: random_count(rng) for cell in cells if chance(rng, 0.6)}
    marks = {(r, c): 1 for r, c in cells if (r + c) % 2 or chance(rng, 0.5)}
    return _cut_out(rng, Layout(np.abs(layout.rooms), clues, True, marks))


def blackened_sample(seed: int) -> BoardSample:
    """A shaded answer, half of the time in solid black, which hides all but one side of the lines around it."""
    rng = np.random.default_rng([7, seed])
    while not (layout := random_layout(rng, 9, 9, filled=True)).shading:
        pass
    return _cut_out(rng, layout, printed_answers=chance(rng, 0.5))


def written_sample(seed: int) -> BoardSample:
    """An answer in digits, by a hand stretched and slanted further than usual, to stand for writers not in the data."""
    rng = np.random.default_rng([8, seed])
    while (layout := random_layout(rng, 9, 9, filled=True)).shading:
        pass
    hand = replace(pick_hand(rng, held_out=False), slant=rng.normal(0.02, 0.16), stretch=log_uniform(rng, 0.7, 1.4))
    return _cut_out(rng, layout, hand=hand)


def _cut_out(rng: Rng, layout: Layout, printed_answers: bool = False, hand: Hand | None = None) -> BoardSample:
    cell = log_uniform(rng, 22 if layout.marks else 15, 56)
    conditions = Conditions(cell, random_medium(rng), 0.1, False, True, hand=hand, printed_answers=printed_answers)
    picture, meshes = simulate(rng, [layout], conditions)
    if chance(rng, 0.08):
        picture, meshes = crop_to_frame(rng, picture, meshes)
    error = rng.normal(0, rng.uniform(0.003, 0.022) * meshes[0].cell_size, meshes[0].points.shape)
    board = cut_board(picture, Mesh(meshes[0].points + error))
    ink = np.round(board.ink * INK_LEVELS).astype(np.uint8)
    return BoardSample(layout, ink)


def page_sample(seed: int) -> tuple[Array, list[Mesh]]:
    """A grey picture of a cluttered page, with every lattice on it."""
    rng = np.random.default_rng([2, seed])
    cell = log_uniform(rng, 15, 64)
    several, large = chance(rng, 0.1) and cell < 35, chance(rng, 0.15) and cell < 30
    layouts = []
    for _ in range(2 if several else 1):
        rows, cols = rng.integers(4, 17 if large else 10, 2).tolist()
        layouts.append(random_layout(rng, rows, cols, filled=chance(rng, 0.35)))
    picture, meshes = simulate(rng, layouts, Conditions(cell, random_medium(rng), rng.uniform(0.3, 3.5), True, True))
    if chance(rng, 0.12):
        picture, meshes = crop_to_frame(rng, picture, meshes)
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), meshes


def build(make: Callable[[int], Sample], count: int, cache: Path | None, jobs: int) -> list[Sample]:
    """`count` samples; with a `cache` folder, those that an earlier run made are used again."""
    store = cache / f"{make.__name__}.pickle" if cache else None
    samples: list[Sample] = pickle.loads(store.read_bytes()) if store and store.exists() else []
    if len(samples) < count:
        with ProcessPoolExecutor(jobs, initializer=cv2.setNumThreads, initargs=(1,)) as pool:
            samples += pool.map(make, range(len(samples), count), chunksize=25)
        if store:
            store.parent.mkdir(parents=True, exist_ok=True)
            store.write_bytes(pickle.dumps(samples))
    return samples[:count]


def mixed_boards(pages: int, cache: Path | None, jobs: int) -> list[BoardSample]:
    """`pages` ordinary boards, and as many again that are filled in."""
    shares = (board_sample, 1), (written_sample, 0.5), (shaded_sample, 0.25), (blackened_sample, 0.25)
    return [sample for make, share in shares for sample in build(make, round(pages * share), cache, jobs)]

"""Write labelled simulated pictures of published puzzles, in fonts and hands that no network was trained on.

python -m benchmarks.fresh FOLDER --count 500 [--marked] [--seed N]
"""

from __future__ import annotations

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.common import DATA
from solver.formats import from_dict
from training.simulator.canvas import Rng, chance, log_uniform
from training.simulator.simulate import Conditions, crop_to_frame, random_medium, simulate
from training.simulator.staging import answer_marks, label_of, layout_of

SHARES = {"ripple": 0.36, "heyawake": 0.36, "heyawacky": 0.06, "suguru": 0.11, "sudoku": 0.11}


@cache
def _published(genre: str, most_cells: int) -> list[dict[str, Any]]:
    puzzles = map(json.loads, (DATA / "puzzles" / f"{genre}.jsonl").read_text().splitlines())
    return [puzzle for puzzle in puzzles if puzzle["rows"] * puzzle["cols"] <= most_cells]


def _pick(rng: Rng, most_cells: int) -> dict[str, Any]:
    puzzles = _published(str(rng.choice(list(SHARES), p=list(SHARES.values()))), most_cells)
    return puzzles[rng.integers(len(puzzles))]


def write_picture(folder: Path, marked: bool, seed: int, number: int) -> None:
    rng = np.random.default_rng([3, seed, marked, number])
    count = int(rng.integers(2, 5)) if not marked and chance(rng, 0.1) else 1
    layouts, labels = [], []
    for _ in range(count):
        entry = _pick(rng, 100 if count > 1 else 180 if marked else 720)
        puzzle, solution, marks = from_dict(entry).puzzle, entry["solution"], None
        if marked:
            done = 1.0 if chance(rng, 0.7) else rng.uniform(0.4, 0.9)
            marks = answer_marks(rng, puzzle, solution, done, int(rng.integers(1, 3)) * chance(rng, 1 / 3))
        layouts.append(layout_of(puzzle, f"No. {rng.integers(1, 200)} Medium", marks))
        labels.append(label_of(puzzle, solution, marks))
    medium = random_medium(rng)
    cell = log_uniform(
        rng, 32 if marked else 20 if medium == "photo" else 16, 72 if layouts[0].rooms.size < 300 else 45
    )
    picture, meshes = simulate(rng, layouts, Conditions(cell, medium, rng.uniform(0.5, 3)))
    if count == 1 and chance(rng, 0.1):
        picture, meshes = crop_to_frame(rng, picture, meshes)
    if chance(rng, 0.3):
        picture = np.ascontiguousarray(np.rot90(picture, int(rng.integers(1, 4))))
    cv2.imwrite(str(folder / f"{number:03}.png"), picture)
    label = {"kind": "simulated", "medium": medium, "cell": round(cell), "puzzles": labels}
    (folder / f"{number:03}.json").write_text(json.dumps(label))


def write_set(folder: Path, count: int, marked: bool, seed: int, jobs: int | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(jobs, initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        list(pool.map(partial(write_picture, folder, marked, seed), range(count)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--marked", action="store_true", help="fill the puzzles in, a third with slips")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    write_set(**vars(parser.parse_args()))

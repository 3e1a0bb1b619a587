"""Write a set of labelled simulated pictures, in fonts and hands that no network was trained on.

python -m benchmarks.fresh SET FOLDER [--count N] [--seed N]

The puzzles are published ones from ROOMSCAN_DATA, or without it, generated ones.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from solver import Puzzle, solve
from solver.formats import from_dict
from solver.genres import GENRES
from solver.model import Cell, Grid
from training.cores import map_on_cores
from training.data import DATA
from training.simulator import damage, notations, screens, unseen_apps
from training.simulator.canvas import Rng, chance, log_uniform
from training.simulator.generate import generate
from training.simulator.simulate import Conditions, crop_to_frame, random_medium, shoot, simulate, typeset
from training.simulator.staging import answer_marks, label_of, layout_of
from training.simulator.unseen_damage import UNSEEN
from vision.arrays import Array

SHARES = {"ripple": 0.36, "heyawake": 0.36, "heyawacky": 0.06, "suguru": 0.11, "sudoku": 0.11}
UNSEEN_SIGNS = tuple(notations.Notation(sign, white) for white in ("dot", "none") for sign in notations.UNSEEN_SIGNS)
APP_GENRES = "ripple", "heyawake", "ripple", "heyawake", "star-battle"
FAMILY = "norinori", "lits", "star-battle", "aqre"
GENERATED = 40  # puzzles of each genre, where there are no published ones
LOST = 0.7  # the share of the ink that is gone where print counts as hidden
Label = dict[str, Any]
Case = tuple[Array, Label]


@cache
def _published(genre: str, most_cells: int) -> list[dict[str, Any]]:
    lines = (DATA / ("family" if genre in FAMILY else "puzzles") / f"{genre}.jsonl").read_text().splitlines()
    return [puzzle for puzzle in map(json.loads, lines) if puzzle["rows"] * puzzle["cols"] <= most_cells]


@cache
def _generated(genre: str, seed: int) -> tuple[Puzzle, Grid]:
    side = 9 if genre == "sudoku" else 6 + seed % 3
    puzzle = generate(genre, side, side, seed)
    return puzzle, solve(puzzle).solution or ()


def pick_puzzle(rng: Rng, most_cells: int, genre: str | None = None) -> tuple[Puzzle, Grid]:
    genre = genre or str(rng.choice(list(SHARES), p=list(SHARES.values())))
    if not (DATA / "puzzles").is_dir():
        return _generated(genre, int(rng.integers(GENERATED)))
    puzzles = _published(genre, most_cells)
    entry = puzzles[rng.integers(len(puzzles))]
    return from_dict(entry).puzzle, entry["solution"]


def _answer(rng: Rng, puzzle: Puzzle, solution: Grid, dots: bool | None = None) -> dict[Cell, int]:
    """Mostly finished, and a third of the time with slips."""
    done = 1.0 if chance(rng, 0.7) else rng.uniform(0.4, 0.9)
    return answer_marks(rng, puzzle, solution, done, int(rng.integers(1, 3)) * chance(rng, 1 / 3), dots)


def _label(conditions: Conditions, puzzles: list[Label]) -> Label:
    return {"kind": "simulated", "medium": conditions.medium, "cell": round(conditions.cell), "puzzles": puzzles}


def _page(rng: Rng, _number: int, marked: bool = False, genre: str | None = None) -> Case:
    """One puzzle or several, any way up, and now and then cropped at the frame."""
    count = int(rng.integers(2, 5)) if not marked and not genre and chance(rng, 0.1) else 1
    layouts, labels = [], []
    for _ in range(count):
        puzzle, solution = pick_puzzle(rng, 100 if count > 1 else 180 if marked or genre else 720, genre)
        marks = _answer(rng, puzzle, solution) if marked else None
        layouts.append(layout_of(puzzle, f"No. {rng.integers(1, 200)} Medium", marks))
        labels.append(label_of(puzzle, solution, marks))
    medium = random_medium(rng)
    smallest = 32 if marked else 20 if medium == "photo" else 16
    conditions = Conditions(log_uniform(rng, smallest, 72 if layouts[0].rooms.size < 300 else 45), medium)
    picture, meshes = simulate(rng, layouts, replace(conditions, margin=rng.uniform(0.5, 3)))
    if count == 1 and chance(rng, 0.1):
        picture, meshes = crop_to_frame(rng, picture, meshes)
    if chance(rng, 0.3):
        picture = np.ascontiguousarray(np.rot90(picture, int(rng.integers(1, 4))))
    return picture, _label(conditions, labels)


def _family(rng: Rng, number: int) -> Case:
    return _page(rng, number, genre=FAMILY[number % len(FAMILY)])


def _damaged(rng: Rng, number: int, kinds: tuple[damage.Damage, ...]) -> Case:
    """Each kind in turn. The label gives what was printed, and lists the cells where some of it is hidden."""
    puzzle, solution = pick_puzzle(rng, 144)
    conditions, kind = Conditions(log_uniform(rng, 30, 60), margin=rng.uniform(1, 2.5)), kinds[number % len(kinds)]
    sheet = typeset(rng, [layout_of(puzzle, f"No. {rng.integers(1, 200)}")], conditions)
    lost = sheet.meshes[0].flatten(kind(rng, sheet).astype(np.float32), 4, 0)
    hidden = np.argwhere(lost.reshape(puzzle.rows, 4, puzzle.cols, 4).max((1, 3)) > LOST).tolist()
    label = _label(conditions, [label_of(puzzle, solution) | {"hidden": hidden}])
    return shoot(rng, sheet, conditions)[0], label | {"damage": kind.__name__}


def _notated(rng: Rng, number: int, among: tuple[notations.Notation, ...] = (), family: bool = False) -> Case:
    """An answer on paper: shading in any notation, or in one of `among`; digits, half of the time with candidates."""
    puzzle, solution = pick_puzzle(rng, 144, "heyawake" if among else FAMILY[number % len(FAMILY)] if family else None)
    conditions = Conditions(log_uniform(rng, 32, 64), "photo" if chance(rng, 0.8) else "scan", rng.uniform(0.5, 2.5))
    if GENRES[puzzle.genre].shading:
        notation = among[number % len(among)] if among else notations.random_notation(rng)
        if puzzle.genre == "star-battle":
            notation = replace(notation, black="star")
        conditions, manner = replace(conditions, notation=notation), f"{notation.black} and {notation.white}"
        marks = _answer(rng, puzzle, solution, dots=notation.white != "none")
    else:
        conditions = replace(conditions, candidates=chance(rng, 0.5))
        marks, manner = _answer(rng, puzzle, solution), "candidates" if conditions.candidates else "digits"
    picture, _ = simulate(rng, [layout_of(puzzle, f"No. {rng.integers(1, 200)}", marks)], conditions)
    return picture, _label(conditions, [label_of(puzzle, solution, marks)]) | {"notation": manner}


def _unseen_app(rng: Rng, number: int) -> Case:
    """A screenshot of a game in each of the looks that are kept out of training."""
    name, genre = list(unseen_apps.LOOKS)[number % len(unseen_apps.LOOKS)], APP_GENRES[number % len(APP_GENRES)]
    puzzle, solution = pick_puzzle(rng, 100, genre if (DATA / "family").is_dir() else "ripple")
    marks, conditions = _answer(rng, puzzle, solution), Conditions(log_uniform(rng, 36, 72), "screen")
    cell, stars = round(conditions.cell), puzzle.genre == "star-battle"
    game = unseen_apps.unseen_game(rng, layout_of(puzzle, marks=marks), unseen_apps.LOOKS[name], cell, stars)
    ((picture, _),) = screens.screenshots([game], cell)
    return picture, _label(conditions, [label_of(puzzle, solution, marks)]) | {"look": name}


@dataclass(frozen=True)
class FreshSet:
    make: Callable[[Rng, int], Case]
    count: int
    checked: bool = False  # whether its pictures are filled in


# A set's place in this table seeds it, so new ones go at the end.
SETS = {
    "plain": FreshSet(_page, 500),
    "marked": FreshSet(partial(_page, marked=True), 500, checked=True),
    "damaged": FreshSet(partial(_damaged, kinds=damage.LEGIBLE + damage.HIDING), 108),
    "unseen-damage": FreshSet(partial(_damaged, kinds=UNSEEN), 100),
    "notations": FreshSet(_notated, 500, checked=True),
    "unseen-notations": FreshSet(partial(_notated, among=notations.HELD_OUT), 60, checked=True),
    "family": FreshSet(_family, 200),
    "family-marked": FreshSet(partial(_notated, family=True), 60, checked=True),
    "unseen-signs": FreshSet(partial(_notated, among=UNSEEN_SIGNS), 60, checked=True),
    "unseen-apps": FreshSet(_unseen_app, 30, checked=True),
}


def write_picture(name: str, folder: Path, seed: int, number: int) -> None:
    picture, label = SETS[name].make(np.random.default_rng([3, seed, list(SETS).index(name), number]), number)
    cv2.imwrite(str(folder / f"{number:03}.png"), picture)
    (folder / f"{number:03}.json").write_text(json.dumps(label))


def write_set(name: str, folder: Path, seed: int, count: int | None = None, jobs: int | None = None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    map_on_cores(partial(write_picture, name, folder, seed), range(count or SETS[name].count), jobs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SETS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    write_set(**vars(parser.parse_args()))

"""Write samples/: simulated pictures of generated puzzles, each with its puzzle as JSON.

python -m training.samples
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np

import roomscan
from roomscan.render.picture import render
from solver import Puzzle, solve
from solver.genres import GENRES
from training.simulator.books import PER_PAGE, book_page, write_pdf
from training.simulator.generate import generate
from training.simulator.hands import FORMS, Hand
from training.simulator.simulate import Conditions, simulate
from training.simulator.staging import answer_marks, label_of, layout_of

FOLDER = Path(__file__).resolve().parent.parent / "samples"
# A genre's size, and the seed of its picture.
SINGLES = {
    "ripple": (8, 22),
    "heyawake": (10, 29),
    "heyawacky": (8, 26),
    "ayeheya": (8, 21),
    "symmetry-heyawake": (8, 23),
    "suguru": (7, 31),
    "sudoku": (9, 27),
    "norinori": (8, 22),
    "lits": (8, 27),
    "star-battle": (8, 26),
    "aqre": (8, 23),
}
PUZZLE_SEED = {"heyawake": 7}  # where the first seed gives a puzzle too hard to start with
FILLED = {"ripple": (1, 45), "heyawake": (0, 50)}  # slips, and the seed
# Drawn from pen paths, so that no sample holds anyone's handwriting.
HAND = Hand(None, None, {digit: forms[0] for digit, forms in FORMS.items()}, 0.09, 0.05, 1.0)


def _label(puzzle: Puzzle, marks: Any = None, **more: Any) -> str:
    return json.dumps({"kind": "simulated", **label_of(puzzle, solve(puzzle).solution or (), marks), **more}) + "\n"


def _photograph(name: str, puzzles: list[Puzzle], seed: int, slips: int | None = None) -> None:
    rng = np.random.default_rng([5, seed])
    marks = None if slips is None else answer_marks(rng, puzzles[0], solve(puzzles[0]).solution or (), slips=slips)
    layouts = [layout_of(puzzle, "Simulated sample", marks) for puzzle in puzzles]
    large = len(puzzles) == 1 and not GENRES[puzzles[0].genre].secondary
    picture, meshes = simulate(rng, layouts, Conditions(80 if large else 55, "desk", 0.8, False, plain=True, hand=HAND))
    cv2.imwrite(str(FOLDER / f"{name}.jpg"), picture, [cv2.IMWRITE_JPEG_QUALITY, 80])
    lines = [
        _label(puzzle, marks, corners=mesh.corners.round(1).tolist())
        for puzzle, mesh in zip(puzzles, meshes, strict=True)
    ]
    (FOLDER / f"{name}.json{'l' * (len(lines) > 1)}").write_text("".join(lines))


def _book() -> None:
    chapters = [
        [generate(genre, size, size, seed) for seed in range(1, PER_PAGE + 1)]
        for genre, size in (("ripple", 7), ("heyawake", 8))
    ]
    pages = [
        book_page(puzzles, 1 + PER_PAGE * index, 0, answers)
        for answers in (False, True)
        for index, puzzles in enumerate(chapters)
    ]
    write_pdf(FOLDER / "book.pdf", pages, "A simulated puzzle book")
    lines = [
        _label(puzzle, page=2 + index // PER_PAGE, label=f"No. {index + 1}")
        for index, puzzle in enumerate(chapters[0] + chapters[1])
    ]
    (FOLDER / "book.jsonl").write_text("".join(lines))


def _before_and_after() -> None:
    """The README's picture."""
    source = FOLDER / "ripple.jpg"
    after = cv2.imdecode(np.frombuffer(render(roomscan.solve(source), ".png"), np.uint8), cv2.IMREAD_COLOR)
    before = cv2.imread(str(source))
    assert before is not None and after is not None
    pair = np.hstack([before, np.full((len(before), 24, 3), 255, np.uint8), after])
    pair = cv2.resize(pair, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(FOLDER.parent / "docs" / "before-after.jpg"), pair, [cv2.IMWRITE_JPEG_QUALITY, 85])


def main() -> None:
    puzzles = {genre: generate(genre, size, size, PUZZLE_SEED.get(genre, 0)) for genre, (size, _) in SINGLES.items()}
    for genre, (_, seed) in SINGLES.items():
        _photograph(genre, [puzzles[genre]], seed)
    for genre, (slips, seed) in FILLED.items():
        _photograph(f"{genre}-filled", [puzzles[genre]], seed, slips)
    _photograph("page", [puzzles[genre] for genre in ("ripple", "heyawacky", "suguru")], 22)
    _book()
    _before_and_after()


if __name__ == "__main__":
    main()

"""How many answers `mark` gets wrong, and how many it leaves to the marker; and its memory.

python -m benchmarks.pile                                  # the labelled pile in ROOMSCAN_DATA
python -m benchmarks.pile --fresh FOLDER [--answers N] [--seed N]   # simulated piles, by writers kept out of training
python -m benchmarks.pile --memory [--sheets N]            # the peak for N sheets, beside a tenth as many
"""

from __future__ import annotations

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

import roomscan
from benchmarks.common import DATA, ROOMSCAN, need_data, seconds_and_peak
from benchmarks.fresh import pick_puzzle
from training.simulator.pile import EARNING, Exam

POINTS = 20, 10, 30
SHEETS = 14  # in one simulated class
MOST_CELLS = 100
LABELLED = DATA / "simulated" / "pile"


def write_pile(folder: Path, seed: int, number: int) -> None:
    """One class, in the form of the labelled pile. Each has its own puzzles, type and print."""
    rng = np.random.default_rng([6, seed, number])
    genres = "ripple", str(rng.choice(["ripple", "suguru", "sudoku", "heyawake"])), "heyawake"
    exam = Exam.of(rng, [pick_puzzle(rng, MOST_CELLS, genre) for genre in genres], ["No. 1", "No. 2", "No. 3"])
    (folder / "sheets").mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(folder / "clean.png"), exam.clean())
    labels = {}
    for sheet in range(1, SHEETS + 1):
        picture, kinds = exam.answered(rng)
        cv2.imwrite(str(folder / "sheets" / f"{sheet:02}.jpg"), picture, [cv2.IMWRITE_JPEG_QUALITY, 92])
        due = [
            None if kind == "cut off" else worth * (kind in EARNING) for kind, worth in zip(kinds, POINTS, strict=True)
        ]
        labels[f"{sheet:02}.jpg"] = {"points": due, "kinds": kinds}
    (folder / "points.json").write_text(json.dumps({"sheets": labels}))


def outcomes(pile: Path, jobs: int | None) -> Iterator[tuple[str, str]]:
    """For each answer its kind, and "right", "waits" or "wrong". One that is cut off must wait."""
    labels = json.loads((pile / "points.json").read_text())["sheets"]
    with TemporaryDirectory() as folder:
        try:
            marking = roomscan.mark(pile / "sheets", folder, puzzle=pile / "clean.png", points=POINTS, jobs=jobs)
        except roomscan.RoomscanError as error:
            print(f"refused, so all its answers wait: {pile.name}: {error}")
            yield from [("clean page refused", "waits")] * (len(labels) * len(POINTS))
            return
    for row in marking.rows:
        label = labels[Path(row.sheets[0].input).name]
        for number, (one, due, kind) in enumerate(zip(row.scores, label["points"], label["kinds"], strict=True), 1):
            outcome = "waits" if one.points is None else "right" if one.points == due else "wrong"
            if outcome != "right":
                print(
                    f"{outcome}: {pile.name}/{row.sheets[0].where}, puzzle {number}, {kind}: {one.reason}", flush=True
                )
            yield "cut off" if due is None else kind, outcome
    for item in marking.review:
        if item.kind != "answer":
            print(f"flagged: {pile.name}/{item}")


def report(piles: list[Path], jobs: int | None) -> None:
    counts = Counter(one for pile in piles for one in outcomes(pile, jobs))
    totals: Counter[str] = Counter()
    for kind in sorted({kind for kind, _ in counts}):
        own = {outcome: counts[kind, outcome] for outcome in ("right", "waits", "wrong")}
        totals.update(own)
        print(f"{kind:14}", *(f"{outcome} {count:4} " for outcome, count in own.items()))
    print(
        f"{totals.total()} answers:",
        *(f"{totals[one]} {one} ({totals[one] / totals.total():.1%})" for one in ("waits", "wrong")),
    )


def memory(sheets: int) -> None:
    """The labelled sheets over and over, each copy with a byte more so that it is read anew."""
    originals = sorted((LABELLED / "sheets").iterdir())
    for count in (sheets // 10, sheets):
        with TemporaryDirectory() as name:
            (folder := Path(name) / "sheets").mkdir()
            for number in range(count):
                (folder / f"{number}.jpg").write_bytes(originals[number % len(originals)].read_bytes() + bytes(number))
            words = "mark", folder, "--puzzle", LABELLED / "clean.png", "-o", Path(name) / "marks", "--jobs", "1"
            print(f"{count} sheets: {seconds_and_peak([*ROOMSCAN, *words], 0.05)[1]:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fresh", type=Path, metavar="FOLDER", help="piles that are there already are used again")
    parser.add_argument("--answers", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=8, help="choose thresholds on another")
    parser.add_argument("--memory", action="store_true")
    parser.add_argument("--sheets", type=int, default=300)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    need_data()
    if args.memory:
        memory(args.sheets)
    elif args.fresh:
        piles = [
            args.fresh / f"{args.seed}-{number:02}" for number in range(math.ceil(args.answers / SHEETS / len(POINTS)))
        ]
        for number, pile in enumerate(piles):
            if not (pile / "points.json").exists():
                write_pile(pile, args.seed, number)
        report(piles, args.jobs)
    else:
        report([LABELLED], args.jobs)


if __name__ == "__main__":
    main()

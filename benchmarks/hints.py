"""Hints on published puzzles of up to 100 cells.

python -m benchmarks.hints walk FILE...     whole walk-throughs: soundness, length of the words, techniques
python -m benchmarks.hints stuck FILE...    one hint from part-solved positions: is it a move, and how soon
python -m benchmarks.hints grades FILE...   how the puzzles spread over the grades
python -m benchmarks.hints chains FILE...   the commonest suppositions, which may be patterns without a name yet

A FILE is a .jsonl whose puzzles carry an "id" and a "solution". Times are CPU seconds.
The exit status is 1 if a figure falls short.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from solver import Puzzle, solve
from solver.formats import from_dict
from solver.genres import GENRES
from solver.hints import GRADES, Step, difficulty, steps
from solver.hints.telling import MAX_MESSAGE
from solver.model import BLACK, Cell, Grid

SMALL = 100  # cells
COMMONEST = 10  # chains
WANTED_SHORT = 0.98  # of the walk-throughs
MOST_CASES = 0.05  # of the Heyawake
WANTED_SECONDS = 0.5  # for a hint on a 10 x 10, in 95% of positions


class Published(NamedTuple):
    name: str
    puzzle: Puzzle
    solution: Grid


def load(path: Path, stride: int) -> list[Published]:
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    small = [record for record in records if record["rows"] * record["cols"] <= SMALL][::stride]
    return [Published(each["id"], from_dict(each).puzzle, tuple(map(tuple, each["solution"]))) for each in small]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def moves(puzzle: Puzzle, step: Step) -> list[Cell]:
    shading = GENRES[puzzle.genre].shading
    return [cell for cell, value in step.placed.items() if value == BLACK or not shading]


def is_sound(published: Published, worked: list[Step]) -> bool:
    """Whether the steps fill each cell once with its published value, and make a move while any is left."""
    _, puzzle, solution = published
    placed = [] if GENRES[puzzle.genre].shading else list(puzzle.clue_cells.items())
    placed += [placement for step in worked for placement in step.placed.items()]
    moved = [bool(moves(puzzle, step)) for step in worked]
    return (
        sorted(placed) == [((r, c), v) for r, row in enumerate(solution) for c, v in enumerate(row) if v is not None]
        and all(solution[r][c] != number for step in worked for r, c, number in step.excluded)
        and moved == sorted(moved, reverse=True)
    )


def walk(puzzles: list[Published]) -> bool:
    failed, wordy, began = [], 0, time.process_time()
    needing: Counter[str] = Counter()
    lead_ups, chains = [], []
    for published in puzzles:
        worked = list(steps(published.puzzle, timeout=120))
        parts = [part for step in worked for part in (*step.lead_up, step)]
        if not is_sound(published, worked):
            failed.append(published.name)
        texts = [text for part in parts for text in (part.message, part.nudge.message, *part.chain)]
        wordy += max(map(len, texts), default=0) > MAX_MESSAGE
        needing.update({part.rule for part in parts})
        lead_ups += [len(step.lead_up) for step in worked]
        chains += [len(part.chain) for part in parts]
    count, listed = len(puzzles), [length for length in chains if length] or [0]
    print(f"  finished soundly: {count - len(failed)} of {count}, in {time.process_time() - began:.0f} s", *failed)
    print(f"  no message over {MAX_MESSAGE} characters: {count - wordy} of {count}")
    print(
        f"  deductions with a chain beside the message: {sum(map(bool, chains))} of {len(chains)};"
        f" sentences: median {percentile(listed, 0.5)}, most {max(listed)}"
    )
    print(f"  lead-up: 95% at most {percentile(lead_ups, 0.95)}, longest {max(lead_ups)}")
    print("  puzzles using", ", ".join(f"{rule} {users}" for rule, users in needing.most_common()))
    few_cases = puzzles[0].puzzle.genre != "heyawake" or needing["cases"] <= MOST_CASES * count
    return not failed and count - wordy >= WANTED_SHORT * count and few_cases


def positions(published: Published) -> list[Grid]:
    """Half of the moves, without dots: a random half, those in the upper rows, and the first by our own hints."""
    name, puzzle, solution = published
    in_order = [cell for step in steps(puzzle, timeout=120) for cell in moves(puzzle, step)]
    half = len(in_order) // 2
    halves = Random(name).sample(in_order, half), sorted(in_order)[:half], in_order[:half]
    return [
        tuple(tuple(v if (r, c) in cells else None for c, v in enumerate(row)) for r, row in enumerate(solution))
        for cells in (*halves, ())
    ]


def stuck(puzzles: list[Published]) -> bool:
    """The time covers all that the command does with a typed puzzle: the proof, the step and the grade."""
    tried, moved, seconds = 0, 0, []
    for published in puzzles:
        puzzle = published.puzzle
        for marks in positions(published):
            began = time.process_time()
            outcome = solve(puzzle)
            step = next(steps(puzzle, marks, timeout=120))
            difficulty(puzzle, solution=outcome.solution)
            if (puzzle.rows, puzzle.cols) == (10, 10):
                seconds.append(time.process_time() - began)
            tried += 1
            moved += any(marks[r][c] is None for r, c in moves(puzzle, step))
    print(f"  the first step is a move: {moved} of {tried}")
    if seconds:
        times = ", ".join(f"{share:.0%} {percentile(seconds, share):.3f} s" for share in (0.5, 0.95, 1))
        print(f"  {len(seconds)} positions of 10 x 10, within: {times}")
    return moved == tried and (not seconds or percentile(seconds, 0.95) < WANTED_SECONDS)


def grades(puzzles: list[Published]) -> bool:
    began = time.process_time()
    found = Counter(difficulty(puzzle, solution=solution) for _, puzzle, solution in puzzles)
    each = (time.process_time() - began) / len(puzzles)
    print("  " + ", ".join(f"{found[name]} {name}" for name in GRADES.values()) + f"; mean {each * 1000:.0f} ms")
    return not found[None]


def chains(puzzles: list[Published]) -> bool:
    outlines: Counter[str] = Counter()
    example: dict[str, str] = {}
    for name, puzzle, _ in puzzles:
        for number, step in enumerate(steps(puzzle, timeout=120), 1):
            for part in (part for part in (*step.lead_up, step) if part.rule in ("what-if", "cases")):
                words = " ".join(sentence for sketch in part.sketches for sentence in sketch.sentences)
                outline = re.sub(r"\b\d+\b", "n", re.sub(r"\b[A-Z]\d?\b", "X", words))
                outlines[outline] += 1
                example.setdefault(outline, f"{name}, step {number}")
    for outline, count in outlines.most_common(COMMONEST):
        print(f"  {count} of {outlines.total()} ({example[outline]}): {outline}")
    return True


def main() -> int:
    jobs = {"walk": walk, "stuck": stuck, "grades": grades, "chains": chains}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--stride", type=int, default=1, help="take only every n-th puzzle")
    args = parser.parse_args()
    passed = True
    for path in args.files:
        if puzzles := load(path, args.stride):
            print(path.stem, flush=True)
            passed &= jobs[args.job](puzzles)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())

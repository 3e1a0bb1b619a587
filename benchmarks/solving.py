"""The solver on published puzzles: proof, and speed beside puzzlekit.

python -m benchmarks.solving proof DATA
python -m benchmarks.solving speed DATA --peer PYTHON

DATA is a folder of .jsonl files whose puzzles carry an "id" and a "solution". PYTHON is an
interpreter that has puzzlekit. Times are CPU seconds. The exit status is 1 if anything falls short.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from solver import solve
from solver.formats import from_dict

Record = dict[str, Any]

SMALL = 100  # cells
SPEED_STRIDE = 12
WANTED_SPEEDUP = {"ripple": 15, "heyawake": 60, "norinori": 10, "lits": 10, "star-battle": 10, "aqre": 10}


def load(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def small(records: list[Record]) -> list[Record]:
    return [record for record in records if record["rows"] * record["cols"] <= SMALL]


def proved(record: Record, engine: str = "auto") -> bool:
    outcome = solve(from_dict(record).puzzle, engine=engine)
    return outcome.status == "unique" and outcome.solution == tuple(map(tuple, record["solution"]))


def timed(name: str, records: list[Record], job: Callable[[Record], bool]) -> tuple[bool, float]:
    """Run a job on each record, print a line, and return whether all passed and the total time."""
    seconds, failed = [], []
    for record in records:
        start = time.process_time()
        if not job(record):
            failed.append(record["id"])
        seconds.append(time.process_time() - start)
    if records:
        times = f"total {sum(seconds):.2f} s, median {median(seconds) * 1000:.1f} ms"
        times += f", slowest {max(seconds) * 1000:.0f} ms"
        print(f"{name}: {len(records) - len(failed)} of {len(records)}, {times}", *failed, flush=True)
    return not failed, sum(seconds)


def proof(path: Path) -> bool:
    everything, _ = timed(path.stem, load(path), proved)
    alone, _ = timed("  small, backtracking alone", small(load(path)), partial(proved, engine="backtrack"))
    return everything and alone


def speed(path: Path, peer: str) -> bool:
    if path.stem not in WANTED_SPEEDUP:
        return True
    records = load(path)[::SPEED_STRIDE]
    solve(from_dict(records[0]).puzzle, engine="sat")  # neither side is charged for its imports
    passed, ours = timed(path.stem, records, proved)
    command = [peer, str(Path(__file__).with_name("peer_puzzlekit.py"))]
    lines = "".join(json.dumps(record) + "\n" for record in records)
    output = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout
    results = [json.loads(line) for line in output.splitlines()]
    theirs, solved = (sum(result[key] for result in results) for key in ("seconds", "solved"))
    print(f"  puzzlekit: {solved} of {len(records)}, total {theirs:.2f} s, {theirs / ours:.1f} times ours")
    return passed and bool(theirs >= WANTED_SPEEDUP[path.stem] * ours)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["proof", "speed"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", default=sys.executable)
    args = parser.parse_args()
    if not (paths := [path for path in sorted(args.data.glob("*.jsonl")) if "solution" in load(path)[0]]):
        parser.error(f"{args.data} holds no .jsonl file of puzzles with solutions")
    jobs: dict[str, Callable[[Path], bool]] = {
        "proof": proof,
        "speed": partial(speed, peer=args.peer),
    }
    passed = [jobs[args.job](path) for path in paths]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())

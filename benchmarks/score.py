"""Score the real command on folders of labelled pictures, where NAME.json labels NAME.jpg or the like.

python -m benchmarks.score [--check] [--every N] FOLDER... [-- OPTIONS FOR ROOMSCAN]

It names each miss, then prints the totals as a line of JSON. docs/figures.md defines the figures.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import ROOMSCAN
from solver.genres import GENRES
from solver.model import Cell

Record = dict[str, Any]  # a label, a report or a puzzle, as in JSON
MOST_DOUBTED = 3  # cells that a right check may leave to a person
WHOLLY_LABELLED = "simulated", "negative"  # a real page may hold further grids that nobody labelled


@dataclass
class Score:
    puzzles: int = 0
    right: int = 0
    sure: int = 0
    silent: int = 0
    dropped: int = 0
    listed: int = 0
    marks: int = 0
    marks_right: int = 0
    unanswered: int = 0  # files for which the command gave no report
    files: int = 0
    seconds: float = 0.0
    misses: list[str] = field(default_factory=list)

    def add_file(self, name: str, label: Record, report: Record | None, check: bool = False) -> None:
        """Count what the command reported for one file against its label."""
        self.files += 1
        self.unanswered += report is None
        due = [puzzle for puzzle in label["puzzles"] if not check or "marks" in puzzle]
        spare = [puzzle for puzzle in report["puzzles"] if _is_scored(puzzle, label)] if report else []
        if not due:
            self.listed += len(spare)
        if report and (dropped := _dropped(due, report)):
            self.dropped += dropped
            self.misses.append(f"{name}: {dropped} DROPPED")
        not_found = 0
        for truth in due:
            found = _nearest(truth, spare)
            if found is None:
                not_found += 1
            else:
                spare.remove(found)
            self._add_puzzle(f"{name} page {_page(truth)}", truth, found, check)
        invented = sum(map(_is_sure, spare))
        if label["kind"] not in WHOLLY_LABELLED:
            invented = min(invented, not_found)
        if invented:
            self.silent += invented
            self.misses.append(f"{name}: SILENT, a sure puzzle that is not there")

    def _add_puzzle(self, place: str, truth: Record, found: Record | None, check: bool) -> None:
        self.puzzles += 1
        if check:
            written, seen = _filled(truth["marks"]), _filled(found.get("marks") if found else None)
            self.marks += len(written.keys() | seen.keys())
            self.marks_right += len(written.items() & seen.items())
        if found is None:
            self.misses.append(f"{place}: not found")
            return
        right, silent = _judge_check(truth, found) if check else _judge_reading(truth, found)
        self.right += right
        self.sure += right and _is_sure(found)
        self.silent += silent
        if not right:
            self.misses.append(f"{place}: {'SILENT' if silent else 'wrong, with a warning'}")


def score(folders: Iterable[Path], check: bool = False, options: Sequence[str] = (), every: int = 1) -> Score:
    """Run `solve`, or `check` on the pictures with marks, taking one labelled file in `every`."""
    labels = dict(list(labelled(folders, check).items())[::every])
    if not labels:
        raise SystemExit("No labelled pictures there: each needs its NAME.json beside it, with marks for --check.")
    began = time.perf_counter()
    command = [*ROOMSCAN, "check" if check else "solve", "--json", *options, *map(str, labels)]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout.splitlines()
    reports = {report["input"]: report for report in map(json.loads, lines)}
    total = Score(seconds=round(time.perf_counter() - began, 1))
    for path, label in labels.items():
        total.add_file(path.name, label, reports.get(str(path)), check)
    return total


def labelled(folders: Iterable[Path], marked: bool = False) -> dict[Path, Record]:
    """The pictures in the folders and their labels; if `marked`, only those that are filled in."""
    pictures = (path for folder in folders for path in sorted(folder.iterdir()) if path.suffix != ".json")
    labels = {path: json.loads(file.read_text()) for path in pictures if (file := path.with_suffix(".json")).exists()}
    return {path: label for path, label in labels.items() if not marked or any("marks" in p for p in label["puzzles"])}


def _page(grid: Record) -> int:
    return int(grid.get("page") or 1)


def _is_scored(puzzle: Record, label: Record) -> bool:
    return not label.get("score_pages") or puzzle.get("page") in label["score_pages"]


def _is_sure(found: Record) -> bool:
    return found.get("status") == "unique" and not found.get("doubts")


def _dropped(due: list[Record], report: Record) -> int:
    if report["error"]:
        return 0
    mentioned = Counter(map(_page, [*report["puzzles"], *report.get("skipped", ())]))
    return (Counter(map(_page, due)) - mentioned).total()


def _cells(grid: list[list[Any]] | None) -> dict[Cell, Any]:
    return {(r, c): value for r, row in enumerate(grid or ()) for c, value in enumerate(row) if value is not None}


def _filled(grid: list[list[Any]] | None) -> dict[Cell, Any]:
    """The digits or black cells. A white cell counts for nothing, dotted or not."""
    return {cell: value for cell, value in _cells(grid).items() if value}


def _differences(truth: Record, found: Record) -> int:
    """How many cells have another clue, and how many edges another weight."""
    clues, rooms = (np.array([truth[key], found[key]], object) for key in ("clues", "rooms"))
    borders = rooms[:, 1:] != rooms[:, :-1], rooms[:, :, 1:] != rooms[:, :, :-1]
    return sum(int(np.count_nonzero(pair[0] != pair[1])) for pair in (clues, *borders))


def _nearest(truth: Record, reported: list[Record]) -> Record | None:
    """The reported puzzle that is meant to be this one, if any comes near. A page may show it blank and filled in."""
    rows, cols, marked = truth["rows"], truth["cols"], bool(_filled(truth.get("marks")))
    alike = [found for found in reported if (_page(found), found["rows"], found["cols"]) == (_page(truth), rows, cols)]
    near = [found for found in alike if _differences(truth, found) <= rows * cols // 2]
    return min(near, key=lambda p: (_differences(truth, p), bool(_filled(p.get("marks"))) != marked), default=None)


def _printed(puzzle: Record, clues_by_room: bool) -> tuple[set[frozenset[Cell]], set[tuple[object, object]]]:
    """The rooms and the clues, free of room ids and, if `clues_by_room`, of where in its room a clue stands."""
    ids = _cells(puzzle["rooms"])
    rooms = {room: frozenset(cell for cell in ids if ids[cell] == room) for room in set(ids.values())}
    clues = _cells(puzzle["clues"]).items()
    return set(rooms.values()), {(rooms.get(ids.get(cell)) if clues_by_room else cell, clue) for cell, clue in clues}


def _judge_reading(truth: Record, found: Record) -> tuple[bool, bool]:
    """Whether it is right, and whether it is silently wrong."""
    by_room = GENRES[truth["genre"]].shading
    solved = (found["genre"], found.get("solution")) == (truth["genre"], truth["solution"])
    right = solved and _printed(truth, by_room) == _printed(found, by_room)
    return right, _is_sure(found) and not right


def _judge_check(truth: Record, found: Record) -> tuple[bool, bool]:
    """The same for a check."""
    written, solution = _filled(truth["marks"]), _filled(truth["solution"])
    mistakes = {cell for cell, _ in written.items() - solution.items()}
    given = {} if GENRES[truth["genre"]].shading else _filled(truth["clues"])
    finished = solution.keys() <= written.keys() | given.keys()
    verdict = "mistakes" if mistakes else "correct" if finished else "unfinished"
    doubted = {(r, c) for doubt in found.get("doubts") or () for r, c in doubt["cells"]}
    misread = {cell for cell, _ in written.items() ^ _filled(found.get("marks")).items()} - doubted
    misjudged = (mistakes ^ {(r, c) for r, c in found.get("mistakes") or ()}) - doubted
    wrong_verdict = found.get("verdict") != verdict
    right = found.get("solution") == truth["solution"] and not misread and not misjudged
    right = right and (len(doubted) <= MOST_DOUBTED if doubted else not wrong_verdict)
    return right, (found.get("status") == "unique" and bool(misjudged)) or (_is_sure(found) and wrong_verdict)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--check", action="store_true", help="score `check`, on the pictures that are filled in")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only one picture in N")
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args = parser.parse_args(sys.argv[1:end])
    for folder in args.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    totals = asdict(score(args.folders, args.check, sys.argv[end + 1 :], args.every))
    print(*totals.pop("misses"), json.dumps(totals), sep="\n")


if __name__ == "__main__":
    main()

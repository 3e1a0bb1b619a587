"""Right, sure and silent on every labelled set, by the data set's own scorer, as Markdown rows.

python -m benchmarks.accuracy [--fresh FOLDER] [--ocr tesseract] [SET...]
"""

from __future__ import annotations

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path

from benchmarks.common import DATA, ROOMSCAN, need_data
from benchmarks.fresh import write_set

SOLVED = [
    *(f"real/{name}" for name in ("newspapers", "jigsaw", "published", "negatives")),
    *(f"simulated/{name}" for name in ("scans", "photos", "pages", "saved-as", "book")),
]
CHECKED = ["real/filled", "simulated/marked"]
FRESH = {"plain": (500, False), "marked": (200, True)}  # how many pictures, and whether they are filled in
SEED = 5  # thresholds were chosen on the sets of 0 to 4


def score(folder: Path, check: bool, options: list[str]) -> None:
    call = [
        sys.executable,
        str(DATA.parent / "score.py"),
        "--command",
        shlex.join(ROOMSCAN),
        *["--check"] * check,
    ]
    *misses, last = subprocess.check_output(
        [*call, str(folder), "--", *options], text=True, stderr=subprocess.DEVNULL
    ).splitlines()
    totals = json.loads(last)
    count = totals["puzzles"]
    cells = [f"{totals[key]} ({totals[key] / max(count, 1):.1%})" for key in ("right", "sure")]
    if check:
        cells.insert(0, f"{totals['marks_right']} of {totals['marks']} ({totals['marks_right'] / totals['marks']:.2%})")
    print(
        "",
        f"`{folder.parent.name}/{folder.name}`",
        count,
        *cells,
        totals["silent"],
        f"{totals['seconds']} s",
        "",
        sep=" | ",
        flush=True,
    )
    print(*misses, sep="\n", end="\n" * bool(misses), file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SOLVED + CHECKED)
    parser.add_argument("--fresh", type=Path, help="score fresh simulated pictures instead, kept in this folder")
    parser.add_argument("--ocr", default="builtin")
    args = parser.parse_args()
    need_data()
    for name in () if args.fresh else args.sets:
        score(DATA / name, name in CHECKED, ["--ocr", args.ocr])
    for name, (count, marked) in FRESH.items() if args.fresh else ():
        if not (args.fresh / name).is_dir():
            write_set(args.fresh / name, count, marked, seed=SEED)
        score(args.fresh / name, marked, ["--ocr", args.ocr])


if __name__ == "__main__":
    main()

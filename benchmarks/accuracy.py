"""Right, sure and silent on every labelled set, as Markdown rows.

python -m benchmarks.accuracy [--fresh FOLDER] [--ocr tesseract] [SET...]
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from benchmarks import fresh
from benchmarks.common import DATA, need_data
from benchmarks.score import score

REAL = "newspapers jigsaw published unfamiliar family more-styles in-play negatives strangers"
SIMULATED = "scans photos pages saved-as book worn hidden family cut-off streaked show-through"
SOLVED = [*(f"real/{name}" for name in REAL.split()), *(f"simulated/{name}" for name in SIMULATED.split())]
CHECKED = [
    "real/filled",
    "real/in-play",
    "real/more-styles",
    "simulated/marked",
    "simulated/notations",
    "simulated/notes",
]
SEED = 7  # thresholds were chosen on the fresh sets of lower seeds


def print_row(name: str, folder: Path, check: bool, ocr: str) -> None:
    total = score([folder], check, ["--ocr", ocr])
    marks = f"{total.marks_right} of {total.marks} ({total.marks_right / total.marks:.2%})" if check else ""
    shares = [f"{count} ({count / max(total.puzzles, 1):.1%})" for count in (total.right, total.sure)]
    cells = (
        f"`{name}`",
        "check" if check else "solve",
        total.puzzles,
        marks,
        *shares,
        total.silent,
        total.dropped,
        total.listed,
        f"{total.seconds} s",
    )
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    for miss in total.misses:
        print(miss, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help="by default, all")
    parser.add_argument("--fresh", type=Path, help="score fresh simulated pictures instead, kept in this folder")
    parser.add_argument("--ocr", default="builtin")
    args = parser.parse_args()
    if not args.fresh:
        need_data()
    known = list(fresh.SETS) if args.fresh else list(dict.fromkeys(SOLVED + CHECKED))
    if unknown := set(args.sets) - set(known):
        parser.error(f"no set is called {min(unknown)}; choose from {', '.join(known)}")
    print("| Set | Job | Puzzles | Marks read | Right | Sure | Silent | Dropped | Listed | Time |")
    for name in args.sets or known:
        if not args.fresh:
            for check, sets in ((False, SOLVED), (True, CHECKED)):
                if name in sets:
                    print_row(name, DATA / name, check, args.ocr)
            continue
        if not (args.fresh / name).is_dir():
            fresh.write_set(name, args.fresh / name, SEED)
        print_row(name, args.fresh / name, fresh.SETS[name].checked, args.ocr)


if __name__ == "__main__":
    main()

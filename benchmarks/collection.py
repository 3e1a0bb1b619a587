"""A large collection: what a save in the review and a run that changes nothing cost, beside the last release.

python -m benchmarks.collection [--release FOLDER]

The pages are blank and their records are made up, so that no time goes on reading. Times are of the processor.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from benchmarks.book import processor_seconds
from benchmarks.common import RELEASE, ROOT, check_out_release, compile_bytecode, seconds
from roomscan.book.collection import Collection
from roomscan.book.review import commands
from roomscan.book.storing.captions import Wording
from roomscan.book.storing.listing import solved
from roomscan.book.storing.records import GridRecord, PageRecord, Settings
from roomscan.request import Request
from roomscan.result import Result
from solver import Puzzle
from solver.formats import from_dict

SIZES, PER_PAGE, SAVES = (200, 2000), 4, 7
CORNERS = (0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)


def with_more_clues(result: Result, rng: random.Random, share: float) -> Puzzle:
    """Another puzzle with the same solution."""
    rows = zip(result.puzzle.clues, result.solution or (), strict=True)
    clues = [[value if rng.random() < share else clue for clue, value in zip(*row, strict=True)] for row in rows]
    return Puzzle(result.genre, result.puzzle.rooms, clues)


def make_collection(checkout: Path, folder: Path, puzzles: int) -> list[str | Path]:
    """Returns the command that digitises its book again."""
    folder.mkdir()
    canvas = Canvas(str(folder / "book.pdf"), (100, 100))
    for _ in range(puzzles // PER_PAGE):
        canvas.showPage()
    canvas.save()
    out, rng = folder / "out", random.Random(0)
    script = "import sys; sys.path.insert(0, sys.argv[1]); import roomscan; "
    script += "roomscan.digitise(*sys.argv[2:4], pages=sys.argv[4] if sys.argv[4:] else None)"
    command: list[str | Path] = [sys.executable, "-c", script, checkout, folder / "book.pdf", out]
    seconds([*command, "1"])
    stem = json.loads((out / ".roomscan/book.json").read_text())["files"][0]["name"]
    result, request = solved(from_dict(json.loads((ROOT / "samples/ripple.json").read_text())).puzzle), Request()
    (out / "crops").mkdir(exist_ok=True)
    for page in range(1, puzzles // PER_PAGE + 1):
        grids = []
        for place in range(1, PER_PAGE + 1):
            name, label = f"{stem}-p{page}-{place}", f"No. {PER_PAGE * (page - 1) + place}"
            own = replace(result, puzzle=with_more_clues(result, rng, 0.4))
            grids.append(GridRecord(name, f"crops/{name}.jpg", own, CORNERS, wording=Wording(label, label)))
            (out / grids[-1].crop).touch()
        record = PageRecord(page, Settings(None, request.ocr, request.timeout, "eng"), tuple(grids), shape=(1, 1))
        (out / f".roomscan/{stem}-p{page}.json").write_text(json.dumps(record.to_dict()))
        (out / f".roomscan/{stem}-p{page}.jpg").touch()
    seconds(command)
    return command


def seconds_a_save(folder: Path) -> float:
    """The median, in a review that has shown its list."""
    collection, rng, times = Collection(folder), random.Random(1), []
    for listing in collection.look().book.listings[:SAVES]:
        saving = commands.Saving(with_more_clues(listing.result, rng, 0.2), {}, listing.line["seal"])
        began = time.process_time()
        assert collection.publish(partial(commands.save, listing.id, saving)).changes
        times.append(time.process_time() - began)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE} (default: taken from git)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        release = args.release or check_out_release(Path(name) / "release")
        for checkout in (ROOT, release):
            compile_bytecode(checkout)
        print(f"| Puzzles | A save | An idle run | {RELEASE} | Ratio |")
        for size in SIZES:
            folders = Path(name, f"now-{size}"), Path(name, f"before-{size}")
            now, before = (
                processor_seconds(make_collection(*pair, size)) for pair in zip((ROOT, release), folders, strict=True)
            )
            save = 1000 * seconds_a_save(folders[0] / "out")
            print(f"| {size} | {save:.0f} ms | {now:.1f} s | {before:.1f} s | {now / before:.2f} |", flush=True)


if __name__ == "__main__":
    main()

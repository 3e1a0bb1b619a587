"""`digitise`: accuracy on the labelled books, time beside the last release, and time and memory as a book grows.

python -m benchmarks.book [--runs N] [--release FOLDER] [accuracy] [speed] [film] [growth]
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2

import roomscan
from benchmarks.common import (
    DATA,
    RELEASE,
    ROOMSCAN,
    ROOT,
    check_out_release,
    compile_bytecode,
    need_data,
    seconds,
    seconds_and_peak,
)
from roomscan.book.collection import Collection
from roomscan.book.storing.captions import label_number
from solver import Puzzle
from solver.formats import from_dict
from training.simulator.books import PER_PAGE, book_page, with_show_through, write_pdf
from training.simulator.films import film_frames, write_film
from training.simulator.generate import generate
from vision.load import Page
from vision.load.film import Film

TABLES = "accuracy", "speed", "film", "growth"
SCANNED = "simulated/book/book.pdf", "simulated/mixed-book/scan.pdf"
FILM = "simulated/captured/film.mp4"
LABELLED = *SCANNED, "simulated/mixed-book/vector.pdf", "real/published/pdf-jigsaw-krazydad.pdf"
SHORT, LONG = 20, 200
FULL_HD, FILMED_PAGE = (1920, 1080), (960, 960)


def accuracy(book: Path, folder: Path) -> None:
    truths = json.loads(book.with_suffix(".json").read_text("utf-8"))["puzzles"]
    summary = roomscan.digitise(book, folder)
    found = {(entry["page"], from_dict(entry).puzzle, str(entry["solution"])): entry for entry in summary.entries()}
    matches = [
        (truth, found.pop((truth["page"], from_dict(truth).puzzle, str(truth["solution"])), None)) for truth in truths
    ]
    right = [(truth, entry) for truth, entry in matches if entry]
    sure = sum(not entry["doubts"] for _, entry in right)
    numbered = [(truth.get("number") or label_number(truth.get("label")), truth, entry) for truth, entry in right]
    credited = [
        number == label_number(entry["label"]) and truth.get("author") == entry["author"]
        for number, truth, entry in numbered
        if number is not None
    ]
    print(
        f"| {book.name} | {len(truths)} | {len(right)} | {sure} | {len(found)} | {sum(credited)} of {len(credited)}"
        f" | {summary.confirmed} | {summary.apart} | {summary.to_review} |",
        flush=True,
    )


def beside_the_release(book: Path, release: Path, runs: int) -> None:
    """Whole commands with a worker a core. They take turns, so that they meet the same load."""
    rounds = [[_timed(checkout, book) for checkout in (ROOT, release)] for _ in range(runs)]
    columns = []
    for clock in range(2):
        now, before = (statistics.median(times[version][clock] for times in rounds) for version in range(2))
        columns.append(f"{now:.1f} s | {before:.1f} s | {now / before:.2f}")
    print(f"| {book.name} | {' | '.join(columns)} |", flush=True)


def _timed(checkout: Path, book: Path) -> tuple[float, float]:
    """Wall and processor seconds. The latter are of one process and its Tesseract, as ended workers are not counted."""
    command: list[str | Path] = [sys.executable, checkout / "cli.py", "digitise", book, "-o"]
    script = "import sys; sys.path.insert(0, sys.argv[1]); import roomscan; roomscan.digitise(*sys.argv[2:])"
    with tempfile.TemporaryDirectory() as folder:
        wall = seconds([*command, Path(folder, "workers")])
        return wall, processor_seconds([sys.executable, "-c", script, checkout, book, Path(folder, "alone")])


def processor_seconds(command: Sequence[str | Path]) -> float:
    began = os.times()
    seconds(command)
    ended = os.times()
    return ended.children_user + ended.children_system - began.children_user - began.children_system


def thin_paper(path: Path) -> Path:
    """A simulated scan of eight pages, on each of which its back shows through."""
    puzzles = [generate(("ripple", "heyawake")[seed // 8], 8, 8, seed) for seed in range(16)]
    pages = [book_page(puzzles[at : at + 2], at + 1, seed=3) for at in range(0, len(puzzles), 2)]
    write_pdf(path, (with_show_through(page, pages[index ^ 1], 0.3) for index, page in enumerate(pages)))
    return path


def simulated_film(path: Path, spreads: int) -> list[Puzzle]:
    """Full HD at 30 frames a second, with two numbered puzzles a page and two seconds on each spread."""
    puzzles = [generate(("ripple", "heyawake")[seed // 2 % 2], 8, 8, seed) for seed in range(4 * spreads)]
    pages = [
        cv2.resize(book_page(puzzles[at : at + 2], at + 1, seed=2), FILMED_PAGE) for at in range(0, len(puzzles), 2)
    ]
    frames = film_frames(list(zip(pages[::2], pages[1::2], strict=True)), [2] * spreads, FULL_HD, 30, seed=2)
    write_film(path, frames, FULL_HD, 30)
    return puzzles


def filmed(film: Path, puzzles: list[Puzzle], folder: Path) -> None:
    took, peak = seconds_and_peak([*ROOMSCAN, "digitise", film, "-o", folder], 0.05)
    book, length = Collection(folder).look().book, Film(Page(film, "FILM")).seconds
    numbered = {(one.number, one.result.puzzle) for one in book.listings}
    right = sum(pair in numbered for pair in enumerate(puzzles, 1))
    print(
        f"| {film.name} | {len(puzzles)} | {right} | {len(book.listings) - right} | {len(book.items)} | {length:.1f} s"
        f" | {took:.1f} s | {peak:.0f} MB |",
        flush=True,
    )


def scaling(folder: Path) -> None:
    """The long book has the short one's puzzles ten times over, so that a page costs the same in both."""
    genres = [("ripple", 8), ("heyawake", 8)]
    pages = []
    for page in range(LONG):
        genre, size = genres[page % 2]
        puzzles = [generate(genre, size, size, PER_PAGE * (page % SHORT) + index) for index in range(PER_PAGE)]
        pages.append(book_page(puzzles, PER_PAGE * page + 1, seed=1))
    print("| Pages | Workers | Puzzles | Time | A page | Peak memory |")
    for count in (SHORT, LONG):
        write_pdf(folder / "book.pdf", pages[:count])
        for jobs in (2, 1):
            out = folder / f"{count}-{jobs}"
            took, peak = seconds_and_peak(
                [*ROOMSCAN, "digitise", folder / "book.pdf", "-o", out, "--jobs", str(jobs)], 0.05
            )
            listed = len((out / "puzzles.jsonl").read_text().splitlines())
            print(
                f"| {count} | {jobs} | {listed} | {took:.1f} s | {took / count:.2f} s | {peak:.0f} MB |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"of {', '.join(TABLES)} (default: all)")
    parser.add_argument("--runs", type=int, default=3, help="of which the median is taken")
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE} (default: taken from git)")
    args = parser.parse_args()
    tables = set(args.tables or TABLES)
    if unknown := tables - set(TABLES):
        parser.error(f"there is no table {unknown.pop()}")
    with tempfile.TemporaryDirectory() as name:
        if "growth" in tables:
            scaling(Path(name))
        if "accuracy" in tables:
            need_data()
            print("\n| Book | Labelled | Right | Sure | Others listed | Captions | Confirmed | Apart | To review |")
            for index, book in enumerate(LABELLED):
                accuracy(DATA / book, Path(name) / f"labelled-{index}")
        if "film" in tables:
            print("\n| Film | Puzzles | Exact and numbered | Others | To review | Length | Time | Peak memory |")
            if (DATA / FILM).is_file():
                truths = json.loads((DATA / FILM).with_name("truth.json").read_text("utf-8"))
                filmed(DATA / FILM, [from_dict(truth).puzzle for truth in truths], Path(name) / "film")
            for spreads in (3, 12):
                path = Path(name) / f"simulated-{spreads}.mp4"
                filmed(path, simulated_film(path, spreads), path.with_suffix(""))
        if "speed" in tables:
            need_data()
            release = args.release or check_out_release(Path(name) / "release")
            for checkout in (ROOT, release):
                compile_bytecode(checkout)
            print(f"\n| Book | Wall | {RELEASE} | Ratio | Processor | {RELEASE} | Ratio |")
            for path in (*(DATA / book for book in SCANNED), thin_paper(Path(name) / "show-through.pdf")):
                beside_the_release(path, release, args.runs)


if __name__ == "__main__":
    main()

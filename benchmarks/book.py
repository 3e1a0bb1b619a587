"""`digitise`: accuracy on the labelled books, and time and memory on a simulated one of 20 and 200 pages.

python -m benchmarks.book
"""

from __future__ import annotations

import json
import tempfile
from pathlib import Path

import roomscan
from benchmarks.common import DATA, ROOMSCAN, need_data, seconds_and_peak
from solver.formats import from_dict
from training.simulator.books import PER_PAGE, book_page, write_pdf
from training.simulator.generate import generate

LABELLED = "simulated/book/book.pdf", "real/published/pdf-jigsaw-krazydad.pdf"
SHORT, LONG = 20, 200


def accuracy(book: Path, folder: Path) -> None:
    truths = json.loads(book.with_suffix(".json").read_text())["puzzles"]
    summary = roomscan.digitise(book, folder, jobs=2)
    entries = summary.entries()
    found = {(entry["page"], from_dict(entry).puzzle, str(entry["solution"])): entry for entry in entries}
    matches = [
        (truth, found.pop((truth["page"], from_dict(truth).puzzle, str(truth["solution"])), None)) for truth in truths
    ]
    right = [(truth, entry) for truth, entry in matches if entry]
    silent = sum(entry["status"] == "unique" and not entry["doubts"] for entry in found.values())
    captions = sum(truth["label"] == entry["label"] for truth, entry in right if "label" in truth)
    print(
        f"{book.name}: {len(truths)} labelled, {len(entries)} listed, {len(right)} right, {silent} silent,"
        f" {captions} of {sum('label' in truth for truth in truths)} captions, {summary.confirmed} confirmed,"
        f" {summary.to_review} to review"
    )


def scaling(folder: Path) -> None:
    """The long book is the short one ten times over, so that a page costs the same in both."""
    genres = [("ripple", 8), ("heyawake", 8)]
    pages = []
    for page in range(SHORT):
        genre, size = genres[page % 2]
        puzzles = [generate(genre, size, size, PER_PAGE * page + index) for index in range(PER_PAGE)]
        pages.append(book_page(puzzles, PER_PAGE * page + 1, seed=1))
    print("| Pages | Workers | Puzzles | Time | A page | Peak memory |")
    for count in (SHORT, LONG):
        write_pdf(folder / "book.pdf", pages * (count // SHORT))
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
    with tempfile.TemporaryDirectory() as name:
        scaling(Path(name))
        need_data()
        for index, book in enumerate(LABELLED):
            accuracy(DATA / book, Path(name) / f"labelled-{index}")


if __name__ == "__main__":
    main()

"""The time and memory that one photo takes: beside the floor, as it grows, and checked beside solved.

python -m benchmarks.photo
"""

from __future__ import annotations

import compileall
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2

import roomscan
from benchmarks.common import DATA, ROOMSCAN, ROOT, need_data, seconds, seconds_and_peak

RUNS = 9
FLOOR = "import cv2, sys; cv2.imencode('.jpg', cv2.imread(sys.argv[1]))"
MEGAPIXELS = 12, 30, 60, 120


def _enlarged(source: Path, megapixels: int, folder: Path) -> Path:
    picture = cv2.imread(str(source))
    assert picture is not None
    scale = (megapixels * 3e6 / picture.size) ** 0.5
    path = folder / f"{source.stem}-{megapixels}.jpg"
    cv2.imwrite(str(path), cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC))
    return path


def _medians(*measures: Callable[[], float]) -> list[float]:
    """The measures take turns, so that they meet the same load; the first round only warms up."""
    rounds = [[measure() for measure in measures] for _ in range(RUNS + 1)][1:]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def against_the_floor(photos: list[Path], out: Path) -> None:
    print("| Photo | Floor | solve | Ratio | Peak memory |")
    for photo in photos:
        command = [*ROOMSCAN, "solve", str(photo), "-o", str(out)]
        floor, ours = _medians(partial(seconds, [sys.executable, "-c", FLOOR, photo]), partial(seconds, command))
        peak = seconds_and_peak(command)[1]
        print(f"| {photo.name} | {floor:.2f} s | {ours:.2f} s | {ours / floor:.2f} | {peak:.0f} MB |")


def as_it_grows(photo: Path, folder: Path) -> None:
    print("\n| Megapixels | Time | A megapixel | Peak memory | A megapixel |")
    for size in MEGAPIXELS:
        command = [*ROOMSCAN, "solve", str(_enlarged(photo, size, folder)), "-o", str(folder / "out.jpg")]
        took, peak = statistics.median(seconds(command) for _ in range(3)), seconds_and_peak(command)[1]
        print(f"| {size} | {took:.2f} s | {took / size * 1000:.0f} ms | {peak:.0f} MB | {peak / size:.1f} MB |")


def check_beside_solve(photos: list[Path]) -> None:
    def timed(job: Callable[[Path], object], photo: Path) -> float:
        began = time.perf_counter()
        job(photo)
        return time.perf_counter() - began

    print("\n| Filled-in picture | solve | check | Ratio |")
    for photo in photos:
        solve, check = _medians(partial(timed, roomscan.solve, photo), partial(timed, roomscan.check, photo))
        print(f"| {photo.name} | {solve:.2f} s | {check:.2f} s | {check / solve:.2f} |")


def main() -> None:
    need_data()
    for package in ("roomscan", "solver", "vision"):  # as pip does on installing, even if Python may not cache bytecode
        compileall.compile_dir(ROOT / package, quiet=1)
    real = [path for path in sorted((DATA / "real/jigsaw").glob("*.jpg")) if path.stat().st_size > 1_500_000]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        enlarged = [
            _enlarged(DATA / "simulated/photos" / file, 12, folder) for file in ("000-ripple.jpg", "001-heyawake.jpg")
        ]
        against_the_floor(real + enlarged, folder / "out.jpg")
        as_it_grows(real[0], folder)
    check_beside_solve([DATA / "real/filled/hand-sudoku-times-0101.jpg", *sorted(ROOT.glob("samples/*-filled.jpg"))])


if __name__ == "__main__":
    main()

"""The time and memory that one photo takes, beside the floor and beside the last release.

python -m benchmarks.photo [--runs N] [--release FOLDER] [floor] [filled] [growth]
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2

from benchmarks.common import (
    DATA,
    RELEASE,
    ROOT,
    check_out_release,
    compile_bytecode,
    need_data,
    seconds,
    seconds_and_peak,
)

TABLES = "floor", "filled", "growth"
FLOOR = "import cv2, sys; cv2.imencode('.jpg', cv2.imread(sys.argv[1]))"
MEGAPIXELS = 12, 30, 60, 120
FILLED = "ripple", "heyawake"  # samples that were photographed both clean and filled in

Command = list[str | Path]


def _resized(source: Path, megapixels: int, folder: Path) -> Path:
    picture = cv2.imread(str(source))
    assert picture is not None
    scale = (megapixels * 3e6 / picture.size) ** 0.5
    path = folder / f"{source.stem}-{megapixels}.jpg"
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    cv2.imwrite(str(path), cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method))
    return path


def _command(checkout: Path, job: str, photo: Path, folder: Path) -> Command:
    return [sys.executable, checkout / "cli.py", job, photo, "-o", folder / "out.jpg"]


def _medians(commands: Sequence[Command], runs: int) -> list[float]:
    """The commands take turns, so that they meet the same load; the first round only warms up."""
    rounds = [[seconds(command) for command in commands] for _ in range(runs + 1)][1:]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def against_the_floor(photos: list[Path], release: Path, folder: Path, runs: int) -> None:
    print(f"\n| Photo | Floor | solve | Ratio | {RELEASE} | Its ratio | Ours over its | Peak memory |")
    for photo in photos:
        ours, theirs = (_command(checkout, "solve", photo, folder) for checkout in (ROOT, release))
        floor, now, before = _medians([[sys.executable, "-c", FLOOR, photo], ours, theirs], runs)
        times = f"{floor:.2f} s | {now:.2f} s | {now / floor:.2f} | {before:.2f} s | {before / floor:.2f}"
        print(f"| {photo.name} | {times} | {now / before:.2f} | {seconds_and_peak(ours)[1]:.0f} MB |")


def filled_beside_clean(release: Path, folder: Path, runs: int) -> None:
    """Whole commands, imports included: `solve` on the clean page, and `solve` and `check` on the filled-in one."""
    print("\n| Sample | Version | Clean | Filled in: solve | Ratio | check | Ratio |")
    for name in FILLED:
        clean, filled = ROOT / f"samples/{name}.jpg", ROOT / f"samples/{name}-filled.jpg"
        jobs = ("solve", clean), ("solve", filled), ("check", filled)
        times = _medians([_command(checkout, *job, folder) for checkout in (ROOT, release) for job in jobs], runs)
        for version, (base, *others) in (("now", times[:3]), (RELEASE, times[3:])):
            columns = " | ".join(f"{took:.2f} s | {took / base:.2f}" for took in others)
            print(f"| {name} | {version} | {base:.2f} s | {columns} |")


def as_it_grows(photo: Path, folder: Path) -> None:
    print("\n| Megapixels | Time | A megapixel | Peak memory | A megapixel |")
    for size in MEGAPIXELS:
        command = _command(ROOT, "solve", _resized(photo, size, folder), folder)
        took, peak = statistics.median(seconds(command) for _ in range(3)), seconds_and_peak(command)[1]
        print(f"| {size} | {took:.2f} s | {took / size * 1000:.0f} ms | {peak:.0f} MB | {peak / size:.1f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"of {', '.join(TABLES)} (default: all)")
    parser.add_argument("--runs", type=int, default=9, help="of which the median is taken")
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE} (default: taken from git)")
    args = parser.parse_args()
    tables = set(args.tables or TABLES)
    if unknown := tables - set(TABLES):
        parser.error(f"there is no table {unknown.pop()}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        release = args.release or check_out_release(folder / "release")
        for checkout in (ROOT, release):
            compile_bytecode(checkout)
        if "filled" in tables:
            filled_beside_clean(release, folder, args.runs)
        if tables == {"filled"}:
            return
        need_data()
        real = [path for path in sorted((DATA / "real/jigsaw").glob("*.jpg")) if path.stat().st_size > 1_500_000]
        if "floor" in tables:  # the real photos have 12 megapixels, and are also reduced to 8
            against_the_floor([*(_resized(photo, 8, folder) for photo in real), *real], release, folder, args.runs)
        if "growth" in tables:
            as_it_grows(real[0], folder)


if __name__ == "__main__":
    main()

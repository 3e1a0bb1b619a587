"""What the benchmarks share: where the data is, and how a command is timed."""

from __future__ import annotations

import compileall
import io
import subprocess
import sys
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from training.data import DATA as DATA
from training.data import SETTING

ROOT = Path(__file__).resolve().parent.parent
ROOMSCAN = [sys.executable, str(ROOT / "cli.py")]
RELEASE = "dfcce2c"


def need_data() -> None:
    if not DATA.is_dir():
        print(f"skipped: this needs the labelled data; set {SETTING} to its folder")
        sys.exit(0)


def check_out_release(folder: Path) -> Path:
    done = subprocess.run(["git", "-C", ROOT, "archive", "--format=zip", RELEASE], capture_output=True, check=False)
    if done.returncode:
        sys.exit(f"this clone lacks commit {RELEASE}; fetch it, or name a checkout of it with --release")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder


def compile_bytecode(checkout: Path) -> None:
    """As pip does, even if Python may not cache bytecode."""
    for package in ("roomscan", "solver", "vision"):
        compileall.compile_dir(checkout / package, quiet=1)


def seconds(command: Sequence[str | Path]) -> float:
    """The wall time of a command that must not fail."""
    began = time.perf_counter()
    _check(command, subprocess.run(command, capture_output=True, check=False).returncode)
    return time.perf_counter() - began


def seconds_and_peak(command: Sequence[str | Path], interval: float = 0.005) -> tuple[float, float]:
    """The wall time, and the most megabytes that the command and its workers held together, sampled."""
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    family: list[psutil.Process] = [process]
    listed = 0.0
    while process.poll() is None:
        with suppress(psutil.Error):
            if time.perf_counter() - listed > 0.5:
                family, listed = [process, *process.children(recursive=True)], time.perf_counter()
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(interval)
    _check(command, process.returncode)
    return time.perf_counter() - began, peak / 1e6


def _check(command: Sequence[str | Path], code: int) -> None:
    if code > 1:
        sys.exit(f"{' '.join(map(str, command))} ended with {code}")

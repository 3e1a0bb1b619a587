"""The app in Chromium: its download, its start beside its bare runtimes, a photo beside native Python, and its memory.

python -m benchmarks.app [--runs N] [--photos N] [download] [start] [photo] [memory]
"""

from __future__ import annotations

import argparse
import gzip
import io
import itertools
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from app.build import build
from app.host import hosting
from benchmarks.common import ROOT
from roomscan.request import Request
from roomscan.web.calls import reply
from roomscan.web.responses import encode_jpeg

TABLES = "download", "start", "photo", "memory"
PHOTOS = sorted((ROOT / "samples").glob("*.jpg"))
PHONE_PIXELS, LARGEST_PIXELS = 12e6, 48e6
# The same files as the app's, up to NumPy's import, and nothing of ours.
BARE_WORKER = """
import { startPython } from "./static/app/python.js";
(await startPython()).pyimport("numpy");
postMessage(0);
"""
START = """(script) => new Promise((resolve, reject) => {
    const worker = new Worker(script, { type: "module" });
    worker.onmessage = ({ data }) => (worker.terminate(), data.failure ? reject(data.failure) : resolve());
    worker.onerror = reject;
})"""
READY = """async () => void (await (await import("./static/app/engine.js")).start())"""
HOLD = """async () => void (window.photo = await (await fetch("photo.jpg", { cache: "no-store" })).blob())"""
SOLVE = """async () => void (await (await import("./static/engine/api.js")).call("POST", "solve", { body: photo }))"""


def first_download(folder: Path) -> None:
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    packed = sum(min(len(file), len(gzip.compress(file, 6))) for file in files)
    print(f"First download: {packed / 1e6:.1f} MB gzipped, {sum(map(len, files)) / 1e6:.1f} MB stored")


def later_start(page: Page, runs: int) -> None:
    """From making the worker until it is ready, with the files on the device."""
    starts = [partial(page.evaluate, START, script) for script in ("static/app/worker.js", "bare.js")]
    _compare("A later start", "its bare runtimes", [_medians(starts, runs)])


def warm_photo(page: Page, folder: Path, runs: int) -> None:
    """From a file's bytes to the answer with its pictures, as the server's worker does it natively."""
    for title, photos in ("A sample", [path.read_bytes() for path in PHOTOS]), ("12 megapixels", _large(PHONE_PIXELS)):
        rows = []
        for photo in photos:
            _hand_over(photo, page, folder)
            native = partial(reply, "solve", photo, {}, Request(), encode_jpeg)
            rows.append(_medians([partial(page.evaluate, SOLVE), native], runs))
        _compare(f"{title}, warm", "native", rows)


def memory(page: Page, folder: Path, count: int) -> None:
    """What the process that holds the page and its worker has resident, Chromium's own code included."""
    photos, held = [*_large(PHONE_PIXELS), *(path.read_bytes() for path in PHOTOS[:8])], []
    for photo in [*itertools.islice(itertools.cycle(photos), count), *_large(LARGEST_PIXELS)[:1]]:
        _hand_over(photo, page, folder)
        page.evaluate(SOLVE)
        held.append(max(one.memory_info().rss for one in psutil.Process().children(recursive=True)) / 1e6)
    tens = ", ".join(f"{max(held[at : min(at + 10, count)]):.0f}" for at in range(0, count, 10))
    print(f"Memory, the most in each ten photos: {tens} MB; after one of 48 megapixels: {held[-1]:.0f} MB")


def _hand_over(photo: bytes, page: Page, folder: Path) -> None:
    (folder / "photo.jpg").write_bytes(photo)
    page.evaluate(HOLD)


def _large(pixels: float) -> list[bytes]:
    photos = []
    for name in ("ripple", "heyawake"):
        picture, file = Image.open(ROOT / "samples" / f"{name}.jpg"), io.BytesIO()
        scale = (pixels / picture.width / picture.height) ** 0.5
        picture.resize((round(picture.width * scale), round(picture.height * scale))).save(file, "JPEG", quality=90)
        photos.append(file.getvalue())
    return photos


def _processor_seconds() -> float:
    """Of this process and the browser's together."""
    used = time.process_time()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            used += sum(process.cpu_times()[:2])
    return used


def _medians(works: Sequence[Callable[[], object]], runs: int) -> list[float]:
    """The wall and processor seconds of each work. They take turns, and the first round only warms up."""
    rounds = []
    for _ in range(runs + 1):
        seconds = []
        for work in works:
            used = _processor_seconds()
            began = time.perf_counter()
            work()
            seconds += [time.perf_counter() - began, _processor_seconds() - used]
        rounds.append(seconds)
    return [statistics.median(column) for column in zip(*rounds[1:], strict=True)]


def _compare(title: str, peer: str, rows: list[list[float]]) -> None:
    wall, used, peer_wall, peer_used = (statistics.fmean(column) for column in zip(*rows, strict=True))
    print(
        f"{title}: {wall:.2f} s, {wall / peer_wall:.2f} times {peer} ({peer_wall:.2f} s); "
        f"in processor time {used:.2f} s, {used / peer_used:.2f} times ({peer_used:.2f} s)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", default=TABLES)
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--photos", type=int, default=50)
    options = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("this needs chromium on the PATH")
    with tempfile.TemporaryDirectory() as name, hosting(Path(name)) as host, sync_playwright() as playwright:
        build(host.folder)
        if "download" in options.tables:
            first_download(host.folder)
        (host.folder / "bare.js").write_text(BARE_WORKER)
        with tempfile.TemporaryDirectory() as profile:  # a private window would hold the stored files in memory
            for visit in ("first", "later"):
                browser = playwright.chromium.launch_persistent_context(profile, executable_path=chromium)
                page = browser.pages[0]
                page.goto(host.url)
                page.evaluate(READY)
                if visit == "first":
                    browser.close()
            if "memory" in options.tables:
                memory(page, host.folder, options.photos)
            if "photo" in options.tables:
                warm_photo(page, host.folder, options.runs)
            if "start" in options.tables:
                later_start(page, options.runs)
            browser.close()


if __name__ == "__main__":
    main()

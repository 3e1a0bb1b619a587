"""Load on the web server: 200 uploads from 8 loopback clients, each owed its own right answer or a 503.

Run `python -m benchmarks.uploads`. It fails on any other answer, or if memory keeps growing.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import httpx
import psutil

from benchmarks.common import ROOMSCAN, ROOT
from solver.genres import GENRES

MOST_GROWTH = 1.15  # of the median memory, from the second quarter of the answers to the last


@dataclass(frozen=True)
class Upload:
    outcome: str  # right, busy or wrong
    seconds: float
    megabytes: float  # of the server and its workers, when the answer came


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=200)
    parser.add_argument("--clients", type=int, default=8)
    args = parser.parse_args()
    photos = [photo for genre in GENRES if (photo := ROOT / "samples" / f"{genre}.jpg").exists()]
    with serving() as (server, client), ThreadPoolExecutor(args.clients) as clients:
        began = time.perf_counter()
        uploads = list(clients.map(lambda p: upload(p, server, client), islice(cycle(photos), args.uploads)))
        seconds = time.perf_counter() - began
    print(f"{len(uploads)} uploads of {len(photos)} photos from {args.clients} clients in {seconds:.1f} s")
    return report(uploads)


@contextmanager
def serving() -> Iterator[tuple[psutil.Process, httpx.Client]]:
    with subprocess.Popen([*ROOMSCAN, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().strip()
            with httpx.Client(base_url=url, timeout=300, trust_env=False) as client:
                yield psutil.Process(server.pid), client
        finally:
            server.terminate()


def upload(photo: Path, server: psutil.Process, client: httpx.Client) -> Upload:
    began = time.perf_counter()
    response = client.post("/api/solve", content=photo.read_bytes())
    seconds = time.perf_counter() - began
    solutions = [puzzle["solution"] for puzzle in response.json().get("puzzles", [])]
    right = solutions == [json.loads(photo.with_suffix(".json").read_text())["solution"]]
    outcome = "busy" if response.status_code == httpx.codes.SERVICE_UNAVAILABLE else "right" if right else "wrong"
    if outcome == "wrong":
        print(f"{photo.name}: {response.status_code}, {response.json()['error']}", file=sys.stderr)
    elif outcome == "busy":
        time.sleep(float(response.headers["Retry-After"]))
    memory = sum(process.memory_info().rss for process in (server, *server.children(recursive=True)))
    return Upload(outcome, seconds, memory / 1e6)


def report(uploads: list[Upload]) -> int:
    counts = Counter(upload.outcome for upload in uploads)
    print(f"right {counts['right']}, 503 {counts['busy']}, wrong {counts['wrong']}")
    if waits := [upload.seconds for upload in uploads if upload.outcome == "right"]:
        print(f"wait for an answer: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")
    size = len(uploads) // 4
    quarters = [statistics.median(u.megabytes for u in uploads[n * size : (n + 1) * size]) for n in range(4)]
    print("median memory by quarter:", ", ".join(f"{megabytes:.0f} MB" for megabytes in quarters))
    return int(counts["wrong"] > 0 or not waits or quarters[3] > MOST_GROWTH * quarters[1])


if __name__ == "__main__":
    sys.exit(main())

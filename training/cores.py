"""Simulate pages on several cores."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

import cv2

Made = TypeVar("Made")


def map_on_cores(make: Callable[[int], Made], seeds: range, jobs: int | None) -> list[Made]:
    """What `make` gives for each seed, in order. With `jobs` None, on all cores."""
    if jobs == 1:
        return list(map(make, seeds))
    # Spawned, because a process forked after OpenCV has started its threads can deadlock.
    with ProcessPoolExecutor(jobs, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        return list(pool.map(make, seeds))

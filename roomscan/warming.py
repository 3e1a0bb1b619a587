"""Use the idle core while the first picture is decoded."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module

from vision.network import preload

MODULES = "numpy.ma", "pysat.solvers"  # otherwise imported by the first median, and the first hard puzzle
NETWORKS = "lattice", "glyphs", "borders"


@contextmanager
def warming_up() -> Iterator[None]:
    """Load, beside the body, what reading and solving will need. No thread outlives it."""
    helper = threading.Thread(target=_load)
    helper.start()
    try:
        yield
    finally:
        helper.join()


@cache
def _load() -> None:
    with suppress(Exception):  # whatever fails here fails again where it is needed, and is reported there
        preload(NETWORKS)
        for name in MODULES:
            import_module(name)

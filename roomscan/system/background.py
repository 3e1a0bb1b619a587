"""Use an idle core for work whose only effect is to make later work quicker."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def preloading(prepare: Callable[[], object]) -> Iterator[None]:
    """Run `prepare` in a thread, which does not outlive the block."""
    if sys.platform == "emscripten":  # the app's Python has no threads
        yield
        return

    def quietly() -> None:
        with suppress(Exception):  # whatever fails here fails again where it is needed, and is reported there
            prepare()

    helper = threading.Thread(target=quietly)
    helper.start()
    try:
        yield
    finally:
        helper.join()

"""Worker processes. They start by spawn everywhere, and one that dies or hangs costs only its own task."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from roomscan.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from roomscan.system.pool import Pool

Task = TypeVar("Task")
Value = TypeVar("Value")
HUNG = 30  # puzzle timeouts, after which and five minutes more a task is taken to hang
AHEAD = 4  # tasks in flight a worker; bounds the memory that finished results take while they wait their turn


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def start_pool(jobs: int, warm_up: Callable[[], object] = int) -> Iterator[Pool]:
    """A running pool whose workers are ended, not waited for, on leaving."""
    from roomscan.system.pool import Pool

    with closing(Pool(jobs, warm_up)) as pool:
        yield pool


def map_in_order(
    work: Callable[[Task], Value], tasks: Iterable[Task], jobs: int, timeout: float
) -> Generator[Value | InputError, None, None]:
    """`work` on each task in `jobs` workers. A task that takes its worker down gives an error in its place."""
    with start_pool(jobs) as pool:
        pending: deque[Future[Any]] = deque()
        for task in tasks:
            pending.append(pool.schedule(partial(work, task), timeout=min(HUNG * timeout + 300, 86400)))
            if len(pending) >= AHEAD * jobs:
                yield _outcome(pending.popleft())
        while pending:
            yield _outcome(pending.popleft())


def worker_died() -> InputError:
    return InputError("crashed", "the worker process died on it, perhaps out of memory; try it alone or smaller")


def _outcome(future: Future[Any]) -> Any:
    from pebble import ProcessExpired

    try:
        return future.result()
    except ProcessExpired:
        return worker_died()
    except TimeoutError:
        return InputError("crashed", "the worker process hung on it and was stopped; try it alone or smaller")

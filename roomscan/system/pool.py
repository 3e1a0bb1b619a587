"""A process pool that outlives its workers.

pebble replaces a worker that dies on a task, but gives up its whole pool when one dies between tasks.
Then a new pool is started here, and takes over the work that was not finished.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from roomscan.system.signals import handling

Value = TypeVar("Value")
WATCH_SECONDS = 0.1  # between looks at whether the pool still runs
MOST_POOLS = 3  # that one piece of work is given to; more would never end if workers cannot start at all


@dataclass(eq=False)
class _Order:
    """A piece of work, and the future that its caller holds through all its attempts."""

    work: Callable[[], Any]
    timeout: float | None
    future: Future[Any]
    attempts: int = 0


class Pool:
    def __init__(self, jobs: int, warm_up: Callable[[], object]) -> None:
        self._jobs, self._warm_up = jobs, warm_up
        self._unfinished: dict[_Order, None] = {}  # in the order given
        self._lock = threading.Lock()  # so that no order goes to a pool that is being replaced
        self._closed = threading.Event()
        self._pool = self._start()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def schedule(self, work: Callable[[], Value], timeout: float | None = None) -> Future[Value]:
        """Cancelling the future ends its worker. It raises TimeoutError, or ProcessExpired if its worker died."""
        order = _Order(work, timeout, Future())
        with self._lock:
            self._unfinished[order] = None
            order.future.add_done_callback(lambda _: self._unfinished.pop(order))
            self._attempt(order)
        return order.future

    def close(self) -> None:
        self._closed.set()
        self._watcher.join()
        _end(self._pool)

    def _start(self) -> ProcessPool:
        pool = ProcessPool(self._jobs, initializer=_prepare_worker, context=multiprocessing.get_context("spawn"))
        # The workers inherit this, so that an early Ctrl-C does not break into their imports.
        with handling(signal.SIGINT, signal.SIG_IGN):
            for _ in range(self._jobs):
                pool.schedule(self._warm_up)
        return pool

    def _attempt(self, order: _Order) -> None:
        order.attempts += 1
        try:
            attempt: Future[Any] = self._pool.schedule(order.work, timeout=order.timeout)
        except RuntimeError:  # the pool is broken, and the watcher will hand the order to the next
            return
        attempt.add_done_callback(partial(_pass_on, order.future))
        order.future.add_done_callback(lambda future: future.cancelled() and attempt.cancel())

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_SECONDS):
            if self._unfinished and not self._pool.active:
                self._replace_pool()

    def _replace_pool(self) -> None:
        _end(self._pool)
        with self._lock:
            with suppress(RuntimeError, OSError):  # no new process can be had, which costs each order an attempt
                self._pool = self._start()
            for order in list(self._unfinished):
                if order.attempts < MOST_POOLS:
                    self._attempt(order)
                else:
                    with suppress(InvalidStateError):  # cancelled meanwhile
                        order.future.set_exception(ProcessExpired("no worker lives"))  # type: ignore[no-untyped-call]


def _pass_on(future: Future[Any], attempt: Future[Any]) -> None:
    if attempt.cancelled() or isinstance(error := attempt.exception(), BrokenExecutor):
        return
    with suppress(InvalidStateError):  # cancelled meanwhile
        if error:
            future.set_exception(error)
        else:
            future.set_result(attempt.result())


def _end(pool: ProcessPool) -> None:
    pool.stop()  # type: ignore[no-untyped-call]
    pool.join()


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    os.environ["OPENCV_FOR_THREADS_NUM"] = "1"  # the workers already fill the cores
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

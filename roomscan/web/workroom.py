"""A bounded queue in front of the worker processes, so that the server itself never does slow work."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pebble import ProcessExpired

from roomscan.errors import InputError, RoomscanError
from roomscan.system.pool import Pool
from roomscan.system.workers import start_pool, worker_died
from roomscan.web.work import warm_up

Value = TypeVar("Value")
FEWEST_WORKERS = 2  # so that one slow puzzle holds up nobody else
PLACES_A_WORKER = 4  # requests waiting or running; each may hold one upload in memory
SOLVES_A_TASK, READING_SECONDS = 3, 30  # a task's time limit: so many puzzle timeouts, and this for the rest
PATIENCE_SECONDS = 2.0  # abandoned work runs this long, since stopping it costs a new worker


class Workroom:
    def __init__(self, pool: Pool, places: int, seconds: float) -> None:
        self.pool, self.free, self.seconds = pool, places, seconds

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue. Take it once the upload is whole."""
        if not self.free:
            raise RoomscanError("busy", "the server is busy with other puzzles; try again in a moment")
        self.free -= 1
        try:
            yield
        finally:
            self.free += 1

    async def run(self, work: Callable[[], Value], abandoned: Callable[[], Awaitable[bool]] | None = None) -> Value:
        """What `work` returns in a worker, which is ended at the time limit or once the work is abandoned."""
        future = asyncio.wrap_future(self.pool.schedule(work, timeout=self.seconds))
        try:
            while not (await asyncio.wait([future], timeout=PATIENCE_SECONDS))[0]:
                if abandoned and await abandoned():
                    raise InputError("abandoned", "nobody is waiting for the answer")
            value: Value = future.result()
        except TimeoutError:
            message = f"it was stopped after {self.seconds:g} seconds; start the server with a longer time limit"
            raise RoomscanError("timeout", message) from None
        except ProcessExpired:
            raise worker_died() from None
        finally:
            future.cancel()
        return value


@contextmanager
def open_workroom(jobs: int, timeout: float) -> Iterator[Workroom]:
    """Running workers, for puzzles that may each take `timeout` seconds."""
    workers = max(jobs, FEWEST_WORKERS)
    with start_pool(workers, warm_up) as pool:
        yield Workroom(pool, workers * PLACES_A_WORKER, SOLVES_A_TASK * timeout + READING_SECONDS)

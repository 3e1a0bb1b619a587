"""Work through the pages that have no record yet. Each writes its own, so a broken run need not repeat any."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Protocol, TypeVar

from roomscan.errors import OutputError, RoomscanError
from roomscan.system.workers import map_in_order

Task = TypeVar("Task")


class Progress(Protocol):
    def __call__(self, done: int, total: int, unit: str = ..., /) -> None:
        """Is told the pages done and how many there are, or the same in another `unit`."""


def work_through(
    work: Callable[[Task], RoomscanError | None],
    tasks: Sequence[Task],
    jobs: int | None,
    timeout: float,
    progress: Progress | None,
    total: int,
) -> Iterator[tuple[Task, RoomscanError]]:
    """Each task that failed, with the cause. Only a failure to write stops the rest.

    With `jobs`, the work is done in so many processes. `total` counts the pages that were done before, too.
    """
    with ExitStack() as stack:
        errors: Iterator[RoomscanError | None] = map(work, tasks)
        if jobs and tasks:
            errors = stack.enter_context(closing(map_in_order(work, tasks, min(jobs, len(tasks)), timeout)))
        for done, (task, error) in enumerate(zip(tasks, errors, strict=True), total - len(tasks) + 1):
            if isinstance(error, OutputError):
                raise error
            if error:
                yield task, error
            if progress:
                progress(done, total)

"""Limits on a search: a deadline, and a count of work that is the same on every machine."""

from __future__ import annotations

import math
import time

WORK_PER_EFFORT = 100_000  # a unit of work is very roughly a microsecond


class OutOfBudget(TimeoutError):
    """A search ran out of time, of work, or of the memory that it may use."""


class TooLarge(OutOfBudget):
    """A search would fill the memory, so more time would not help."""

    def __init__(self) -> None:
        super().__init__("the rooms are too large to search")


class Budget:
    """What a search may still spend."""

    def __init__(self, timeout: float, effort: float | None = None) -> None:
        self.deadline = time.monotonic() + timeout
        self.work = math.inf if effort is None else effort * WORK_PER_EFFORT
        self.whole: Budget | None = None

    def share(self, work: float) -> Budget:
        """A part of this budget: what it spends is spent here too."""
        part = Budget(math.inf)
        part.work, part.whole = work, self
        return part

    def spend(self, work: float) -> None:
        self.work -= work
        if self.whole is not None:
            self.whole.spend(work)
        if self.work < 0 or time.monotonic() >= self.deadline:
            raise OutOfBudget("the time limit was reached")

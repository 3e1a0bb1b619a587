"""Exports follow behind the changes of a review, so that saving does not wait for a large book to be typeset."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from roomscan.errors import RoomscanError
from roomscan.web.workroom import Workroom

PAUSE_SECONDS = 0.3  # after a change, in which the page fetches what it shows next


class Follower:
    """Runs `work` in a worker after each change, and once for all that were made while it ran."""

    def __init__(self, workroom: Workroom, work: Callable[[], Sequence[str]]) -> None:
        self.notices: Sequence[str] = ()  # what `work` last had to tell, or why it failed
        self._workroom, self._work = workroom, work
        self._is_asked = False
        self._task: asyncio.Task[None] | None = None

    def ask(self) -> None:
        self._is_asked = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        try:
            while self._is_asked:
                await asyncio.sleep(PAUSE_SECONDS)
                self._is_asked = False
                self.notices = await self._workroom.run(self._work)
        except RoomscanError as error:
            self.notices = [f"the changes are saved, but the exports lack them: {error.message}"]
        except asyncio.CancelledError:  # the server is being stopped, and must not leave them stale
            with suppress(RoomscanError):
                self._work()
            raise

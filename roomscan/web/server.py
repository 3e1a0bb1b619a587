"""Start the workers and the web server, and say where the page is."""

from __future__ import annotations

import logging
import secrets
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

import uvicorn

from roomscan.book.collection import Collection
from roomscan.pile.store import is_pile
from roomscan.request import Request
from roomscan.system.signals import handling
from roomscan.web.app import make_app
from roomscan.web.guard import Guard
from roomscan.web.network import LOOPBACK, home_addresses, listen
from roomscan.web.pile import make_pile_app
from roomscan.web.workroom import open_workroom

Announce = Callable[[Sequence[str], bool], None]  # takes the URLs, and whether they are for a phone
TOKEN_BYTES = 16
PARTING_SECONDS = 1  # that open requests get after Ctrl-C
MOST_HEAD_BYTES = 1_000_000  # of a request's address and headers; the address may hold a few whole puzzles


def serve(folder: Path | None, *, port: int | None, lan: bool, jobs: int, request: Request, announce: Announce) -> None:
    """Serve the page, or the review of the collection or pile in `folder`, until Ctrl-C. `announce` gets the URLs."""
    if folder is not None and not is_pile(folder):
        Collection(folder)  # refuses a folder that is none, before anything starts
    addresses = list(dict.fromkeys([*(home_addresses() if lan else []), LOOPBACK]))
    token = secrets.token_urlsafe(TOKEN_BYTES) if lan else None
    with ExitStack() as stack:
        stack.enter_context(handling(signal.SIGTERM, _leave))
        sockets = [stack.enter_context(listener) for listener in listen(addresses, port)]
        workroom = stack.enter_context(open_workroom(jobs, request.timeout))
        app = make_pile_app(workroom, folder) if folder and is_pile(folder) else make_app(workroom, request, folder)
        server = make_server(Guard(app, addresses, token))
        # Requests that Ctrl-C cuts short are no errors.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
        query = f"?token={token}" if token else ""
        announce(["http://{}:{}/{}".format(*listener.getsockname(), query) for listener in sockets], lan)
        server.run(sockets)


def make_server(app: Guard) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="error",
        lifespan="off",
        ws="none",
        http="h11",
        h11_max_incomplete_event_size=MOST_HEAD_BYTES,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=PARTING_SECONDS,
    )
    return uvicorn.Server(config)


def _leave(number: int, _: object) -> None:
    """End by an exception, so that the pool is closed on the way out."""
    sys.exit(128 + number)

"""Samples, and a server on loopback in a thread."""

import json
import threading
from contextlib import contextmanager
from pathlib import Path

import uvicorn

from roomscan.request import Request
from roomscan.web.app import make_app
from roomscan.web.guard import Guard
from roomscan.web.network import LOOPBACK, listen

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"


def truth(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def typed(name, **more):
    """A sample's puzzle alone, as a request's body."""
    return {key: truth(name)[key] for key in ("genre", "rooms", "clues")} | more


def cells(table, wanted):
    return [(r, c) for r, row in enumerate(table) for c, value in enumerate(row) if wanted(value)]


@contextmanager
def serving(workroom, folder=None, token=None):
    """The URL of a running server."""
    sockets = listen([LOOPBACK], 0)
    url = "http://{}:{}".format(*sockets[0].getsockname())
    app = Guard(make_app(workroom, Request(), folder), [LOOPBACK], token)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))
    thread = threading.Thread(target=server.run, args=[sockets], daemon=True)
    thread.start()
    try:
        yield url
    finally:
        server.should_exit = True
        thread.join()

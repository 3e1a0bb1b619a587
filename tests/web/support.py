"""Samples, and a server on loopback in a thread."""

import json
import pickle
import threading
from contextlib import contextmanager
from pathlib import Path

from roomscan.request import Request
from roomscan.web.app import make_app
from roomscan.web.calls import reply
from roomscan.web.guard import Guard
from roomscan.web.network import LOOPBACK, listen
from roomscan.web.server import make_server
from roomscan.web.workroom import Workroom
from solver.formats import from_dict, to_url
from solver.genres import GENRES

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"


def truth(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def typed(name, **more):
    """A sample's puzzle alone, as a request's body."""
    return {key: truth(name)[key] for key in ("genre", "rooms", "clues")} | more


def cells(table, wanted):
    return [(r, c) for r, row in enumerate(table) for c, value in enumerate(row) if wanted(value)]


def marks_of(name, wrong=(), blank=()):
    """A sample's solution as a person's answer, with the `wrong` cells changed and the `blank` ones left out."""
    marks = truth(name)["solution"]
    is_shading = GENRES[truth(name)["genre"]].shading
    for r, c in wrong:
        marks[r][c] = 1 - marks[r][c] if is_shading else marks[r][c] + 1
    for r, c in blank:
        marks[r][c] = None
    return marks


def link(name):
    return to_url(from_dict(truth(name)).puzzle)


def answer_digits(name):
    puzzle = truth(name)
    return [str(puzzle["solution"][r][c]) for r, c in cells(puzzle["clues"], lambda clue: clue is None)]


class RememberingWorkroom(Workroom):
    """Does each job once, so that the phone and the desktop share the reading of a picture."""

    def __init__(self, workroom):
        super().__init__(workroom.pool, workroom.free, workroom.seconds)
        self.answers = {}

    async def run(self, work, abandoned=None):
        if work.func is not reply:
            return await super().run(work, abandoned)
        if (key := pickle.dumps(work)) not in self.answers:
            self.answers[key] = await super().run(work, abandoned)
        return self.answers[key]


@contextmanager
def serving(workroom, folder=None, token=None):
    """The URL of a running server."""
    sockets = listen([LOOPBACK], 0)
    url = "http://{}:{}".format(*sockets[0].getsockname())
    app = Guard(make_app(workroom, Request(), folder), [LOOPBACK], token)
    server = make_server(app)
    thread = threading.Thread(target=server.run, args=[sockets], daemon=True)
    thread.start()
    try:
        yield url
    finally:
        server.should_exit = True
        thread.join()

"""What the page can ask of an engine. The server's workers and the app's worker both answer through `reply`."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from roomscan.errors import RoomscanError, UsageError, as_expected
from roomscan.request import Request
from roomscan.result import FORMAT
from roomscan.web.live import answer_frame
from roomscan.web.options import parse_shape
from roomscan.web.pictures import Jpeg
from roomscan.web.work import Body, answer_upload, count_cells

# A call keeps nothing between two turns, since the next may go to another worker. It refuses by raising a
# RoomscanError, or by returning one as "error" beside what it did find.
Call = Callable[[Body, Mapping[str, str], Request], dict[str, Any]]
CALLS: dict[str, Call] = {
    "solve": partial(answer_upload, "solve"),
    "hint": partial(answer_upload, "hint"),
    "check": partial(answer_upload, "check"),
    "size": count_cells,
    "frame": answer_frame,
}


@dataclass(frozen=True)
class Reply:
    text: str  # JSON
    error: RoomscanError | None  # which the text holds too


def reply(name: str, data: bytes, query: Mapping[str, str], shared: Request, encode: Callable[[Jpeg], Any]) -> Reply:
    """Make a call. `shared` has the options that the query does not give, and `encode` writes each picture."""
    try:
        if name not in CALLS:
            raise UsageError("usage", f"there is no such job; use one of {', '.join(CALLS)}")
        found = CALLS[name](_body(data, query), query, shared)
    except Exception as error:
        found = {"error": as_expected(error)}
    failure = found.pop("error", None)
    return Reply(to_json(envelope(failure) | found, encode), failure)


def envelope(error: RoomscanError | None) -> dict[str, Any]:
    """How every answer starts. A failure has the same `error` object that the command line prints."""
    return {"format": FORMAT, "error": error and {"code": error.code, "message": error.message}}


def to_json(answer: dict[str, Any], encode: Callable[[Jpeg], Any]) -> str:
    """In ASCII, since a caption may hold half of a surrogate pair, which UTF-8 cannot."""
    return json.dumps(answer, separators=(",", ":"), default=encode)


def _body(data: bytes, query: Mapping[str, str]) -> Body:
    """A file's bytes as they are; raw pixels, which come with their `shape`, as an array."""
    if "shape" not in query:
        return data
    import numpy as np

    return np.frombuffer(data, np.uint8).reshape(parse_shape(query["shape"], len(data)))

"""The app's way into our Python. Its worker calls `answer` for each call of the page."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from roomscan.errors import InputError, RoomscanError
from roomscan.request import Request
from roomscan.web.calls import envelope, reply, to_json
from roomscan.web.pictures import JPEG_QUALITY, Jpeg
from roomscan.web.work import warm_up
from solver.formats import starts_as_text
from vision.load.kinds import HEAD, file_kind, refusal

UNDECODED = "this browser cannot open the file; take a photo or a screenshot of it, or save it as a JPEG, PNG or PDF"


def prepare() -> None:
    gc.disable()  # while importing, it would find nothing
    warm_up()
    gc.freeze()  # so that `tidy` need not look at the modules
    gc.enable()


def tidy() -> None:
    """Free the arrays that the last call left in cycles. WebAssembly never gives memory back once it has grown."""
    gc.collect()


def answer(name: str, query_string: str, body: Any, start_encoding: Callable[..., str]) -> str:
    """The JSON for a call. `body` is a Uint8Array, and `start_encoding` gives a stand-in for a picture's data URL."""

    def encode(jpeg: Jpeg) -> str:
        return start_encoding(np.ascontiguousarray(jpeg.pixels), JPEG_QUALITY / 100)

    query, data = dict(parse_qsl(query_string, keep_blank_values=True)), body.to_bytes()
    if "shape" not in query and (error := _objection(data[:HEAD])):
        return to_json(envelope(error), encode)
    result = reply(name, data, query, Request(), encode)
    if result.error and result.error.trace:
        sys.stderr.write(result.error.trace)
    return result.text


def _objection(head: bytes) -> RoomscanError | None:
    """A picture comes as pixels if the browser can decode it. A file that is no PDF or text is one that it cannot."""
    kind = file_kind(head)
    if not head or kind == "PDF" or refusal(head) or (kind is None and starts_as_text(head)):
        return None
    return InputError("unreadable", UNDECODED)

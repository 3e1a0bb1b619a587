"""Take a request's body into memory, and never onto the disk.

An upload takes no place in the workers' queue until it is whole, so slow ones hold up nobody.
"""

from __future__ import annotations

import asyncio

from starlette.requests import ClientDisconnect, Request

from roomscan.errors import InputError

MOST_BYTES = 50_000_000
MOST_ARRIVING_BYTES = 400_000_000  # of all unfinished uploads; past it, those that began first are given up
STALL_SECONDS = 20  # without a byte, after which an upload is given up

_arriving: dict[object, bytearray] = {}  # in the order in which they began


async def read_body(http: Request) -> bytes:
    _check_size(int(http.headers.get("content-length", 0)))
    ticket, body, chunks = object(), bytearray(), http.stream()
    _arriving[ticket] = body
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), STALL_SECONDS):
            if ticket not in _arriving:
                break
            _check_size(len(body) + len(chunk))
            body += chunk
            while sum(map(len, _arriving.values())) > MOST_ARRIVING_BYTES:
                _arriving.pop(next(iter(_arriving))).clear()
        if ticket in _arriving:
            return bytes(body)
    except (TimeoutError, ClientDisconnect):
        pass
    finally:
        _arriving.pop(ticket, None)
    raise InputError("slow-upload", "the upload broke off; check the connection and try again")


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError("too-large", f"the file is over the limit of {MOST_BYTES // 10**6} MB; send a smaller one")

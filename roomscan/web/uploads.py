"""Take a request's body into memory, and never onto the disk."""

from __future__ import annotations

import asyncio

from starlette.requests import ClientDisconnect, Request

from roomscan.errors import InputError

MOST_BYTES = 50_000_000
STALL_SECONDS = 20  # without a byte, after which an upload gives up its place in the queue


async def read_body(http: Request) -> bytes:
    _check_size(int(http.headers.get("content-length", 0)))
    body, chunks = bytearray(), http.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks, b""), STALL_SECONDS):
            _check_size(len(body) + len(chunk))
            body += chunk
    except (TimeoutError, ClientDisconnect):
        raise InputError("slow-upload", "the upload broke off; check the connection and try again") from None
    return bytes(body)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError("too-large", f"the file is over the limit of {MOST_BYTES // 10**6} MB; send a smaller one")

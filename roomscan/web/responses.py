"""JSON responses. A failure has a status, and the same `error` object that the command line prints."""

from __future__ import annotations

import json
from typing import Any

from starlette.responses import Response

from roomscan.errors import RoomscanError
from roomscan.result import FORMAT

STATUS = {
    "usage": 400,
    "token": 401,
    "foreign": 403,
    "not-found": 404,
    "slow-upload": 408,
    "conflict": 409,
    "too-large": 413,
    "crashed": 500,
    "unwritable": 500,
    "busy": 503,
    "timeout": 504,
}
UNUSABLE_INPUT = 422  # every other code
RETRY_SECONDS = 2


def as_json(body: dict[str, Any], status: int = 200, headers: dict[str, str] | None = None) -> Response:
    """In ASCII, since a caption may hold half of a surrogate pair, which UTF-8 cannot."""
    return Response(json.dumps(body, separators=(",", ":")), status, headers, "application/json")


def refusal(error: RoomscanError, status: int | None = None, **more: Any) -> Response:
    body = {"format": FORMAT, "error": {"code": error.code, "message": error.message}, **more}
    headers = {"Retry-After": str(RETRY_SECONDS)} if error.code == "busy" else None
    return as_json(body, status or STATUS.get(error.code, UNUSABLE_INPUT), headers)

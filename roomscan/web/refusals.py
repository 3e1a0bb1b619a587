"""Failures as HTTP answers: a status, and the same `error` object that the command line prints."""

from __future__ import annotations

from typing import Any

from starlette.responses import JSONResponse

from roomscan.errors import RoomscanError
from roomscan.result import FORMAT

STATUS = {
    "usage": 400,
    "token": 401,
    "foreign": 403,
    "not-found": 404,
    "slow-upload": 408,
    "too-large": 413,
    "crashed": 500,
    "unwritable": 500,
    "busy": 503,
    "timeout": 504,
}
UNUSABLE_INPUT = 422  # every other code
RETRY_SECONDS = 2


def refusal(error: RoomscanError, status: int | None = None, **more: Any) -> JSONResponse:
    body = {"format": FORMAT, "error": {"code": error.code, "message": error.message}, **more}
    headers = {"Retry-After": str(RETRY_SECONDS)} if error.code == "busy" else None
    return JSONResponse(body, status or STATUS.get(error.code, UNUSABLE_INPUT), headers)

"""The server's JSON responses and their statuses."""

from __future__ import annotations

from typing import Any

from starlette.responses import Response

from roomscan.errors import RoomscanError
from roomscan.web.calls import Reply, envelope, to_json
from roomscan.web.pictures import JPEG_QUALITY, Jpeg, data_url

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


def as_json(body: dict[str, Any]) -> Response:
    return respond(Reply(to_json(body, encode_jpeg), None))


def refusal(error: RoomscanError, status: int | None = None) -> Response:
    return respond(Reply(to_json(envelope(error), encode_jpeg), error), status)


def respond(reply: Reply, status: int | None = None) -> Response:
    if reply.error is None:
        return Response(reply.text, media_type="application/json")
    headers = {"Retry-After": str(RETRY_SECONDS)} if reply.error.code == "busy" else None
    return Response(reply.text, status or STATUS.get(reply.error.code, UNUSABLE_INPUT), headers, "application/json")


def encode_jpeg(jpeg: Jpeg) -> str:
    import cv2

    if jpeg.profile:
        from vision.draw.profile import encode_with_profile

        return data_url(encode_with_profile(jpeg.pixels, ".jpg", jpeg.profile))
    return data_url(cv2.imencode(".jpg", jpeg.pixels, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes())

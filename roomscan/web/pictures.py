"""A page and its grids as pictures inside the JSON that the page draws from."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from roomscan.result import Place

if TYPE_CHECKING:
    from vision.arrays import Array

PICTURE_SIDE = 2400  # pixels along the longer side of the copy that the page shows and saves
CROP_CELL, CROP_SIDE = 80, 1600  # pixels a cell of a flattened grid, and at most along its longer side
CROP_MARGIN = 0.5  # cells, as in a collection's crops
JPEG_QUALITY = 85


@dataclass(frozen=True, eq=False)
class Jpeg:
    """BGR pixels that become a data URL when the JSON is written. In the app the browser encodes them."""

    pixels: Array
    profile: bytes | None = None


def place_view(place: Place, picture: Array) -> dict[str, Any]:
    mesh = place.mesh
    crop = mesh.flatten(picture, 2 * (min(CROP_CELL, CROP_SIDE // max(mesh.rows, mesh.cols)) // 2), CROP_MARGIN)
    return {"mesh": mesh.points.astype(float).round(1).tolist(), "blue": bool(place.blue), "crop": Jpeg(crop)}


def picture_view(picture: Array, profile: bytes | None = None) -> dict[str, Any]:
    """A copy that any browser can show, with the size of the original, in which places are given."""
    import cv2

    height, width = picture.shape[:2]
    if (scale := PICTURE_SIDE / max(height, width)) < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return {"width": width, "height": height, "src": Jpeg(picture, profile)}


def data_url(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + b64encode(jpeg).decode()

"""A copy of each page's picture, so that a folder can be reviewed without its inputs."""

from __future__ import annotations

import cv2
import numpy as np

from roomscan.book.storing.folder import Folder
from roomscan.system.files import write_atomically
from vision.arrays import Array
from vision.mesh import halved

LONGEST_SIDE = 3600  # pixels; a larger picture is halved
QUALITY = 80
SAMPLE_STEP = 7  # pixels


def without_idle_colour(picture: Array) -> Array:
    """A grey scan with one channel, which takes a third of the time to crop and to save."""
    sample = picture[::SAMPLE_STEP, ::SAMPLE_STEP]
    return picture if (sample != sample[..., :1]).any() else cv2.extractChannel(picture, 0)


def save_scan(folder: Folder, name: str, picture: Array) -> None:
    while max(picture.shape) > LONGEST_SIDE and min(picture.shape[:2]) > 1:
        picture = halved(picture)
    write_atomically(
        folder.scan_path(name), cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
    )


def read_scan(folder: Folder, name: str, shape: tuple[int, int]) -> Array | None:
    """The copy at the (width, height) that the picture had."""
    data = folder.content(folder.scan_path(name).relative_to(folder.path))
    if not data or (picture := cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)) is None:
        return None
    return picture if picture.shape[1::-1] == shape else cv2.resize(picture, shape, interpolation=cv2.INTER_CUBIC)

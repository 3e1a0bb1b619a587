"""The frames of a film, through the FFmpeg in OpenCV's wheel, or of an animation, through Pillow."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from vision.errors import PictureError
from vision.load.kinds import load_plugin
from vision.load.limits import check_size
from vision.load.pages import Page

if TYPE_CHECKING:
    import cv2

    from vision.arrays import Array

os.environ.setdefault(
    "OPENCV_FFMPEG_LOGLEVEL", "-8"
)  # FFmpeg's "quiet", read at its first use; a failure gets one line

FILM = "FILM"  # a `Page`'s kind
MOST_MINUTES = 60
RATE = 10  # frames a second that are looked at, at most
SEEK_AHEAD = 2.0  # seconds before a wanted time, since a phone's frame rate varies and seeking assumes that it does not
MISSING_SECONDS = 2.0  # by which the frames may end before the length that the file states
USUAL_DELAY = 100  # milliseconds for a frame of an animation that states none, as in browsers


@dataclass(frozen=True, eq=False)
class Frame:
    seconds: float  # into the film; it is shown until the next
    picture: Array  # BGR, turned as a player shows it


class Film:
    """Only one frame is in memory at a time."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.seconds = 0.0  # its length: as stated, or for an animation as far as it has been read
        if page.kind == FILM:
            import cv2

            capture = self._open()
            rate, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
            self.seconds = max(0.0, count / rate) if rate > 0 else 0.0
            check_size(int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT)))
            capture.release()
            _check_length(self.seconds)

    def frames(self, start: float = 0) -> Iterator[Frame]:
        """From `start` on. Raises `PictureError` at the place where a damaged file ends."""
        return self._filmed(start) if self.page.kind == FILM else self._animated(start)

    def _open(self) -> cv2.VideoCapture:
        import cv2

        level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        capture = cv2.VideoCapture(str(self.page.source), cv2.CAP_FFMPEG)
        cv2.utils.logging.setLogLevel(level)
        if not capture.isOpened():
            raise _unplayable()
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        return capture

    def _filmed(self, start: float) -> Iterator[Frame]:
        import cv2

        capture, seconds, slot = self._open(), None, None
        try:
            if start > SEEK_AHEAD:
                capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * (start - SEEK_AHEAD))
            while capture.grab():
                _check_length(seconds := round(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, 3))
                if seconds >= start and slot != (slot := _slot(seconds)):
                    is_decoded, picture = capture.retrieve()
                    if is_decoded:
                        yield Frame(seconds, picture)
        finally:
            capture.release()
        if seconds is None:
            raise _unplayable()
        if seconds < 0.9 * self.seconds - MISSING_SECONDS:
            message = f"the film breaks off after {seconds:.0f} of its {self.seconds:.0f} seconds; copy it again"
            raise PictureError("unreadable", message)
        self.seconds = max(self.seconds, seconds)

    def _animated(self, start: float) -> Iterator[Frame]:
        import numpy as np
        from PIL import Image, ImageSequence

        from vision.load.pixels import from_array

        load_plugin(self.page.kind)
        source, seconds = self.page.content(), 0.0
        try:
            with Image.open(source if isinstance(source, Path) else io.BytesIO(source)) as animation:
                check_size(*animation.size)
                for picture in ImageSequence.Iterator(animation):
                    picture.load()
                    self.seconds = round(seconds + (picture.info.get("duration") or USUAL_DELAY) / 1000, 3)
                    _check_length(seconds)
                    if seconds >= start and _slot(seconds) != _slot(self.seconds):
                        yield Frame(seconds, from_array(np.asarray(picture.convert("RGBA"))[..., [2, 1, 0, 3]]))
                    seconds = self.seconds
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            message = f"the animation breaks off after {seconds:.0f} seconds; copy or save it again"
            raise PictureError("unreadable", message) from None


def _slot(seconds: float) -> int:
    return int(seconds * RATE + 0.1)  # times are rounded, and may lie just before their slot


def _check_length(seconds: float) -> None:
    if seconds > 60 * MOST_MINUTES:
        raise PictureError("limit", f"the film is longer than the limit of {MOST_MINUTES} minutes; cut it into parts")


def _unplayable() -> PictureError:
    return PictureError(
        "unreadable", "the film is damaged, or its codec is unknown; copy it again, or save it as H.264"
    )

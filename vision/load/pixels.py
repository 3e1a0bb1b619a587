"""From a decoded picture of any mode, or an array of any depth, to upright BGR pixels."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.arrays import Array
from vision.errors import PictureError
from vision.load.limits import check_size

if TYPE_CHECKING:
    from PIL import Image

SAMPLE_SIDE = 500  # pixels that are enough to tell the colour of the ink
STRIP = 256  # rows converted at a time, so that no further copy of a large picture is made
EXIF_TURNS = {  # the tag's value -> whether to transpose, then the axis code to flip by
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}


def from_picture(picture: Image.Image, orientation: int) -> Array:
    """A new BGR uint8 array, turned as the EXIF `orientation` says."""
    pixels = from_array(np.asarray(picture)) if picture.mode.startswith(("I", "F")) else _as_bgr(picture)
    picture.close()  # frees its memory before turning takes as much again
    transpose, flip = EXIF_TURNS.get(orientation, (False, None))
    pixels = cv2.transpose(pixels) if transpose else pixels
    return pixels if flip is None else cv2.flip(pixels, flip, pixels)


def from_array(array: Array) -> Array:
    """A new BGR uint8 array from a grey, BGR or BGRA one of any depth."""
    channels = 1 if array.ndim == 2 else array.shape[-1] if array.ndim == 3 else 0
    if channels not in (1, 3, 4) or not array.size or array.dtype.kind not in "buif":
        raise PictureError(
            "unreadable", "an array must hold numbers, in shape (height, width) or (height, width, 3 or 4)"
        )
    check_size(array.shape[1], array.shape[0])
    if array.dtype == np.uint16:
        array = cv2.convertScaleAbs(array, alpha=255 / max(int(array.max()), 1))
    elif array.dtype != np.uint8:
        level = np.nan_to_num(array.astype(np.float32), copy=False, posinf=0, neginf=0)
        level *= 255 / max(float(level.max()), 1e-9)
        array = level.clip(0, 255, out=level).round(out=level).astype(np.uint8)
    if channels == 4:
        step, alpha = max(1, max(array.shape) // SAMPLE_SIDE), cv2.merge([array[..., 3]] * 3)
        if _has_light_ink(array[::step, ::step]):
            return cv2.multiply(np.ascontiguousarray(array[..., :3]), alpha, scale=1 / 255)
        return np.asarray(255 - cv2.multiply(255 - array[..., :3], alpha, scale=1 / 255))
    return cv2.cvtColor(array, cv2.COLOR_GRAY2BGR) if channels == 1 else np.array(array, order="C")


def _as_bgr(picture: Image.Image) -> Array:
    from PIL import Image

    backing = _backing(picture) if picture.has_transparency_data else None
    pixels = np.empty((picture.height, picture.width, 3), np.uint8)
    for top in range(0, picture.height, STRIP):
        strip = picture.crop((0, top, picture.width, min(top + STRIP, picture.height)))
        if backing:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, backing), strip.convert("RGBA"))
        if strip.mode != "RGB":
            strip = strip.convert("RGB")
        pixels[top : top + STRIP] = np.frombuffer(strip.tobytes("raw", "BGR"), np.uint8).reshape(-1, picture.width, 3)
    return pixels


def _backing(picture: Image.Image) -> str:
    """What to put behind transparent paper."""
    from PIL import Image

    shrink = max(1, max(picture.size) // SAMPLE_SIDE)
    sample = picture.resize((-(-picture.width // shrink), -(-picture.height // shrink)), Image.Resampling.NEAREST)
    return "black" if _has_light_ink(np.asarray(sample.convert("RGBA"))) else "white"


def _has_light_ink(sample: Array) -> bool:
    """Whether a picture with alpha is mostly transparent and nearly all the rest is light, as for a dark theme."""
    ink = sample[sample[..., 3] > 128][:, :3].mean(1)
    return bool(0 < ink.size < sample[..., 3].size / 2 and np.mean(ink > 180) > 0.9)

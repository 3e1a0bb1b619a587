"""From decoded rows, or an array of any depth, to upright BGR pixels."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

from vision.arrays import Array
from vision.errors import PictureError
from vision.load.limits import check_size

if TYPE_CHECKING:
    from mmap import mmap

SAMPLE_SIDE = 500  # pixels that are enough to tell the colour of the ink
EXIF_TURNS = {  # the tag's value -> whether to transpose, then the axis code to flip by
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}


def from_rgbx(data: mmap, size: tuple[int, int]) -> Array:
    """A new BGR array from rows of four bytes a pixel. `size` is (width, height)."""
    return cv2.cvtColor(np.frombuffer(data, np.uint8).reshape(size[1], size[0], 4), cv2.COLOR_RGBA2BGR)


def upright(pixels: Array, orientation: int) -> Array:
    """Turned as the EXIF `orientation` says; `pixels` may be changed."""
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
        alpha = cv2.merge([array[..., 3]] * 3)
        if _has_light_ink(array):
            return cv2.multiply(np.ascontiguousarray(array[..., :3]), alpha, scale=1 / 255)
        return np.asarray(255 - cv2.multiply(255 - array[..., :3], alpha, scale=1 / 255))
    return cv2.cvtColor(array, cv2.COLOR_GRAY2BGR) if channels == 1 else np.array(array, order="C")


def _has_light_ink(picture: Array) -> bool:
    """Whether a picture with alpha is mostly transparent and nearly all the rest is light, as for a dark theme."""
    step = max(1, max(picture.shape) // SAMPLE_SIDE)
    sample = picture[::step, ::step]
    ink = sample[sample[..., 3] > 128][:, :3].mean(1)
    return bool(0 < ink.size < sample[..., 3].size / 2 and np.mean(ink > 180) > 0.9)

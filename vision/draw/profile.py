"""Save a picture with its colour profile, which OpenCV's quicker encoders would drop."""

from __future__ import annotations

import io
from typing import Any

from PIL import Image

from vision.arrays import Array

JPEG: dict[str, Any] = {"format": "JPEG", "quality": 92}
TIFF: dict[str, Any] = {"format": "TIFF", "compression": "tiff_lzw"}
HOLD_A_PROFILE: dict[str, dict[str, Any]] = {
    ".jpg": JPEG,
    ".jpeg": JPEG,
    ".png": {"format": "PNG", "compress_level": 1},
    ".webp": {"format": "WEBP", "lossless": True},
    ".tif": TIFF,
    ".tiff": TIFF,
}


def encode_with_profile(picture: Array, suffix: str, profile: bytes) -> bytes:
    """A BGR picture as the kind of file that `suffix` names, with no other metadata. ValueError if it cannot be."""
    height, width = picture.shape[:2]
    file = io.BytesIO()
    image = Image.frombytes("RGB", (width, height), picture.ravel().data, "raw", "BGR")
    try:
        image.save(file, icc_profile=profile, **HOLD_A_PROFILE[suffix])
    except (OSError, ValueError):
        raise ValueError(f"a picture of {width} x {height} pixels cannot be saved as {suffix}") from None
    return file.getvalue()

"""Open any picture or PDF as upright BGR pages, or say in one line why not."""

from __future__ import annotations

import io
import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from vision.arrays import Array
from vision.errors import PictureError

MOST_PIXELS = 250_000_000
MOST_PAGES = 5_000
PDF_DPI = 200
PDF_SIDES = 2000, 5000  # pixels along a drawn page's longer side, whatever its paper size
STRIP = 256  # rows converted at a time, so that no second copy of a large picture is made

_EXIF_ORIENTATION = 0x0112
_EXIF_TURNS = {  # the tag's value -> whether to transpose, then the axis code to flip by
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}
_pillow_lock = threading.Lock()  # Pillow's size limit and the warning filters are global
_pdfium_lock = threading.Lock()  # PDFium allows one thread at a time, even on separate documents


@dataclass(frozen=True, eq=False)
class Page:
    """One page of a file or an array, not yet decoded: cheap to keep and to send to another process."""

    source: Path | bytes | Array
    kind: str
    number: int = 1
    paged: bool = False  # one of a PDF or of a TIFF with several

    def load(self) -> Array:
        """The page as displayed: a new BGR uint8 array of shape (height, width, 3)."""
        if isinstance(self.source, np.ndarray):
            return _from_array(self.source)
        if self.kind == "PDF":
            with _open_pdf(self.source) as document:
                return _render(document[self.number - 1])
        with _open_picture(self.source, self.kind) as picture:
            picture.seek(self.number - 1)
            _check_size(*picture.size)
            return _decode(picture)


def list_pages(source: Path | bytes, kind: str) -> list[Page]:
    count = 1
    if kind == "PDF":
        with _open_pdf(source) as document:
            count = len(document)
    elif kind == "TIFF":
        with _open_picture(source, kind) as picture:
            count = getattr(picture, "n_frames", 1)
    if count > MOST_PAGES:
        raise PictureError("limit", f"it has {count:,} pages and the limit is {MOST_PAGES:,}; split the file")
    return [Page(source, kind, number, kind == "PDF" or count > 1) for number in range(1, count + 1)]


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        size, limit = f"{width} x {height} pixels", f"{MOST_PIXELS // 10**6} megapixels"
        raise PictureError("limit", f"the picture is {size} and the limit is {limit}; scale it down")


@contextmanager
def _open_picture(source: Path | bytes, kind: str) -> Iterator[Image.Image]:
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    with _pillow_lock, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about damaged metadata, which is not used
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MOST_PIXELS
        try:
            with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source, formats=[kind]) as picture:
                yield picture
        except (Image.DecompressionBombError, MemoryError):
            message = f"the picture is past the memory or the limit of {MOST_PIXELS // 10**6} megapixels"
            raise PictureError("limit", f"{message}; scale it down") from None
        except PictureError:
            raise
        except Exception as error:  # Pillow's decoders raise nearly any type on a damaged file
            detail = "" if isinstance(error, UnidentifiedImageError) else f" ({' '.join(str(error).split())})"
            message = f"the {kind} file is damaged or cut off{detail}; copy or save it again"
            raise PictureError("unreadable", message) from None
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _decode(picture: Image.Image) -> Array:
    pixels = _plain_jpeg(picture)
    if pixels is None:
        picture.load()  # a TIFF or HEIC is turned here, and loses its tag
        pixels = _from_array(np.asarray(picture)) if picture.mode.startswith(("I", "F")) else _as_bgr(picture)
    transpose, flip = _EXIF_TURNS.get(_orientation(picture), (False, None))
    pixels = cv2.transpose(pixels) if transpose else pixels
    return pixels if flip is None else cv2.flip(pixels, flip, pixels)


def _plain_jpeg(picture: Image.Image) -> Array | None:
    """A whole, ordinary JPEG straight from OpenCV, which saves a photo two copies. It would pad a cut-off one."""
    file = getattr(picture, "fp", None)
    if picture.format != "JPEG" or picture.mode not in ("RGB", "L") or file is None or sys.__stderr__ is None:
        return None
    scan = file.tell()  # opening has read up to the picture's own data, past any thumbnail
    file.seek(0)
    data = file.read()
    if data.rfind(b"\xff\xd9") < scan:
        return None
    with _caught_stderr() as warned:
        pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    if b"premature end" in warned.lower():
        raise OSError("its data ends early")
    return pixels


@contextmanager
def _caught_stderr() -> Iterator[bytearray]:
    """What is written to descriptor 2 meanwhile: libjpeg prints its one warning there, and cannot be told not to."""
    caught = bytearray()
    original = os.dup(2)
    reader, writer = os.pipe()
    os.dup2(writer, 2)
    os.close(writer)
    listener = threading.Thread(target=lambda: caught.extend(b"".join(iter(lambda: os.read(reader, 4096), b""))))
    listener.start()
    try:
        yield caught
    finally:
        os.dup2(original, 2)
        os.close(original)
        listener.join()
        os.close(reader)


def _as_bgr(picture: Image.Image) -> Array:
    backing = _backing(picture) if picture.has_transparency_data else None
    pixels = np.empty((picture.height, picture.width, 3), np.uint8)
    for top in range(0, picture.height, STRIP):
        strip = picture.crop((0, top, picture.width, min(top + STRIP, picture.height)))
        if backing:
            strip = Image.alpha_composite(Image.new("RGBA", strip.size, backing), strip.convert("RGBA"))
        pixels[top : top + STRIP] = cv2.cvtColor(np.asarray(strip.convert("RGB")), cv2.COLOR_RGB2BGR)
    return pixels


def _orientation(picture: Image.Image) -> int:
    try:
        return int(picture.getexif().get(_EXIF_ORIENTATION, 1))
    except Exception:  # a damaged tag is no reason to refuse the pixels
        return 1


def _backing(picture: Image.Image) -> str:
    """What to put behind transparent paper: white, unless all the ink is light."""
    shrink = max(1, max(picture.size) // 500)
    sample = picture.resize((-(-picture.width // shrink), -(-picture.height // shrink)), Image.Resampling.NEAREST)
    grey, alpha = np.asarray(sample.convert("RGBA").convert("LA")).reshape(-1, 2).T
    ink = grey[alpha > 128]
    return "black" if 0 < ink.size < grey.size / 2 and np.mean(ink > 180) > 0.9 else "white"


def _from_array(array: Array) -> Array:
    channels = 1 if array.ndim == 2 else array.shape[-1] if array.ndim == 3 else 0
    if channels not in (1, 3, 4) or not array.size or array.dtype.kind not in "buif":
        raise PictureError(
            "unreadable", "an array must hold numbers, in shape (height, width) or (height, width, 3 or 4)"
        )
    _check_size(array.shape[1], array.shape[0])
    if array.dtype == np.uint16:
        array = cv2.convertScaleAbs(array, alpha=255 / max(int(array.max()), 1))
    elif array.dtype != np.uint8:
        level = np.nan_to_num(array.astype(np.float32), copy=False, posinf=0, neginf=0)
        level *= 255 / max(float(level.max()), 1e-9)
        array = level.clip(0, 255, out=level).round(out=level).astype(np.uint8)
    if channels == 4:
        return np.asarray(255 - cv2.multiply(255 - array[..., :3], cv2.merge([array[..., 3]] * 3), scale=1 / 255))
    return cv2.cvtColor(array, cv2.COLOR_GRAY2BGR) if channels == 1 else np.array(array, order="C")


@contextmanager
def _open_pdf(source: Path | bytes) -> Iterator[Any]:
    import pypdfium2

    with _pdfium_lock:
        try:
            document = pypdfium2.PdfDocument(source)
            try:
                yield document
            finally:
                document.close()
        except (pypdfium2.PdfiumError, OSError) as error:
            if "password" in str(error).lower():
                raise PictureError("password", "the PDF needs a password; save a copy without one") from None
            raise PictureError("unreadable", "the PDF is damaged, cut off or empty; copy or save it again") from None


def _render(page: Any) -> Array:
    import pypdfium2.raw

    side = max(*page.get_size(), 1)
    pixels = float(np.clip(side * PDF_DPI / 72, *PDF_SIDES))
    for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        size = image.get_metadata()
        _check_size(size.width, size.height)
        pixels = max(pixels, min(max(size.width, size.height), PDF_SIDES[1]))  # keep a scan's own detail
    bitmap = page.render(scale=pixels / side, force_bitmap_format=pypdfium2.raw.FPDFBitmap_BGR)
    return np.array(bitmap.to_numpy(), order="C")

"""Open picture files with Pillow, the one decoder."""

from __future__ import annotations

import io
import mmap
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import ExifTags, Image, ImageFile, UnidentifiedImageError

from vision.errors import PictureError
from vision.load.kinds import load_plugin
from vision.load.limits import MOST_METADATA_BYTES, MOST_PIXELS, check_pages, check_size

if TYPE_CHECKING:
    from vision.arrays import Array

READ_BYTES = 8_000_000  # at a time; the decoder waits for Python's lock after each block, so a photo should be one
STRIP = 512  # rows converted at a time, so that no further copy of a large picture is made
NO_PAGE = 0b101  # in a TIFF frame's NewSubfileType: a thumbnail, or a mask
OLD_THUMBNAIL = 2  # the SubfileType that said so before
FAX_DPI, FAX_SLACK = (204, 98), 5  # across and down; some machines say 200 and 100
END_OF_JPEG = b"\xff\xd9"
FILLERS = b"", bytes(range(1, 255)) * 4  # two different guesses at what else a JPEG has lost
ICC_COLOUR_SPACE = slice(16, 20)  # of a profile's header

_lock = threading.Lock()  # Pillow's limits and the warning filters are global


def decode(source: Path | bytes, kind: str, frame: int) -> Array:
    """The picture as displayed, in BGR."""
    try:
        return _decode(source, kind, frame)
    except PictureError as error:
        if kind == "JPEG" and error.code == "unreadable" and (whole := _without_its_end(source)) is not None:
            return whole
        raise


def count_frames(source: Path | bytes, kind: str) -> int:
    with _open_frame(source, kind, 0) as picture:
        return int(getattr(picture, "n_frames", 1))


def _without_its_end(source: Path | bytes) -> Array | None:
    """A JPEG that lacks only its end marker, as some cameras save it: then no pixel depends on what we add."""
    data = source if isinstance(source, bytes) else source.read_bytes()
    with suppress(PictureError):
        one, other = (
            _decode(data.removesuffix(END_OF_JPEG[:1]) + filler + END_OF_JPEG, "JPEG", 0) for filler in FILLERS
        )
        return one if (one == other).all() else None
    return None


def _decode(source: Path | bytes, kind: str, frame: int) -> Array:
    with _open_frame(source, kind, frame) as picture:
        check_size(*picture.size)
        picture.decodermaxblock = READ_BYTES
        picture.load()  # a TIFF or HEIC is turned here, and loses its tag
        orientation = _orientation(picture)
        pixels = _as_bgr(_with_square_pixels(picture))
    from vision.load.pixels import upright

    return upright(pixels, orientation)


def _as_bgr(picture: Image.Image) -> Array:
    """A photo's pixels are copied out before NumPy and OpenCV are needed, while another thread imports those."""
    if picture.mode.startswith(("I", "F")) or picture.has_transparency_data:
        import numpy as np

        from vision.load.pixels import from_array

        if picture.mode.startswith(("I", "F")):
            return from_array(np.asarray(picture))
        return from_array(np.asarray(picture.convert("RGBA"))[..., [2, 1, 0, 3]])
    (width, height), rows = picture.size, mmap.mmap(-1, 4 * picture.width * picture.height)
    shared = Image.frombuffer("RGBX", picture.size, rows, "raw", "RGBX", 0, 1)  # type: ignore[arg-type]
    shared.readonly = False  # so that `paste` writes to `rows`; unlike `tobytes`, it lets other threads run
    for top in range(0, height, STRIP):
        strip = picture.crop((0, top, width, min(top + STRIP, height)))
        shared.paste(strip if strip.mode == "RGB" else strip.convert("RGB"), (0, top))
    picture.close()
    from vision.load.pixels import from_rgbx

    return from_rgbx(rows, (width, height))


def colour_profile(source: Path | bytes, kind: str, frame: int) -> bytes | None:
    """The picture's ICC profile, unless it is for grey or CMYK, which decoding leaves behind."""
    with _open_frame(source, kind, frame) as picture:
        profile = picture.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and profile[ICC_COLOUR_SPACE] == b"RGB " else None


def tiff_frames(source: Path | bytes) -> list[int]:
    """The frames that are pages. A file of nothing but previews, such as a DNG, gives its first."""
    frames = []
    with _open_frame(source, "TIFF", 0) as picture:
        for frame in count():
            try:
                picture.seek(frame)
            except EOFError:
                break
            except SyntaxError:  # its tags were read, and name pixels that Pillow has no mode for
                if picture.tell() != frame:
                    raise
            tags = picture.tag_v2  # type: ignore[attr-defined]
            is_extra = tags.get(ExifTags.Base.NewSubfileType, 0) & NO_PAGE
            if not is_extra and tags.get(ExifTags.Base.SubfileType) != OLD_THUMBNAIL:
                frames.append(frame)
                check_pages(len(frames))
    return frames or [0]


@contextmanager
def _open_frame(source: Path | bytes, kind: str, frame: int) -> Iterator[ImageFile.ImageFile]:
    formats = ["AVIF", "HEIF"] if kind == "HEIF" else [kind]  # some AVIF files carry only HEIF's signature
    for name in formats:
        load_plugin(name)
    with _our_limits(), _long_metadata() if kind == "PNG" else nullcontext():
        try:
            with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source, formats=formats) as picture:
                if frame:  # otherwise stay where it opens: a HEIC's primary image need not be its first
                    picture.seek(frame)
                yield picture
        except (Image.DecompressionBombError, MemoryError):
            message = f"the picture is past the memory or the limit of {MOST_PIXELS // 10**6} megapixels"
            raise PictureError("limit", f"{message}; scale it down") from None
        except (PictureError, ImportError):
            raise
        except Exception as error:  # Pillow's decoders raise nearly any type on a damaged file
            detail = "" if isinstance(error, UnidentifiedImageError) else f" ({' '.join(str(error).split())})"
            message = f"the {kind} file is damaged or cut off{detail}; copy or save it again"
            raise PictureError("unreadable", message) from None


@contextmanager
def _our_limits() -> Iterator[None]:
    """Pillow's own limit refuses a large scan. The caller's comes back afterwards."""
    with _lock, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"PIL\.")  # about damaged metadata, which is not used
        before, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MOST_PIXELS
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = before


@contextmanager
def _long_metadata() -> Iterator[None]:
    """Pillow refuses a PNG with a megabyte of it."""
    from PIL import PngImagePlugin as png

    before = png.MAX_TEXT_CHUNK, png.MAX_TEXT_MEMORY
    png.MAX_TEXT_CHUNK = png.MAX_TEXT_MEMORY = MOST_METADATA_BYTES
    try:
        yield
    finally:
        png.MAX_TEXT_CHUNK, png.MAX_TEXT_MEMORY = before


def _with_square_pixels(picture: Image.Image) -> Image.Image:
    """A fax has half as many rows to the inch as columns. Any other uneven resolution is more likely a wrong tag."""
    across, down = map(float, picture.info.get("dpi", (1, 1)))
    if picture.format != "TIFF" or not (abs(across - FAX_DPI[0]) < FAX_SLACK and abs(down - FAX_DPI[1]) < FAX_SLACK):
        return picture
    size = picture.width, round(picture.height * across / down)
    check_size(*size)
    return picture.convert("L").resize(size, Image.Resampling.BILINEAR)


def _orientation(picture: Image.Image) -> int:
    try:
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # a damaged tag is no reason to refuse the pixels
        return 1

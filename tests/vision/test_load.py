import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import roomscan
from tests.support import SAMPLES, label, puzzle

pillow_heif.register_heif_opener()
CLEAN = Image.open(SAMPLES / "ripple.jpg").resize((481, 504), Image.Resampling.LANCZOS)
GREY = CLEAN.convert("L")
Turn = Image.Transpose


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def tag(value):
    exif = Image.Exif()
    exif[0x0112] = value
    return exif


def pdf(size=(481, 504), rotate=0, **options):
    file = io.BytesIO()
    canvas = Canvas(file, size, **options)
    canvas.drawImage(ImageReader(io.BytesIO(saved(CLEAN, "JPEG", quality=90))), 0, 0, *size)
    canvas.setPageRotation(rotate)
    canvas.setPageSize(size[::-1] if rotate % 180 else size)
    canvas.save()
    return file.getvalue()


def transparent(ink):
    image = Image.new("LA", GREY.size, (ink, 0))
    image.putalpha(GREY.point(lambda value: max(0, min(255, (200 - value) * 2))))
    return saved(image, "PNG")


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 20_000, 13_000, 8, 0, 0, 0, 0)
    small = saved(Image.new("L", (1, 1)), "PNG")
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def long_pdf():
    import pypdfium2

    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(5001):
        document.new_page(10, 10).close()
    document.save(file)
    return file.getvalue()


ORDINARY = {
    "stale tag": lambda: saved(CLEAN, "JPEG", exif=tag(6)),
    "stale mirror tag": lambda: saved(CLEAN, "JPEG", exif=tag(2)),
    "tag of 0": lambda: saved(CLEAN, "JPEG", exif=tag(0)),
    "cmyk": lambda: saved(CLEAN.convert("CMYK"), "JPEG"),
    "progressive": lambda: saved(CLEAN, "JPEG", progressive=True),
    "absurd dpi": lambda: saved(CLEAN, "JPEG", dpi=(65535, 1)),
    "trailing video": lambda: saved(CLEAN, "JPEG") + bytes(5000),
    "16-bit": lambda: saved(Image.fromarray(np.asarray(GREY).astype(np.uint16) * 257), "PNG"),
    "palette": lambda: saved(CLEAN.quantize(32), "PNG"),
    "transparent paper": lambda: transparent(0),
    "transparent paper, light ink": lambda: transparent(255),
    "one-bit tiff": lambda: saved(
        GREY.resize((962, 1008)).point(lambda v: 255 * (v > 185), "1"), "TIFF", compression="group4"
    ),
    "heic": lambda: saved(CLEAN, "HEIF"),
    "webp": lambda: saved(CLEAN, "WEBP"),
    "bmp": lambda: saved(CLEAN, "BMP"),
    "gif": lambda: saved(CLEAN, "GIF"),
    "owner password": lambda: pdf(encrypt=StandardEncryption("", "owner", canCopy=0)),
    "rotated page": lambda: pdf(rotate=90),
    "poster": lambda: pdf(size=(13468, 14112)),
}
REFUSED = {
    "empty": (lambda: b"", "empty"),
    "cut-off jpeg": (lambda: saved(CLEAN, "JPEG")[:9000], "cut off"),
    "cut-off png": (lambda: saved(CLEAN, "PNG")[:9000], "cut off"),
    "cut-off pdf": (lambda: pdf()[:2000], "cut off"),
    "zip": (lambda: b"PK\x03\x04" + bytes(100), "not a picture"),
    "password": (lambda: pdf(encrypt="secret"), "password"),
    "260 megapixels": (huge_png, "250 megapixels"),
    "5001 pages": (long_pdf, "5,000"),
    "blank": (lambda: saved(Image.new("L", (900, 700), 250), "PNG"), "no puzzle"),
    "one pixel": (lambda: saved(Image.new("L", (1, 1)), "PNG"), "no puzzle"),
    "a sliver": (lambda: saved(Image.new("L", (9000, 2)), "PNG"), "no puzzle"),
    "noise": (
        lambda: saved(Image.fromarray(np.random.default_rng(0).integers(0, 256, (700, 900), np.uint8)), "PNG"),
        "no puzzle",
    ),
}


@pytest.mark.parametrize("kind", ORDINARY)
def test_an_ordinary_file_reads_like_a_clean_one(kind, tmp_path):
    path = tmp_path / "波及 効果.JPG"
    path.write_bytes(ORDINARY[kind]())
    (result,) = roomscan.solve(path)
    assert result.puzzle == puzzle("ripple")
    assert result.sure


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.parametrize(
    ("value", "stored"),
    [
        (2, Turn.FLIP_LEFT_RIGHT),
        (3, Turn.ROTATE_180),
        (4, Turn.FLIP_TOP_BOTTOM),
        (5, Turn.TRANSPOSE),
        (6, Turn.ROTATE_90),
        (7, Turn.TRANSVERSE),
        (8, Turn.ROTATE_270),
    ],
)
def test_corners_are_in_the_picture_as_displayed(kind, value, stored):
    (result,) = roomscan.solve(saved(CLEAN.transpose(stored), kind, exif=tag(value)))
    assert np.allclose(result.corners, np.array(label("ripple")["corners"]) / 2, atol=4)


def test_the_overlay_is_upright_and_carries_no_location(tmp_path):
    exif = tag(6)
    exif.get_ifd(0x8825)[1] = "N"
    (result,) = roomscan.solve(saved(CLEAN.transpose(Turn.ROTATE_90), "JPEG", exif=exif))
    result.save(tmp_path / "out.jpg")
    with Image.open(tmp_path / "out.jpg") as overlay:
        assert overlay.size == CLEAN.size
        assert not overlay.getexif()


def test_each_page_of_a_tiff_is_read():
    results = roomscan.solve(saved(CLEAN, "TIFF", save_all=True, append_images=[Image.new("L", (50, 50)), GREY]))
    assert [(result.page, result.puzzle) for result in results] == [
        (1, puzzle("ripple")),
        (3, puzzle("ripple")),
    ]


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_file_is_refused_in_one_line(kind):
    make, cause = REFUSED[kind]
    with pytest.raises(roomscan.InputError, match=cause) as caught:
        roomscan.solve(make())
    assert "\n" not in str(caught.value)

import io
import json
import os
import struct
import zipfile
import zlib
from pathlib import PurePath

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms, PngImagePlugin, TiffImagePlugin
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import roomscan
from roomscan.system.inputs import open_inputs
from tests.support import SAMPLES, label, puzzle, run
from vision.load import archive
from vision.load.kinds import natural_order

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


def nested_forms(depth=12):
    """A 2 KB PDF in which each form draws the one before it ten times."""
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.beginForm("0")
    canvas.line(0, 0, 9, 9)
    for level in range(depth):
        canvas.endForm()
        canvas.beginForm(str(level + 1))
        for _ in range(10):
            canvas.doForm(str(level))
    canvas.endForm()
    canvas.doForm(str(depth))
    canvas.save()
    return file.getvalue()


def on_a_long_page():
    file = io.BytesIO()
    canvas = Canvas(file, (595, 10_000))
    canvas.drawImage(ImageReader(CLEAN), 100, 6000, 280, 293)
    canvas.save()
    return file.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return file.getvalue()


def with_long_metadata():
    metadata = PngImagePlugin.PngInfo()
    metadata.add_itxt("XML:com.adobe.xmp", "history " * 500_000, zip=True)
    return saved(GREY, "PNG", pnginfo=metadata)


def with_thumbnail_first():
    file = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(file) as frames:
        for image, subfile_type in ((GREY.reduce(3), 1), (GREY, 0)):
            image.save(frames, "TIFF", tiffinfo={254: subfile_type})
            frames.newFrame()
        return file.getvalue()


def pages_of(data):
    (opened,) = open_inputs(data)
    return opened.parts


def shown(page):
    return np.asarray(Image.fromarray(page.load()[..., ::-1]).convert("L"), float)


FAITHFUL = {
    "avif": lambda: saved(GREY, "AVIF", speed=10),
    "avif, turned": lambda: saved(GREY.transpose(Turn.ROTATE_90), "AVIF", speed=10, exif=tag(6)),
    "avif with a general signature": lambda: saved(GREY, "AVIF", speed=10).replace(b"ftypavif", b"ftypmif1"),
    "heic, primary second": lambda: saved(
        GREY.reduce(8), "HEIF", save_all=True, append_images=[GREY], primary_index=1, enc_params={"preset": "ultrafast"}
    ),
    "jpeg 2000": lambda: saved(GREY, "JPEG2000"),
    "bare jpeg 2000 stream": lambda: saved(GREY, "JPEG2000", no_jp2=True),
    "pgm": lambda: saved(GREY, "PPM"),
    "pgm in ascii": lambda: b"P2\n# scan\n481 504\n255\n" + " ".join(map(str, GREY.tobytes())).encode(),
    "16-bit pgm": lambda: b"P5 481 504 65535\n" + (np.asarray(GREY) * np.uint16(257)).astype(">u2").tobytes(),
    "16-bit tiff, big-endian": lambda: saved(
        Image.fromarray((np.asarray(GREY) * np.uint16(257)).astype(">u2")), "TIFF"
    ),
    "lab tiff": lambda: saved(CLEAN.convert("LAB"), "TIFF"),
    "tiff with a thumbnail": with_thumbnail_first,
    "png with long metadata": with_long_metadata,
    "phone's jpeg with a gain map": lambda: saved(CLEAN, "MPO", save_all=True, append_images=[CLEAN.reduce(4)]),
    "jpeg with stray bytes": lambda: saved(CLEAN, "JPEG")[:-2] + bytes(150) + b"\xff\xd9",
    "jpeg without its end marker": lambda: saved(CLEAN, "JPEG")[:-2],
    "progressive jpeg with half an end marker": lambda: saved(CLEAN, "JPEG", progressive=True)[:-1],
    "pcx": lambda: saved(GREY, "PCX"),
    "webp": lambda: saved(CLEAN, "WEBP"),
    "bmp": lambda: saved(CLEAN, "BMP"),
    "gif": lambda: saved(GREY, "GIF"),
    "cmyk": lambda: saved(CLEAN.convert("CMYK"), "JPEG"),
    "progressive": lambda: saved(CLEAN, "JPEG", progressive=True),
    "absurd dpi": lambda: saved(CLEAN, "JPEG", dpi=(65535, 1)),
    "trailing video": lambda: saved(CLEAN, "JPEG") + bytes(5000),
    "tag of 0": lambda: saved(CLEAN, "JPEG", exif=tag(0)),
}
ORDINARY = {
    "stale tag": lambda: saved(CLEAN, "JPEG", exif=tag(6)),
    "stale mirror tag": lambda: saved(CLEAN, "JPEG", exif=tag(2)),
    "16-bit": lambda: saved(Image.fromarray(np.asarray(GREY).astype(np.uint16) * 257), "PNG"),
    "palette": lambda: saved(CLEAN.quantize(32), "PNG"),
    "transparent paper": lambda: transparent(0),
    "transparent paper, light ink": lambda: transparent(255),
    "one-bit tiff": lambda: saved(
        GREY.resize((962, 1008)).point(lambda v: 255 * (v > 185), "1"), "TIFF", compression="group4"
    ),
    "owner password": lambda: pdf(encrypt=StandardEncryption("", "owner", canCopy=0)),
    "rotated page": lambda: pdf(rotate=90),
    "long page": on_a_long_page,
    "poster": lambda: pdf(size=(13468, 14112)),
}
REFUSED = {
    "empty": (lambda: b"", "empty"),
    "cut-off jpeg": (lambda: saved(CLEAN, "JPEG")[:9000], "cut off"),
    "cut-off progressive jpeg": (lambda: saved(CLEAN, "JPEG", progressive=True)[:9000], "cut off"),
    "one byte": (lambda: b"\x0a", "empty"),
    "cut-off png": (lambda: saved(CLEAN, "PNG")[:9000], "cut off"),
    "cut-off pdf": (lambda: pdf()[:2000], "cut off"),
    "cut-off tiff": (lambda: saved(GREY, "TIFF", compression="tiff_lzw")[:9000], "TIFF file is damaged"),
    "cut-off zip": (lambda: zipped({"1.jpg": saved(CLEAN, "JPEG")})[:9000], "cut off"),
    "zip without pictures": (lambda: zipped({"notes.txt": "hello"}), "no picture"),
    "zip in a zip": (lambda: zipped({"a.cbz": zipped({})}), "a.cbz: .*unpack"),
    "zip by bzip2": (lambda: zipped({"1.png": "x"}, zipfile.ZIP_BZIP2), "Deflate"),
    "zip of 5001 pages": (lambda: zipped({f"{page}.jpg": "" for page in range(5001)}, zipfile.ZIP_STORED), "5,000"),
    "260 megapixels in a zip": (lambda: zipped({"1.png": huge_png()}), "1.png: .*250 megapixels"),
    "word document": (lambda: zipped({"[Content_Types].xml": "", "word/media/1.png": ""}), "export it as a PDF"),
    "jpeg xl": (lambda: b"\xff\x0a" + bytes(range(99)), "JPEG XL.*save it as"),
    "jpeg xl in its container": (lambda: b"\0\0\0\x0cJXL \r\n\x87\n" + bytes(99), "JPEG XL"),
    "svg": (lambda: b'<?xml version="1.0"?>\n<!-- a grid -->\n<svg xmlns="x"/>', "SVG.*PDF"),
    "cbr": (lambda: b"Rar!\x1a\x07\x01\0", "CBR.*unpack"),
    "a film": (lambda: b"\0\0\0\x14ftypqt  " + bytes(99), "only digitise"),
    "a program": (lambda: b"\x7fELF" + bytes(100), "not a picture"),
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


@pytest.mark.parametrize("kind", FAITHFUL)
def test_a_file_decodes_in_silence_to_the_picture_that_was_saved(kind, capfd):
    (page,) = pages_of(FAITHFUL[kind]())
    assert not page.paged
    assert np.corrcoef(shown(page).ravel(), np.asarray(GREY).ravel())[0, 1] > 0.98
    assert capfd.readouterr().err == ""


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
def test_a_page_is_turned_as_displayed(kind, value, stored):
    (page,) = pages_of(saved(GREY.transpose(stored), kind, exif=tag(value)))
    assert np.abs(shown(page) - GREY).mean() < 4


def test_the_overlay_is_upright_and_carries_no_location(tmp_path):
    exif = tag(6)
    exif.get_ifd(0x8825)[1] = "N"
    (result,) = roomscan.solve(saved(CLEAN.transpose(Turn.ROTATE_90), "JPEG", exif=exif))
    assert np.allclose(result.corners, np.array(label("ripple")["corners"]) / 2, atol=4)
    result.save(tmp_path / "out.jpg")
    with Image.open(tmp_path / "out.jpg") as overlay:
        assert overlay.size == CLEAN.size
        assert not overlay.getexif()


@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (255, 0)])
def test_an_array_with_alpha_gets_the_paper_that_a_file_gets(ink, paper):
    (page,) = pages_of(np.asarray(Image.open(io.BytesIO(transparent(ink))).convert("RGBA")))
    assert np.median(page.load()) == paper


def test_a_fax_gets_square_pixels():
    (page,) = pages_of(saved(Image.new("1", (204, 98)), "TIFF", dpi=(204, 98)))
    assert page.load().shape == (204, 204, 3)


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


def test_the_overlay_keeps_the_colour_profile(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    (result,) = roomscan.solve(saved(CLEAN, "JPEG", icc_profile=profile, exif=tag(1)))
    result.save(tmp_path / "plain.bmp")
    for name in ("out.jpg", "out.png", "out.tif"):
        result.save(tmp_path / name)
        with Image.open(tmp_path / name) as overlay, Image.open(tmp_path / "plain.bmp") as plain:
            assert overlay.info["icc_profile"] == profile
            assert "exif" not in overlay.info
            assert np.abs(np.asarray(overlay, float) - plain).mean() < 2


def test_a_profile_for_other_colours_than_the_overlays_is_dropped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes().replace(b"RGB XYZ", b"GRAYXYZ")
    (page,) = pages_of(saved(GREY, "JPEG", icc_profile=profile))
    assert page.colour_profile() is None


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_decoding_leaves_the_process_as_it_was(kind, monkeypatch):
    before = Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK
    (page,) = pages_of(saved(CLEAN, kind))
    with monkeypatch.context() as patch:
        patch.delattr(os, "dup2")  # by which stderr could be redirected
        assert page.load().shape == (504, 481, 3)
    assert before == (Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK)


@pytest.mark.parametrize("start", ["BMW club puzzle:", "P1 is"])
def test_a_sentence_that_starts_like_a_picture_is_text(start):
    (entry,) = pages_of(f"{start} https://puzz.link/p?heyawake/2/2/001".encode())
    assert entry.puzzle.genre == "heyawake"


def test_a_zip_gives_its_pages_in_natural_order():
    def png(width):
        return saved(Image.new("L", (width, 9)), "PNG")

    two = saved(Image.new("L", (3, 9)), "TIFF", save_all=True, append_images=[Image.new("L", (4, 9))])
    members = {"b/10.png": png(5), "b/9.tif": two, "a/no-suffix": png(2), "a/1.PNG": png(1), "c.pdf": pdf()}
    clutter = {"ComicInfo.xml": "<ComicInfo/>", "__MACOSX/a/._1.PNG": "x", "a/1.solved.png": png(7), "empty/": ""}
    pages = pages_of(zipped(members | clutter))
    assert [(page.number, page.load().shape[1]) for page in pages[:5]] == [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5)]
    assert [(page.kind, page.paged) for page in pages[5:]] == [("PDF", True)]
    assert max(pages[5].load().shape) == 2000


def test_a_bad_page_in_a_zip_is_skipped_and_nothing_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(archive, "MOST_MEMBER_BYTES", 200_000)
    members = {"1.jpg": "junk", "2.jpg": saved(CLEAN, "JPEG"), "3.bmp": saved(CLEAN, "BMP")}
    (tmp_path / "book.cbz").write_bytes(zipped(members))
    with pytest.warns(UserWarning, match="1.jpg: it is damaged.*3.bmp: it is over the limit"):
        results = roomscan.solve("book.cbz")
    assert [(result.page, result.puzzle) for result in results] == [(2, puzzle("ripple"))]
    assert [(one.page, one.reason) for one in results.skipped] == [(1, "file"), (3, "file")]
    assert [path.name for path in tmp_path.iterdir()] == ["book.cbz"]


def test_a_pdf_that_would_take_gigabytes_is_refused_and_the_next_is_read(tmp_path):
    (tmp_path / "nested.pdf").write_bytes(nested_forms())
    (tmp_path / "plain.pdf").write_bytes(pdf())
    done = run("solve", tmp_path, "--json", "--jobs", 1)
    nested, plain = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, nested["error"]["code"], plain["puzzles"][0]["status"]) == (3, "limit", "unique")
    assert "400 MB" in nested["error"]["message"]


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_says_that_one_frame_was_read(kind):
    with pytest.warns(UserWarning, match="only the first of its 2 frames"):
        (result,) = roomscan.solve(saved(GREY, kind, save_all=True, append_images=[GREY.rotate(180)]))
    assert result.puzzle == puzzle("ripple")


@pytest.mark.parametrize(
    "names",
    [
        ["Scan.jpg", "Scan 1.jpg", "Scan 2.jpg", "Scan 10.jpg"],
        ["Image.jpg", "Image (2).jpg", "Image (10).jpg"],
        ["page.png", "page-1.png", "page-1-2.png", "page-2.jp2"],
        ["scan.2", "scan.10"],
    ],
)
def test_a_scanners_first_file_has_no_number(names):
    assert [path.name for path in sorted(map(PurePath, names[::-1]), key=natural_order)] == names

"""Tell kinds of file apart by their first bytes. Pillow says what is a picture."""

from __future__ import annotations

import io
import re
import sys
from importlib import import_module
from pathlib import PurePath

from vision.errors import PictureError

HEAD = 1024  # bytes that tell a file's kind; a PDF's signature may lie anywhere in them
KINDS_IN_WORDS = "a JPEG, PNG, HEIC, AVIF, WebP, TIFF, JPEG 2000, BMP, GIF, PGM or PDF, or a zip of those"

# Pillow's formats, the commonest first, each with its plugin. Left out are those that have no signature,
# hold no page (icons, textures) or start another program (EPS).
PLUGINS = {
    "JPEG": "PIL.JpegImagePlugin",
    "PNG": "PIL.PngImagePlugin",
    "TIFF": "PIL.TiffImagePlugin",
    "WEBP": "PIL.WebPImagePlugin",
    "GIF": "PIL.GifImagePlugin",
    "BMP": "PIL.BmpImagePlugin",
    "PPM": "PIL.PpmImagePlugin",
    "JPEG2000": "PIL.Jpeg2KImagePlugin",
    "PSD": "PIL.PsdImagePlugin",
    "PCX": "PIL.PcxImagePlugin",
    "QOI": "PIL.QoiImagePlugin",
    "HEIF": "pillow_heif",
    "AVIF": "PIL.AvifImagePlugin",
}

# Pictures and books that people have and we cannot read: how each starts, and what to do about it.
REFUSED = {
    rb"\xff\x0a|\0\0\0\x0cJXL ": "JPEG XL cannot be read; save it as a JPEG or PNG",
    rb"(\xef\xbb\xbf)?\s*(<\?.*?>\s*|<!--.*?-->\s*)*+<(svg\b|!DOCTYPE svg)": (
        "SVG cannot be read; print it to a PDF, or take a screenshot of it"
    ),
    rb"AT&TFORM": "DjVu cannot be read; export it as a PDF",
    rb"%!PS|\xc5\xd0\xd3\xc6": "PostScript cannot be read; convert it to a PDF",
    rb"Rar!\x1a\x07": "a RAR or CBR archive cannot be read; unpack it, and give the folder",
    rb"7z\xbc\xaf": "a 7z archive cannot be read; unpack it, and give the folder",
    rb"....ftypcrx |FUJIFILMCCD-RAW|IIR[OS]\x08\0|IIU\0": "a camera's raw file cannot be read; export it as a JPEG",
}

# Not among those, because a phone keeps a short film beside each photo, and that is no lost page.
FILM = rb"....(ftyp(?!hei|hev|mif|msf|avi|crx)|moov|mdat|wide\0)|\x1a\x45\xdf\xa3|RIFF....AVI "

PICTURE_SUFFIX = re.compile(
    r"\.(jpe?g|jfif|png|hei[cf]|avif|webp|tiff?|bmp|gif|jp2|j2k|jxl|p[bgpn]m|svgz?|pdf|cbz)", re.I
)
OVERLAY_NAME = re.compile(r"\.(solved|checked|hint)\.\w+$")


def file_kind(head: bytes) -> str | None:
    """Of the file that starts with `head`: "PDF", "ZIP", one of `PLUGINS`, or None."""
    if head.lstrip().startswith((b"{", b"[")):  # JSON, which need not wait for Pillow's import
        return None
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "ZIP"
    if head.startswith(b"%PDF-"):
        return "PDF"
    return next((kind for kind in PLUGINS if _is_picture(head, kind)), "PDF" if b"%PDF-" in head else None)


def refusal(head: bytes) -> PictureError | None:
    """Advice on a kind of file that we know and cannot read."""
    advice = next((advice for start, advice in REFUSED.items() if re.match(start, head, re.DOTALL)), None)
    return PictureError("unreadable", advice) if advice else None


def is_film(head: bytes) -> bool:
    return bool(re.match(FILM, head, re.DOTALL))


def is_passed_over(name: PurePath) -> bool:
    """Whether a file in a folder or a zip is hidden, or is an overlay of our own."""
    return name.name.startswith(".") or "__MACOSX" in name.parts or bool(OVERLAY_NAME.search(name.name))


def is_meant_as_page(name: PurePath, head: bytes) -> bool:
    """Whether a file in a folder or a zip is a picture or a PDF, even one that cannot be read."""
    return bool(PICTURE_SUFFIX.fullmatch(name.suffix) or file_kind(head) not in (None, "ZIP") or refusal(head))


def natural_order(name: PurePath) -> list[list[int | str]]:
    """A sort key that puts page 2 before page 10, and "Scan.jpg" before "Scan 1.jpg", folder by folder."""
    parts = (*name.parent.parts, name.stem, name.suffix) if not name.suffix[1:].isdigit() else name.parts
    return [
        [int(piece) if index % 2 else piece.casefold() for index, piece in enumerate(re.split(r"(\d+)", part))]
        for part in parts
    ]


def load_plugin(kind: str) -> None:
    plugin = import_module(PLUGINS[kind])
    if kind == "HEIF":
        plugin.register_heif_opener()


def _is_picture(head: bytes, kind: str) -> bool:
    if sys.platform == "emscripten":  # in the app, the browser has decoded whatever it can
        return False
    from PIL import Image

    if kind in ("HEIF", "AVIF") and head[4:8] != b"ftyp":  # these two plugins load large libraries
        return False
    load_plugin(kind)
    opener, has_signature = Image.OPEN[kind]
    if not (has_signature and has_signature(head)):
        return False
    if head[:2].isalnum() and b"\0" not in head:  # a sentence that starts with "BM" or "P1", or a PGM of white paper
        try:
            opener(io.BytesIO(head), "")
        except (SyntaxError, ValueError, OSError, IndexError):
            return False
    return True

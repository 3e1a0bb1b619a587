"""JPEG pictures bound into one PDF.

PDFium fetches each picture only as it writes that page, so a thousand pages take the memory of one.
"""

from __future__ import annotations

import io
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import IO, Any

import pypdfium2 as pdfium

A4_HEIGHT = 842  # points


def to_pdf(jpegs: Iterable[bytes]) -> bytes:
    file = io.BytesIO()
    bind(file, jpegs)
    return file.getvalue()


def bind(file: IO[bytes], jpegs: Iterable[Path | bytes], overlay: bytes | None = None) -> None:
    """Write a page for each picture, of the picture's own shape and as long as a sheet of A4.
    A very tall one is longer, so as not to be a sliver.

    `overlay` is a PDF of as many pages, which are laid over the pictures. Each picture then fills the width of its
    page, at the foot.
    """
    failures: list[OSError] = []
    with closing(pdfium.PdfDocument.new()) as document:
        upper = pdfium.PdfDocument(overlay) if overlay else None
        for index, jpeg in enumerate(jpegs):
            picture = pdfium.PdfImage.new(document)
            picture.load_jpeg(io.BytesIO(jpeg) if isinstance(jpeg, bytes) else _ClosedFile(jpeg, failures))
            width, height = picture.get_px_size()
            scale = upper.get_page_size(index)[0] / width if upper else A4_HEIGHT / max(width, min(height, 2 * width))
            picture.set_matrix(pdfium.PdfMatrix().scale(width * scale, height * scale))
            size = upper.get_page_size(index) if upper else (width * scale, height * scale)
            with closing(document.new_page(*size)) as page:
                page.insert_obj(picture)
                if upper:
                    page.insert_obj(upper.page_as_xobject(index, document).as_pageobject())
                page.gen_content()
        document.save(_Output(file, failures))
    if failures:
        raise failures[0]


class _ClosedFile(io.RawIOBase):
    """A file that is open only while it is read, since a process may not keep thousands open.

    An exception cannot pass through PDFium, so it is put in `failures`.
    """

    def __init__(self, path: Path, failures: list[OSError]) -> None:
        self.path, self.failures, self.position = path, failures, 0

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = offset + (self.path.stat().st_size if whence == io.SEEK_END else 0)
        return self.position

    def readinto(self, buffer: Any) -> int:
        try:
            with self.path.open("rb") as file:
                file.seek(self.position)
                return file.readinto(buffer)
        except OSError as error:
            self.failures.append(error)
            return 0


class _Output:
    """Likewise for the file that is written."""

    def __init__(self, file: IO[bytes], failures: list[OSError]) -> None:
        self.file, self.failures = file, failures

    def write(self, data: Any) -> None:
        try:
            self.file.write(data)
        except OSError as error:
            self.failures.append(error)

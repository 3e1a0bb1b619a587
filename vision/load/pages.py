"""The pages of a file, listed without decoding any."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from vision.errors import PictureError
from vision.load.kinds import HEAD, file_kind, refusal
from vision.load.limits import check_pages

if TYPE_CHECKING:
    from vision.arrays import Array
    from vision.load.archive import Member

ANIMATED = "GIF", "PNG", "WEBP", "AVIF", "HEIF"  # a JPEG's further pictures are previews and gain maps


@dataclass(frozen=True, eq=False)
class Page:
    """One page of a file or an array, not yet decoded: cheap to keep and to send to another process."""

    source: Path | bytes | Array
    kind: str  # as `file_kind` says, or "ARRAY"; in a zip the member's, and "UNKNOWN" if that cannot be opened
    number: int = 1
    paged: bool = False  # one of a PDF or a zip, or of a TIFF with several
    frame: int = 0  # its index in its PDF or TIFF
    member: Member | None = None  # the file in a zip that holds it

    def load(self) -> Array:
        """The page as displayed: a new BGR uint8 array of shape (height, width, 3)."""
        if not isinstance(self.source, Path | bytes):
            from vision.load.pixels import from_array

            return from_array(self.source)
        with self._naming_member():
            content = self.content()
            kind = _member_kind(content) if self.member and isinstance(content, bytes) else self.kind
            if kind == "PDF":
                from vision.load.pdf import draw_page

                return draw_page(content, self.frame)
            from vision.load.pictures import decode

            return decode(content, kind, self.frame)

    def content(self) -> Path | bytes:
        """The picture file or the PDF that holds the page."""
        assert isinstance(self.source, Path | bytes)
        if self.member is None:
            return self.source
        from vision.load.archive import read_member

        return read_member(self.source, self.member)

    def colour_profile(self) -> bytes | None:
        """The ICC profile that the pixels of `load` are in, if the file has one."""
        if self.kind in ("ARRAY", "PDF"):
            return None
        from vision.load.pictures import colour_profile

        return colour_profile(self.content(), self.kind, self.frame)

    def count_frames(self) -> int:
        """How many pictures its file holds, of which this page is only the first: more than 1 for an animation."""
        if self.kind not in ANIMATED:
            return 1
        from vision.load.pictures import count_frames

        return count_frames(self.content(), self.kind)

    @contextmanager
    def _naming_member(self) -> Iterator[None]:
        try:
            yield
        except PictureError as error:
            raise (PictureError(error.code, f"{self.member.name}: {error}") if self.member else error) from None


def list_pages(source: Path | bytes, kind: str) -> list[Page]:
    pages = _zipped_pages(source) if kind == "ZIP" else _own_pages(source, kind)
    paged = kind in ("PDF", "ZIP") or len(pages) > 1
    return [replace(page, number=number, paged=paged) for number, page in enumerate(pages, 1)]


def _own_pages(source: Path | bytes, kind: str) -> list[Page]:
    frames = [0]
    if kind == "PDF":
        from vision.load.pdf import count_pages

        frames = list(range(count_pages(source)))
    elif kind == "TIFF":
        from vision.load.pictures import tiff_frames

        frames = tiff_frames(source)
    return [Page(source, kind, frame=frame) for frame in frames]


def _zipped_pages(source: Path | bytes) -> list[Page]:
    """A member that cannot be opened is one page, whose `load` says why. The others keep their numbers."""
    from vision.load.archive import list_members, read_member

    pages: list[Page] = []
    for member in list_members(source):
        own = [Page(source, member.kind or "UNKNOWN")]
        if member.kind in ("PDF", "TIFF"):
            with suppress(PictureError):
                own = _own_pages(read_member(source, member), member.kind)
        pages += [replace(page, source=source, member=member) for page in own]
        check_pages(len(pages))
    if not pages:
        raise PictureError("unreadable", "the zip holds no picture or PDF; unpack it, and name the files themselves")
    return pages


def _member_kind(content: bytes) -> str:
    kind = file_kind(content[:HEAD])
    if kind == "ZIP":
        raise PictureError("unreadable", "it is a zip inside a zip; unpack the outer one")
    if kind is None:
        raise refusal(content[:HEAD]) or PictureError("unreadable", "it is damaged, or no picture; save it again")
    return kind

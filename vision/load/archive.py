"""The pictures in a zip or CBZ. Each is unpacked into memory when it is needed, and never onto the disk."""

from __future__ import annotations

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from vision.errors import PictureError
from vision.load.kinds import HEAD, file_kind, is_meant_as_page, is_passed_over, natural_order
from vision.load.limits import MOST_ARCHIVE_BYTES, MOST_MEMBER_BYTES, check_pages

ENCRYPTED = 0x1  # among a member's flag bits
DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "META-INF/container.xml"}  # Office, ODF, EPUB
DAMAGE = BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError


@dataclass(frozen=True)
class Member:
    position: int  # in the zip's directory, since names may repeat
    name: str
    kind: str | None


def list_members(source: Path | bytes) -> list[Member]:
    """The members that are meant as pages, by name."""
    members = []
    with _open_zip(source) as archive:
        if DOCUMENT_PARTS.intersection(archive.namelist()):
            raise PictureError("unreadable", "an office document or e-book cannot be read; export it as a PDF")
        unpacked = 0
        for position, info in enumerate(archive.infolist()):
            name, head = PurePosixPath(info.filename), b""
            if info.is_dir() or is_passed_over(name):
                continue
            with suppress(PictureError):  # then its name decides, and reading it says what is wrong
                head = _read(archive, info, HEAD)
            if is_meant_as_page(name, head) or name.suffix.lower() == ".zip":
                members.append(Member(position, info.filename, file_kind(head)))
                unpacked += info.file_size
                check_pages(len(members))
    if unpacked > MOST_ARCHIVE_BYTES:
        raise PictureError("limit", f"the zip unpacks to over the limit of {MOST_ARCHIVE_BYTES // 10**9} GB; split it")
    return sorted(members, key=lambda member: natural_order(PurePosixPath(member.name)))


def read_member(source: Path | bytes, member: Member) -> bytes:
    with _open_zip(source) as archive:
        info = archive.infolist()[member.position]
        if info.file_size > MOST_MEMBER_BYTES:
            limit = f"{MOST_MEMBER_BYTES // 10**6} MB"
            raise PictureError("limit", f"it is over the limit of {limit} for a file in a zip; unpack the zip")
        return _read(archive, info, info.file_size)


def _read(archive: ZipFile, info: ZipInfo, count: int) -> bytes:
    """At most `count` bytes. No more are unpacked, whatever the member holds."""
    if info.flag_bits & ENCRYPTED:
        raise PictureError("password", "the zip needs a password; unpack it, and give the folder")
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # `zipfile` unpacks the others without a bound
        raise PictureError("unreadable", "it is packed by a method other than Deflate; unpack the zip")
    try:
        with archive.open(info) as stream:
            return stream.read(count)
    except DAMAGE:
        raise _damaged() from None


@contextmanager
def _open_zip(source: Path | bytes) -> Iterator[ZipFile]:
    try:
        archive = ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except DAMAGE:
        raise _damaged() from None
    with archive:
        yield archive


def _damaged() -> PictureError:
    return PictureError("unreadable", "the zip is damaged or cut off; copy or save it again")

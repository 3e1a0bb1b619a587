"""The files that a folder, or a pattern such as `*.jpg`, stands for."""

from __future__ import annotations

import glob
from pathlib import Path

from roomscan.errors import InputError
from vision.errors import PictureError
from vision.load import list_pages
from vision.load.kinds import HEAD, file_kind, is_meant_as_page, is_passed_over, natural_order


def pictures_in(folder: Path) -> list[Path]:
    """In natural order, and with those that cannot be opened, so that they are reported."""
    if pictures := sorted(filter(_is_picture, folder.iterdir()), key=natural_order):
        return pictures
    raise InputError("no-puzzle", "the folder holds no picture or PDF; name the files themselves")


def matching(pattern: str) -> list[str]:
    """The names that `*` and `?` stand for, which Windows' shells leave to the program. Brackets are only brackets."""
    if "://" in pattern or "\0" in pattern or not {"*", "?"} & set(pattern):
        return []
    names = glob.glob(pattern.replace("[", "[[]"))  # noqa: PTH207 (keeps the folder as typed)
    return sorted(names, key=lambda name: natural_order(Path(name)))


def _is_picture(file: Path) -> bool:
    if is_passed_over(Path(file.name)):
        return False
    try:
        if file.exists() and not file.is_file():
            return False
        with file.open("rb") as stream:
            head = stream.read(HEAD)
    except OSError:  # no permission, or a link to nowhere: only the name can tell
        return not file.suffix or is_meant_as_page(file, b"")
    return is_meant_as_page(file, head) or (file_kind(head) == "ZIP" and _holds_pages(file))


def _holds_pages(archive: Path) -> bool:
    try:
        return bool(list_pages(archive, "ZIP"))
    except PictureError as error:
        return error.code == "limit"

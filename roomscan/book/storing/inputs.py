"""Which files a book's collection is made from, and where its pages' pictures are."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from roomscan.book.storing.book_folder import BookFolder
from roomscan.book.storing.records import BookPage
from roomscan.book.storing.sources import Source, content_digest, merged
from roomscan.errors import InputError, UsageError
from roomscan.system.inputs import open_inputs
from vision.load import Page

if TYPE_CHECKING:
    from vision.arrays import Array

PAGE_OF_ID = re.compile(r"(?P<page>(?P<source>.*-(?P<digest>[0-9a-f]{6}))-p\d+)-")  # a grid's id starts with these


def register(
    folder: BookFolder, current: Sequence[Source], unread: dict[str, str], append: bool, listed: Collection[str]
) -> dict[str, Source]:
    """Note this run's files, and the inputs that were left out, and return each file by its input's name.

    The ids of the puzzles that are `listed` tell the files of a collection that was copied without its records.
    """
    state = folder.state()
    known = {file.digest: file for file in state.files}
    named = {found["digest"]: found["source"] for name in listed if (found := PAGE_OF_ID.match(name))}
    is_listed = any(file.digest[:6] in named and file.digest not in known for file in current)
    if not (append or is_listed) and (_is_another_book(state.files, current) if known else listed):
        raise UsageError("other-book", f"{folder.path} holds another book; choose another folder, or add --append")
    files = [
        replace(file, pages=known[file.digest].pages)  # a film's were counted when it was scanned
        if file.digest in known
        else replace(file, name=named.get(file.digest[:6], file.name))
        for file in current
    ]
    inputs = {file.input: file for file in files}
    earlier = {name: why for name, why in state.unread.items() if name not in inputs and Path(name).exists()}
    folder.update_state(files=tuple(merged(state.files, files)), unread=earlier | unread)
    return inputs


def load_scan(folder: BookFolder, page: BookPage) -> Array:
    """The page at the size to which its grids' corners refer. The first release kept no copy, so its input is read."""
    from roomscan.book.storing.scans import read_scan

    if page.record.shape and (picture := read_scan(folder, page.name, page.record.shape)) is not None:
        return picture
    source = next(file for file in folder.state().files if file.name == page.source)
    if Path(source.input).is_file() and page.record.seconds is None:
        one = next(open_inputs(source.input))
        is_unchanged = isinstance(one.parts[0], Page) and content_digest(one) == source.digest
        if is_unchanged and isinstance(part := one.parts[page.record.page - 1], Page):
            return part.load()
    raise InputError("not-found", f"the collection has no picture of {page.where}; digitise that file again")


def _is_another_book(known: Sequence[Source], current: Sequence[Source]) -> bool:
    """New files, without some of the known ones, and not simply further pages from the same folder."""
    before, now = ({file.digest for file in files} for files in (known, current))
    new = {Path(file.input).parent for file in current if file.digest not in before}
    absent = {Path(file.input).parent for file in known if file.digest not in now and not file.replaced}
    return bool(new and absent) and (before.isdisjoint(now) or not new <= absent)

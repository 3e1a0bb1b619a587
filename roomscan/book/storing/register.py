"""Which files a collection is made from, known by their content."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path
from typing import TYPE_CHECKING

from roomscan.book.storing.book_folder import Folder, Source
from roomscan.book.storing.records import Leaf
from roomscan.errors import InputError, UsageError
from roomscan.system.inputs import Input, open_inputs
from vision.load import Page

if TYPE_CHECKING:
    from vision.arrays import Array


def register(
    folder: Folder, books: list[Input], unread: dict[str, str], append: bool, has_puzzles: bool
) -> dict[str, Source]:
    """Note the inputs, and those that could not be opened, and return each distinct file by its input's name."""
    state = folder.state()
    known = {file.digest: file for file in state.files}
    current: dict[str, Source] = {}
    for one in books:
        if (digest := _digest(one)) not in current:
            stem = re.sub(r"[^a-z0-9]+", "-", one.path.stem.lower() if one.path else "")[:30].strip("-") or "book"
            name = known[digest].name if digest in known else f"{stem}-{digest[:6]}"
            current[digest] = Source(digest, name, one.name, len(one.parts))
        elif current[digest].input != one.name:
            unread = unread | {one.name: f"it is the same as {current[digest].input}"}
    names = {one.name for one in books}
    if not append:
        if _is_another_book(known, current) or (not known and has_puzzles):
            message = f"{folder.path} holds another book; choose another folder, or add --append"
            raise UsageError("other-book", message)
        # A page that was photographed again replaces its namesake.
        known = {digest: file for digest, file in known.items() if digest in current or file.input not in names}
    earlier = {name: why for name, why in state.unread.items() if name not in names and Path(name).exists()}
    folder.update_state(files=tuple(_in_order(known, current)), unread=earlier | unread)
    return {file.input: file for file in current.values()}


def find_page(folder: Folder, leaf: Leaf) -> Page | None:
    """A page in its input file, if that is still where it was, and unchanged."""
    source = next(file for file in folder.state().files if file.page_name(leaf.record.page) == leaf.name)
    if not Path(source.input).is_file():
        return None
    one = next(open_inputs(source.input))
    if not isinstance(one.parts[0], Page) or _digest(one) != source.digest:
        return None
    page = one.parts[leaf.record.page - 1]
    return page if isinstance(page, Page) else None


def _is_another_book(known: dict[str, Source], current: dict[str, Source]) -> bool:
    """New files, without some of the known ones, and not simply further pages from the same folder."""
    new, absent = (
        {Path(file.input).parent for digest, file in these.items() if digest not in those}
        for these, those in ((current, known), (known, current))
    )
    return bool(new and absent) and (known.keys().isdisjoint(current) or new != absent)


def _in_order(known: dict[str, Source], current: dict[str, Source]) -> list[Source]:
    """This run's order; a file that it does not name stays after the one that it followed."""
    if known.keys().isdisjoint(current):
        return [*known.values(), *current.values()]
    order, at = list(current), 0
    for digest in known:
        if digest not in current:
            order.insert(at, digest)
        at = order.index(digest) + 1
    return list(map((known | current).__getitem__, order))


def _digest(one: Input) -> str:
    assert isinstance(one.parts[0], Page)
    source = one.parts[0].source
    if not isinstance(source, Path):
        return hashlib.sha256(source if isinstance(source, bytes) else source.tobytes()).hexdigest()
    with source.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def load_scan(folder: Folder, leaf: Leaf) -> Array:
    """The page at the size to which its grids' corners refer. The first release kept no copy, so its input is read."""
    from roomscan.book.storing.scans import read_scan

    if leaf.record.shape and (picture := read_scan(folder, leaf.name, leaf.record.shape)) is not None:
        return picture
    if page := find_page(folder, leaf):
        return page.load()
    raise InputError("not-found", f"the collection has no picture of {leaf.where}; digitise that file again")

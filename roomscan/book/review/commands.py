"""The changes that are made in a review. Each is checked against the collection as it is at that moment.

Doing one a second time, as a double click does, changes nothing and is no failure.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from roomscan.book.assembling.assemble import Book
from roomscan.book.review.edits import Difference, clashes, describe, make_edit
from roomscan.book.storing.archive import Archive
from roomscan.book.storing.changes import BookHistory, Dismissal, Removal
from roomscan.book.storing.folder import Json
from roomscan.book.storing.history import Origin
from roomscan.book.storing.listing import Listing, graded
from roomscan.book.storing.records import parse_result
from roomscan.errors import InputError
from roomscan.notes import Note
from solver import Puzzle


@dataclass(frozen=True)
class Desk:
    """What a command sees, and the history to which it adds."""

    book: Book
    history: BookHistory
    archive: Archive


@dataclass(frozen=True)
class Saving:
    """What an editor sends."""

    puzzle: Puzzle
    keys: Json
    seal: str | None = None  # of the line that was opened
    doubts: Sequence[Note] | None = None  # those that still stand; if None, a correction answers them all


def save(name: str, saving: Saving, desk: Desk) -> None:
    """Only what differs from the line that the person opened is taken, so other changes stay."""
    current = listed(desk.book, name)
    opened = current.line if saving.seal in (None, current.line["seal"]) else desk.archive.line(name, saving.seal)
    if opened is None:
        raise _changed_meanwhile(current)
    before = parse_result(opened)
    puzzles = None if saving.puzzle == before.puzzle else (before.puzzle, saving.puzzle)
    keys = {key: value for key, value in saving.keys.items() if value != opened.get(key)}
    standing = saving.doubts if saving.doubts is not None else before.doubts if keys and not puzzles else ()
    found = Difference(puzzles, keys, settled=tuple(doubt for doubt in before.doubts if doubt not in standing))
    if clashes(current, found) or any(current.line.get(key) not in (opened.get(key), keys[key]) for key in keys):
        raise _changed_meanwhile(current)
    if edit := make_edit(current, found):
        desk.history.add(edit, describe(current, edit), "review")


def dismiss(key: str, desk: Desk) -> None:
    if item := next((item for item in desk.book.items if item.key == key), None):
        summary = f"dismissed {item.title} ({item.where}): {item.points[0].message}"
        desk.history.add(Dismissal([point.key for point in item.points], key), summary, "review")
    elif key not in desk.book.dismissed:
        raise InputError("conflict", "this item has changed, or was dealt with already; go back to the list")


def remove(name: str, desk: Desk) -> None:
    if name not in desk.book.removed:
        desk.history.add(Removal(name), f"removed {listed(desk.book, name).name}", "review")


def undo(number: int, origin: Origin, desk: Desk) -> None:
    desk.history.undo(number, origin)


def grade_again(timeout: float, desk: Desk) -> None:
    """Try once more where an earlier run ran out of time."""
    for result in (listing.result for listing in desk.book.listings):
        if result.status == "unique" and not result.difficulty and (again := graded(result, timeout)).difficulty:
            desk.archive.keep(replace(again, doubts=(), repairs=()), result.puzzle)


def listed(book: Book, name: str) -> Listing:
    if name not in book.by_id:
        raise InputError("not-found", "the collection has no such puzzle; reload the list")
    return book.by_id[name]


def _changed_meanwhile(listing: Listing) -> InputError:
    return InputError("conflict", f"{listing.name} was changed elsewhere since it was opened here; open it again")

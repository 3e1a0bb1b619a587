"""The changes that are made in a review. Each is checked against the collection as it is at that moment."""

from __future__ import annotations

from roomscan.book.assembling.assemble import Book
from roomscan.book.review.edits import Difference, describe, make_edit
from roomscan.book.storing.changes import Action, Dismissal, Removal, Undoing, standing
from roomscan.book.storing.listing import Listing
from roomscan.book.storing.old_history import History
from roomscan.book.storing.records import Json, parse_result
from roomscan.errors import InputError
from solver import Puzzle

Done = tuple[Action, str] | None


def save(name: str, puzzle: Puzzle, keys: Json, seal: str | None, checked: bool, book: Book, history: History) -> Done:
    """Only what differs from the line with `seal`, which the person opened, is taken; so other changes stay.

    An unchanged puzzle keeps its doubts, unless it is `checked`, or is saved with no other change either.
    """
    current = listed(book, name)
    opened = current.line if seal in (None, current.line["seal"]) else history.line(name, seal)
    if opened is None:
        raise _changed_meanwhile(current)
    before = parse_result(opened).puzzle
    changed = {key: value for key, value in keys.items() if value != opened.get(key)}
    is_checked = puzzle == before == current.result.puzzle and (checked or not changed) and bool(current.result.doubts)
    if puzzle != before and current.result.puzzle not in (before, puzzle):
        raise _changed_meanwhile(current)
    if any(current.line.get(key) not in (opened.get(key), value) for key, value in changed.items()):
        raise _changed_meanwhile(current)
    edit = make_edit(current, Difference(puzzle if is_checked or puzzle != before else None, changed), is_checked)
    if edit is None:
        return None
    return (edit, f"checked {current.name}" if is_checked else describe(current, edit))


def dismiss(key: str, book: Book, _: History) -> Done:
    for item in book.items:
        if item.key == key:
            return Dismissal([point.key for point in item.points]), f"dismissed {item.title} ({item.where})"
    raise InputError("conflict", "this item has changed, or was dealt with already; go back to the list")


def remove(name: str, book: Book, _: History) -> Done:
    return Removal(name), f"removed {listed(book, name).name}"


def undo(number: int, _: Book, history: History) -> Done:
    if not 1 <= number <= len(history.changes):
        last = f"the last is {len(history.changes)}" if history.changes else "nothing has been changed yet"
        raise InputError("not-found", f"there is no change {number}; {last}")
    change = history.changes[number - 1]
    if change not in standing(history.changes):
        return None
    return Undoing(number), f"undid change {number} ({change.summary})"


def listed(book: Book, name: str) -> Listing:
    if name not in book.by_id:
        raise InputError("not-found", "the collection has no such puzzle; reload the list")
    return book.by_id[name]


def _changed_meanwhile(listing: Listing) -> InputError:
    return InputError("conflict", f"{listing.name} was changed elsewhere since it was opened here; open it again")

"""What a person can do to a collection, and what a run of such changes adds up to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from roomscan.book.storing.listing import LINK_KEYS, WORDING_KEYS, Listing
from roomscan.book.storing.records import GridRecord, Json, parse_result, parse_wording
from roomscan.notes import parse_notes

Origin = Literal["review", "list", "pzprv3", "command"]  # where a change was made


@dataclass(frozen=True)
class Edit:
    """A puzzle is corrected, annotated or typed in."""

    id: str
    line: Json  # all of it afterwards, so that it outlives its page
    new_puzzle: bool = False
    keys: Json = field(default_factory=dict)
    dropped: Sequence[str] = ()  # a person's own keys that they took out again
    doubts: Sequence[Json] = ()  # that they wrote themselves


@dataclass(frozen=True)
class Placing:
    """A grid is read between corners that a person gave: a missed one, or one of another size."""

    id: str
    leaf: str
    grid: Json  # a GridRecord


@dataclass(frozen=True)
class Removal:
    id: str


@dataclass(frozen=True)
class Dismissal:
    points: Sequence[str]  # their keys


@dataclass(frozen=True)
class Undoing:
    number: int


Action = Edit | Placing | Removal | Dismissal | Undoing


@dataclass(frozen=True)
class Change:
    number: int  # from 1, in the order of making
    action: Action
    summary: str  # such as "corrected No. 12"
    origin: Origin
    time: str  # ISO 8601
    fingerprint: str | None = None  # of an edited line, by which a second saving of it is known


@dataclass
class Amendments:
    """The sum of the changes that have not been undone."""

    edits: dict[str, list[Edit]] = field(default_factory=dict)
    placed: dict[str, tuple[str, GridRecord]] = field(default_factory=dict)  # with the name of the page
    removed: dict[str, Change] = field(default_factory=dict)
    dismissed: set[str] = field(default_factory=set)


def standing(changes: Sequence[Change]) -> list[Change]:
    """The changes that are in force. An undoing may itself be undone."""
    undone: set[int] = set()
    for change in reversed(changes):
        if change.number not in undone and isinstance(change.action, Undoing):
            undone.add(change.action.number)
    return [change for change in changes if change.number not in undone]


def add_up(changes: Sequence[Change]) -> Amendments:
    total = Amendments()
    for change in standing(changes):
        match change.action:
            case Edit() as edit:
                total.edits.setdefault(edit.id, []).append(edit)
            case Placing(name, leaf, grid):
                total.placed[name] = leaf, GridRecord.from_dict(grid, 1)
                total.edits[name] = [replace(edit, new_puzzle=False) for edit in total.edits.get(name, [])]
                total.removed.pop(name, None)
            case Removal(name):
                total.removed[name] = change
            case Dismissal(points):
                total.dismissed.update(points)
    return total


def edited(listing: Listing, edit: Edit) -> Listing:
    result, own = listing.result, listing.own
    if edit.new_puzzle:
        result = parse_result(edit.line)
        own = {key: value for key, value in own.items() if key not in LINK_KEYS}  # they would show the old puzzle
    own = {key: value for key, value in (own | edit.keys).items() if key not in (*WORDING_KEYS, *edit.dropped)}
    wording = parse_wording(vars(listing.wording) | edit.keys)
    added = (note for note in parse_notes(list(edit.doubts), result.puzzle) if note not in result.doubts)
    result = replace(result, doubts=(*result.doubts, *added))
    is_changed = bool(listing.corrected or edit.new_puzzle or edit.keys or edit.dropped or edit.doubts)
    return replace(listing, result=result, wording=wording, own=own, corrected=is_changed)

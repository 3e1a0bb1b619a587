"""What a person meant by an edited line: the difference from the line that they opened."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from roomscan.book.storing.changes import Edit, edited
from roomscan.book.storing.listing import BOOKKEEPING, LINK_KEYS, PUZZLE_KEYS, WORDING_KEYS, WORKED_OUT, Listing, solved
from roomscan.book.storing.records import Json
from roomscan.notes import Note, parse_notes
from solver import Puzzle
from solver.formats import Entry, from_dict, is_pasted, read_text

NOT_A_PERSONS = *PUZZLE_KEYS, "stars", "doubts", *WORKED_OUT, *BOOKKEEPING


@dataclass(frozen=True)
class Difference:
    puzzle: Puzzle | None = None
    keys: Json = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    doubted: tuple[Note, ...] = ()  # the doubts that were added
    settled: tuple[Note, ...] = ()  # and those that were taken out
    ignored: tuple[str, ...] = ()  # changed keys whose values are worked out

    def __bool__(self) -> bool:
        return self != Difference()


def difference(opened: Json, line: Json) -> Difference:
    """Raises `PuzzleError` if the line no longer holds a puzzle."""
    if line == opened:
        return Difference()
    before, after = from_dict(opened).puzzle, from_dict(line).puzzle
    changed = {key: value for key, value in line.items() if key not in opened or value != opened[key]}
    keys = {key: value for key, value in changed.items() if key not in NOT_A_PERSONS}
    ignored = [key for key in changed if key in WORKED_OUT and key in opened]
    for key in LINK_KEYS:
        linked = _linked_puzzle(keys.get(key))
        if linked and linked not in (before, _linked_puzzle(opened.get(key))):
            del keys[key]
            if after == before:
                after = linked
            elif after != linked:
                ignored.append(key)
    was = parse_notes(opened.get("doubts"), before)
    now = parse_notes(line["doubts"], after) if "doubts" in line else was
    return Difference(
        None if after == before else after,
        keys,
        tuple(key for key in opened if key not in line and key not in NOT_A_PERSONS),
        tuple(note for note in now if note not in was),
        tuple(note for note in was if note not in now),
        tuple(key for key in ignored if after == before or key in LINK_KEYS),
    )


def make_edit(current: Listing, found: Difference, checked: bool = False) -> Edit | None:
    """None if the puzzle is so already. With `checked`, a person vouches for the puzzle even if it is unchanged."""
    puzzle = found.puzzle if found.puzzle and (checked or found.puzzle != current.result.puzzle) else None
    keys = {key: value for key, value in found.keys.items() if key not in current.line or current.line[key] != value}
    dropped = [key for key in found.dropped if key in current.own]
    doubts = [note.to_dict() for note in found.doubted if note not in current.result.doubts]
    if not (puzzle or keys or dropped or doubts):
        return None
    fresh = replace(current, result=solved(puzzle), confirmed=False) if puzzle else current
    edit = Edit(current.id, fresh.line, puzzle is not None, keys, dropped, doubts)
    return replace(edit, line=edited(fresh, edit).line)


def describe(current: Listing, edit: Edit) -> str:
    keys = [key if key in WORDING_KEYS else f'"{key}"' for key in (*edit.keys, *edit.dropped)]
    keys += ["doubts"] if edit.doubts else []
    if edit.new_puzzle:
        return f"corrected {current.name}" + (f", and changed its {', '.join(keys)}" if keys else "")
    return f"changed the {', '.join(keys)} of {current.name}"


def _linked_puzzle(link: object) -> Puzzle | None:
    entries = read_text(link) if isinstance(link, str) and is_pasted(link) else []
    return entries[0].puzzle if entries and isinstance(entries[0], Entry) else None

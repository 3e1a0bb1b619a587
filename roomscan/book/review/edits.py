"""What a person meant by an edited line: the difference from the line that they opened."""

from __future__ import annotations

from dataclasses import dataclass, field

from roomscan.book.storing.changes import Edit
from roomscan.book.storing.folder import Json
from roomscan.book.storing.listing import BOOKKEEPING, LINK_KEYS, PUZZLE_KEYS, WORDING_KEYS, WORKED_OUT, Listing
from roomscan.book.storing.parts import differing_parts, name_parts, name_some, parts_of, size_of
from roomscan.notes import Note, parse_notes
from solver import Puzzle
from solver.formats import Entry, from_dict, is_pasted, read_text
from solver.model import name_cell

NOT_A_PERSONS = *PUZZLE_KEYS, "stars", "doubts", *WORKED_OUT, *BOOKKEEPING
FIELDS = {"label": "number", "printed_grade": "printed grade"}  # as the page calls them
LONGEST_VALUE = 40  # letters in a summary


@dataclass(frozen=True)
class Difference:
    puzzles: tuple[Puzzle, Puzzle] | None = None  # as it was opened and as it is now, if those differ
    keys: Json = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    doubted: tuple[Note, ...] = ()  # the doubts that were added
    settled: tuple[Note, ...] = ()  # and those that were answered
    ignored: tuple[str, ...] = ()  # changed keys whose values are worked out

    def __bool__(self) -> bool:
        return self != Difference()


def difference(opened: Json, line: Json) -> Difference:
    """A corrected puzzle answers all its doubts. Raises `PuzzleError` if the line no longer holds a puzzle."""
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
        None if after == before else (before, after),
        keys,
        tuple(key for key in opened if key not in line and key not in NOT_A_PERSONS),
        tuple(note for note in now if note not in was and after == before),
        tuple(note for note in was if note not in now or after != before),
        tuple(key for key in ignored if after == before or key in LINK_KEYS),
    )


def make_edit(current: Listing, found: Difference) -> Edit | None:
    """What is new in `found`; None if the puzzle is so already."""
    puzzle, parts, whole = current.result.puzzle, {}, False
    if found.puzzles and found.puzzles[1] != puzzle:
        before, after = found.puzzles
        whole = len({size_of(before), size_of(after), size_of(puzzle)}) > 1
        present = {} if whole else parts_of(puzzle)
        wanted = parts_of(after) if whole else differing_parts(before, after)
        parts, puzzle = {name: value for name, value in wanted.items() if whole or present[name] != value}, after
    keys = {key: value for key, value in found.keys.items() if key not in current.line or current.line[key] != value}
    dropped = [key for key in found.dropped if key in current.own]
    doubts = [note.to_dict() for note in found.doubted if note not in current.result.doubts]
    settled = [current.doubt_key(note) for note in current.result.doubts if note in found.settled]
    if not (parts or keys or dropped or doubts or settled):
        return None
    return Edit(current.id, parts, size_of(puzzle) if parts else (), whole, keys, dropped, doubts, settled)


def clashes(current: Listing, found: Difference) -> bool:
    """Whether a part of the puzzle that `found` sets has been set otherwise since."""
    if not found.puzzles or current.result.puzzle in found.puzzles:
        return False
    if len({size_of(one) for one in (*found.puzzles, current.result.puzzle)}) > 1:
        return True
    ours, theirs = (differing_parts(found.puzzles[0], one) for one in (found.puzzles[1], current.result.puzzle))
    return any(ours[name] != theirs[name] for name in ours.keys() & theirs.keys())


def describe(current: Listing, edit: Edit) -> str:
    """Such as "corrected No. 12: the clue at row 2, column 3"."""
    news = [
        f"its {FIELDS.get(key, key) if key in WORDING_KEYS else repr(key)} to {_shown(value)}"
        for key, value in edit.keys.items()
    ]
    news += [f"{key!r} to nothing" for key in edit.dropped] + ["its doubts"] * bool(edit.doubts)
    if edit.parts:
        what = "the whole grid, now {} x {}".format(*edit.size) if edit.whole else name_parts(edit.parts)
        return f"corrected {current.name}: {what}" + (f"; and changed {', '.join(news)}" if news else "")
    doubts = [doubt for doubt in current.result.doubts if current.doubt_key(doubt) in edit.settled]
    places = name_some(list(dict.fromkeys(name_cell(cell) for doubt in doubts for cell in doubt.cells)))
    checked = f"checked {current.name}" + (f" at {places}" if places else "")
    if not news:
        return checked
    return f"{checked}; and changed {', '.join(news)}" if doubts else f"changed {current.name}: {', '.join(news)}"


def _shown(value: object) -> str:
    text = "nothing" if value is None else f'"{value}"'
    return text if len(text) <= LONGEST_VALUE else f'{text[:LONGEST_VALUE]}..."'


def _linked_puzzle(link: object) -> Puzzle | None:
    entries = read_text(link) if isinstance(link, str) and is_pasted(link) else []
    return entries[0].puzzle if entries and isinstance(entries[0], Entry) else None

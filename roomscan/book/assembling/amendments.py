"""What a collection's changes add up to, and a puzzle with its edits laid over it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from roomscan.book.storing.changes import Action, Addition, BookHistory, Dismissal, Edit, Placing, Removal, Withdrawal
from roomscan.book.storing.folder import Json
from roomscan.book.storing.history import Change
from roomscan.book.storing.listing import LINK_KEYS, WORDING_KEYS, Listing
from roomscan.book.storing.parts import cells_of, parts_of, puzzle_of, shifted, size_of
from roomscan.book.storing.records import parse_wording
from roomscan.notes import Note, parse_notes
from roomscan.result import Result
from solver import Puzzle

OUTCOME_DOUBTS = "puzzle", "time", "size"  # the kinds that explain a status, and so say nothing of another puzzle


@dataclass
class Amendments:
    """The sum of the changes that are in force."""

    edits: dict[str, list[Edit]] = field(default_factory=dict)
    added: dict[str, tuple[Json, Json]] = field(default_factory=dict)  # a line, and the keys that a person gave it
    kept: set[str] = field(default_factory=set)  # are puzzles, whatever a run makes of their grids
    placed: dict[str, Placing] = field(default_factory=dict)
    removed: dict[str, Change[Action]] = field(default_factory=dict)
    dismissed: set[str] = field(default_factory=set)  # the keys of points and items
    unmade: set[str] = field(default_factory=set)  # whose adding or placing has been undone


def add_up(history: BookHistory) -> Amendments:
    total, in_force = Amendments(), {change.number for change in history.in_force()}
    for change in history.changes:
        match change.action, change.number in in_force:
            case Edit() as edit, True:
                total.edits.setdefault(edit.id, []).append(edit)
                total.dismissed.update(edit.settled)
            case Addition(lines, keys), True:
                total.added |= {line["id"]: (line, keys.get(line["id"], {})) for line in lines}
            case Addition(lines), False:
                total.unmade.update(line["id"] for line in lines)
            case Placing(name) as placing, True:
                covered = total.placed[name].covers if name in total.placed else ()
                total.placed[name] = replace(placing, covers=[*covered, *placing.covers])
                total.edits[name] = [_carried_over(edit, placing) for edit in total.edits.get(name, [])]
                total.added.pop(name, None)
                total.removed.pop(name, None)
            case Placing(name), False:
                total.unmade.add(name)
            case Removal(name), True:
                total.removed[name] = change
            case Withdrawal(line), False:
                total.added.setdefault(line["id"], (line, {}))
                total.kept.add(line["id"])
            case Dismissal(points, item), True:
                total.dismissed.update((*points, item))
    return total


def restoring(listing: Listing, keys: Json) -> list[Edit]:
    """The edits that make any reading of a page into what a line of the list had made of it."""
    if not listing.corrected:
        return [Edit(listing.id, keys=keys)] if keys else []
    puzzle, doubts = listing.result.puzzle, [doubt.to_dict() for doubt in listing.result.doubts]
    return [Edit(listing.id, parts_of(puzzle), size_of(puzzle), True, vars(listing.wording) | keys, doubts=doubts)]


def edited(read: Listing, edits: Sequence[Edit], solve: Callable[[Puzzle], Result]) -> Listing:
    """Each part and key is as the last edit of it says, and otherwise as it was read."""
    parts, size = parts_of(read.result.puzzle), size_of(read.result.puzzle)
    doubts, wording, own = list(read.result.doubts), read.wording, read.own
    touched: Json = {}
    misfits: list[str] = []
    written: list[Json] = []
    for edit in edits:
        if edit.whole:
            parts, size, doubts, misfits = dict(edit.parts), (edit.size[0], edit.size[1]), [], []
        elif edit.parts and tuple(edit.size) != size:
            misfits.append("{} x {}".format(*edit.size))
        else:
            parts |= edit.parts
            touched |= edit.parts
        if edit.parts:
            own = {key: value for key, value in own.items() if key not in LINK_KEYS}  # they would show the old puzzle
        own = {key: value for key, value in (own | edit.keys).items() if key not in (*WORDING_KEYS, *edit.dropped)}
        wording = parse_wording(vars(wording) | edit.keys)
        written += edit.doubts
    result, puzzle = read.result, puzzle_of(parts, size)
    if puzzle != result.puzzle:
        result = solve(puzzle)
        doubts = [*(one for one in doubts if not _is_answered(one, touched)), *result.doubts]
    result = replace(result, doubts=tuple(dict.fromkeys([*doubts, *parse_notes(written, puzzle)])))
    confirmed = read.confirmed and puzzle == read.result.puzzle
    changed = replace(read, result=result, wording=wording, own=own, confirmed=confirmed, corrected=True)
    return replace(changed, read=read, misfits=tuple(dict.fromkeys(misfits)))


def _is_answered(doubt: Note, touched: Json) -> bool:
    is_about_genre = doubt.kind == "genre" and "genre" in touched
    clues = cells_of({name: None for name in touched if name.startswith("clue")})
    is_about_clues = doubt.kind == "clue" and bool(doubt.cells) and set(doubt.cells) <= set(clues)
    return doubt.kind in OUTCOME_DOUBTS or is_about_genre or is_about_clues


def _carried_over(edit: Edit, placing: Placing) -> Edit:
    """An earlier edit, for the grid as it is placed now."""
    if placing.shift is None or edit.whole:
        return replace(edit, parts={}, whole=False, doubts=())
    return replace(edit, parts=shifted(edit.parts, *placing.shift), size=placing.grid["size"])

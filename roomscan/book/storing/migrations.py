"""Bring what an earlier release stored into today's form.

The first release (commit 743f132) had no history: it kept corrections in puzzles.jsonl alone, where they are found
as any edited line is. The second (commit dfcce2c) stored the whole puzzle with each correction.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from roomscan.book.storing.changes import Action, Addition, Edit, Placing, point_key
from roomscan.book.storing.exports import written_digests
from roomscan.book.storing.folder import Folder, Json
from roomscan.book.storing.history import History, Row, Undoing
from roomscan.book.storing.outlines import overlap
from roomscan.book.storing.parts import differing_parts, parts_of, size_of
from roomscan.book.storing.records import GridRecord, parse_result
from roomscan.result import Result

FIRST_RELEASE_SKIPS = {  # its records hold only a word
    "cut-off": ("cut-off", "a grid is cut off by the edge of the page"),
    "no-rooms": ("unreadable", "a grid shows no rooms that could be read"),
    "filled": ("answer", "a grid is printed full, like an answer or a table"),
}


def upgrade_record(record: Json) -> Json:
    for grid in record["grids"]:
        if isinstance(grid.get("skipped"), str):
            reason, message = FIRST_RELEASE_SKIPS[grid["skipped"]]
            grid["skipped"] = {"reason": reason, "message": message, "corners": None}
    return record


def is_outdated(folder: Folder) -> bool:
    return "written" in (folder.read("book") or {})


def first_release_ids(folder: Folder) -> list[str]:
    """The puzzles that it has ever listed, so that one whose line is gone stays removed."""
    state = folder.read("book") or {}
    return [*state.get("listed", ()), *state.get("removed", ())]


def pzprv3_digests(folder: Folder) -> dict[str, list[str]]:
    return written_digests(folder, "pzprv3") or written_digests(folder, "book")


def move_digests(folder: Folder) -> None:
    """Both releases kept the exports' digests in book.json. Call this before that is written."""
    if written := written_digests(folder, "book"):
        own = {name: digests for name, digests in written.items() if name.startswith("pzprv3/")}
        for ledger, names in ("pzprv3", own.keys()), ("exports", written.keys() - own.keys()):
            if folder.read(ledger) is None:
                folder.write(ledger, {"written": {name: written[name] for name in sorted(names)}})


def upgrade_history(grids: Mapping[str, Sequence[GridRecord]], rows: list[Row]) -> list[Row]:
    """Each correction becomes its difference from the puzzle as it then was. `grids` are each page's, as read."""
    read = {grid.id: grid.outcome for own in grids.values() for grid in own if isinstance(grid.outcome, Result)}
    past: History[tuple[str, Result | None, bool] | None] = History(Path())  # each puzzle as a change left it
    upgraded = []
    for number, kind, text, summary, *rest in rows:
        old = json.loads(text)
        name, left = old.get("id"), None
        new: Action | None = None
        own = [step for change in past.in_force() if isinstance(step := change.action, tuple) and step[0] == name]
        readings = [read.get(name), *(result for _, result, is_reading in own if is_reading)]
        if kind == "placing":
            grid = GridRecord.from_dict(old["grid"], 1)
            covered = [other.id for other in grids.get(old["leaf"], ()) if overlap(other.corners, grid.corners)]
            new = Placing(name, old["leaf"], old["grid"], [other for other in covered if other != name])
            left = name, grid.outcome if isinstance(grid.outcome, Result) else None, True
        elif kind == "edit" and json.loads(summary).startswith("added "):
            new, left = Addition([old["line"]], {name: old["keys"]}), (name, parse_result(old["line"]), True)
        elif kind == "edit":
            new = _edit(old, own[-1][1] if own else read.get(name), readings[-1])
            left = (name, parse_result(old["line"]), False) if old["new_puzzle"] else None
        past.add(Undoing(old["number"]) if kind == "undoing" else left, "", "command")
        upgraded.append((number, *(_stored(new) if new else (kind, text)), summary, *rest))
    return upgraded


def _edit(old: Json, before: Result | None, reading: Result | None) -> Edit:
    edit = Edit(old["id"], keys=old["keys"], dropped=old["dropped"], doubts=old["doubts"])
    if not old["new_puzzle"]:
        return edit
    after = parse_result(old["line"]).puzzle
    if before is None or reading is None or size_of(before.puzzle) != size_of(after):
        return replace(edit, parts=parts_of(after), size=size_of(after), whole=True)
    settled = [point_key(edit.id, reading.puzzle, doubt.message) for doubt in reading.doubts]
    return replace(edit, parts=differing_parts(before.puzzle, after), size=size_of(after), settled=settled)


def _stored(action: Action) -> tuple[str, str]:
    return type(action).__name__.lower(), json.dumps(vars(action))

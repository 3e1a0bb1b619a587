"""Take what a person changed in puzzles.jsonl or a pzprv3 file into the history."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field

from roomscan.book.assembling.assemble import Book
from roomscan.book.assembling.items import doubt_point
from roomscan.book.exports.pzprv3 import pzprv3_file, pzprv3_path
from roomscan.book.review.edits import Difference, describe, difference, make_edit
from roomscan.book.storing.book_folder import LIST, Folder, Manifest, digest, digest_of
from roomscan.book.storing.captions import Wording
from roomscan.book.storing.changes import Dismissal, Edit, Removal, Undoing, add_up, standing
from roomscan.book.storing.listing import Listing, is_intact, solved
from roomscan.book.storing.old_history import History
from roomscan.book.storing.records import Json
from roomscan.errors import InputError
from solver import PuzzleError
from solver.formats import decode_text, from_dict, read_text, to_pzprv3

ID = re.compile(r"\w[\w-]{0,99}")  # it names a file


@dataclass(frozen=True)
class Editable:
    """The content of the files that a person may edit, at one moment."""

    list: bytes | None
    pzprv3: dict[str, bytes]  # by path

    @classmethod
    def read(cls, folder: Folder) -> Editable:
        paths = (f"pzprv3/{path.name}" for path in (folder.path / "pzprv3").glob("*.pzprv3"))
        return cls(read_list(folder), {path: data for path in paths if (data := folder.content(path)) is not None})


def read_list(folder: Folder) -> bytes | None:
    try:
        return folder.list.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError("unreadable", f"{folder.list} cannot be read: {error.strerror}; check the file") from None


@dataclass
class Intake:
    """Adds to `history`, in memory. `book` is the collection before that."""

    folder: Folder
    state: Manifest
    history: History
    book: Book
    notices: list[str] = field(default_factory=list)  # what was not taken, and why
    absorbed: dict[str, str] = field(default_factory=dict)  # the digest of each edited file that need not be kept
    keeps_list: bool = False  # the list holds something that was not taken
    corrected: set[str] = field(default_factory=set)

    def take(self, files: Editable) -> None:
        """Raises if a line or a file does not parse."""
        if self.history.listed is None:
            self.history.listed = dict.fromkeys([*self.state.listed, *self.state.removed], 0)
        if files.list is not None:
            self._take_list(files.list)
        for listing in self.book.listings:
            if (data := files.pzprv3.get(path := pzprv3_path(listing.id))) and listing.id not in self.corrected:
                self._take_file(listing, path, data)

    def _take_list(self, data: bytes) -> None:
        try:
            texts = decode_text(data).split("\n")
        except PuzzleError as error:
            raise InputError("unreadable", f"{self.folder.list}: {error}") from None
        names: dict[str, None] = {}
        for number, text in enumerate(texts, 1):
            try:
                if text.strip():
                    line = _identified(json.loads(text), names)
                    names[line["id"]] = None
                    self._take_line(line)
            except (ValueError, RecursionError) as error:
                message = f"{self.folder.list}, line {number}: {error}; mend or remove it"
                raise InputError("malformed", message) from None
        self._take_absences(names)
        listed = self.history.listed or {}
        typed = {name: listed.get(name, 0) for name in names if name in listed or name not in self.book.removed}
        self.history.listed = typed | listed

    def _take_line(self, line: Json) -> None:
        name, history = line["id"], self.history
        current = self.book.by_id.get(name) or self.book.removed.get(name)
        opened = history.line(name, line.get("seal"))
        is_first_sight = opened is None
        if current is None and (is_first_sight or difference(opened or {}, line)):
            self._add(line)
        elif current and opened is not None:
            self._edit(current, opened, line)
        elif current and (line.get("corrected") or not is_intact(line)):  # as the first release kept a change
            self._edit(current, _as_first_listed(current, line), line)
        history.remember(line)
        if name in self.book.removed:
            self._put_back(self.book.removed[name])

    def _add(self, line: Json) -> None:
        name, listing = line["id"], _intact_listing(line)
        if listing is None:
            fresh = Listing(name, solved(from_dict(line).puzzle), corrected=True).line
            listing = Listing.of_line(fresh | {key: line.get(key) for key in ("input", "page", "crop")})
        edit = Edit(name, listing.line, listing.corrected, difference(listing.line, line).keys)
        if edit not in [change.action for change in standing(self.history.changes)]:
            self.history.add(edit, f"added {line.get('label') or name}", "list")

    def _edit(self, current: Listing, opened: Json, line: Json) -> None:
        found = difference(opened, line)
        if not found:
            return
        is_stale = opened.get("seal") != current.line["seal"]
        fingerprint = digest_of([opened.get("seal"), line])
        if is_stale and any(change.fingerprint == fingerprint for change in self.history.changes):
            return
        if found.ignored:
            self.keeps_list = True
            self.notices.append(
                f"{LIST}: {', '.join(found.ignored)} of {current.name} is worked out, and was not taken"
            )
        if edit := make_edit(current, found):
            summary = describe(current, edit)
            if edit.new_puzzle and is_stale and current.corrected and from_dict(opened).puzzle != current.result.puzzle:
                summary += ", in place of a correction made since that line was opened"
            self.history.add(edit, summary, "list", fingerprint)
            if edit.new_puzzle:
                self.corrected.add(current.id)
        settled = [] if edit and edit.new_puzzle else [one for one in current.result.doubts if one in found.settled]
        if settled:
            points = [doubt_point(current.id, current.result.puzzle, doubt).key for doubt in settled]
            self.history.add(Dismissal(points), f"dismissed doubts of {current.name}", "list", fingerprint)

    def _put_back(self, listing: Listing) -> None:
        """A deleted line may be pasted back. One that was removed in the review is there because the file is old."""
        removal = add_up(self.history.changes).removed[listing.id]
        if removal.origin == "list":
            self.history.add(Undoing(removal.number), f"put {listing.name} back", "list")
        elif listing.id not in (self.history.listed or {}):
            self.notices.append(f"{LIST} is older than change {removal.number}, so {listing.name} stays removed")

    def _take_absences(self, names: dict[str, None]) -> None:
        """A line is missing by a person's will only if the file that they opened had it."""
        listed, shown = self.history.listed or {}, self.book.by_id
        opened = max((listed[name] for name in names if name in listed), default=0)
        missing = [name for name in shown if name in listed and name not in names]
        newer = [name for name in missing if not names or listed[name] > opened]
        if newer and not names:
            self.notices.append(f"{LIST} was empty, so nothing was removed, and it is written again")
        elif newer:
            listed |= dict.fromkeys(newer, opened)
            which = ", ".join(shown[name].name for name in newer[:5]) + (", ..." if len(newer) > 5 else "")
            self.notices.append(
                f"{LIST} seems to be an older copy: it lacks the latest additions ({which}), which are kept;"
                " delete their lines once more to remove them"
            )
        for name in missing:
            if name not in newer:
                self.history.add(Removal(name), f"removed {shown[name].name}", "list")
        kept = [name for name in names if name in listed and name not in self.state.removed]
        if kept != [name for name in listed if name in names and name not in self.state.removed]:
            self.keeps_list = True
            self.notices.append(f"{LIST}: the lines were put back in the book's order")

    def _take_file(self, listing: Listing, path: str, data: bytes) -> None:
        ours = self.state.written.get(path, [])
        if not ours or digest(data) in ours:
            return
        entries = read_text(data)
        if not entries or isinstance(entry := entries[0], PuzzleError):
            why = entries[0] if entries else "it holds no puzzle"
            raise InputError("malformed", f"{self.folder.path / path}: {why}; mend or remove it")
        forms = [pzprv3_file(entry.puzzle, wording) or b"" for wording in (listing.wording, Wording())]
        is_new = to_pzprv3(entry.puzzle) != to_pzprv3(listing.result.puzzle) and not {*map(digest, forms)} & {*ours}
        if is_new and (edit := make_edit(listing, Difference(puzzle=entry.puzzle))):
            self.history.add(edit, describe(listing, edit), "pzprv3")
        if decode_text(data).split() in [decode_text(form).split() for form in forms]:  # it holds nothing else
            self.absorbed[path] = digest(data)


def _identified(line: object, earlier: dict[str, None]) -> Json:
    """A line with an id of its own. One that was typed in, or copied from another, is given one."""
    if not isinstance(line, dict):
        raise ValueError("a line must hold one puzzle")
    name = line.get("id")
    if isinstance(name, str) and ID.fullmatch(name) and name not in earlier:
        return line
    name = f"added-{digest_of(line)[:8]}"
    while name in earlier:
        name = f"added-{digest_of(name)[:8]}"
    return line | {"id": name, "seal": None}


def _intact_listing(line: Json) -> Listing | None:
    """A line from another collection, or from this one before its records were lost, keeps its doubts."""
    try:
        return Listing.of_line(line) if is_intact(line) else None
    except (KeyError, TypeError):
        return None


def _as_first_listed(current: Listing, line: Json) -> Json:
    """What a line that the history does not know was, as far as its page's record tells."""
    stale = {key: line[key] for key in line if key in current.line and key not in ("label", "doubts", *current.own)}
    printed = {key: current.line.get(key) for key in ("genre", "rows", "cols", "rooms", "clues", "walls", "stars")}
    wording = vars(current.wording)
    opened = current.line | stale | printed | wording
    if not is_intact(line) and from_dict(line).puzzle == current.result.puzzle:
        opened["url"] = current.line["url"]
    return opened

"""Take what a person changed in puzzles.jsonl or a pzprv3 file into the history."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field, replace

from roomscan.book.assembling.amendments import add_up
from roomscan.book.assembling.assemble import Book
from roomscan.book.review.edits import Difference, clashes, describe, difference, make_edit
from roomscan.book.storing import migrations
from roomscan.book.storing.archive import Archive
from roomscan.book.storing.book_folder import LIST, BookFolder, Stamp, stamps_in
from roomscan.book.storing.captions import Wording
from roomscan.book.storing.changes import Addition, BookHistory, Dismissal, Removal, Withdrawal
from roomscan.book.storing.folder import Json, digest, digest_of
from roomscan.book.storing.history import Undoing
from roomscan.book.storing.inputs import PAGE_OF_ID
from roomscan.book.storing.listing import Listing, is_intact
from roomscan.book.storing.memo import Memo
from roomscan.book.storing.pzprv3 import pzprv3_file, pzprv3_path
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
    def read(cls, folder: BookFolder, memo: Memo) -> Editable:
        stamps = {f"pzprv3/{name}": stamp for name, stamp in stamps_in(folder.path / "pzprv3").items()}
        files = {path: memo(path, _content, folder, path, stamp) for path, stamp in stamps.items()}
        return cls(read_list(folder), {path: data for path, data in files.items() if data is not None})


def _content(folder: BookFolder, path: str, _: Stamp) -> bytes | None:
    return folder.content(path)


def read_list(folder: BookFolder) -> bytes | None:
    try:
        return folder.list.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError("unreadable", f"{folder.list} cannot be read: {error.strerror}; check the file") from None


@dataclass
class Intake:
    """Adds to `history` and `archive`, in memory. `book` is the collection before that."""

    folder: BookFolder
    files: Editable
    history: BookHistory
    archive: Archive
    book: Book
    notices: list[str] = field(default_factory=list)  # what was not taken, and why
    written: dict[str, list[str]] = field(default_factory=dict)  # each pzprv3 file's digests as this program wrote it
    absorbed: set[str] = field(default_factory=set)  # the edited pzprv3 files that need not be kept
    keeps_list: bool = False  # the list holds something that was not taken
    recovering: list[str] = field(default_factory=list)  # pages, still unread, of a list that had lost its history
    recovered: list[str] = field(default_factory=list)  # and those whose removals have now been found
    _corrected: set[str] = field(default_factory=set)
    _added: dict[str, tuple[Json, Json]] = field(default_factory=dict)

    def take(self, withdraw: bool) -> None:
        """Raises if a line or a file does not parse."""
        self.written, self.recovering = migrations.pzprv3_digests(self.folder), self.book.survey.readings.recovering
        if self.files.list is not None:
            self._take_list(self.files.list)
        for name, listing in self.book.by_id.items():
            data = self.files.pzprv3.get(path := pzprv3_path(name))
            if data and data != listing.pzprv3 and name not in self._corrected:
                self._take_file(listing, path, data)
        if withdraw:
            self._note_withdrawals()

    def _take_list(self, data: bytes) -> None:
        is_ours = self.archive.listed and data == b"".join(listing.text for listing in self.book.by_id.values())
        names = dict.fromkeys(self.book.by_id) if is_ours else self._take_lines(data)
        if self.archive.listed is None:
            self._recover(names)
        self._take_additions()
        self._take_absences(names)
        listed = self.archive.listed or {}
        typed = {name: listed.get(name, 0) for name in names if name in listed or name not in self.book.removed}
        self.archive.listed = typed | listed

    def _take_lines(self, data: bytes) -> dict[str, None]:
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
        return names

    def _take_line(self, line: Json) -> None:
        name = line["id"]
        current = self.book.by_id.get(name) or self.book.removed.get(name)
        opened = line if current and line == current.line else self.archive.line(name, line.get("seal"))
        if current is None and (opened is None or difference(opened, line)):
            self._add(line)
        elif current and opened is not None:
            self._edit(current, opened, line)
        elif current and (line.get("corrected") or not is_intact(line)):  # there is no history of it
            self._edit(current, _as_read(current, line), line)
        self.archive.remember(line)
        if name in self.book.removed:
            self._put_back(self.book.removed[name])

    def _add(self, line: Json) -> None:
        name, listing = line["id"], _intact_listing(line)
        if listing is None:
            fresh = Listing(name, self.archive.result(from_dict(line).puzzle), corrected=True).line
            listing = Listing.of_line(fresh | {key: line.get(key) for key in ("input", "page", "crop", "corners")})
        self._added[name] = listing.line, difference(listing.line, line).keys

    def _take_additions(self) -> None:
        """One change for each puzzle; but one for all, if there is nothing but the list."""
        is_whole_list = len(self._added) > 1 and not self.book.by_id and not self.history.changes
        for names in [list(self._added)] if is_whole_list else [[name] for name in self._added]:
            lines, keys = [self._added[name][0] for name in names], {name: self._added[name][1] for name in names}
            summary = f"added {keys[names[0]].get('label') or lines[0]['label'] or names[0]}"
            if is_whole_list:
                summary = f"took over the {len(names)} puzzles of {LIST}, which had no history"
            self.history.add(Addition(lines, {name: own for name, own in keys.items() if own}), summary, "list")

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
        if (edit := make_edit(current, found)) is None:
            return
        summary = describe(current, edit)
        if edit.parts:
            self._corrected.add(current.id)
            summary += ", in place of a correction made since that line was opened" * clashes(current, found)
        is_dismissal = not (edit.parts or edit.keys or edit.dropped or edit.doubts)
        self.history.add(Dismissal(edit.settled) if is_dismissal else edit, summary, "list", fingerprint)

    def _put_back(self, listing: Listing) -> None:
        """A deleted line may be pasted back. One that was removed in the review is there because the file is old."""
        removal = add_up(self.history).removed[listing.id]
        if removal.origin == "list":
            self.history.add(Undoing(removal.number), f"put {listing.name} back", "list")
        elif listing.id not in (self.archive.listed or {}):
            self.notices.append(f"{LIST} is older than change {removal.number}, so {listing.name} stays removed")

    def _recover(self, names: dict[str, None]) -> None:
        """With no history, a puzzle that is not in the list was removed if its page has a line or a crop."""
        self.archive.listed = dict.fromkeys(migrations.first_release_ids(self.folder), 0)
        if names and not self.archive.listed:
            seen = [*names, *(path.name for path in (self.folder.path / "crops").glob("*.jpg"))]
            self.recovering = sorted({found["page"] for name in seen if (found := PAGE_OF_ID.match(name))})

    def _take_absences(self, names: dict[str, None]) -> None:
        """A line is missing by a person's will only if the file that they opened had it."""
        listed, shown = self.archive.listed or {}, self.book.by_id
        read = {page.name for page in self.book.pages if page.record.shape}.intersection(self.recovering)
        self.recovered, self.recovering = sorted(read), [page for page in self.recovering if page not in read]
        opened = max((listed[name] for name in names if name in listed), default=0)
        missing = [name for name in shown if name not in names and (name in listed or shown[name].page_name in read)]
        newer = [name for name in missing if not names or listed.get(name, 0) > opened]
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
        kept = [name for name in names if name in listed]
        if self.archive.has_history and kept not in (
            [name for name in order if name in names and name in listed] for order in (listed, shown)
        ):
            self.keeps_list = True
            self.notices.append(f"{LIST}: the lines were put back in the book's order")

    def _take_file(self, listing: Listing, path: str, data: bytes) -> None:
        ours = self.written.get(path, [])
        if not ours or digest(data) in ours:
            return
        entries = read_text(data)
        if not entries or isinstance(entry := entries[0], PuzzleError):
            why = entries[0] if entries else "it holds no puzzle"
            raise InputError("malformed", f"{self.folder.path / path}: {why}; mend or remove it")
        wordings = listing.wording, replace(listing.wording, caption=listing.heading), Wording()
        forms, puzzle = [pzprv3_file(entry.puzzle, wording) or b"" for wording in wordings], listing.result.puzzle
        is_new = to_pzprv3(entry.puzzle) != to_pzprv3(puzzle) and not {*map(digest, forms)} & {*ours}
        if is_new and (edit := make_edit(listing, Difference((puzzle, entry.puzzle), settled=listing.result.doubts))):
            self.history.add(edit, describe(listing, edit), "pzprv3")
        if decode_text(data).split() in [decode_text(form).split() for form in forms]:  # it holds nothing else
            self.absorbed.add(path)

    def _note_withdrawals(self) -> None:
        """No puzzle leaves the list without a change that can be undone."""
        book, listed = self.book, self.archive.listed or {}
        gone = listed.keys() - book.by_id.keys() - book.removed.keys() - self._added.keys()
        for name in (name for name in listed if name in gone) if gone else ():
            if line := self.archive.last_line(name):
                grid = book.survey.grids.get(name)
                why = (
                    getattr(grid.grid.outcome, "message", "") if grid else "it is no longer found as a grid of its own"
                )
                why = "it is another puzzle's printed answer" if name in book.answers else why
                self.history.add(Withdrawal(line), f"left out {Listing.of_line(line).name}: {why}", "command")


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


def _as_read(current: Listing, line: Json) -> Json:
    """What a line that the history does not know was, as far as its page's record tells."""
    stale = {key: line[key] for key in line if key in current.line and key not in ("label", "doubts", *current.own)}
    printed = {key: current.line.get(key) for key in ("genre", "rows", "cols", "rooms", "clues", "walls", "stars")}
    wording = vars(current.wording)
    opened = current.line | stale | printed | wording
    if not is_intact(line) and from_dict(line).puzzle == current.result.puzzle:
        opened["url"] = current.line["url"]
    return opened

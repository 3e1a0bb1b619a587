"""A collection on disk: its pages' records with a person's changes laid over them, and the files made from both."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from roomscan.book.assembling.amendments import add_up
from roomscan.book.assembling.assemble import Assembler, Book
from roomscan.book.assembling.survey import survey
from roomscan.book.review.commands import Desk
from roomscan.book.review.intake import Editable, Intake, read_list
from roomscan.book.storing import migrations
from roomscan.book.storing.archive import Archive
from roomscan.book.storing.book_folder import LIST, BookFolder, stamp_of
from roomscan.book.storing.changes import ACTIONS, Action, BookHistory
from roomscan.book.storing.exports import Written, keep_copy, write_exports
from roomscan.book.storing.folder import digest
from roomscan.book.storing.history import FILE, Change, History, Row
from roomscan.book.storing.memo import Memo
from roomscan.book.storing.pzprv3 import pzprv3_path
from roomscan.book.storing.records import GridRecord, Readings
from roomscan.errors import InputError, OutputError
from roomscan.system.files import write_atomically

MOST_TRIES = 5  # to publish while someone keeps saving the list
EXPORT_WAIT = 600  # seconds for another process to finish the exports of a large book
ID = re.compile(rb'"id": ?"([\w-]+)"')
SQLITE_HEADER = 100  # bytes; they hold a count of the file's transactions

Command = Callable[[Desk], None]


@dataclass(frozen=True)
class Edition:
    """The collection at one moment, and what happened on the way to it."""

    book: Book
    history: BookHistory
    changes: tuple[Change[Action], ...] = ()  # that are new
    notices: tuple[str, ...] = ()
    unwritten: tuple[OutputError, ...] = ()


class Collection:
    """It keeps what it has parsed and worked out, and checks that against the files. Use it in one thread at a time."""

    def __init__(self, path: Path, create: bool = False) -> None:
        self.folder = BookFolder(Path(path))
        if not create and not self.folder.list.is_file():
            raise InputError("not-found", f"{path} holds no {LIST}; make a collection with roomscan digitise")
        self._memo, self._assembler = Memo(), Assembler()
        self._stored: tuple[object, BookHistory, Archive] | None = None  # with the stamp of their file
        self._assembled: tuple[object, Book] | None = None  # with what it was made from
        self._first_seen: frozenset[str] = frozenset()  # the ids in a list that has no history

    def look(self) -> Edition:
        """The collection as the next publishing would leave it. This writes nothing."""
        intake, book = self._draft()
        return Edition(book, intake.history, notices=tuple(intake.notices))

    def take_edits(self) -> Edition:
        """Put what was changed in the files into the history, before pages are read that it may be compared with."""
        with self.folder.locked("publishing"):
            intake, book = self._draft(withdraw=False)
            if intake.notices:  # the list itself must change, or it would be taken for a second saving
                return self._publish(*self._draft())
            return Edition(book, intake.history, tuple(self._record(intake) if intake.files.list is not None else ()))

    def publish(self, command: Command | None = None) -> Edition:
        """Take in the edited files, do `command`, and bring the list and the pzprv3 files up to date."""
        with self.folder.locked("publishing"):
            intake, book = self._draft()
            if command:
                command(Desk(book, intake.history, intake.archive))
                book = self._assemble(intake.history, intake.archive)
            return self._publish(intake, book)

    def export(self) -> Written:
        """Bring the files that show the whole book up to date. Changes can be published meanwhile."""
        from roomscan.book import exports

        with self.folder.locked("exporting", EXPORT_WAIT):
            migrations.move_digests(self.folder)
            return write_exports(self.folder, exports.files(self.look().book, self.folder.state()))

    def readings(self) -> Readings:
        return self.folder.readings(self._memo)

    def is_published(self, edition: Edition) -> bool:
        """Whether nothing has been changed or edited since `edition`."""
        intake, book = self._draft()
        is_listed = intake.files.list == b"".join(listing.text for listing in book.by_id.values())
        return is_listed and intake.history.changes == edition.history.changes and not self._stale_pzprv3(intake, book)

    def _publish(self, intake: Intake, book: Book) -> Edition:
        changes, notices = [], []
        for _ in range(MOST_TRIES):
            for listing in book.by_id.values():
                intake.archive.remember(listing.line)
            changes += self._record(intake)
            notices += intake.notices
            if written := self._write(intake, book):
                notices += written.notices
                return Edition(book, intake.history, tuple(changes), tuple(notices), tuple(written.failures))
            intake, book = self._draft()
        raise OutputError("busy", f"{self.folder.list} keeps changing; its edits so far are kept, so try again")

    def _draft(self, withdraw: bool = True) -> tuple[Intake, Book]:
        """The collection with the edits in its files taken in, in memory."""
        files, (history, archive) = Editable.read(self.folder, self._memo), self._load()
        self._first_seen = frozenset(() if archive.seals else map(bytes.decode, ID.findall(files.list or b"")))
        intake = Intake(self.folder, files, history, archive, self._assemble(history, archive))
        intake.take(withdraw)
        return intake, self._assemble(history, archive) if history.unsaved else intake.book

    def _assemble(self, history: BookHistory, archive: Archive) -> Book:
        amendments, listed = add_up(history), self._first_seen.union(name for name, _ in archive.seals)
        read = self._memo(None, survey, self.readings(), [*amendments.placed.values()], listed)
        inputs = read, amendments, len(archive.results)
        if not self._assembled or self._assembled[0] != inputs:
            book = self._assembler.assemble(read, amendments, archive)
            self._assembled = (read, amendments, len(archive.results)), book
        return self._assembled[1]

    def _load(self) -> tuple[BookHistory, Archive]:
        """Copies, to add to."""
        stamp = self._history_stamp()
        if not self._stored or self._stored[0] != stamp:
            archive = Archive.load(self.folder)
            self._stored = stamp, History.load(self.folder, ACTIONS, partial(self._upgrade, archive)), archive
        _, history, archive = self._stored
        return replace(history, changes=list(history.changes)), archive.copy()

    def _history_stamp(self) -> object:
        path = self.folder.work / FILE
        with suppress(OSError), path.open("rb") as file:
            return stamp_of(path.stat()), file.read(SQLITE_HEADER)
        return None

    def _upgrade(self, archive: Archive, rows: list[Row]) -> list[Row]:
        grids: dict[str, list[GridRecord]] = {}
        listed = frozenset(name for name, _ in archive.seals)
        for one in self._memo(None, survey, self.readings(), [], listed).grids.values():
            grids.setdefault(one.page.name, []).append(one.grid)
        return migrations.upgrade_history(grids, rows)

    def _record(self, intake: Intake) -> list[Change[Action]]:
        """In an order after any step of which the next run finds the same edits, or finds them taken."""
        new = intake.history.unsaved
        self.folder.update_state(recovering=sorted({*intake.recovering, *intake.recovered}))
        intake.history.save()
        self._save(intake)
        self.folder.update_state(recovering=intake.recovering)
        return new

    def _save(self, intake: Intake) -> None:
        intake.archive.save()
        history = replace(intake.history, changes=list(intake.history.changes))
        self._stored = self._history_stamp(), history, intake.archive.copy()

    def _write(self, intake: Intake, book: Book) -> Written | None:
        """None, with nothing written, if the list was saved meanwhile."""
        notices, failures = [], []
        try:
            if intake.keeps_list and intake.files.list:
                notices.append(keep_copy(self.folder, LIST, intake.files.list))
            if not self._write_list(intake, book):
                return None
        except OutputError as error:
            failures.append(error)
        written = self._write_pzprv3(intake, book)
        return Written(notices + written.notices, failures + written.failures)

    def _write_list(self, intake: Intake, book: Book) -> bool:
        """Replace the list, unless it is no longer the one whose edits were taken."""
        data, archive = b"".join(listing.text for listing in book.by_id.values()), intake.archive

        def is_unchanged() -> bool:
            return read_list(self.folder) == intake.files.list

        is_new = data != intake.files.list
        if not (write_atomically(self.folder.list, data, is_unchanged) if is_new else is_unchanged()):
            return False
        listed = archive.listed or {}
        edition = max(listed.values(), default=0) + 1
        archive.listed = {name: listed.get(name, edition) for name in book.by_id}
        self._save(intake)
        return True

    def _write_pzprv3(self, intake: Intake, book: Book) -> Written:
        """A file that was saved since it was read is left, for the next publishing to take."""
        stale, present = self._stale_pzprv3(intake, book), intake.files.pzprv3
        files = {name: data for name, data in stale.items() if self.folder.content(name) == present.get(name)}
        return write_exports(self.folder, files, "pzprv3", intake.absorbed) if files else Written()

    def _stale_pzprv3(self, intake: Intake, book: Book) -> dict[str, bytes | None]:
        """The content that each should have; None for one to remove."""
        present, ours = intake.files.pzprv3, intake.written
        wanted = {pzprv3_path(name): listing.pzprv3 for name, listing in book.by_id.items()}
        wanted |= dict.fromkeys((ours.keys() & present.keys()) - wanted.keys())
        # A person may have saved the very bytes that we would write. Unless noted as ours, they count as an edit again.
        unnoted = {name for name, data in wanted.items() if data and digest(data) not in ours.get(name, ())}
        return {name: data for name, data in wanted.items() if data != present.get(name) or name in unnoted}

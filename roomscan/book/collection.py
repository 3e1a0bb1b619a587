"""A collection on disk: its pages' records with a person's changes laid over them, and the files made from both."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from roomscan.book import exports
from roomscan.book.assembling.assemble import Book, Pages, assemble
from roomscan.book.review.intake import Editable, Intake, read_list
from roomscan.book.storing.book_folder import LIST, Folder, digest
from roomscan.book.storing.changes import Action, Change, Origin, add_up
from roomscan.book.storing.old_history import History
from roomscan.errors import InputError, OutputError
from roomscan.system.files import write_atomically

MOST_TRIES = 5  # to publish while someone keeps saving the list

Command = Callable[[Book, History], tuple[Action, str] | None]  # a change and its summary, from the collection as it is


@dataclass(frozen=True)
class Edition:
    """The collection at one moment, and what happened on the way to it."""

    book: Book
    history: History
    changes: tuple[Change, ...] = ()  # that are new
    notices: tuple[str, ...] = ()
    unwritten: tuple[OutputError, ...] = ()


@dataclass
class _Draft:
    """The collection with the edits in its files taken in, in memory."""

    files: Editable
    pages: Pages
    intake: Intake
    book: Book
    notices: list[str] = field(default_factory=list)


class Collection:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.folder = Folder(Path(path))
        if not create and not self.folder.list.is_file():
            raise InputError("not-found", f"{path} holds no {LIST}; make a collection with roomscan digitise")

    def look(self) -> Edition:
        """The collection as the next publishing would leave it. This writes nothing."""
        draft = self._draft()
        return Edition(draft.book, draft.intake.history, notices=tuple(draft.intake.notices))

    def take_edits(self) -> Edition:
        """Put what was changed in the files into the history, before pages are read that it may be compared with."""
        with self.folder.locked("publishing"):
            draft = self._draft()
            changes = self._record(draft) if draft.files.list is not None else []
            if draft.intake.notices:  # the list itself must change, or it would be taken for a second saving
                return self._publish(None, "list", draft, changes)
            return Edition(draft.book, draft.intake.history, tuple(changes))

    def publish(self, command: Command | None = None, origin: Origin = "review") -> Edition:
        """Take in the edited files, do `command`, and bring the list and every export up to date."""
        with self.folder.locked("publishing"):
            return self._publish(command, origin, self._draft(), [])

    def _publish(self, command: Command | None, origin: Origin, draft: _Draft, changes: list[Change]) -> Edition:
        if command and (done := command(draft.book, draft.intake.history)):
            draft.intake.history.add(*done, origin)
            draft.book = assemble(draft.pages, add_up(draft.intake.history.changes))
        notices: list[str] = []
        for _ in range(MOST_TRIES):
            for listing in draft.book.listings:
                draft.intake.history.remember(listing.line)
            changes += self._record(draft)
            unwritten = self._write(draft)
            notices += [*draft.intake.notices, *draft.notices]
            if unwritten is not None:
                return Edition(draft.book, draft.intake.history, tuple(changes), tuple(notices), tuple(unwritten))
            draft = self._draft()
        raise OutputError("busy", f"{self.folder.list} keeps changing; its edits so far are kept, so try again")

    def _draft(self) -> _Draft:
        history, state = History.load(self.folder.work), self.folder.state()
        files, pages = Editable.read(self.folder), Pages(self.folder.leaves(), self.folder.joins(), state.unread)
        intake = Intake(self.folder, state, history, assemble(pages, add_up(history.changes)))
        intake.take(files)
        is_changed = len(history.changes) > history.saved[0]
        return _Draft(files, pages, intake, assemble(pages, add_up(history.changes)) if is_changed else intake.book)

    def _record(self, draft: _Draft) -> list[Change]:
        history, written = draft.intake.history, self.folder.state().written
        new = history.changes[history.saved[0] :]
        history.save()
        absorbed = {path: sorted({*written.get(path, []), ours}) for path, ours in draft.intake.absorbed.items()}
        self.folder.update_state(written=written | absorbed, listed=[], removed=[])
        return new

    def _write(self, draft: _Draft) -> list[OutputError] | None:
        """The failures; or None, with nothing written, if the list was saved meanwhile. One failure stops no other."""
        state = self.folder.state()
        files = dict(exports.files(draft.book, state))
        after = {name: [digest(data)] for name, data in files.items()}
        either = state.written | {name: sorted({*state.written.get(name, []), *new}) for name, new in after.items()}
        self.folder.update_state(written=either)
        failures = []
        try:
            if not self._write_list(draft):
                return None
        except OutputError as error:
            failures.append(error)
        for name, ours in either.items():
            try:
                if not self._replace(name, files.get(name), ours, draft):
                    after[name] = ours
            except OutputError as error:
                failures.append(error)
                after[name] = ours
        self.folder.update_state(written=after)
        return failures

    def _write_list(self, draft: _Draft) -> bool:
        """Replace the list, unless it is no longer the one whose edits were taken."""
        data = "".join(json.dumps(listing.line) + "\n" for listing in draft.book.listings).encode()
        if draft.intake.keeps_list and draft.files.list:
            self._keep_copy(self.folder.list, draft.files.list, draft)

        def is_unchanged() -> bool:
            return read_list(self.folder) == draft.files.list

        if not (is_unchanged() if data == draft.files.list else write_atomically(self.folder.list, data, is_unchanged)):
            return False
        history = draft.intake.history
        listed = history.listed or {}
        edition = max(listed.values(), default=0) + 1
        history.listed = {name: listed.get(name, edition) for name in draft.book.by_id}
        history.save()
        return True

    def _replace(self, name: str, data: bytes | None, ours: list[str], draft: _Draft) -> bool:
        """Write an export, or remove it. False for a pzprv3 file that was saved meanwhile, and waits to be taken."""
        path, present = self.folder.path / name, self.folder.content(name)
        is_pzprv3 = path.parent == self.folder.path / "pzprv3"
        if present == data or (data is None and not is_pzprv3):
            return True
        if is_pzprv3 and present != draft.files.pzprv3.get(name):
            return False
        if present is not None and digest(present) not in ours:
            self._keep_copy(path, present, draft)
        if data is None:
            path.unlink(missing_ok=True)
        else:
            write_atomically(path, data)
        return True

    def _keep_copy(self, path: Path, content: bytes, draft: _Draft) -> None:
        spare, copy = path.with_suffix(f".edited{path.suffix}"), 1
        while spare.exists() and self.folder.content(spare.relative_to(self.folder.path)) != content:
            copy += 1
            spare = path.with_suffix(f".edited-{copy}{path.suffix}")
        write_atomically(spare, content)
        draft.notices.append(f"{path.name} was edited, and is kept as {spare.name}")

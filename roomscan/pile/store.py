"""A pile's folder, kept as a book's is: a record and a picture of each sheet, `pile.json`, and the history."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import get_args

from roomscan.book.storing.exports import Written, keep_copy, write_exports
from roomscan.book.storing.folder import Folder, digest_of
from roomscan.book.storing.history import History
from roomscan.book.storing.sources import Source
from roomscan.errors import InputError, OutputError
from roomscan.pile.decisions import Decided, Decision
from roomscan.pile.records import Points, Question, Sheet, SheetRecord
from roomscan.pile.table import Marking, Tabulator
from roomscan.system.files import replacing

MANIFEST, TABLE, HANDBACK = "pile", "marks.csv", "marked.pdf"


def is_pile(path: Path) -> bool:
    return (Folder(path).work / f"{MANIFEST}.json").is_file()


def clean_name(page: int) -> str:
    return f"clean-{page + 1}"


def writing_name(sheet: str) -> str:
    return f"{sheet}-writing"


@dataclass(frozen=True)
class Manifest:
    questions: list[Question] = field(default_factory=list)
    files: list[Source] = field(default_factory=list)
    unopened: dict[str, str] = field(default_factory=dict)  # the inputs that gave no pages, and why
    errors: dict[str, str] = field(default_factory=dict)  # the sheets that could not be read, by id
    twins: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # about the clean page
    points: list[Points] | None = None  # as the marker last gave them


class Pile:
    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)

    def manifest(self) -> Manifest:
        if not is_pile(self.folder.path):
            return Manifest()
        stored = self.folder.read(MANIFEST) or {}
        try:
            questions = [Question.from_dict(one) for one in stored["questions"]]
            rest = {key: stored[key] for key in ("unopened", "errors", "twins", "warnings", "points")}
            return Manifest(questions, [Source(**file) for file in stored["files"]], **rest)
        except (KeyError, TypeError, ValueError):
            path = self.folder.work / f"{MANIFEST}.json"
            raise InputError("unreadable", f"{path} is damaged; delete it, and mark all the sheets again") from None

    def save_manifest(self, manifest: Manifest) -> None:
        questions, files = [one.to_dict() for one in manifest.questions], list(map(asdict, manifest.files))
        self.folder.write(MANIFEST, vars(manifest) | {"questions": questions, "files": files})

    def history(self) -> History[Decision]:
        return History.load(self.folder, get_args(Decision))

    def record(self, name: str, questions: list[Question]) -> SheetRecord | None:
        """None if the sheet has not been read, or its record is damaged."""
        try:
            return SheetRecord.from_dict(self.folder.read(name) or {}, questions)
        except (KeyError, IndexError, TypeError, ValueError):
            return None

    def sheets(self, manifest: Manifest) -> list[Sheet]:
        """In the order given. A scan that was saved again with more pages keeps the ids of those that it had."""
        pages = {file: list(self._pages(file, manifest)) for file in manifest.files}
        earlier: dict[tuple[str, str], Sheet] = {}
        kept: dict[str, Sheet] = {}
        for file in sorted(pages, key=lambda file: not file.replaced):
            for sheet in pages[file]:
                content = sheet.input, sheet.record.pixels if sheet.record else sheet.id
                first = earlier.setdefault(content, sheet) if file.replaced else earlier.pop(content, sheet)
                kept[first.id] = replace(sheet, id=first.id, record=first.record)
        return [
            *(kept[sheet.id] for own in pages.values() for sheet in own if sheet.id in kept),
            *(Sheet(digest_of(name), name, 1, Path(name).name, None, why) for name, why in manifest.unopened.items()),
        ]

    def _pages(self, file: Source, manifest: Manifest) -> Iterator[Sheet]:
        short = Path(file.input).name
        has_namesake = any(one.input != file.input and one.input.endswith(os.sep + short) for one in manifest.files)
        for page in range(1, file.pages + 1):
            where = (file.input if has_namesake else short) + (f", page {page}" if file.pages > 1 else "")
            name = file.page_name(page)
            record = self.record(name, manifest.questions)
            error = None if record else manifest.errors.get(name, "it has not been read yet; mark it again")
            yield Sheet(name, file.input, page, where + " (replaced since)" * file.replaced, record, error)

    def marking(self, history: History[Decision] | None = None) -> Marking:
        manifest = self.manifest()
        decided = Decided.of(change.action for change in (history or self.history()).in_force())
        tabulator = Tabulator(manifest.questions, self.sheets(manifest), manifest.twins, manifest.warnings, decided)
        return tabulator.marking(self.folder.path)

    def write_table(self, marking: Marking) -> Written:
        """Call it with the lock on publishing."""
        return write_exports(self.folder, {TABLE: marking.to_csv()})

    def write_handback(self) -> Written:
        """Bring the marked PDF up to date. It may be large, so it is never held in memory."""
        from roomscan.pile.handback import write_handback

        written, path = Written(), self.folder.path / HANDBACK
        try:
            with self.folder.locked("exporting"):
                if path.is_file() and _file_digest(path) != (self.folder.read("handback") or {}).get("digest"):
                    written.notices.append(keep_copy(self.folder, HANDBACK, path.read_bytes()))
                with replacing(path) as file:
                    write_handback(file, self.marking(), self.folder)
                self.folder.write("handback", {"digest": _file_digest(path)})
        except OutputError as error:
            written.failures.append(error)
        return written


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

"""A run of `mark`: read the clean page, read the sheets that have no record yet, and write the table and the PDF."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from roomscan.book.storing.folder import Folder, digest_of
from roomscan.book.storing.resume import Progress, work_through
from roomscan.book.storing.sources import Source, identify, merged
from roomscan.errors import InputError, RoomscanError, UsageError, as_expected
from roomscan.pile.clean import as_list, as_points, read_clean
from roomscan.pile.records import Question
from roomscan.pile.store import HANDBACK, Manifest, Pile, clean_name, is_pile
from roomscan.pile.table import Marking
from roomscan.pile.twins import find_twins
from roomscan.request import Request
from roomscan.system.files import is_among, write_atomically
from roomscan.system.inputs import Input, open_inputs
from solver.formats import to_dict
from vision.load import Page

MOST_NAMED = 5  # files in one message


@dataclass(frozen=True)
class SheetTask:
    page: Page
    name: str
    input: str
    folder: Folder
    questions: list[Question]
    request: Request
    settings: str


def mark_pile(
    sources: Sequence[Any],
    clean: Any,
    folder: Path,
    request: Request,
    *,
    points: Sequence[float] | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Marking:
    """Sheets of earlier runs stay in the table, and so do the marker's decisions and the points last given."""
    pile = Pile(folder)
    if (pile.folder.work / "book.json").exists():
        raise UsageError("usage", f"{folder} holds a collection of puzzles; choose another folder")
    inputs, passed_over = _open(sources, clean, folder)
    given = pile.manifest().points if points is None else list(map(as_points, points))
    page = read_clean(clean, request, given)
    unopened = {one.name: problem for one in inputs if (problem := _problem(one))}
    readable = [one for one in inputs if one.name not in unopened]
    if not readable:
        causes = [f"{name}: {why}" for name, why in unopened.items()][:MOST_NAMED] or ["there is no sheet to mark"]
        raise InputError("unreadable", "; ".join(causes + _passed_over(passed_over)))
    with pile.folder.locked("lock"):
        before = pile.manifest()
        current, copies = identify(readable, before.files)
        _forget_other_puzzles(pile, before, page.questions, current)
        names = {one.name for one in inputs}
        earlier = {name: why for name, why in before.unopened.items() if name not in names and Path(name).exists()}
        files = merged(before.files, current)
        manifest = Manifest(
            page.questions, files, earlier | unopened, before.errors, before.twins, page.warnings, given
        )
        for number, picture in page.pictures.items():
            write_atomically(pile.folder.scan_path(clean_name(number)), picture)
        pile.save_manifest(manifest)
        tasks = _tasks(pile, manifest, readable, current, request)
        pending = [task for task in tasks if not _is_done(pile, task)]
        failed = list(work_through(read_sheet, pending, jobs, request.timeout, progress, len(tasks)))
        manifest = replace(manifest, errors=manifest.errors | {task.name: error.message for task, error in failed})
        sheets = pile.sheets(manifest)
        pile.save_manifest(replace(manifest, twins=find_twins(sheets)))
        blank = [sheet.where for sheet in sheets if sheet.is_blank]
        del sheets
        with pile.folder.locked("publishing"):
            pile.folder.sweep()
            marking = pile.marking()
            table = pile.write_table(marking)
        handback = pile.write_handback()
    notices = [*page.notices, *(f"{copy} is the same file as {first}" for copy, first in copies.items())]
    notices += _passed_over([*passed_over, *copies])
    notices += [f"blank pages, which have no row: {_some(blank)}"] if blank else []
    in_table = {sheet.id for row in marking.rows for sheet in row.sheets}
    failures = [error.reworded(f"{task.input}: {error.message}") for task, error in failed if task.name in in_table]
    failures += [InputError("unreadable", f"{n}: {why}") for n, why in unopened.items() if digest_of(n) in in_table]
    return replace(
        marking,
        passed_over=(*passed_over, *copies),
        notices=(*notices, *table.notices, *handback.notices),
        failures=(*failures, *table.failures, *handback.failures),
    )


def read_sheet(task: SheetTask) -> RoomscanError | None:
    """What a worker does. The picture stages load only here, so the main process stays light."""
    from roomscan.pile.sheets import SheetReader

    try:
        SheetReader(task.folder, task.questions, task.request, task.settings).read(task.name, task.page.load())
    except Exception as error:
        return as_expected(error)
    return None


def _open(sources: Sequence[Any], clean: Any, folder: Path) -> tuple[list[Input], list[str]]:
    """The inputs, and the files in their folders that are none: other kinds, the clean page, and all in subfolders."""
    opened = [one for source in sources for one in open_inputs(source)]
    for one in opened:
        if isinstance(error := one.parts[0], InputError) and error.code == "not-found":
            raise error.reworded(f"{one.name}: {error.message}")
    if not is_pile(folder) and any(one.path and is_among(one.path, [folder / HANDBACK]) for one in opened):
        raise UsageError("usage", f"the input {HANDBACK} would be overwritten; choose another folder")
    ours = [*folder.glob("marked*.pdf"), *folder.glob("marks*.csv")] if is_pile(folder) else []
    apart = [*ours, *_paths(as_list(clean))]
    inputs = [one for one in opened if not (one.path and (one.path.is_dir() or is_among(one.path, apart)))]
    taken = {one.path for one in inputs}
    others = [
        str(file)
        for top in _paths(sources)
        for file in ([top] if top.is_file() else sorted(top.rglob("*")))
        if file.is_file() and file not in taken and not is_among(file, ours)
        if not any(part.startswith(".") for part in file.relative_to(top).parts)
    ]
    return inputs, others


def _paths(sources: Sequence[Any]) -> list[Path]:
    return [Path(one) for one in sources if isinstance(one, str | os.PathLike) and os.path.lexists(one)]


def _problem(one: Input) -> str | None:
    if isinstance(part := one.parts[0], Page):
        return None
    return part.message if isinstance(part, InputError) else "it is a typed puzzle, and no picture of a sheet"


def _passed_over(files: list[str]) -> list[str]:
    return (
        [f"{len(files)} {'file was' if len(files) == 1 else 'files were'} passed over: {_some(files)}"] if files else []
    )


def _some(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else "")


def _forget_other_puzzles(pile: Pile, before: Manifest, questions: list[Question], current: list[Source]) -> None:
    """The puzzles may change only while that loses nothing: no decision, and no sheet that is not read again."""
    if not before.questions or _puzzles(before.questions) == _puzzles(questions):
        return
    if pile.history().changes or {file.digest for file in before.files} - {file.digest for file in current}:
        raise UsageError("usage", f"{pile.folder.path} holds the marks of other puzzles; choose another folder")
    for sheet in pile.sheets(before):
        pile.folder.write(sheet.id, {})


def _puzzles(questions: list[Question]) -> list[object]:
    return [to_dict(question.result.puzzle) for question in questions]


def _tasks(
    pile: Pile, manifest: Manifest, inputs: list[Input], files: list[Source], request: Request
) -> list[SheetTask]:
    pages = [(question.page, bool(question.mesh)) for question in manifest.questions]
    settings = digest_of([_puzzles(manifest.questions), pages, request.black, request.ocr])
    parts = {one.name: one.parts for one in inputs}
    return [
        SheetTask(page, file.page_name(page.number), file.input, pile.folder, manifest.questions, request, settings)
        for file in files
        for page in parts[file.input]
        if isinstance(page, Page)
    ]


def _is_done(pile: Pile, task: SheetTask) -> bool:
    record = pile.record(task.name, task.questions)
    return bool(record and record.settings == task.settings and pile.folder.scan_path(task.name).is_file())

"""A run of `digitise`: work out which pages are still to read, read them, and publish the collection."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from roomscan.batch import unopened
from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.assembling.halves import find_halves
from roomscan.book.assembling.items import failure_key
from roomscan.book.collection import Collection, Edition
from roomscan.book.reading.tasks import PageTask
from roomscan.book.reading.worker import read_page
from roomscan.book.review import commands
from roomscan.book.storing.book_folder import Folder, Paper
from roomscan.book.storing.records import PageRecord, Settings
from roomscan.book.storing.register import register
from roomscan.book.summary import ExportError, Summary
from roomscan.errors import InputError, OutputError, RoomscanError, UsageError, as_expected
from roomscan.request import Request
from roomscan.skipped import Skipped
from roomscan.system.inputs import Input, open_inputs
from roomscan.system.ranges import chosen_pages
from roomscan.system.workers import map_in_order
from vision import tesseract
from vision.errors import TesseractError
from vision.load import Page

Progress = Callable[[int, int], None]  # is told the pages done, and how many there are
NO_CAPTIONS = "Tesseract is not installed, so captions are not read (Debian: tesseract-ocr)"


@dataclass(frozen=True)
class Order:
    """What is asked of a run besides the reading of puzzles. A collection remembers its language, title and paper."""

    pages: str | None = None
    append: bool = False
    jobs: int | None = None
    lang: str | None = None
    title: str | None = None
    paper: str | None = None
    undo: Sequence[int] = ()


@dataclass(frozen=True)
class Failure:
    input: str
    key: str  # of its point in the review
    error: RoomscanError
    skipped: Skipped | None


def run_book(sources: Sequence[Any], path: Path, request: Request, order: Order, progress: Progress | None) -> Summary:
    _check(order)
    inputs = _open(sources, path)
    failures = [Failure(one.name, failure_key(one.name), e, unopened(one, e)) for one in inputs if (e := _problem(one))]
    books = [one for one in inputs if not _problem(one)]
    if not books:
        raise InputError("unreadable", "; ".join(f"{one.input}: {one.error}" for one in failures[:5]) or "no input")
    every = [(one, part) for one in inputs for part in one.parts]
    wanted = chosen_pages(order.pages, len(every))
    collection = Collection(path, create=True)
    folder = collection.folder
    with folder.locked("lock"):
        editions = [collection.take_edits()]  # a list that cannot be kept stops the run now, not after every page
        with folder.locked("publishing"):
            folder.sweep()
            unread = {failure.input: failure.error.message for failure in failures}
            files = register(folder, books, unread, order.append, bool(editions[0].book.listings))
            asked = {name: getattr(order, name) for name in ("lang", "title", "paper")}
            folder.update_state(**{name: value for name, value in asked.items() if value is not None})
        editions += [collection.publish(partial(commands.undo, number), "command") for number in order.undo]
        settings = Settings(request.genre, request.ocr, request.timeout, folder.state().lang)
        tasks = {
            name: (one, PageTask(page, name, folder, request, settings))
            for number, (one, page) in enumerate(every, 1)
            if number in wanted and isinstance(page, Page) and one.name in files
            for name in [files[one.name].page_name(page.number)]
        }
        pending = [(one, task) for one, task in tasks.values() if not _is_done(task)]
        failures += _read_pages(pending, len(tasks), order.jobs, progress)
        failures += _read_pages(list(_with_shaded_puzzles(collection, tasks)), len(tasks), order.jobs, progress)
        failures += _join_halves(folder, request)
        editions.append(collection.publish())
    summary = _summary(path, inputs, len(tasks), editions, failures)
    if unwritten := editions[-1].unwritten:
        error = ExportError("unwritable", "; ".join(error.message for error in unwritten[:5]))
        error.summary = summary
        raise error
    return summary


def _check(order: Order) -> None:
    if order.paper not in (None, *get_args(Paper)):
        raise UsageError("usage", f"unknown paper {order.paper!r}; use one of {', '.join(get_args(Paper))}")
    if order.lang is not None:
        try:
            tesseract.require(order.lang)
        except TesseractError as error:
            raise as_expected(error) from None


def _open(sources: Sequence[Any], folder: Path) -> list[Input]:
    inputs = [one for source in sources for one in open_inputs(source)]
    named = {str(source) for source in sources if isinstance(source, str | Path)}
    if any(_is_export(one, folder) and (one.name in named or not (folder / ".roomscan").is_dir()) for one in inputs):
        raise UsageError("usage", f"an input is one of the files that go into {folder}; choose another folder")
    return [one for one in inputs if not _is_export(one, folder)]  # a collection may lie among its own pages


def _read_pages(
    pending: list[tuple[Input, PageTask]], total: int, jobs: int | None, progress: Progress | None
) -> Iterator[Failure]:
    tasks = [task for _, task in pending]
    with ExitStack() as stack:
        errors: Iterator[RoomscanError | None] = map(read_page, tasks)
        if jobs and tasks:
            in_workers = map_in_order(read_page, tasks, min(jobs, len(tasks)), tasks[0].request.timeout)
            errors = stack.enter_context(closing(in_workers))
        for done, ((one, task), error) in enumerate(zip(pending, errors, strict=True), total - len(tasks) + 1):
            if isinstance(error, OutputError):
                raise error
            if error:
                number = task.page.number
                earlier = task.folder.record(task.name) or PageRecord(number, task.settings)  # its puzzles stay
                task.folder.save_record(task.name, replace(earlier, error=error.message))
                reworded = error.reworded(f"page {number}: {error.message}")
                yield Failure(one.name, failure_key(task.name), reworded, unopened(one, error, number))
            if progress:
                progress(done, total)


def _with_shaded_puzzles(
    collection: Collection, tasks: dict[str, tuple[Input, PageTask]]
) -> Iterator[tuple[Input, PageTask]]:
    """The pages to read again, now that some shaded grids on them have turned out to answer no puzzle."""
    if not any(grid.put_off for leaf in collection.folder.leaves() for grid in leaf.record.grids):
        return
    book = collection.look().book
    unclaimed = {spot.grid.id for spot in book.spots if spot.grid.put_off} & {item.id for item in book.apart}
    for leaf in book.leaves:
        if leaf.name in tasks and not leaf.record.error and any(grid.id in unclaimed for grid in leaf.record.grids):
            one, task = tasks[leaf.name]
            grids = (grid for grid in leaf.record.grids if grid.id in unclaimed or not grid.put_off)
            yield one, replace(task, unclaimed=tuple(grid.corners for grid in grids if grid.corners))


def _join_halves(folder: Folder, request: Request) -> Iterator[Failure]:
    """Try each pair of grids that may be one puzzle, once."""
    joins = folder.joins()
    for halves in find_halves([PlacedGrid(leaf, grid) for leaf in folder.leaves() for grid in leaf.record.grids]):
        if halves.key not in joins:
            from roomscan.book.reading.stitching import stitch

            try:
                joins[halves.key] = stitch(halves, folder, request)
            except InputError as error:  # the halves stay on the review list
                leaf = halves.first.leaf
                reworded = error.reworded(f"page {leaf.record.page}, joined to the next: {error.message}")
                yield Failure(leaf.input, failure_key(leaf.name), reworded, None)
            folder.save_joins(joins)


def _summary(path: Path, inputs: list[Input], pages: int, editions: list[Edition], failed: list[Failure]) -> Summary:
    book = editions[-1].book
    failures = [failure for failure in failed if failure.key not in book.dismissed]
    notices = [notice for edition in editions for notice in edition.notices]
    if any(leaf.record.text == "absent" for leaf in book.leaves):
        notices.append(NO_CAPTIONS)
    if repeats := [one for one in book.listings if one.duplicate_of]:
        pairs = [f"{one.name} repeats {book.by_id[one.duplicate_of or ''].name}" for one in repeats]
        notices.append(f"duplicates: {'; '.join(pairs[:5])}" + (f"; and {len(pairs) - 5} more" if pairs[5:] else ""))
    open_items = [book.by_id[item.id] for item in book.items if item.id in book.by_id]
    return Summary(
        path,
        inputs=tuple(one.name for one in inputs),
        pages=pages,
        puzzles=len(book.listings),
        confirmed=sum(listing.confirmed for listing in book.listings),
        timed_out=sum(listing.result.status == "timeout" for listing in open_items),
        to_review=len(book.items),
        failures=tuple((failure.input, failure.error.message) for failure in failures),
        skipped=(*((one.input, one.skipped) for one in failed if one.skipped), *book.skipped),
        notices=tuple(dict.fromkeys(notices)),
        bugs=tuple(failure.error for failure in failures if failure.error.trace),
        review=tuple(map(str, book.items)),
        apart=len(book.apart),
        changes=tuple((change.number, change.summary) for edition in editions for change in edition.changes),
        illegible=sum(spot.grid.guess is not None and spot.grid.id in book.by_id for spot in book.spots),
    )


def _problem(one: Input) -> InputError | None:
    first = one.parts[0]
    if isinstance(first, Page):
        return None
    wrong_kind = InputError("unreadable", "this is a puzzle, not a page; give a PDF, a TIFF or pictures")
    return first if isinstance(first, InputError) else wrong_kind


def _is_export(one: Input, folder: Path) -> bool:
    path = one.path.resolve() if one.path else Path()
    return path.parent == folder.resolve() / "crops" or (path.parent == folder.resolve() and path.match("reprint*.pdf"))


def _is_done(task: PageTask) -> bool:
    record = task.folder.record(task.name)
    if not record or not record.settings or record.error or record.text == "failed":
        return False
    if record.text == "absent" and tesseract.is_installed():
        return False
    lang = task.settings.lang if record.text == "tesseract" else record.settings.lang
    files = [task.folder.scan_path(task.name), *(task.folder.path / grid.crop for grid in record.grids)]
    return record.settings == replace(task.settings, lang=lang) and all(file.exists() for file in files)

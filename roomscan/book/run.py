"""A run of `digitise`: work out which pages are still to read, read them, and publish the collection."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from roomscan.batch import unopened
from roomscan.book import last_run
from roomscan.book.assembling.assemble import Book
from roomscan.book.assembling.items import failure_key
from roomscan.book.collection import EXPORT_WAIT, Collection, Edition
from roomscan.book.reading.book import BookReader, Failure
from roomscan.book.reading.opening import open_books, problem
from roomscan.book.review import commands
from roomscan.book.storing.book_folder import Paper
from roomscan.book.storing.inputs import register
from roomscan.book.storing.records import Settings
from roomscan.book.storing.resume import Progress
from roomscan.book.storing.sources import identify
from roomscan.book.summary import ExportError, Summary
from roomscan.errors import InputError, UsageError, as_expected
from roomscan.request import Request
from roomscan.system.inputs import Input
from vision import tesseract
from vision.errors import TesseractError

RULES = 3  # counts up when a release would make another collection of the same records
MOST_NAMED = 5  # of a kind, in one message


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


def run_book(sources: Sequence[Any], path: Path, request: Request, order: Order, progress: Progress | None) -> Summary:
    _check(order, path)
    inputs = open_books(sources, path)
    unread = [Failure(one.name, failure_key(one.name), e, unopened(one, e)) for one in inputs if (e := problem(one))]
    books = [one for one in inputs if not problem(one)]
    if not books:
        raise InputError(
            "unreadable", "; ".join(f"{one.input}: {one.error}" for one in unread[:MOST_NAMED]) or "no input"
        )
    collection = Collection(path, create=True)
    folder = collection.folder
    with folder.locked("lock"):
        current, copies = identify(books, folder.state().files)
        left_out = {one.input: one.error.message for one in unread}
        left_out |= {name: f"it is the same as {first}" for name, first in copies.items()}
        asked: list[object] = [RULES, tesseract.is_installed(), request.genre, request.ocr, request.timeout]
        asked += [
            [(file.digest, file.input) for file in current],
            left_out,
            order.pages,
            order.lang,
            order.title,
            order.paper,
        ]
        if not order.undo and (summary := last_run.recall(folder, asked)):
            return summary
        editions = [collection.take_edits()]  # a list that cannot be kept stops the run now, not after every page
        with folder.locked("exporting", EXPORT_WAIT), folder.locked("publishing"):
            folder.sweep()
            files = register(folder, current, left_out, order.append, editions[0].book.by_id)
            options = {name: getattr(order, name) for name in ("lang", "title", "paper")}
            folder.update_state(**{name: value for name, value in options.items() if value is not None})
        editions += [collection.publish(partial(commands.undo, number, "command")) for number in order.undo]
        settings = Settings(request.genre, request.ocr, request.timeout, folder.state().lang)
        reader = BookReader(
            folder, request, settings, order.jobs, progress, lambda: collection.look().book, collection.readings
        )
        reader.read(inputs, files, order.pages, editions[0].book.listings)
        editions.append(collection.publish(partial(commands.grade_again, request.timeout)))
        written, book = collection.export(), editions[-1].book
        lasting = _summary(path, inputs, reader.pages, book, [*unread, *reader.failures])
        unwritten = [*editions[-1].unwritten, *written.failures]
        if not (reader.failures or unwritten or _is_unfinished(book)):
            with folder.locked("publishing"):
                if collection.is_published(editions[-1]):
                    last_run.remember(folder, asked, lasting)
    summary = _with_news(lasting, editions, written.notices)
    if unwritten:
        error = ExportError("unwritable", "; ".join(error.message for error in unwritten[:MOST_NAMED]))
        error.summary = summary
        raise error
    return summary


def _check(order: Order, path: Path) -> None:
    if order.paper not in (None, *get_args(Paper)):
        raise UsageError("usage", f"unknown paper {order.paper!r}; use one of {', '.join(get_args(Paper))}")
    if os.path.exists(path / ".roomscan" / "pile.json"):  # noqa: PTH110 (it never raises)
        raise UsageError("other-book", f"{path} holds a marked pile; choose another folder")
    if order.lang is not None:
        try:
            tesseract.require(order.lang)
        except TesseractError as error:
            raise as_expected(error) from None


def _is_unfinished(book: Book) -> bool:
    """Whether another run has captions to read or a grade to find."""
    has_no_grade = any(one.result.status == "unique" and not one.result.difficulty for one in book.listings)
    return has_no_grade or any(page.record.text == "failed" for page in book.pages)


def _summary(path: Path, inputs: list[Input], pages: int, book: Book, failed: list[Failure]) -> Summary:
    """What any run would say of the collection as it is."""
    failures = [failure for failure in failed if failure.key not in book.dismissed]
    notices = []
    if any(page.record.text == "absent" for page in book.pages):
        notices.append(f"captions are not read: {tesseract.NOT_INSTALLED}")
    retaken = [page.where for page in book.survey.retaken if page.record.seconds is None]
    repeats = [f"{one.name} repeats {book.by_id[one.duplicate_of].name}" for one in book.listings if one.duplicate_of]
    for title, names in ("retakes, whose puzzles come from a better picture", retaken), ("duplicates", repeats):
        if names:
            more = f"; and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else ""
            notices.append(f"{title}: {'; '.join(names[:MOST_NAMED])}{more}")
    open_items = [book.by_id[item.id] for item in book.items if item.id in book.by_id]
    return Summary(
        path,
        inputs=tuple(one.name for one in inputs),
        pages=pages,
        puzzles=len(book.by_id),
        confirmed=sum(listing.confirmed for listing in book.listings),
        timed_out=sum(listing.result.status == "timeout" for listing in open_items),
        to_review=len(book.items),
        failures=tuple((failure.input, failure.error.message) for failure in failures),
        skipped=(*((one.input, one.skipped) for one in failed if one.skipped), *book.skipped),
        notices=tuple(notices),
        bugs=tuple(failure.error for failure in failures if failure.error.trace),
        review=tuple(map(str, book.items)),
        apart=len(book.apart),
        illegible=sum(one.grid.guess is not None and one.grid.id in book.by_id for one in book.grids),
    )


def _with_news(summary: Summary, editions: list[Edition], notices: list[str]) -> Summary:
    """With what this run alone has done."""
    told = [*(notice for edition in editions for notice in edition.notices), *notices, *summary.notices]
    changes = tuple((change.number, change.summary) for edition in editions for change in edition.changes)
    return replace(summary, notices=tuple(dict.fromkeys(told)), changes=changes)

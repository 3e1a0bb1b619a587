"""A run of `digitise`: work out which pages are still to read, read them, and publish the collection."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from roomscan.book.collection import Collection
from roomscan.book.entries import needs_look
from roomscan.book.pages import PageTask, read_page
from roomscan.book.register import register
from roomscan.book.summary import Summary
from roomscan.errors import InputError, OutputError, RoomscanError, UsageError
from roomscan.request import Request
from roomscan.system.inputs import Input, open_inputs
from roomscan.system.workers import map_in_order
from vision import tesseract
from vision.load import Page

Progress = Callable[[int, int], None]  # is told the pages done, and how many there are
NO_CAPTIONS = "Tesseract is not installed, so captions are not read (Debian: tesseract-ocr)"


def run_book(
    sources: Sequence[Any],
    folder: Path,
    request: Request,
    pages: str | None,
    append: bool,
    jobs: int | None,
    progress: Progress | None,
) -> Summary:
    inputs = [one for source in sources for one in open_inputs(source)]
    named = {str(source) for source in sources if isinstance(source, str | Path)}
    if any(_is_export(one, folder) and (one.name in named or not (folder / ".roomscan").is_dir()) for one in inputs):
        raise UsageError("usage", f"an input is one of the files that go into {folder}; choose another folder")
    inputs = [one for one in inputs if not _is_export(one, folder)]  # a collection may lie among its own pages
    failures = [(one.name, problem) for one in inputs if (problem := _problem(one))]
    books = [one for one in inputs if not _problem(one)]
    if not books:
        raise InputError("unreadable", "; ".join(f"{name}: {problem}" for name, problem in failures[:5]) or "no input")
    every = [(one, part) for one in inputs for part in one.parts]
    wanted = _chosen(pages, len(every))
    captions = tesseract.is_installed()
    collection = Collection(folder, create=True)
    with collection.locked():
        collection.entries()  # a list that cannot be kept stops the run now, not after every page
        files = register(collection, books, dict(failures), append)
        tasks = {}
        for number, (one, page) in enumerate(every, 1):
            if number in wanted and isinstance(page, Page) and (file := files.get(one.name)):
                name, record = f"{file['name']}-p{page.number}", collection.record_path(file, page.number)
                tasks[name] = one, PageTask(page, name, record, folder, request, captions)
        pending = [(one, task) for one, task in tasks.values() if not _is_done(collection, task)]
        failed = list(_read_pages(pending, len(tasks), jobs, progress))
        failures += [(name, error.message) for name, error in failed]
        book = collection.publish()
    return Summary(
        folder,
        inputs=tuple(one.name for one in inputs),
        pages=len(tasks),
        puzzles=len(book.entries),
        confirmed=sum(entry["confirmed"] for entry in book.entries),
        timed_out=sum(entry["status"] == "timeout" for entry in book.entries),
        to_review=sum(map(needs_look, book.entries)) + len(book.problems),
        failures=tuple(failures),
        skipped=tuple(book.skipped),
        notices=() if captions else (NO_CAPTIONS,),
        bugs=tuple(error for _, error in failed if error.trace),
    )


def _read_pages(
    pending: list[tuple[Input, PageTask]], total: int, jobs: int | None, progress: Progress | None
) -> Iterator[tuple[str, RoomscanError]]:
    """Read the pages, and yield the input and error of each that fails."""
    tasks = [task for _, task in pending]
    with ExitStack() as stack:
        errors = (
            stack.enter_context(
                closing(map_in_order(read_page, tasks, min(jobs, len(tasks)), tasks[0].request.timeout))
            )
            if jobs and tasks
            else map(read_page, tasks)
        )
        for done, ((one, task), error) in enumerate(zip(pending, errors, strict=True), total - len(tasks) + 1):
            if isinstance(error, OutputError):
                raise error
            if error:
                task.save([], error.message)
                yield one.name, error.reworded(f"page {task.page.number}: {error.message}")
            if progress:
                progress(done, total)


def _problem(one: Input) -> str | None:
    first = one.parts[0]
    if isinstance(first, InputError):
        return first.message
    return None if isinstance(first, Page) else "this is a puzzle, not a page; give a PDF, a TIFF or pictures"


def _is_export(one: Input, folder: Path) -> bool:
    path = one.path.resolve() if one.path else Path()
    return path.parent == folder.resolve() / "crops" or (path.parent == folder.resolve() and path.match("reprint*.pdf"))


def _is_done(collection: Collection, task: PageTask) -> bool:
    record = collection.read_record(task.record)
    if not record or record["error"] or record["settings"] != task.settings:
        return False
    return all((task.folder / grid["crop"]).exists() for grid in record["grids"])


def _chosen(ranges: str | None, count: int) -> set[int]:
    """The page numbers that text such as "2,5-40,90-" names, counting through all the inputs."""
    chosen: set[int] = set()
    for part in (ranges or "1-").replace(" ", "").split(","):
        found = re.fullmatch(r"(\d{1,9})?(-)?(\d{1,9})?", part)
        first, last = (
            (int(found[1] or 1), int(found[3] or (max(count, int(found[1] or 1)) if found[2] else found[1])))
            if found and part
            else (0, 0)
        )
        if not 1 <= first <= last:
            raise UsageError("usage", f"cannot read the pages {ranges!r}; write them like 5-40 or 2,7-")
        chosen.update(range(first, min(last, count) + 1))
    if not chosen:
        raise UsageError("usage", f"the pages {ranges} are past the book's end, page {count}; choose earlier ones")
    return chosen

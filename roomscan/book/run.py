"""A run of `digitise`: work out which pages are still to read, read them, and publish the collection."""

from __future__ import annotations

import hashlib
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from roomscan.book.collection import Collection
from roomscan.book.entries import needs_look
from roomscan.book.pages import PageTask, read_page
from roomscan.book.summary import Summary
from roomscan.errors import InputError, UsageError
from roomscan.inputs import Input, open_inputs
from roomscan.request import Request
from roomscan.workers import map_in_order
from vision import tesseract
from vision.load import Page

File = dict[str, Any]  # in book.json: its content's digest, a name for its pages, its input and its page count


def run_book(
    sources: Sequence[Any],
    folder: Path,
    request: Request,
    pages: str | None,
    append: bool,
    jobs: int | None,
    progress: bool,
) -> Summary:
    inputs = [one for source in sources for one in open_inputs(source)]
    failures = [(one.name, problem) for one in inputs if (problem := _problem(one))]
    books = [one for one in inputs if not _problem(one)]
    if not books:
        raise InputError("unreadable", "; ".join(f"{name}: {problem}" for name, problem in failures[:5]) or "no input")
    wanted = _chosen(pages, sum(len(one.parts) for one in books))
    collection = Collection(folder, create=True)
    if any(one.path and _is_export(one.path, folder) for one in books):
        raise UsageError("usage", f"an input is one of the files that go into {folder}; choose another folder")
    captions = tesseract.is_installed()
    if not captions:
        print(
            "roomscan: Tesseract is not installed, so captions are not read (Debian: tesseract-ocr)",
            file=sys.stderr,
        )
    with collection.locked():
        collection.entries()  # a list that cannot be kept stops the run now, not after every page
        files = _register(collection, books, append)
        every = [(one, file, page) for one, file in zip(books, files, strict=True) for page in one.parts]
        tasks = {
            (name := f"{file['name']}-p{page.number}"): (
                one,
                PageTask(page, name, collection.record_path(file, page.number), folder, request, captions),
            )
            for number, (one, file, page) in enumerate(every, 1)
            if number in wanted and isinstance(page, Page)
        }
        failures += _read_pages(
            [pair for pair in tasks.values() if not _is_done(collection, pair[1])], len(tasks), jobs, progress
        )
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
    )


def _read_pages(
    pending: list[tuple[Input, PageTask]], total: int, jobs: int | None, progress: bool
) -> Iterator[tuple[str, str]]:
    """Read the pages, and yield the input and message of each that fails."""
    tasks = [task for _, task in pending]
    with ExitStack() as stack:
        bar = stack.enter_context(
            tqdm(total=total, initial=total - len(tasks), unit="page", disable=None if progress else True)
        )
        errors = (
            stack.enter_context(closing(map_in_order(read_page, tasks, min(jobs, len(tasks)))))
            if jobs and tasks
            else map(read_page, tasks)
        )
        for (one, task), error in zip(pending, errors, strict=True):
            if error:
                task.save([], error.message)
                yield one.name, f"page {task.page.number}: {error.message}"
            bar.update()


def _problem(one: Input) -> str | None:
    first = one.parts[0]
    if isinstance(first, InputError):
        return first.message
    return None if isinstance(first, Page) else "this is a puzzle, not a page; give a PDF, a TIFF or pictures"


def _is_export(path: Path, folder: Path) -> bool:
    return path.resolve() == folder.resolve() / "reprint.pdf" or path.resolve().parent == folder.resolve() / "crops"


def _is_done(collection: Collection, task: PageTask) -> bool:
    record = collection.read_record(task.record)
    return bool(record and not record["error"] and record["settings"] == task.settings)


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


def _register(collection: Collection, books: list[Input], append: bool) -> list[File]:
    """Note the inputs in the collection, each new one after the one that it follows, and return their notes."""
    known: list[File] = collection.state()["files"]
    digests = [_digest(one) for one in books]
    foreign = {file["digest"] for file in known}.isdisjoint(digests) and (known or collection.entries())
    if foreign and not append:
        raise UsageError(
            "other-book", f"{collection.folder} holds another book; choose another folder, or add --append"
        )
    if not append:  # a page that was photographed again replaces its namesake
        names = {one.name for one in books}
        known = [file for file in known if file["digest"] in digests or file["input"] not in names]
    files, at = [], len(known) if foreign else 0
    for one, digest in zip(books, digests, strict=True):
        if not any(file["digest"] == digest for file in known):
            stem = re.sub(r"[^a-z0-9]+", "-", one.path.stem.lower() if one.path else "")[:30].strip("-") or "book"
            known.insert(
                at,
                {
                    "digest": digest,
                    "name": f"{stem}-{digest[:6]}",
                    "input": one.name,
                    "pages": len(one.parts),
                },
            )
        at = next(index for index, file in enumerate(known, 1) if file["digest"] == digest)
        known[at - 1]["input"] = one.name
        files.append(known[at - 1])
    collection.save_state(files=known)
    return files


def _digest(one: Input) -> str:
    assert isinstance(one.parts[0], Page)
    source = one.parts[0].source
    if not isinstance(source, Path):
        return hashlib.sha256(source if isinstance(source, bytes) else source.tobytes()).hexdigest()
    with source.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

"""Read all the pages that a run asks for, and then what only several pages together can tell."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from roomscan.batch import unopened
from roomscan.book.assembling.assemble import Book
from roomscan.book.assembling.context import grids_of
from roomscan.book.assembling.halves import find_halves, with_joins
from roomscan.book.assembling.items import failure_key
from roomscan.book.assembling.retakes import find_retakes
from roomscan.book.reading.films import TAKES, film_takes, scan_film
from roomscan.book.reading.opening import film_of
from roomscan.book.reading.tasks import PageTask
from roomscan.book.reading.worker import read_pages
from roomscan.book.storing.book_folder import BookFolder
from roomscan.book.storing.captions import label_number
from roomscan.book.storing.inputs import PAGE_OF_ID
from roomscan.book.storing.listing import Listing
from roomscan.book.storing.records import PageRecord, Readings, Settings
from roomscan.book.storing.resume import Progress, work_through
from roomscan.book.storing.sources import Source
from roomscan.errors import InputError, RoomscanError, as_expected
from roomscan.request import Request
from roomscan.result import Result
from roomscan.skipped import Corners, Skipped
from roomscan.system.inputs import Input
from roomscan.system.ranges import chosen_pages
from vision import tesseract
from vision.errors import TesseractError
from vision.load import Page

BATCH, FEWEST_BATCHED = 4, 5  # pages that a worker takes at a time, and the fewest of a run for which it takes several


@dataclass(frozen=True)
class Failure:
    input: str
    key: str  # of its point in the review
    error: RoomscanError
    skipped: Skipped | None


@dataclass
class BookReader:
    folder: BookFolder
    request: Request
    settings: Settings
    jobs: int | None
    progress: Progress | None
    look: Callable[[], Book]  # the collection as it is now
    readings: Callable[[], Readings]  # and its records alone
    pages: int = 0  # how many were asked for
    failures: list[Failure] = field(default_factory=list)
    _inputs: dict[str, Input] = field(default_factory=dict)  # by the name of each page

    def read(
        self, inputs: Sequence[Input], files: Mapping[str, Source], ranges: str | None, listed: Sequence[Listing]
    ) -> None:
        """`listed` are the puzzles so far, which keep their ids even if their pages' records were lost."""
        outlines: dict[str, dict[str, Corners]] = {}
        for one in listed:
            found = PAGE_OF_ID.match(one.id)
            if found and one.corners and not one.page_name and (one.crop or "").startswith(f"crops/{one.id}"):
                outlines.setdefault(found["page"], {})[one.id] = one.corners
        every = [takes for one in inputs for takes in self._tasks(one, files.get(one.name))]
        wanted = chosen_pages(ranges, max(1, len(every)))  # a film may have no still
        chosen = [takes for number, takes in enumerate(every, 1) if number in wanted and takes]
        chosen = [[replace(task, listed=outlines.get(task.name, {})) for task in takes] for takes in chosen]
        self.pages = len(chosen)
        self._read_pages([takes[0] for takes in chosen])
        records = {page.name: page.record for page in self.readings().pages}
        is_numbered = any(label_number(grid.wording.label) for record in records.values() for grid in record.grids)
        spares = [takes[1] for takes in chosen if takes[1:] and _leaves_doubts(records.get(takes[0].name), is_numbered)]
        self._read_pages(spares)
        self._read_singly(
            list(self._with_shaded_puzzles({task.name: task for task in (*(takes[0] for takes in chosen), *spares)}))
        )
        self._join_halves()
        self._compare_pictures()

    def _tasks(self, one: Input, source: Source | None) -> list[list[PageTask]]:
        """For each part of an input, the pictures of it that can be read: a page has one, a film's still two."""
        if source is None:
            return [[] for _ in one.parts]

        def task(page: Page, seconds: float | None = None, fleeting: bool = False) -> PageTask:
            self._inputs[name := source.page_name(page.number)] = one
            return PageTask(page, name, self.folder, self.request, self.settings, seconds=seconds, fleeting=fleeting)

        if (film := film_of(one)) is None:
            return [[task(part)] if isinstance(part, Page) else [] for part in one.parts]
        error = scan_film(self.folder, source, film, self.progress)
        stills = film_takes(self.folder, source)
        with self.folder.locked("publishing"):
            state, pages = self.folder.state(), max(1, TAKES * len(stills))
            files = tuple(replace(file, pages=pages) if file.name == source.name else file for file in state.files)
            self.folder.update_state(files=files, unread=state.unread | ({one.name: error.message} if error else {}))
        if error:
            self.failures.append(Failure(one.name, failure_key(one.name), error, Skipped("file", error.message)))
        return [[task(take.page, take.seconds, take.fleeting) for take in takes] for takes in stills]

    def _read_pages(self, tasks: list[PageTask]) -> None:
        records = {page.name: page.record for page in self.readings().pages}
        pending = [task for task in tasks if not _is_done(task, records.get(task.name))]
        if pending and self.settings.lang != "eng" and tesseract.is_installed():
            try:
                tesseract.require(self.settings.lang)  # of several languages, it would pass over a missing one
            except TesseractError as error:
                raise as_expected(error) from None
        rounds = math.ceil(len(pending) / (BATCH * (self.jobs or 1)))
        if (count := rounds * (self.jobs or 1)) and len(pending) >= (FEWEST_BATCHED if self.jobs else 2):
            ends = [round(len(pending) * index / count) for index in range(count + 1)]
            batches = [pending[start:stop] for start, stop in pairwise(ends) if start < stop]
            failed = [task for batch, _ in self._run(batches) for task in batch]
            pending = [task for task in failed if not _is_done(task, self.folder.record(task.name))]
        self._read_singly(pending)

    def _run(self, batches: list[list[PageTask]]) -> Iterator[tuple[list[PageTask], RoomscanError]]:
        def tell(done: int, *_: object) -> None:
            if self.progress:
                self.progress(self.pages - sum(map(len, batches[done:])), self.pages)

        return work_through(read_pages, batches, self.jobs, self.request.timeout * BATCH, tell, len(batches))

    def _read_singly(self, tasks: list[PageTask]) -> None:
        """So that a failure is laid to its own page."""
        for (task,), failure in self._run([[task] for task in tasks]):
            one, number = self._inputs[task.name], task.page.number
            earlier = self.folder.record(task.name) or PageRecord(number, task.settings, seconds=task.seconds)
            self.folder.save_record(task.name, replace(earlier, error=failure.message))  # its puzzles stay
            skipped = unopened(one, failure, number if task.seconds is None else 1)
            reworded = failure.reworded(f"{earlier.place}: {failure.message}")
            self.failures.append(Failure(one.name, failure_key(task.name), reworded, skipped))

    def _with_shaded_puzzles(self, tasks: Mapping[str, PageTask]) -> Iterator[PageTask]:
        """The pages to read again, now that some shaded grids on them have turned out to answer no puzzle."""
        if not any(grid.put_off for page in self.readings().pages for grid in page.record.grids):
            return
        book = self.look()
        unclaimed = {one.grid.id for one in book.grids if one.grid.put_off} & {item.id for item in book.apart}
        for page in book.pages:
            if page.name in tasks and not page.record.error and any(grid.id in unclaimed for grid in page.record.grids):
                grids = (grid for grid in page.record.grids if grid.id in unclaimed or not grid.put_off)
                yield replace(tasks[page.name], unclaimed=tuple(grid.corners for grid in grids if grid.corners))

    def _join_halves(self) -> None:
        """Try each pair of grids that may be one puzzle, once."""
        readings = self.readings()
        joins = dict(readings.joins)
        for halves in find_halves(grids_of(readings.pages)):
            if halves.key not in joins:
                from roomscan.book.reading.stitching import stitch

                try:
                    joins[halves.key] = stitch(halves, self.folder, self.request)
                except InputError as error:  # the halves stay on the review list
                    page = halves.first.page
                    reworded = error.reworded(f"{page.record.place}, joined to the next: {error.message}")
                    self.failures.append(Failure(page.input, failure_key(page.name), reworded, None))
                self.folder.save_joins(joins)

    def _compare_pictures(self) -> None:
        from roomscan.book.reading.comparing import with_alike_grids, with_sharpness

        readings = self.readings()
        grids, known = with_joins(grids_of(readings.pages), readings.joins), readings.comparisons
        retakes = find_retakes(grids, known, ())
        if (found := with_alike_grids(self.folder, grids, retakes, known)) != known:
            retakes = find_retakes(grids, found, ())
        if (found := with_sharpness(self.folder, retakes, found)) != known:
            self.folder.save_comparisons(found)


def _leaves_doubts(record: PageRecord | None, is_numbered: bool) -> bool:
    """Whether a second picture of a page may tell more."""
    for grid in record.grids if record else ():
        if isinstance(grid.outcome, Result):
            if not grid.is_sure or (is_numbered and label_number(grid.wording.label) is None):
                return True
        elif grid.outcome.reason in ("unreadable", "cut-off"):
            return True
    return False


def _is_done(task: PageTask, record: PageRecord | None) -> bool:
    if not record or not record.settings or record.error or record.text == "failed":
        return False
    if record.text == "absent" and tesseract.is_installed():
        return False
    lang = task.settings.lang if record.text == "tesseract" else record.settings.lang
    files = [task.folder.scan_path(task.name), *(task.folder.path / grid.crop for grid in record.grids)]
    return record.settings == replace(task.settings, lang=lang) and all(file.exists() for file in files)

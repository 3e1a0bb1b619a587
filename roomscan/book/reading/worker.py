"""What a worker does with a few pages. The picture stages load only then, so the main process stays light."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from roomscan.batch import NOTHING_THERE
from roomscan.book.reading.tasks import PageTask
from roomscan.errors import RoomscanError, as_expected
from roomscan.pipeline import Task, run_task
from roomscan.skipped import Skipped

if TYPE_CHECKING:
    from roomscan.scan import GridResult, Scan
    from vision.arrays import Array
    from vision.reading import Reading

MOST_WAITING_BYTES = 100_000_000  # of pictures that wait for their captions
WAITING = Skipped("not-a-puzzle", "its title has not been read yet")


def read_pages(tasks: Sequence[PageTask]) -> RoomscanError | None:
    """Write each page's picture and crops, then its record; or stop at one that cannot be read, and return why.

    Their captions are read together, since starting Tesseract takes longer than reading one page's.
    """
    waiting: list[tuple[PageTask, Scan]] = []
    for task in tasks:
        scans: list[Scan] = []
        report = run_task(Task(task.page, replace(task.request, debug=None)), scans.append, _put_off)
        if error := next((error for error in report.errors if error.code not in NOTHING_THERE), None):
            return error
        waiting.append((task, scans[0]))
        if task is tasks[-1] or sum(scan.picture.nbytes for _, scan in waiting) > MOST_WAITING_BYTES:
            try:
                _finish(waiting)
            except Exception as failure:
                return as_expected(failure)
            waiting.clear()
    return None


def _put_off(_: Array, readings: list[Reading]) -> list[GridResult]:
    from roomscan.scan import GridResult

    return [GridResult(reading, WAITING) for reading in readings]


def _finish(pages: list[tuple[PageTask, Scan]]) -> None:
    from roomscan.book.reading.pages import PageReader
    from roomscan.book.reading.texts import read_texts

    readings = [[one.reading for one in scan.grid_results] for _, scan in pages]
    shown = [(task.page, scan.picture, own) for (task, scan), own in zip(pages, readings, strict=True)]
    texts = read_texts(shown, pages[0][0].settings.lang)
    for (task, scan), own, text in zip(pages, readings, texts, strict=True):
        reader = PageReader(task, text)
        scan = replace(scan, grid_results=reader.interpret(scan.picture, own))
        if task.request.debug:
            scan.save_stages(task.request.debug, task.name)
        reader.save(scan)

"""The one driver: a page or a text's puzzle goes in, and a report comes out.

The Python functions, the terminal, the web page and a book all call `run_task`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from roomscan.errors import InputError, as_expected
from roomscan.jobs.run import run_on_transcript
from roomscan.report import Report
from roomscan.request import Request
from roomscan.system.background import preloading
from roomscan.system.files import write_atomically
from roomscan.transcript import Transcript
from solver.formats import Entry

if TYPE_CHECKING:
    from roomscan.scan import Interpreter, Scan
    from vision.arrays import Array
    from vision.load import Page

# What a page needs and a text does not, in the order of need.
PICTURE_MODULES = "roomscan.locate", "numpy.ma", "numpy.polynomial", "roomscan.scan"
ONE_FRAME = "only the first of its {} frames was read; save the one that you mean as a picture, or digitise them all"
CELL_NETWORKS = "glyphs", "context", "borders"


@dataclass(frozen=True)
class Task:
    part: Page | Entry | InputError
    request: Request
    given: tuple[Transcript, ...] = ()  # by --puzzle, so that a picture supplies only the place and the marks
    name: str = "picture"  # what its debug pictures are called
    drawing: Path | None = None  # the file for its overlay
    bound: bool = False  # it is for a PDF: `drawing` gains a number for each page, such as each step of a hint
    solves_text: bool = True  # a text that is only converted needs no proof


def run_task(
    task: Task, on_scan: Callable[[Scan], None] | None = None, interpreter: Interpreter | None = None
) -> Report:
    """Do the job on one part. Whatever goes wrong is in the report, so that other parts are still tried.

    `on_scan` gets a page's pixels and grids before anything is drawn on them; the report keeps neither.
    `interpreter` stands in for `interpret` where more is known of the grids, as from a book's titles.
    """
    part, report, picture = task.part, Report(), None
    if isinstance(part, InputError):
        return Report(errors=(part,))
    try:
        if isinstance(part, Entry):
            report = _run_text(Transcript.of(part), task)
        else:
            scan = _scan(part, task, interpreter)
            report, picture = scan.report, scan.picture
            if (frames := part.count_frames()) > 1:
                report = replace(report, cautions=(ONE_FRAME.format(frames),))
            if on_scan:
                on_scan(scan)
        return _with_drawing(report, task, picture)
    except Exception as error:
        return replace(report, errors=(as_expected(error),))


@cache
def load_picture_stages() -> None:
    for name in PICTURE_MODULES:
        import_module(name)
    from vision.network import preload

    preload(CELL_NETWORKS)


def _run_text(transcript: Transcript, task: Task) -> Report:
    if not task.solves_text:
        return Report(unsolved=(transcript,))
    if task.given:
        given, own = task.given[0], transcript.puzzle
        if len(task.given) > 1 or (given.puzzle.rows, given.puzzle.cols) != (own.rows, own.cols):
            raise InputError("malformed", "give one puzzle, of the same size, for an answer that is not a picture")
        about_marks = tuple(doubt for doubt in transcript.doubts if doubt.kind in ("mark", "notation"))
        transcript = replace(transcript, puzzle=given.puzzle, doubts=given.doubts + about_marks, repairs=given.repairs)
    return Report((run_on_transcript(transcript, task.request),))


def _scan(page: Page, task: Task, interpreter: Interpreter | None) -> Scan:
    with preloading(load_picture_stages):  # decoding and the grid network leave Python free to import
        picture = page.load()
        from roomscan.locate import locate_grids

        detections = locate_grids(picture, task.request.outline)
    from roomscan.scan import scan_page

    scan = scan_page(page, picture, detections, task.request, task.given, interpreter)
    if task.request.debug:
        scan.save_stages(task.request.debug, task.name)
    return scan


def _with_drawing(report: Report, task: Task, picture: Array | None) -> Report:
    if not report.results or not task.drawing:
        return report
    from roomscan.render.picture import pdf_pages, save_drawing

    if task.bound:
        for number, page in enumerate(pdf_pages(report.results, picture)):
            write_atomically(task.drawing.with_stem(f"{task.drawing.stem}-{number:05}"), page)
        return report
    save_drawing(report.results, task.drawing, picture)
    return replace(report, notices=(*report.notices, f"wrote {task.drawing}"))

"""Run one request over inputs, part by part, and gather a report for each input."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roomscan.errors import InputError, RoomscanError, as_expected
from roomscan.jobs import solve_entry
from roomscan.request import Request
from roomscan.result import FORMAT, Result
from roomscan.system.inputs import Input, open_inputs
from solver.formats import Entry

if TYPE_CHECKING:
    from vision.load import Page

PAGES_FOR_WORKERS, PUZZLES_FOR_WORKERS = 3, 30  # with fewer, starting the workers costs more than it saves
NOTHING_THERE = ("no-puzzle", "cut-off")  # not a failure of a page, if others in its file have puzzles


@dataclass(frozen=True)
class Task:
    part: Page | Entry | InputError
    request: Request
    name: str = "picture"  # what its debug pictures are called
    drawing: Path | None = None


@dataclass(frozen=True)
class Report:
    """What became of an input, or of one part of it."""

    results: tuple[Result, ...] = ()
    errors: tuple[RoomscanError, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    def error(self) -> RoomscanError | None:
        """All the errors as one, on one line."""
        if len(self.errors) < 2:
            return next(iter(self.errors), None)
        worst = max(self.errors, key=lambda error: error.exit_code)
        more = f"; and {len(self.errors) - 5} more" * (len(self.errors) > 5)
        return type(worst)(worst.code, "; ".join(error.message for error in self.errors[:5]) + more)

    @property
    def exit_code(self) -> int:
        return max([0, *(error.exit_code for error in self.errors), *map(_exit_code, self.results)])

    def to_dict(self, name: str) -> dict[str, Any]:
        error = self.error and {"code": self.error.code, "message": self.error.message}
        return {
            "format": FORMAT,
            "input": name,
            "error": error,
            "puzzles": [r.to_dict() for r in self.results],
        }


def run_batch(plan: Sequence[tuple[Input, list[Task]]], jobs: int) -> Generator[tuple[Input, Report], None, None]:
    """A report for each input, in order, as soon as it is ready."""
    tasks = [task for _, own in plan for task in own]
    typed = sum(isinstance(task.part, Entry) and task.request.command != "convert" for task in tasks)
    pages = sum(not isinstance(task.part, Entry | InputError) for task in tasks)
    reports: Iterator[Report | InputError] = map(run_task, tasks)
    if jobs > 1 and (pages >= PAGES_FOR_WORKERS or typed >= PUZZLES_FOR_WORKERS):
        from roomscan.system.workers import map_in_order

        reports = map_in_order(run_task, tasks, min(jobs, len(tasks)), tasks[0].request.timeout)
    try:
        for source, own in plan:
            yield source, _merged(own, [next(reports) for _ in own])
    finally:
        getattr(reports, "close", lambda: None)()


def run_task(task: Task) -> Report:
    """Do the job on one part, and write its drawing."""
    part = task.part
    if isinstance(part, InputError):
        return Report(errors=(part,))
    report, picture = Report(), None
    try:
        if isinstance(part, Entry):
            report = Report((solve_entry(part, task.request, keep_notes=task.request.command in ("check", "hint")),))
        else:
            report, picture = _scan(part, task)
        if task.drawing and report.results:
            from roomscan.render.picture import save_drawing

            save_drawing(report.results, task.drawing, picture)
            report = replace(report, notices=(*report.notices, f"wrote {task.drawing}"))
    except Exception as error:  # whatever one input does, the others are still tried
        report = replace(report, errors=(as_expected(error),))
    return report


def run_source(source: Any, request: Request) -> Iterator[tuple[Input, Report]]:
    """Work through a path, URL or value in this process, drawing nothing."""
    inputs = list(open_inputs(source, request.genre))
    names = name_parts(inputs)
    return run_batch([(one, [Task(part, request, next(names)) for part in one.parts]) for one in inputs], 1)


def with_puzzle(request: Request, source: Any) -> Request:
    """The request, with the puzzles that `source` holds to stand in for a picture's own print."""
    if source is None:
        return request
    reports = list(run_source(source, replace(request, command="convert", debug=None)))
    results = [result for _, report in reports for result in report.results]
    if not results and (error := reports[0][1].error):
        raise InputError(error.code, f"the given puzzle: {error.message}")
    puzzles = tuple(dict.fromkeys(result.puzzle for result in results))
    doubts = tuple(doubt for result in results for doubt in result.doubts)
    if len(puzzles) > 1:  # the cells of one would be marked on all
        doubts = tuple(replace(doubt, cells=()) for doubt in doubts)
    return replace(request, given=puzzles, given_doubts=doubts)


def name_parts(inputs: Sequence[Input]) -> Iterator[str]:
    """A name for the outputs of each part of each input, no two alike even where case is ignored."""
    taken: set[str] = set()
    for source in inputs:
        for index, part in enumerate(source.parts, 1):
            stem = source.path.stem if source.path else "puzzle"
            if len(source.parts) > 1 or getattr(part, "paged", False):
                stem += f"-{index}" if isinstance(part, Entry | InputError) else f"-p{index}"
            name, copy = stem, 1
            while name.casefold() in taken:
                name = f"{stem}-{(copy := copy + 1)}"
            taken.add(name.casefold())
            yield name


def _scan(page: Page, task: Task) -> tuple[Report, Any]:
    from roomscan.system.decoding import decode

    picture = decode(page)
    from roomscan.pipeline import scan_page  # loaded during the decoding

    scan = scan_page(page, picture, task.request)
    if task.request.debug:
        scan.save_stages(task.request.debug, task.name)
    if scan.error:
        raise scan.error
    notices = ("a grid that is cut off by the edge was left out",) * ("cut-off" in scan.skipped)
    return Report(tuple(scan.results), notices=notices), scan.picture


def _merged(tasks: list[Task], outcomes: list[Report | InputError]) -> Report:
    reports = [Report(errors=(outcome,)) if isinstance(outcome, InputError) else outcome for outcome in outcomes]
    results = tuple(result for report in reports for result in report.results)
    errors, notices = [], []
    for number, (task, report) in enumerate(zip(tasks, reports, strict=True), 1):
        where = f"page {number}: " * (len(tasks) > 1 and not isinstance(task.part, Entry | InputError))
        for error in report.errors:
            if results and error.code in NOTHING_THERE:
                notices.append(where + "no whole puzzle")
            else:
                errors.append(type(error)(error.code, where + error.message))
        notices += report.notices
    if len(errors) > 1 and all(error.code == "no-puzzle" for error in errors):
        errors = [InputError("no-puzzle", f"no puzzle was found on any of its {len(tasks)} pages; check the file")]
    return Report(results, tuple(errors), tuple(notices))


def _exit_code(result: Result) -> int:
    if result._command == "convert" and result._place is None:
        return 0
    return 4 if result.status == "timeout" else int(not result.sure or bool(result.mistakes))

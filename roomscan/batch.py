"""Run one request over inputs, part by part, and gather a report for each input."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from roomscan.errors import InputError, RoomscanError
from roomscan.pipeline import Task, run_task
from roomscan.report import Report
from roomscan.request import Request
from roomscan.skipped import Skipped
from roomscan.system.inputs import Input, open_inputs
from roomscan.transcript import Transcript
from solver.formats import Entry
from vision.load import Page

PAGES_FOR_WORKERS, PUZZLES_FOR_WORKERS = 3, 30  # with fewer, starting the workers costs more than it saves
NOTHING_THERE = ("no-puzzle", "cut-off")  # not a failure of a page, if others in its file have puzzles
NOT_OPENED = ("unreadable", "limit", "password")

Plan = Sequence[tuple[Input, list[Task]]]


def run_batch(plan: Plan, jobs: int) -> Generator[tuple[Input, Report], None, None]:
    """A report for each input, in order, as soon as it is ready."""
    with closing(_outcomes([task for _, tasks in plan for task in tasks], jobs)) as outcomes:
        for source, tasks in plan:
            yield source, _merged(source, tasks, [next(outcomes) for _ in tasks])


def run_source(source: Any, request: Request, given: tuple[Transcript, ...] = ()) -> list[tuple[Input, Report]]:
    """Work through a path, URL or value in this process, drawing nothing."""
    return list(run_batch(plan_tasks(list(open_inputs(source, request.genre)), request, given=given), 1))


def plan_tasks(inputs: Sequence[Input], request: Request, **settings: Any) -> Plan:
    """A task for each part of each input, with the other fields of `Task` from `settings`."""
    names = name_parts(inputs)
    return [(one, [Task(part, request, name=next(names), **settings) for part in one.parts]) for one in inputs]


def read_given(source: Any, request: Request) -> tuple[Transcript, ...]:
    """The distinct puzzles that `--puzzle` names, to stand in for a picture's own print."""
    if source is None:
        return ()
    inputs = list(open_inputs(source, request.genre))
    plan = plan_tasks(inputs, replace(request, command="read", debug=None), solves_text=False)
    reports = [report for _, report in run_batch(plan, 1)]
    given = {}
    for one in (one for report in reports for one in report.puzzles):
        about_print = tuple(doubt for doubt in one.doubts if doubt.kind not in ("mark", "notation"))
        given[one.puzzle] = Transcript(one.puzzle, doubts=about_print)
    if not given and (error := reports[0].error):
        raise error.reworded(f"the given puzzle: {error.message}")
    return tuple(given.values())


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
                copy += 1
                name = f"{stem}-{copy}"
            taken.add(name.casefold())
            yield name


def unopened(source: Input, error: RoomscanError, page: int = 1) -> Skipped | None:
    """The entry for a picture in a folder or a zip, if `error` says that it could not be opened."""
    if error not in source.parts and error.code not in NOT_OPENED:
        return None
    part = source.parts[page - 1]
    if isinstance(part, Page) and part.member:
        return Skipped("file", error.message, page)
    return Skipped("file", f"{Path(source.name).name}: {error.message}", page) if source.in_folder else None


def _is_page(task: Task) -> bool:
    return isinstance(task.part, Page)


def _outcomes(tasks: list[Task], jobs: int) -> Generator[Report, None, None]:
    typed = sum(isinstance(task.part, Entry) and task.solves_text for task in tasks)
    if jobs == 1 or (sum(map(_is_page, tasks)) < PAGES_FOR_WORKERS and typed < PUZZLES_FOR_WORKERS):
        yield from map(run_task, tasks)
        return
    from roomscan.system.workers import map_in_order

    with closing(map_in_order(run_task, tasks, min(jobs, len(tasks)), tasks[0].request.timeout)) as outcomes:
        for outcome in outcomes:
            yield Report(errors=(outcome,)) if isinstance(outcome, InputError) else outcome


def _merged(source: Input, tasks: list[Task], reports: list[Report]) -> Report:
    found = any(report.puzzles for report in reports)
    errors: list[RoomscanError] = []
    notices: list[str] = []
    skipped: list[Skipped] = []
    for number, (task, report) in enumerate(zip(tasks, reports, strict=True), 1):
        where = f"page {number}: " if len(tasks) > 1 and _is_page(task) else ""
        skipped += report.skipped
        for error in report.errors:
            if file := unopened(source, error, number):
                skipped.append(file)
            if not found or error.code not in NOTHING_THERE:
                errors.append(error.reworded(where + error.message))
            elif not report.skipped:
                notices.append(where + "no puzzle")
        notices += report.notices
    if len(errors) > 1 and all(error.code == "no-puzzle" for error in errors):
        errors = [InputError("no-puzzle", f"no puzzle was found on any of its {len(tasks)} pages; check the file")]
    cautions = tuple(caution for report in reports for caution in report.cautions)
    return Report(
        results=tuple(replace(result, input=source.name) for report in reports for result in report.results),
        skipped=tuple(skipped),
        errors=tuple(errors),
        notices=(*cautions, *notices),
        cautions=cautions,
        unsolved=tuple(one for report in reports for one in report.unsolved),
    )

"""`solve`, `read`, `check` and `hint` on a terminal: what goes to stdout, to stderr and to files."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from roomscan.batch import Plan, name_parts, plan_tasks, read_given, run_batch
from roomscan.errors import RoomscanError, UsageError
from roomscan.notes import Kind
from roomscan.pipeline import Task
from roomscan.render.check_sheet import COLUMNS, sheet_rows
from roomscan.render.forms import FORMS, convert
from roomscan.render.picture import SUFFIXES, check_suffix
from roomscan.render.table import to_csv
from roomscan.render.text import describe
from roomscan.report import UNSURE, Report
from roomscan.request import Request
from roomscan.result import Result
from roomscan.system.files import refuse_overwriting, replacing, write_atomically
from roomscan.system.folders import matching
from roomscan.system.inputs import Input, open_inputs
from roomscan.terminal.outputs import Outputs, drawing_ending
from roomscan.terminal.streams import emit, is_ascii_only, say, show_trace

LONGEST_NAME, SHORTENED_NAME = 200, 60  # characters; an input may be a very long URL
TIPS: dict[Kind, str] = {
    "hidden": "With a clean picture or a link of the puzzle, add --puzzle INPUT.",
    "genre": "To name the genre, add --genre NAME.",
    "notation": "To say which mark is black, add --black KIND.",
}


@dataclass(frozen=True)
class Delivery:
    """Where the user wants the results, and in what form."""

    output: str | None = None
    form: str | None = None  # what `read` converts to
    as_json: bool = False
    sheet: Path | None = None

    @property
    def pdf(self) -> Path | None:
        """The file in which all the overlays are bound, if there is one."""
        path = Path(self.output or "")
        return path if not self.form and path.suffix.lower() == ".pdf" and not path.is_dir() else None


def run(sources: Sequence[str], puzzle: str | None, request: Request, delivery: Delivery, jobs: int) -> int:
    """Do the request on every source and return the exit code."""
    given = read_given(puzzle, request)
    inputs = [one for source in sources for one in open_inputs(source, request.genre)]
    several = sum(len(one.parts) for one in inputs) > 1
    outputs = _plan_outputs(inputs, puzzle, delivery, several)
    plan = plan_tasks(inputs, request, given=given, solves_text=delivery.as_json or not delivery.form)
    with TemporaryDirectory(prefix="roomscan-") if delivery.pdf else nullcontext() as spool:
        if not delivery.form:
            plan = _into_folder(plan, Path(spool)) if spool else _with_drawings(plan, outputs, delivery)
        stems = name_parts([replace(one, parts=one.parts[:1]) for one in inputs])
        code = 0
        rows: list[Sequence[object]] = []
        with closing(run_batch(plan, jobs)) as reports:
            for (one, report), stem in zip(reports, stems, strict=True):
                if delivery.form and (delivery.output or not delivery.as_json):
                    report = _convert(report, delivery.form, request, outputs if delivery.output else None, stem)
                if delivery.as_json:
                    emit(json.dumps(report.to_dict(one.name)))
                elif not delivery.form:
                    _print_results(one, report, several)
                _print_messages(one, report, with_traces=request.debug is not None)
                code = max(code, report.exit_code, UNSURE if request.final and report.skipped else 0)
                rows += sheet_rows(one.name, report) if delivery.sheet else ()
        if delivery.sheet:
            write_atomically(delivery.sheet, to_csv(COLUMNS, rows))
            say(f"wrote {delivery.sheet}")
        if delivery.pdf and spool:
            _bind(sorted(Path(spool).glob("*.jpg")), delivery.pdf)
    return code


def _plan_outputs(inputs: list[Input], puzzle: str | None, delivery: Delivery, several: bool) -> Outputs:
    """Refuse a wrong place for any output now, before the work is done."""
    output, form = delivery.output, delivery.form
    protected = [one.path or Path(one.name) for one in inputs if one.path or one.name == "-"]
    if puzzle and os.path.lexists(puzzle):
        protected += [Path(puzzle), *Path(puzzle).glob("*")]
    elif puzzle:
        protected += map(Path, matching(puzzle))
    if delivery.sheet:
        refuse_overwriting(delivery.sheet, protected)
        if output and os.path.realpath(output) == os.path.realpath(delivery.sheet):
            raise UsageError("usage", f"-o and --sheet both name {output}; give each its own file")
    if delivery.pdf:
        return Outputs.plan(output, False, protected)
    outputs = Outputs.plan(output, len(inputs) > 1 if form else several, protected)
    if outputs.file and not form:
        check_suffix(outputs.file)
    elif output and (suffix := Path(output).suffix.lower()) in (*SUFFIXES, ".pdf") and not Path(output).is_dir():
        if not outputs.file:
            raise UsageError("usage", f"there are several outputs, so -o names a folder, not {output}; rename it")
        if form and suffix != FORMS[form]:
            message = f"read --to {form} does not make a picture like {output}; end it in {FORMS[form]}"
            raise UsageError("usage", message)
    return outputs


def _with_drawings(plan: Plan, outputs: Outputs, delivery: Delivery) -> Plan:
    def drawn(task: Task) -> Task:
        ending = drawing_ending(task.part, task.request.command)
        by_default = not delivery.as_json and not ending.endswith(".svg")
        return replace(task, drawing=outputs.path(task.name, ending)) if delivery.output or by_default else task

    return [(one, [drawn(task) for task in tasks]) for one, tasks in plan]


def _into_folder(plan: Plan, spool: Path) -> Plan:
    """The pages of a PDF wait on disk, under names that sort as they are to be bound."""
    paths = (spool / f"{number:08}.jpg" for number in count())
    return [(one, [replace(task, drawing=next(paths), bound=True) for task in tasks]) for one, tasks in plan]


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[:SHORTENED_NAME] + "..."


def _print_results(one: Input, report: Report, several: bool) -> None:
    for number, result in enumerate(report.results, 1):
        heading = _short(one.name)
        if result.place and result.place.page.paged:
            heading += f", page {result.page}"
        if len(report.results) > 1:
            heading += f", puzzle {number}"
        if several or len(report.results) > 1:
            emit(heading)
        more_follows = several or number < len(report.results)
        emit("\n".join([describe(result, is_ascii_only()), *_tips(result)]) + ("\n" if more_follows else ""))


def _tips(result: Result) -> list[str]:
    """The options that would settle a result's doubts."""
    return [TIPS[kind] for kind in dict.fromkeys(doubt.kind for doubt in result.doubts) if kind in TIPS]


def _print_messages(one: Input, report: Report, with_traces: bool) -> None:
    messages = []
    for grid in report.skipped:
        where = f"page {grid.page}: " if len(one.parts) > 1 else ""
        if not report.error_tells(grid):
            messages.append(f"{where}skipped: {grid.message}")
    for message, grids in Counter(messages).items():
        say(f"{_short(one.name)}: {message}" + (f" ({grids} grids)" if grids > 1 else ""))
    for notice in report.notices:
        say(f"{_short(one.name)}: {notice}")
    if report.error:
        say(f"{_short(one.name)}: {report.error}")
    for error in report.errors if with_traces else ():
        show_trace(error)
    if not with_traces and any(error.trace for error in report.errors):
        say("--debug DIR shows the traceback")


def _convert(report: Report, form: str, request: Request, outputs: Outputs | None, stem: str) -> Report:
    """Print an input's puzzles in another form, or write them."""
    notices = list(report.notices)
    if form != "text":
        notices += [f"doubt: {doubt.message}" for one in report.puzzles for doubt in one.doubts]
    documents, errors, remarks = convert(report.puzzles, form, request, outputs is None and is_ascii_only())
    notices += remarks
    try:
        for number, document in enumerate(documents, 1):
            if outputs is None:
                emit(document.rstrip("\n"))
                continue
            path = outputs.path(stem, FORMS[form], number if len(documents) > 1 else None)
            write_atomically(path, document.encode())
            notices.append(f"wrote {path}")
    except RoomscanError as error:
        errors.append(error)
    return replace(report, errors=(*report.errors, *errors), notices=tuple(notices))


def _bind(pages: list[Path], pdf: Path) -> None:
    from roomscan.render.binding import bind

    if pages:
        with replacing(pdf) as file:
            bind(file, pages)
        say(f"wrote {pdf}")

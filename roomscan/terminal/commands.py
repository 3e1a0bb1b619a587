"""`solve`, `read`, `check` and `hint` on a terminal: what goes to stdout, to stderr and to files."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from roomscan.batch import Report, Task, name_parts, run_batch, with_puzzle
from roomscan.book.summary import Summary
from roomscan.errors import OutputError, RoomscanError, UsageError
from roomscan.render.forms import FORMS, convert
from roomscan.render.picture import SUFFIXES, check_suffix
from roomscan.render.text import describe
from roomscan.request import Request
from roomscan.result import FORMAT
from roomscan.system.files import write_atomically
from roomscan.system.inputs import Input, open_inputs
from roomscan.terminal.outputs import Outputs, drawing_ending


def run(
    sources: Sequence[str],
    request: Request,
    *,
    puzzle: str | None,
    output: str | None,
    form: str | None,
    as_json: bool,
    jobs: int,
) -> int:
    """Do the request on every source and return the exit code. `form` is what `read` converts to."""
    request = with_puzzle(request, puzzle)
    inputs = [one for source in sources for one in open_inputs(source, request.genre)]
    several = sum(len(one.parts) for one in inputs) > 1
    protected = [one.path or Path(one.name) for one in inputs if one.path or one.name == "-"]
    protected += [Path(puzzle), *Path(puzzle).glob("*")] if puzzle and os.path.lexists(puzzle) else []
    outputs = Outputs.plan(output, len(inputs) > 1 if form else several, protected)
    if outputs.file and not form:
        check_suffix(outputs.file)
    elif output and Path(output).suffix.lower() in SUFFIXES and not Path(output).is_dir():
        if not outputs.file:
            raise UsageError("usage", f"there are several outputs, so -o names a folder, not {output}; rename it")
        if form and Path(output).suffix.lower() != FORMS[form]:
            raise UsageError(
                "usage", f"read --to {form} does not make a picture like {output}; end it in {FORMS[form]}"
            )

    def drawing(part: object, name: str) -> Path | None:
        ending = None if form else drawing_ending(part, request.command)
        wanted = ending and (output or not (as_json or ending.endswith(".svg")))
        return outputs.path(name, ending) if ending and wanted else None

    names = name_parts(inputs)
    plan = [
        (
            one,
            [Task(part, request, name, drawing(part, name)) for part, name in zip(one.parts, names, strict=False)],
        )
        for one in inputs
    ]
    stems = name_parts([replace(one, parts=one.parts[:1]) for one in inputs])
    code = 0
    with closing(run_batch(plan, jobs)) as reports:
        for (one, report), stem in zip(reports, stems, strict=True):
            if form and (output or not as_json):
                report = _deliver(report, form, outputs if output else None, stem)
            if as_json:
                emit(json.dumps(report.to_dict(one.name)))
            elif not form:
                _print_results(one, report, several)
            for message in (*report.notices, *filter(None, [report.error])):
                say(f"{_short(one.name)}: {message}")
            code = max(code, report.exit_code)
    return code


def print_summary(summary: Summary, as_json: bool) -> int:
    """Close a run of `digitise`, and return its exit code."""
    for name, message in summary.failures:
        say(f"{name}: {message}")
    if not as_json:
        emit(str(summary))
    entries = summary.entries() if as_json else []
    for name in summary.inputs if as_json else ():
        messages = [message for failed, message in summary.failures if failed == name]
        error = {"code": "unreadable", "message": "; ".join(messages)} if messages else None
        puzzles = [entry for entry in entries if entry.get("input") == name]
        emit(json.dumps({"format": FORMAT, "input": name, "error": error, "puzzles": puzzles}))
    if not summary.puzzles and not summary.failures:
        say("no puzzle was found on any page; check the input and --pages")
    return 3 if summary.failures or not summary.puzzles else 4 if summary.timed_out else int(summary.to_review > 0)


def emit(text: str) -> None:
    """Print a result. A closed pipe raises BrokenPipeError; any other failure, our own error."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError("unwritable", f"cannot write the output: {error.strerror}; free some space") from None


def say(message: str) -> None:
    """Tell the user something on one line of stderr."""
    with suppress(OSError, AttributeError):  # stderr may be full, or closed
        sys.stderr.write(f"roomscan: {' '.join(message.splitlines())}\n")


def _ascii_only() -> bool:
    return not (getattr(sys.stdout, "encoding", None) or "").lower().startswith("utf")


def _short(name: str) -> str:
    return name if len(name) <= 200 else name[:60] + "..."


def _print_results(one: Input, report: Report, several: bool) -> None:
    for number, result in enumerate(report.results, 1):
        if several or len(report.results) > 1:
            page = f", page {result.page}" * bool(result._place and result._place.page.paged)
            emit(f"{_short(one.name)}{page}" + f", puzzle {number}" * (len(report.results) > 1))
        emit(describe(result, _ascii_only()) + "\n" * (several or number < len(report.results)))


def _deliver(report: Report, form: str, outputs: Outputs | None, stem: str) -> Report:
    """Print an input's puzzles in another form, or write them."""
    notices = list(report.notices)
    if form != "text":
        notices += [f"doubt: {doubt.message}" for result in report.results for doubt in result.doubts]
    documents, errors = convert(report.results, form, outputs is None and _ascii_only())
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

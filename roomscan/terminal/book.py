"""`digitise` on a terminal: its progress and its summary."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from roomscan.book.storing.resume import Progress
from roomscan.book.summary import ExportError, Summary
from roomscan.result import FORMAT
from roomscan.terminal.streams import emit, say, show_trace


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A function to call with the pages done and in all. It draws on stderr, if that is a terminal."""
    from tqdm import tqdm

    with tqdm(unit="page", disable=None) as bar:

        def advance(done: int, total: int, unit: str = "page") -> None:
            if not bar.disable and unit != bar.unit:  # a film is scanned second by second, before its pages are read
                bar.unit = unit
                bar.reset()
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def report_run(run: Callable[[], Summary], as_json: bool, debug: bool) -> int:
    """Do a run of `digitise`, say how it went, and return its exit code."""
    try:
        summary = run()
    except ExportError as error:
        _print_summary(error.summary, as_json, debug)
        raise
    _print_summary(summary, as_json, debug)
    if summary.failures or not summary.puzzles:
        return 3
    return 4 if summary.timed_out else int(summary.to_review > 0)


def _print_summary(summary: Summary, as_json: bool, debug: bool) -> None:
    for number, change in summary.changes:
        say(f"change {number}: {change} (--undo {number} takes it back)")
    for notice in summary.notices:
        say(notice)
    if summary.illegible:
        say(f"captions with words too unclear to keep: {summary.illegible}; --lang names a language other than English")
    for name, message in summary.failures:
        say(f"{name}: {message}")
    for bug in summary.bugs if debug else ():
        show_trace(bug)
    for item in summary.review:
        say(f"to review: {item}")
    if summary.review:
        say(f"to work through this list, run: roomscan serve {summary.folder}")
    if as_json:
        _print_reports(summary)
    else:
        emit(str(summary))
    if not summary.puzzles and not summary.failures:
        say("no puzzle was found on any page; check the input and --pages")


def _print_reports(summary: Summary) -> None:
    entries = summary.entries()
    for name in summary.inputs:
        messages = [message for failed, message in summary.failures if failed == name]
        report = {
            "format": FORMAT,
            "input": name,
            "error": {"code": "unreadable", "message": "; ".join(messages)} if messages else None,
            "puzzles": [entry for entry in entries if entry.get("input") == name],
            "skipped": [one.to_dict() for source, one in summary.skipped if source == name],
        }
        emit(json.dumps(report))

"""The commands as functions. Each takes a path, a link, bytes, an array, a `Puzzle`, a `Result` or its dict."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from roomscan.batch import read_given, run_source
from roomscan.book.summary import Summary
from roomscan.request import Command, Request
from roomscan.result import Results

if TYPE_CHECKING:
    from roomscan.pile.table import Marking


class Options(TypedDict, total=False):
    """The keywords that every function takes, as the command line's options of the same names."""

    genre: str | None
    timeout: float
    engine: str
    ocr: str
    debug: str | os.PathLike[str] | None


def solve(source: Any, *, puzzle: Any = None, **options: Unpack[Options]) -> Results:
    """Solve each puzzle in `source`. `puzzle` supplies the rooms and clues, and a picture only the place."""
    return _run(source, _request("solve", options), puzzle)


def read(source: Any, *, marks: bool = False, **options: Unpack[Options]) -> Results:
    """Read each puzzle in `source`. Its result is printed and saved without the solution.

    With `marks`, what is written on the page is read too.
    """
    return _run(source, _request("read", options, marks=marks), None)


def check(
    source: Any, *, puzzle: Any = None, reveal: bool = False, black: str | None = None, **options: Unpack[Options]
) -> Results:
    """Judge the answer written on each puzzle. With `reveal`, the right values are printed and drawn too."""
    return _run(source, _request("check", options, reveal=reveal, black=black), puzzle)


def hint(
    source: Any,
    *,
    puzzle: Any = None,
    steps: int = 1,
    nudge: bool = False,
    cell: tuple[int, int] | None = None,
    black: str | None = None,
    **options: Unpack[Options],
) -> Results:
    """Give the next `steps` deductions for each puzzle, or its first mistake. They lead to `cell`, a (row, col)."""
    return _run(source, _request("hint", options, steps=steps, nudge=nudge, cell=cell, black=black), puzzle)


def digitise(
    source: Any,
    folder: str | os.PathLike[str],
    *,
    pages: str | None = None,
    append: bool = False,
    jobs: int | None = None,
    progress: bool = False,
    lang: str | None = None,
    title: str | None = None,
    paper: str | None = None,
    undo: Sequence[int] = (),
    **options: Unpack[Options],
) -> Summary:
    """Turn a book (a path, or a list of paths) into a collection in `folder`, or go on with an unfinished one.

    With `jobs`, pages are read in that many worker processes, which import the calling script again:
    its work must then stand under `if __name__ == "__main__":`.
    """
    from roomscan.book.run import Order, run_book
    from roomscan.terminal.book import progress_bar

    sources = source if isinstance(source, list | tuple) else [source]
    order = Order(pages, append, jobs, lang, title, paper, undo)
    with progress_bar() if progress else nullcontext() as advance:
        return run_book(sources, Path(folder), _request("read", options), order, advance)


def mark(
    sheets: Any,
    folder: str | os.PathLike[str],
    *,
    puzzle: Any,
    points: Sequence[float] | None = None,
    black: str | None = None,
    jobs: int | None = None,
    progress: bool = False,
    **options: Unpack[Options],
) -> Marking:
    """Mark answered `sheets` (a path, or a list of paths) against the clean page `puzzle`, into `folder`.

    `points` are what each puzzle earns, in the page's reading order. `jobs` is as for `digitise`.
    """
    from roomscan.pile.clean import as_list
    from roomscan.pile.run import mark_pile
    from roomscan.terminal.book import progress_bar

    request = _request("check", options, black=black)
    with progress_bar() if progress else nullcontext() as advance:
        return mark_pile(as_list(sheets), puzzle, Path(folder), request, points=points, jobs=jobs, progress=advance)


def _request(command: Command, options: Options, **extra: Any) -> Request:
    debug = options.get("debug")
    return Request(command, **{**extra, **options, "debug": Path(debug) if debug else None})


def _run(source: Any, request: Request, puzzle: Any) -> Results:
    """Raise if nothing could be read; warn of a bad page or line, or an unread grid, where others gave puzzles."""
    reports = run_source(source, request, read_given(puzzle, request))
    results = Results(
        (result for _, report in reports for result in report.results),
        (one for _, report in reports for one in report.skipped),
    )
    for one, report in reports:
        for caution in report.cautions:
            warnings.warn(f"{one.name}: {caution}", stacklevel=3)
        if error := report.error:
            if not results:
                error.skipped = results.skipped
                raise error
            warnings.warn(f"{one.name}: {error}", stacklevel=3)
        for lost in report.skipped:
            if lost.is_loss and not report.error_tells(lost):
                warnings.warn(f"{one.name}, page {lost.page}: {lost.message}", stacklevel=3)
    return results

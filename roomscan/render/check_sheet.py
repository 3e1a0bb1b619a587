"""`check --sheet`: a pile of answers as one table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from roomscan.render.table import to_csv
from roomscan.report import Report
from roomscan.result import Result

COLUMNS = "input", "page", "verdict", "right", "wrong", "missing", "unclear", "note"


def to_sheet(reports: Iterable[tuple[str, Report]]) -> bytes:
    """A row for each answer in each named input, and for each input or grid that could not be read."""
    return to_csv(COLUMNS, (row for name, report in reports for row in _rows(name, report)))


def _rows(name: str, report: Report) -> Iterator[Sequence[object]]:
    for result in report.results:
        note = "; ".join(doubt.message for doubt in result.doubts)
        yield [name, result.page, result.verdict or "not judged", *_counts(result), note]
    uncounted = [None] * 4
    if report.error:
        yield [name, None, "not read", *uncounted, report.error.message]
    else:
        yield from ([name, one.page, "not read", *uncounted, one.message] for one in report.skipped if one.is_loss)


def _counts(result: Result) -> list[int | None]:
    if not (result.verdict and result.marks and result.solution):
        return [None] * 4
    unclear = {cell for doubt in result.doubts if doubt.kind == "mark" for cell in doubt.cells}
    right = [
        (r, c)
        for r, row in enumerate(result.marks)
        for c, mark in enumerate(row)
        if mark and mark == result.solution[r][c] and (r, c) not in unclear
    ]
    return [len(right), len(result.mistakes), len(result.missing), len(unclear)]

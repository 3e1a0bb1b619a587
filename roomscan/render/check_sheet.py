"""`check --sheet`: a table with a row for each grid, judged or skipped."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from roomscan.report import Report
from roomscan.result import Result
from roomscan.skipped import Skipped

COLUMNS = "input", "page", "verdict", "right", "wrong", "missing", "unclear", "note", "puzzle"
UNCOUNTED = (None,) * 4


def sheet_rows(name: str, report: Report) -> Iterator[Sequence[object]]:
    """The rows of one input. A failure that no skipped grid explains has a row of its own."""
    grids: list[Result | Skipped] = [*report.results, *(one for one in report.skipped if one.reason != "file")]
    for page, on_page in groupby(sorted(grids, key=lambda one: one.page), lambda one: one.page):
        for place, one in enumerate(_in_reading_order(list(on_page)), 1):
            if isinstance(one, Skipped):
                yield [name, page, "not read", *UNCOUNTED, one.message, place]
            else:
                note = "; ".join(doubt.message for doubt in one.doubts)
                yield [name, page, one.verdict or "not judged", *_counts(one), note, place]
    told = [one.message for one in grids if isinstance(one, Skipped)]
    if report.error and not all(error.message.endswith(tuple(told)) for error in report.errors):
        yield [name, None, "not read", *UNCOUNTED, report.error.message, None]


def _in_reading_order(grids: list[Result | Skipped]) -> list[Result | Skipped]:
    """The results come in order already. A skipped grid goes among them by where it lies."""
    if all(isinstance(one, Result) for one in grids) or not all(one.corners for one in grids):
        return grids
    import numpy as np

    from vision.mesh import Mesh
    from vision.page.order import reading_order

    meshes = [
        one.place.mesh if isinstance(one, Result) and one.place else Mesh.from_corners(np.array(one.corners), 1, 1)
        for one in grids
    ]
    return [grids[index] for index in reading_order(meshes)]


def _counts(result: Result) -> Sequence[int | None]:
    if not (result.verdict and result.marks and result.solution):
        return UNCOUNTED
    unclear = {cell for doubt in result.doubts if doubt.kind == "mark" for cell in doubt.cells}
    right = [
        (r, c)
        for r, row in enumerate(result.marks)
        for c, mark in enumerate(row)
        if mark and mark == result.solution[r][c] and (r, c) not in unclear
    ]
    return [len(right), len(result.mistakes), len(result.missing), len(unclear)]

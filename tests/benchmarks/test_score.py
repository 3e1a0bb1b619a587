"""The scorer, on reports written out by hand."""

import pytest

from benchmarks.score import Score

TRUTH = {
    "genre": "ripple",
    "rows": 2,
    "cols": 2,
    "rooms": [[0, 0], [0, 1]],
    "clues": [[None, 2], [None, None]],
    "solution": [[1, 2], [3, 1]],
}
READ = TRUTH | {"rooms": [[5, 5], [5, 2]], "status": "unique", "doubts": []}
MISREAD = READ | {"clues": [[None, 3], [None, None]]}
DOUBT = {"doubts": [{"cells": [[1, 0]]}]}
SLIP = {"marks": [[1, None], [2, 1]]}


def scored(puzzles, skipped=(), truth=TRUTH):
    total, report = Score(), {"puzzles": puzzles, "skipped": skipped, "error": None}
    total.add_file("page", {"kind": "simulated", "puzzles": [truth]}, report, check="marks" in truth)
    return {name: count for name in ("right", "sure", "silent", "dropped") if (count := getattr(total, name))}


@pytest.mark.parametrize(
    ("puzzles", "counts"),
    [
        ([READ], {"right": 1, "sure": 1}),
        ([READ | DOUBT], {"right": 1}),
        ([MISREAD], {"silent": 1}),
        ([MISREAD | DOUBT], {}),
        ([READ, MISREAD], {"right": 1, "sure": 1, "silent": 1}),
        ([], {"dropped": 1}),
    ],
)
def test_a_reading_is_right_sure_silent_or_dropped(puzzles, counts):
    assert scored(puzzles) == counts


def test_a_grid_that_is_listed_as_skipped_is_not_dropped():
    assert scored([], skipped=[{"page": None}]) == {}


@pytest.mark.parametrize(
    ("found", "counts"),
    [
        (SLIP | {"verdict": "mistakes", "mistakes": [[1, 0]]}, {"right": 1, "sure": 1}),
        ({"marks": [[1, None], [3, 1]], "verdict": "correct"}, {"silent": 1}),
        ({"marks": [[1, None], [3, 1]], "verdict": "correct"} | DOUBT, {"right": 1}),
    ],
)
def test_a_check_must_find_the_slip_or_doubt_its_cell(found, counts):
    assert scored([READ | found], truth=TRUTH | SLIP) == counts

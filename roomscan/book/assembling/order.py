"""The order of a book's grids: by their numbers where those are legible, and else as the book lays them out."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import median

import numpy as np

from roomscan.book.assembling.context import PlacedGrid, by_page
from roomscan.book.storing.captions import label_number
from roomscan.result import Result
from vision.arrays import Array

MOST_REPEATED = 0.1  # share of the numbers that may stand twice, misread, in a book whose count does not start again

Grids = list[PlacedGrid]


def ordered_within_pages(grids: Sequence[PlacedGrid]) -> Grids:
    """Each page in the layout that its numbers bear out best. Where they cannot tell, the rest of the book does."""
    pages = [_layouts(page) for page in by_page(grids)]
    scores = [[_agreement(layout) for layout in layouts] for layouts in pages]
    support = [sum(steps for steps, _ in column) for column in zip(*scores, strict=True)]
    ordered: Grids = []
    for layouts, own in zip(pages, scores, strict=True):
        best = layouts[max(range(len(layouts)), key=lambda index: (own[index], support[index], -index))]
        if all(_number(one) is not None for one in best):
            best = max(best, sorted(best, key=lambda one: _number(one) or 0), key=_agreement)
        ordered += best
    return ordered


def ordered_across_pages(grids: Sequence[PlacedGrid]) -> Grids:
    """Pages go by their numbers if more of them then follow on each other. One without stays after its neighbour."""
    runs: list[tuple[list[int], Grids]] = []
    for page in by_page(grids):
        numbers = [one.number for one in page if one.number is not None and _is_counted(one)]
        if numbers or not runs:
            runs.append((numbers, []))
        runs[-1][1].extend(page)
    every = [number for numbers, _ in runs for number in numbers]
    if len(every) - len(set(every)) <= MOST_REPEATED * len(every):
        by_number = sorted(runs, key=lambda run: median(run[0] or [-1]))
        runs = max(runs, by_number, key=lambda order: sum(_follows(a[0], b[0]) for a, b in pairwise(order)))
    return [one for _, run in runs for one in run]


def _is_counted(one: PlacedGrid) -> bool:
    """Answers and hints repeat the numbers of their puzzles."""
    outcome = one.grid.outcome
    return not one.grid.contents if isinstance(outcome, Result) else outcome.reason == "other-genre"


def _follows(before: list[int], after: list[int]) -> bool:
    return bool(before and after) and min(after) == max(before) + 1


def _number(one: PlacedGrid) -> int | None:
    return label_number((one.grid.guess or one.grid.wording).label) if one.number is None else one.number


def _agreement(layout: Grids) -> tuple[int, int]:
    """How many pairs of numbers are as far apart as their grids, and how many at least count up.

    One such pair alone counts for nothing: it would hide a missed grid, by putting an unnumbered one in its place.
    """
    numbered = [(at, number) for at, one in enumerate(layout) if (number := _number(one)) is not None]
    steps = [(second - first, after - before) for (first, before), (second, after) in combinations(numbered, 2)]
    exact = sum(places == rise for places, rise in steps)
    return exact if exact > 1 or len(layout) == 2 else 0, sum(rise > 0 for _, rise in steps)


def _layouts(page: Grids) -> list[Grids]:
    """As read; with a spread's right page first, in rows either way; in rows from the right; and in columns."""
    sized = [one.grid.corners for one in page if one.grid.corners and one.grid.size]
    if len(page) < 2 or not sized or not all(one.grid.corners for one in page):
        return [page] * 6
    across = np.mean([np.subtract(corners[1], corners[0]) for corners in sized], axis=0)
    upright = np.array([one.grid.corners for one in page]) @ np.array([across, [-across[1], across[0]]]).T
    (x, _), (column, row) = upright.mean(1).T, (_lanes(upright[..., axis]) for axis in (0, 1))
    is_left = x < (x.min() + x.max()) / 2
    keys = (is_left, row, column), (is_left, row, -column), (row, -column), (column, row), (-column, row)
    return [page, *([page[index] for index in np.lexsort(key[::-1])] for key in keys)]


def _lanes(spans: Array) -> Array:
    """The row or column of each grid, from its corners' places along one axis: shape (grids, 4)."""
    lanes, lane, end = np.zeros(len(spans), int), 0, -np.inf
    for index in np.argsort(spans.min(1)):
        if spans[index].min() > end:
            lane, end = lane + 1, spans[index].mean()
        lanes[index] = lane
    return lanes

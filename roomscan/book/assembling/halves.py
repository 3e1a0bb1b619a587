"""Which grids may be the halves of one puzzle that runs from a page onto the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from roomscan.book.assembling.context import PlacedGrid, by_page
from roomscan.book.storing.folder import digest_of
from roomscan.book.storing.outlines import middle
from roomscan.book.storing.records import GridRecord
from roomscan.result import Result

LEVEL = 0.12  # of the page: how far the halves may be out of line
ACROSS, DOWN = 0, 1  # the axes of (x, y)


@dataclass(frozen=True)
class Halves:
    first: PlacedGrid
    second: PlacedGrid
    axis: int  # along which the second follows the first

    @property
    def key(self) -> str:
        """Another one once either page is read otherwise."""
        settings = self.first.page.record.settings
        grids = [(placed.grid.id, placed.grid.corners, placed.grid.size) for placed in (self.first, self.second)]
        return digest_of([grids, self.axis, settings and vars(settings)])


def find_halves(grids: Sequence[PlacedGrid]) -> Iterator[Halves]:
    """Grids that face each other over the fold, or over the foot of a page, and of which neither is a sure puzzle."""
    for page, following in pairwise(by_page(grids)):
        a, b = page[0].page, following[0].page
        if a.source == b.source and (b.record.page != a.record.page + 1 or a.record.seconds is not None):
            continue
        for first, second, axis in product(filter(_may_be_half, page), filter(_may_be_half, following), (ACROSS, DOWN)):
            is_one_caption = None in (first.number, second.number) or first.number == second.number
            if is_one_caption and _in_line(first, second, axis):
                before, after = _in_lane(first, page, axis), _in_lane(second, following, axis)
                if before[-1] is first and after[0] is second:
                    yield Halves(first, second, axis)


def with_joins(grids: list[PlacedGrid], joins: dict[str, GridRecord | None]) -> list[PlacedGrid]:
    """The whole puzzle stands where its first half did."""
    whole: dict[str, GridRecord | None] = {}
    for halves in find_halves(grids) if any(joins.values()) else ():
        first, second = halves.first.grid.id, halves.second.grid.id
        if (grid := joins.get(halves.key)) and not whole.keys() & {first, second}:
            whole |= {first: grid, second: None}
    return [replace(placed, grid=grid) for placed in grids if (grid := whole.get(placed.grid.id, placed.grid))]


def _may_be_half(placed: PlacedGrid) -> bool:
    grid = placed.grid
    is_open = isinstance(grid.outcome, Result) or grid.outcome.reason != "answer"
    is_other = not isinstance(grid.outcome, Result) and grid.outcome.reason == "other-genre" and grid.titled
    is_located = bool(placed.page.record.shape and grid.corners and grid.size)
    return is_located and is_open and not (is_other or grid.contents or grid.is_sure)


def _position(placed: PlacedGrid, axis: int) -> float:
    """Of its middle along the grid's own across or down, from -0.5 to 0.5 of the page."""
    assert placed.grid.corners and placed.page.record.shape
    (left, top), (x, y) = placed.grid.corners[0], placed.grid.corners[1 if axis == ACROSS else 3]
    direction = x - left, y - top
    along = 0 if abs(direction[0]) > abs(direction[1]) else 1  # the picture's axis, as it may lie on its side
    share = middle(placed.grid.corners)[along] / placed.page.record.shape[along] - 0.5
    return share if direction[along] > 0 else -share


def _in_line(first: PlacedGrid, second: PlacedGrid, axis: int) -> bool:
    """Side by side they have the same rows at the same height; one below the other, the same columns."""
    assert first.grid.size and second.grid.size
    is_level = abs(_position(first, 1 - axis) - _position(second, 1 - axis)) < LEVEL
    return is_level and first.grid.size[axis] == second.grid.size[axis]


def _in_lane(placed: PlacedGrid, page: Sequence[PlacedGrid], axis: int) -> list[PlacedGrid]:
    """The grids of its row or column of the page, in order."""
    outlined = (other for other in page if other.grid.corners)
    lane = (other for other in outlined if abs(_position(other, 1 - axis) - _position(placed, 1 - axis)) < LEVEL)
    return sorted(lane, key=lambda other: _position(other, axis))

"""Put the grids that a person placed among those that were found."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.storing.changes import Placing
from roomscan.book.storing.outlines import middle
from roomscan.book.storing.records import BookPage, GridRecord


def with_placed(grids: list[PlacedGrid], pages: Sequence[BookPage], placings: Iterable[Placing]) -> list[PlacedGrid]:
    """A person's grid takes the place of those that it stands in for, or goes in by its number or its position."""
    order = {page.name: index for index, page in enumerate(pages)}
    for placing in placings:
        if (index := order.get(placing.page)) is None:
            continue
        new = PlacedGrid(pages[index], GridRecord.from_dict(placing.grid, 1), by_hand=True)
        new = replace(new, spread=next((other.spread for other in grids if other.page is new.page), None))
        covered = [other.grid.id in (placing.id, *placing.covers) for other in grids]
        later = (
            at
            for at, other in enumerate(grids)
            if order[other.page.name] > index or (other.page is new.page and _comes_before(new, other))
        )
        at = covered.index(True) if any(covered) else next(later, len(grids))
        grids = [*grids[:at], new, *(other for other, gone in zip(grids[at:], covered[at:], strict=True) if not gone)]
    return grids


def _comes_before(new: PlacedGrid, other: PlacedGrid) -> bool:
    if new.number is not None and other.number is not None:
        return new.number < other.number
    if not new.grid.corners or not other.grid.corners:
        return False
    (x, y), (other_x, _) = middle(new.grid.corners), middle(other.grid.corners)
    heights = [height for _, height in other.grid.corners]
    return x < other_x if min(heights) < y < max(heights) else y < min(heights)

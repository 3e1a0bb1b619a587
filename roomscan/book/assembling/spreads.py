"""The spreads of a film: their numbers, and those that went by too fast."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence

from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.assembling.retakes import Retakes
from roomscan.book.storing.records import BookPage
from roomscan.result import Result


def without_blurred(
    grids: Sequence[PlacedGrid], pages: Sequence[BookPage], listed: Container[str]
) -> tuple[list[PlacedGrid], list[BookPage]]:
    """Without what a passing frame left unsolved, and the frames that thus lack something or showed no grid."""

    def is_blurred(one: PlacedGrid) -> bool:
        is_read = one.grid.is_solved or one.grid.contents or one.grid.id in listed
        return one.page.record.fleeting and not is_read

    lacking = {one.page.name for one in grids if is_blurred(one)}
    missed = [page for page in pages if page.name in lacking or (page.record.fleeting and not page.record.grids)]
    return [one for one in grids if not is_blurred(one)], missed


def spread_numbers(pages: Sequence[BookPage], retakes: Retakes) -> dict[str, int]:
    """By the id of each grid in a film: the place of the first spread that shows it.

    A still is no spread if others show all its puzzles: a second rest on one, or a half-turned page.
    """
    stills = [page for page in pages if page.record.seconds is not None]
    names = {page.name for page in stills}
    showing = {
        one.grid.id: [other.page.name for other in group if other.page.source == one.page.source]
        for group in retakes.groups
        for one in group
    }
    linked = {name for pair in retakes.links if names.issuperset(pair) for name in pair}
    counted = {page.name for page in stills if page.record.page % 2}  # an even one is the spare frame of a rest
    for page in sorted(stills, key=lambda page: (sum(grid.is_sure for grid in page.record.grids), -page.record.page)):
        puzzles = [grid.id for grid in page.record.grids if isinstance(grid.outcome, Result)]
        others = counted - {page.name}
        is_linked = page.name in linked and any(
            page.name in pair and others.intersection(pair) for pair in retakes.links
        )
        if is_linked and all(others.intersection(showing.get(name, ())) for name in puzzles):
            counted.discard(page.name)
    counts, places = Counter[str](), {}
    for page in stills:
        counts[page.source] += page.name in counted
        places[page.name] = max(1, counts[page.source])
    return {
        grid.id: min((places[name] for name in showing.get(grid.id, ()) if name in counted), default=places[page.name])
        for page in stills
        for grid in page.record.grids
    }

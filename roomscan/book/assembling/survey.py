"""The book as it was read: each grid once, in order, before any edit or removal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from roomscan.book.assembling.answers import Answers
from roomscan.book.assembling.context import PlacedGrid, grids_of, in_context
from roomscan.book.assembling.halves import with_joins
from roomscan.book.assembling.order import ordered_across_pages, ordered_within_pages
from roomscan.book.assembling.places import with_placed
from roomscan.book.assembling.retakes import Retakes, find_retakes, without_retakes
from roomscan.book.assembling.spreads import spread_numbers, without_blurred
from roomscan.book.storing.changes import Placing
from roomscan.book.storing.listing import Listing
from roomscan.book.storing.records import BookPage, Readings
from roomscan.result import Result


@dataclass(frozen=True, eq=False)
class Survey:
    readings: Readings
    grids: dict[str, PlacedGrid]  # by id, in the book's order
    retakes: Retakes
    missed: list[BookPage]  # the spreads that a film passed too fast

    @cached_property
    def listings(self) -> dict[str, Listing]:
        return {
            name: listing_at(one, one.grid.outcome)
            for name, one in self.grids.items()
            if isinstance(one.grid.outcome, Result)
        }

    @cached_property
    def answers(self) -> Answers:
        return Answers(list(self.grids.values()))

    @property
    def retaken(self) -> list[BookPage]:
        """The pages that have nothing to add to another picture."""
        linked = {name for pair in self.retakes.links for name in pair} - {one.page.name for one in self.grids.values()}
        return [page for page in self.readings.pages if page.name in linked]

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.grids)}


def survey(readings: Readings, placings: Sequence[Placing], listed: frozenset[str]) -> Survey:
    """`listed` are the ids that the list has ever had."""
    grids = with_joins(grids_of(readings.pages), readings.joins)
    retakes = find_retakes(grids, readings.comparisons, listed)
    spreads = spread_numbers(readings.pages, retakes)
    grids = [replace(one, spread=spreads[one.grid.id]) if one.grid.id in spreads else one for one in grids]
    grids, missed = without_blurred(
        without_retakes(grids, retakes, readings.comparisons, listed), readings.pages, listed
    )
    grids = ordered_within_pages(grids)
    grids = ordered_across_pages(in_context(with_placed(grids, readings.pages, placings), readings.pages))
    return Survey(readings, {one.grid.id: one for one in grids}, retakes, missed)


def listing_at(one: PlacedGrid, result: Result) -> Listing:
    grid, page = one.grid, one.page
    place = page.input, one.page_number, page.name, grid.corners, grid.crop, page.where
    return Listing(grid.id, result, grid.wording, *place, corrected=one.by_hand)

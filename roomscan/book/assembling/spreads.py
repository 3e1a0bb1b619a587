"""Number the spreads of a film. A still is no spread of its own if others show all its puzzles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from roomscan.book.assembling.retakes import Retakes
from roomscan.book.storing.records import BookPage
from roomscan.result import Result


def spread_numbers(pages: Sequence[BookPage], retakes: Retakes) -> dict[str, int]:
    """By the id of each grid in a film: the place of the first spread that shows it.

    A second rest on a spread is left out, and so is a half-turned page with parts of two.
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

"""Keep a grid's identity and its place in the order, when its page is read again or a person places it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.storing.records import GridRecord, Leaf
from roomscan.skipped import Corners


def overlap(a: Corners | None, b: Corners | None) -> bool:
    """Whether two outlines are of one grid: either holds the other's middle."""
    return bool(a and b and (_holds(a, middle(b)) or _holds(b, middle(a))))


def middle(corners: Corners) -> tuple[float, float]:
    return sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4


def name_grids(page: str, outlines: Sequence[Corners], earlier: Sequence[GridRecord]) -> list[str]:
    """An id for each grid of a page. One found where an earlier one was keeps its id, and so a person's changes."""
    placed = [grid for grid in earlier if grid.corners]
    used = {grid.id for grid in placed}
    fresh = (name for number in count(1) if (name := f"{page}-{number}") not in used)
    names: list[str] = []
    for corners in outlines:
        kept = (grid.id for grid in placed if grid.id not in names and overlap(grid.corners, corners))
        names.append(next(kept, None) or next(fresh))
    return names


def with_placed(
    spots: list[PlacedGrid], leaves: Sequence[Leaf], placed: dict[str, tuple[str, GridRecord]]
) -> list[PlacedGrid]:
    """A person's grid takes the place of those that it covers, or goes in by its number or its position."""
    order = {leaf.name: index for index, leaf in enumerate(leaves)}
    for name, grid in placed.values():
        if name not in order:
            continue
        new = PlacedGrid(leaves[order[name]], grid, by_hand=True)
        covered = [
            spot.leaf.name == name and (spot.grid.id == grid.id or overlap(spot.grid.corners, grid.corners))
            for spot in spots
        ]
        later = (
            index
            for index, spot in enumerate(spots)
            if order[spot.leaf.name] > order[name] or (spot.leaf.name == name and _comes_before(new, spot))
        )
        at = covered.index(True) if any(covered) else next(later, len(spots))
        spots = [*spots[:at], new, *(spot for spot, gone in zip(spots[at:], covered[at:], strict=True) if not gone)]
    return spots


def _comes_before(new: PlacedGrid, other: PlacedGrid) -> bool:
    if new.number is not None and other.number is not None:
        return new.number < other.number
    if not new.grid.corners or not other.grid.corners:
        return False
    (x, y), (other_x, _) = middle(new.grid.corners), middle(other.grid.corners)
    heights = [height for _, height in other.grid.corners]
    return x < other_x if min(heights) < y < max(heights) else y < min(heights)


def _holds(corners: Corners, spot: tuple[float, float]) -> bool:
    sides = zip(corners, (*corners[1:], corners[0]), strict=True)
    return len({(bx - ax) * (spot[1] - ay) > (by - ay) * (spot[0] - ax) for (ax, ay), (bx, by) in sides}) == 1

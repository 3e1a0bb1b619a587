"""The outlines of grids on a page, each four (x, y) clockwise from the grid's top left."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import count

from roomscan.skipped import Corners


def overlap(a: Corners | None, b: Corners | None) -> bool:
    """Whether two outlines are of one grid: either holds the other's middle."""
    return bool(a and b and (holds(a, middle(b)) or holds(b, middle(a))))


def middle(corners: Corners) -> tuple[float, float]:
    return sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4


def holds(corners: Corners, point: tuple[float, float]) -> bool:
    sides = zip(corners, (*corners[1:], corners[0]), strict=True)
    return len({(bx - ax) * (point[1] - ay) > (by - ay) * (point[0] - ax) for (ax, ay), (bx, by) in sides}) == 1


def name_grids(page: str, outlines: Sequence[Corners], earlier: Mapping[str, Corners]) -> list[str]:
    """An id for each grid of a page. One found where an `earlier` one was keeps its id, and so a person's changes."""
    fresh = (name for number in count(1) if (name := f"{page}-{number}") not in earlier)
    names: list[str] = []
    for corners in outlines:
        kept = (name for name, outline in earlier.items() if name not in names and overlap(outline, corners))
        names.append(next(kept, None) or next(fresh))
    return names

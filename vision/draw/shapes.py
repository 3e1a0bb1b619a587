"""What can be drawn on a grid. Positions and lengths are in cells, as (across, down) from its top left."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

Colour = tuple[int, int, int]  # red, green, blue
Point = tuple[float, float]
BACKING = "backing"  # the role of a patch of paper behind other shapes, which is dark on a dark theme


@dataclass(frozen=True)
class Stroke:
    """A line through `points`; with a `width` of 0, the polygon that they enclose."""

    points: tuple[Point, ...]
    colour: Colour
    width: float = 0.0
    opacity: float = 1.0
    role: str = ""  # what it stands for, so that no code goes by its colour


@dataclass(frozen=True)
class Label:
    """Text centred on `middle`, with digits `height` tall."""

    text: str
    middle: Point
    height: float
    colour: Colour
    role: str = ""


Shape = Stroke | Label


@dataclass(frozen=True)
class Panel:
    """A further drawing of `rows` by `cols` cells, with its words."""

    shapes: tuple[Shape, ...]
    rows: int
    cols: int
    paragraphs: tuple[str, ...]
    fine: bool = False  # it has small print, and needs larger cells


@dataclass(frozen=True)
class Caption:
    """What goes under a drawing. Each entry of the key has the shapes of one sample cell, and their meaning."""

    paragraphs: tuple[str, ...] = ()
    key: tuple[tuple[tuple[Shape, ...], str], ...] = ()
    panels: tuple[Panel, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.paragraphs or self.key or self.panels)


def cropped(shapes: Iterable[Shape], start: Point, end: Point, origin: Point) -> Iterator[Shape]:
    """What lies in the box from `start` to `end`, with `origin` moved to (0, 0). Only upright edges are cut true."""
    (left, top), (right, bottom) = start, end

    def moved(point: Point) -> Point:
        return min(max(point[0], left), right) - origin[0], min(max(point[1], top), bottom) - origin[1]

    for shape in shapes:
        xs, ys = zip(*((shape.middle,) if isinstance(shape, Label) else shape.points), strict=True)
        if _overlaps(min(xs), max(xs), left, right) and _overlaps(min(ys), max(ys), top, bottom):
            if isinstance(shape, Label):
                yield replace(shape, middle=moved(shape.middle))
            else:
                yield replace(shape, points=tuple(map(moved, shape.points)))


def _overlaps(low: float, high: float, start: float, end: float) -> bool:
    """A line along the box's edge is in it; a shape that only ends there is not."""
    return start <= low <= end if low == high else low < end and start < high

"""What can be drawn on a grid. Positions and lengths are in cells, as (across, down) from its top left."""

from __future__ import annotations

from dataclasses import dataclass

Colour = tuple[int, int, int]  # red, green, blue
Point = tuple[float, float]


@dataclass(frozen=True)
class Stroke:
    """A line through `points`; with a `width` of 0, the polygon that they enclose."""

    points: tuple[Point, ...]
    colour: Colour
    width: float = 0.0
    opacity: float = 1.0


@dataclass(frozen=True)
class Label:
    """Text centred on `middle`, with digits `height` tall."""

    text: str
    middle: Point
    height: float
    colour: Colour


Shape = Stroke | Label

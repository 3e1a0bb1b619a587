"""What can be drawn on a grid. Positions and lengths are in cells, as (across, down) from its top left."""

from __future__ import annotations

from dataclasses import dataclass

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
class Caption:
    """Words that go under a drawing, and a key: for each entry, the shapes of one sample cell and their meaning."""

    paragraphs: tuple[str, ...] = ()
    key: tuple[tuple[tuple[Shape, ...], str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.paragraphs or self.key)

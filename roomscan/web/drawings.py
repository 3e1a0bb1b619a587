"""Shapes as the JSON that the page draws."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from vision.draw.shapes import Label, Shape


def shape_views(shapes: Iterable[Shape]) -> list[dict[str, Any]]:
    return [_shape_view(shape) for shape in shapes]


def _shape_view(shape: Shape) -> dict[str, Any]:
    look = {"colour": "#" + bytes(shape.colour).hex(), "role": shape.role}
    if isinstance(shape, Label):
        return {"text": shape.text, "middle": shape.middle, "height": shape.height, **look}
    points = [(round(x, 3), round(y, 3)) for x, y in shape.points]
    return {"points": points, "width": shape.width, "opacity": shape.opacity, **look}

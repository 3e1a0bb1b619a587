"""Shapes as SVG."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from solver import Puzzle
from vision.draw.shapes import Colour, Label, Shape

CELL = 40  # user units
MARGIN = 0.3  # cells
DIGIT_HEIGHT = 0.72  # of the font size, in Helvetica and its kin


def to_svg(grids: Sequence[tuple[Puzzle, Iterable[Shape]]]) -> str:
    """One document with each puzzle's shapes, one below the other."""
    groups, top = [], MARGIN
    for puzzle, shapes in grids:
        groups.append(f'<g transform="translate({_n(MARGIN)} {_n(top)})">\n{svg_elements(shapes)}\n</g>')
        top += puzzle.rows + 1
    width, height = _n(max(puzzle.cols for puzzle, _ in grids) + 2 * MARGIN), _n(top - 1 + MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="square">\n'
        f'<rect width="{width}" height="{height}" fill="#fff"/>\n' + "\n".join(groups) + "\n</svg>\n"
    )


def svg_elements(shapes: Iterable[Shape]) -> str:
    """The shapes alone, at `CELL` units a cell from the grid's top left."""
    return "\n".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    colour = _hex(shape.colour)
    if isinstance(shape, Label):
        place = f'x="{_n(shape.middle[0])}" y="{_n(shape.middle[1] + shape.height / 2)}"'
        size = _n(shape.height / DIGIT_HEIGHT)
        return f'<text {place} font-size="{size}" fill="{colour}">{escape(shape.text)}</text>'
    path = " ".join(f"{_n(x)},{_n(y)}" for x, y in shape.points)
    paint = f'fill="none" stroke="{colour}" stroke-width="{_n(shape.width)}"' if shape.width else f'fill="{colour}"'
    opacity = f' opacity="{shape.opacity:g}"' if shape.opacity < 1 else ""
    return f'<path d="M{path}" {paint}{opacity}/>'


def _n(cells: float) -> str:
    return f"{round(cells * CELL, 2):g}"


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()

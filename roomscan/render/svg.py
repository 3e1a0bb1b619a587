"""Shapes as SVG."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from solver import Puzzle
from vision.draw.caption import LETTER_WIDTH, LETTERS_A_LINE, LINE_HEIGHT, lay_out
from vision.draw.shapes import Caption, Colour, Label, Shape

CELL = 40  # user units
MARGIN = 0.3  # cells
SMALLEST_FONT = 0.25  # cells; a narrower grid gets shorter lines of caption instead
DIGIT_HEIGHT = 0.72  # of the font size, in Helvetica and its kin


def to_svg(grids: Sequence[tuple[Puzzle, Iterable[Shape], Caption]]) -> str:
    """One document with each puzzle's shapes and caption, one below the other."""
    groups, top = [], MARGIN
    for puzzle, shapes, caption in grids:
        groups.append(f'<g transform="translate({_n(MARGIN)} {_n(top)})">\n{svg_elements(shapes)}\n</g>')
        top += puzzle.rows + 1
        if caption:
            words, lines_height = _caption(caption, puzzle.cols)
            groups.append(f'<g transform="translate({_n(MARGIN)} {_n(top - 0.5)})">\n{words}\n</g>')
            top += lines_height
    width, height = _n(max(puzzle.cols for puzzle, _, _ in grids) + 2 * MARGIN), _n(top - 1 + MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-family="Helvetica, Arial, sans-serif" text-anchor="middle" stroke-linecap="square">\n'
        f'<rect width="{width}" height="{height}" fill="#fff"/>\n' + "\n".join(groups) + "\n</svg>\n"
    )


def svg_elements(shapes: Iterable[Shape]) -> str:
    """The shapes alone, at `CELL` units a cell from the grid's top left."""
    return "\n".join(map(_element, shapes))


def _caption(caption: Caption, width: float) -> tuple[str, float]:
    """A caption's elements, with the first line's middle at the origin, and its height in cells."""
    size = max(SMALLEST_FONT, width / LETTERS_A_LINE / LETTER_WIDTH)
    letter, line = size * LETTER_WIDTH, size * LINE_HEIGHT
    layout = lay_out(caption, max(1, int(width / letter)))
    elements = [
        f'<text x="{_n(left * letter)}" y="{_n(number * line + size / 3)}" font-size="{_n(size)}"'
        f' text-anchor="start">{escape(text)}</text>'
        for left, number, text in layout.texts
    ]
    for left, top, cell, panel in layout.figures:
        place = f"translate({_n(left * letter)} {_n(top * line)}) scale({cell * line:.3f})"
        elements.append(f'<g transform="{place}">{svg_elements(panel.shapes)}</g>')
    return "\n".join(elements), layout.lines * line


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

"""The roles of shapes with their colours, and the few figures that every drawing is made of."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from solver import Puzzle
from solver.genres import GENRES
from solver.model import BLACK, Cell, Grid
from vision.draw.shapes import BACKING, Colour, Label, Point, Shape, Stroke

Spot = tuple[float, float]  # (row, col) in cells; whole numbers name a cell
DIGIT, SMALL_DIGIT = 0.5, 0.27  # heights in cells
SHADE = 0.5  # opacity of a black cell, through which its clue still shows
ASIDE = 0.27  # cells down and across from a cell's middle, which is clear of a clue
CIRCLE_SIDES = 40
STAR_RADIUS = 0.42
STAR_WAIST = 0.42  # the radius of a star's inner corners, over that of its points


@dataclass(frozen=True)
class Pen:
    """Draws the shapes of one role. A `width` of 0 fills them."""

    role: str
    colour: Colour

    def line(self, points: Iterable[Point], width: float, opacity: float = 1.0) -> Stroke:
        return Stroke(tuple(points), self.colour, width, opacity, self.role)

    def text(self, spot: Spot, text: int | str, height: float = DIGIT) -> Label:
        """Text in the middle of a cell, made smaller if it is too long to fit."""
        fitting = min(height, 0.9 / len(str(text)))
        return Label(str(text), (spot[1] + 0.5, spot[0] + 0.5), fitting, self.colour, self.role)

    def square(self, spot: Spot, inset: float, width: float = 0.0, opacity: float = 1.0) -> Stroke:
        top, left, bottom, right = spot[0] + inset, spot[1] + inset, spot[0] + 1 - inset, spot[1] + 1 - inset
        return self.line(((left, top), (right, top), (right, bottom), (left, bottom), (left, top)), width, opacity)

    def circle(self, spot: Spot, radius: float, width: float = 0.0) -> Stroke:
        angles = (step * math.tau / CIRCLE_SIDES for step in range(CIRCLE_SIDES + 1))
        across, down = spot[1] + 0.5, spot[0] + 0.5
        return self.line(((across + radius * math.cos(a), down + radius * math.sin(a)) for a in angles), width)

    def star(self, spot: Spot, radius: float = STAR_RADIUS) -> Stroke:
        """Five points, one of them up. They reach further up than down, so the centre is set a little low."""
        across, down = spot[1] + 0.5, spot[0] + 0.5 + radius / 10
        corners = ((step * math.tau / 10, radius * STAR_WAIST if step % 2 else radius) for step in range(11))
        return self.line(((across + reach * math.sin(a), down - reach * math.cos(a)) for a, reach in corners), 0)


PAPER = Pen(BACKING, (255, 255, 255))
INK = Pen("print", (20, 20, 24))
THIN_LINE = Pen("print", (150, 150, 156))
ANSWER = Pen("answer", (12, 88, 214))
SECOND_ANSWER = Pen("answer", (186, 16, 112))  # on a page with blue ink
PENCIL = Pen("mark", (96, 96, 104))  # what a person wrote, where there is no picture of it
MISTAKE = Pen("mistake", (214, 24, 40))
DOUBT = Pen("doubt", (240, 130, 0))
REPAIR = Pen("repair", (150, 60, 200))


def answer_shapes(puzzle: Puzzle, grid: Grid, pen: Pen = ANSWER, dots: bool = False) -> Iterator[Shape]:
    """Digits in the cells without a printed one, black cells or stars; with `dots`, white cells are marked too."""
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            yield from value_shapes(puzzle, (r, c), value, pen, dots)


def value_shapes(puzzle: Puzzle, cell: Cell, value: int | None, pen: Pen, dots: bool = False) -> Iterator[Shape]:
    if value is None:
        return
    clue, aside = puzzle.clue_cells.get(cell), (cell[0] + ASIDE, cell[1] + ASIDE)
    genre = GENRES[puzzle.genre]
    if not genre.shading:
        if not isinstance(clue, int):
            yield pen.text(cell, value) if clue is None else pen.text(aside, value, SMALL_DIGIT)
    elif value == BLACK:
        yield pen.star(cell) if genre.symbol.shape == "star" else pen.square(cell, 0.03, opacity=SHADE)
    elif dots:
        yield pen.circle(cell if clue is None else aside, 0.07)

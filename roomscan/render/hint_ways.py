"""The ways that a sentence counts, each as a small numbered picture."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from roomscan.render.hint_signs import AREA, EXCLUDED, TINT
from roomscan.render.pens import INK, THIN_LINE
from solver.deductions import Meaning
from solver.model import Cell
from vision.draw.shapes import Label, Panel, Point, Shape, Stroke

if TYPE_CHECKING:
    from solver.hints import Sketch

GALLERY_WIDTH = 12  # cells of a panel
SMALL_CELL, GAP, NUMBER = 0.4, 0.4, 0.3  # likewise: a way's cell, the space between ways, and the height of a number


@dataclass(frozen=True)
class Way:
    """One way to fill an area. Cells count from the top left of the box around that area."""

    number: int
    area: frozenset[Cell]
    black: frozenset[Cell]
    flawed: bool

    @property
    def size(self) -> tuple[int, int]:
        """Rows and columns."""
        return 1 + max(r for r, _ in self.area), 1 + max(c for _, c in self.area)

    def shapes(self) -> Iterator[Stroke]:
        for cell in sorted(self.area):
            yield INK.square(cell, 0) if cell in self.black else AREA.square(cell, 0, opacity=TINT)
            yield THIN_LINE.square(cell, 0, 0.06)
        if self.flawed:
            rows, cols = self.size
            yield EXCLUDED.line([(0.1, rows - 0.1), (cols - 0.1, 0.1)], 0.2)


def ways_in(sketch: Sketch) -> tuple[Way, ...]:
    listed = [one for one in sketch.details if one.meaning in (Meaning.WAY, Meaning.FLAWED_WAY)]
    if not listed:
        return ()
    used = {cell for way in listed for cell in way.cells}
    areas = (one.cells for one in sketch.details if one.meaning is Meaning.AREA and used.issubset(one.cells))
    area = next(areas, tuple(used))
    top, left = min(r for r, _ in area), min(c for _, c in area)

    def moved(cells: Sequence[Cell]) -> frozenset[Cell]:
        return frozenset((r - top, c - left) for r, c in cells)

    return tuple(Way(way.value, moved(area), moved(way.cells), way.meaning is Meaning.FLAWED_WAY) for way in listed)


def gallery(ways: Sequence[Way]) -> Panel:
    """The ways in rows, each over its number."""
    rows, cols = ways[0].size
    across, down = max(cols * SMALL_CELL, 2 * NUMBER) + GAP, rows * SMALL_CELL + NUMBER + GAP
    in_a_row = min(len(ways), max(1, int(GALLERY_WIDTH / across)))
    shapes: list[Shape] = []
    for index, way in enumerate(ways):
        left, top = index % in_a_row * across, index // in_a_row * down
        shapes += (_shrunk(shape, (left, top)) for shape in way.shapes())
        under = left + cols * SMALL_CELL / 2, top + rows * SMALL_CELL + 0.8 * NUMBER
        shapes.append(Label(str(way.number), under, NUMBER, (EXCLUDED if way.flawed else INK).colour, "way"))
    return Panel(tuple(shapes), math.ceil(math.ceil(len(ways) / in_a_row) * down), math.ceil(in_a_row * across), ())


def _shrunk(shape: Stroke, origin: Point) -> Stroke:
    points = tuple((origin[0] + x * SMALL_CELL, origin[1] + y * SMALL_CELL) for x, y in shape.points)
    return replace(shape, points=points, width=shape.width * SMALL_CELL)

"""The right values of a check, one cell at a time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from roomscan.render.pens import INK, PAPER, Pen, value_shapes
from roomscan.result import Result
from solver.model import Cell
from vision.draw.shapes import Shape

PATCH = 0.41  # radius in cells: it hides the wrong mark, and leaves the ring around it


@dataclass(frozen=True)
class Reveal:
    """Which right values a person has asked to see."""

    cells: tuple[Cell, ...] = ()
    one_more: bool = False

    def values(self, result: Result) -> dict[Cell, int]:
        """Those of the cells that are wrong or missing, in the order asked. One more is a mistake while any is left."""
        due = due_values(result)
        cells = [cell for cell in self.cells if cell in due]
        if self.one_more:
            cells += [cell for cell in due if cell not in cells][:1]
        return {cell: due[cell] for cell in cells}


def due_values(result: Result) -> dict[Cell, int]:
    """What belongs in each mistake, and then in each missing cell."""
    if result.solution is None:
        return {}
    cells = *result.mistakes, *result.missing
    return {(r, c): value for r, c in cells if (value := result.solution[r][c]) is not None}


def reveal_shapes(result: Result, values: dict[Cell, int], pen: Pen) -> Iterator[Shape]:
    """Each value at full size, on a patch of clean paper. A clue under the patch is printed again."""
    puzzle = result.puzzle
    for cell, value in values.items():
        yield PAPER.circle(cell, PATCH)
        yield from value_shapes(puzzle, cell, value, pen, dots=True)
        if cell in puzzle.clue_cells:
            yield INK.text(cell, puzzle.clue_cells[cell])

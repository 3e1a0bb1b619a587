"""How Penpa+ numbers the cells, corners and edges of a square grid."""

from __future__ import annotations

from dataclasses import dataclass

from solver.model import Cell, Wall

PADDING = 2  # hidden cells on each side


@dataclass(frozen=True)
class Points:
    """A sheet of `rows` by `cols` cells, margins included, on which the puzzle's first cell is at `origin`."""

    rows: int
    cols: int
    origin: Cell = (0, 0)

    @property
    def width(self) -> int:
        return self.cols + 2 * PADDING

    @property
    def count(self) -> int:
        """The cells are numbered first, then as many corners, bottom edges and right edges."""
        return self.width * (self.rows + 2 * PADDING)

    def index(self, cell: Cell) -> int:
        return (cell[0] + self.origin[0] + PADDING) * self.width + cell[1] + self.origin[1] + PADDING

    def cell(self, index: int) -> Cell:
        """The cell at an index. Any other kind of point falls below the sheet."""
        r, c = divmod(index, self.width)
        return r - PADDING - self.origin[0], c - PADDING - self.origin[1]

    def quartered_cell(self, index: int) -> Cell:
        """The cell of which an index names a quarter."""
        return self.cell(index // 4 - self.count)

    def edge_key(self, wall: Wall) -> str:
        r, c, side = wall
        corner = self.count + self.index((r, c))
        return f"{corner - (self.width if side == 'right' else 1)},{corner}"

    def wall(self, key: str) -> Wall | None:
        """The edge between two corners, or None for a cross, a diagonal or a long line."""
        start, _, end = key.partition(",")
        side = {self.width: "right", 1: "below"}.get(int(end or start) - int(start))
        return (*self.cell(int(end) - self.count), side) if side else None

    def middle(self) -> int:
        """The point at the centre of the sheet: a cell, a corner or an edge, as the sizes are odd or even."""
        kind = {(1, 1): 0, (0, 0): 1, (0, 1): 2, (1, 0): 3}[self.rows % 2, self.cols % 2]
        return kind * self.count + self.index(((self.rows - 1) // 2, (self.cols - 1) // 2))

"""A sudoku's regular boxes, as a way to mend all its borders at once."""

from __future__ import annotations

import numpy as np

from roomscan.recognise.changes import Change, EdgeChange
from solver.model import Wall

BOX_SHAPES = {  # for each size of grid, as (rows, cols)
    4: [(2, 2)],
    6: [(2, 3), (3, 2)],
    8: [(2, 4), (4, 2)],
    9: [(3, 3)],
    12: [(3, 4), (4, 3)],
    16: [(4, 4)],
}
PROVEN_SIZE = 9  # from here on, a grid of another genre has one solution as a sudoku next to never
ALIKE = 0.05  # share of bold edges, or of thin ones, under which a grid has only one kind of line
ALLOWANCE = 4.0  # taken off each edge that the boxes would change, since so many grids have them
TINTED = 0.75  # share of the boxes' edges with a step in tint, and of the others without, that shows the boxes


def boxings(edges: dict[Wall, float], steps: frozenset[Wall], size: int, dearest: float) -> list[frozenset[Change]]:
    """The changes to `edges`, as log-odds of bold, that give each shape of box. The ground's tint changes at `steps`.

    Boxes are favoured only where a solution or a tint will vouch for them. With a tint, or if all the lines look
    alike, the lines say little against boxes, and they cost `dearest` at most.
    """
    bold = np.mean([odds > 0 for odds in edges.values()])
    least = dearest / len(edges)
    most = np.inf if ALIKE < bold < 1 - ALIKE else least
    layouts: list[frozenset[Change]] = []
    for height, width in BOX_SHAPES.get(size, []):
        due = {(r, c, side) for r, c, side in edges if ((c + 1) % width if side == "right" else (r + 1) % height) == 0}
        rest = edges.keys() - due
        tinted = len(due & steps) > TINTED * len(due) and len(rest - steps) > TINTED * len(rest)
        costs = {edge: abs(odds) for edge, odds in edges.items() if (edge in due) != (odds > 0)}
        if tinted or size >= PROVEN_SIZE:
            costs = {
                edge: float(np.clip(cost - ALLOWANCE, 0, least if tinted else most)) for edge, cost in costs.items()
            }
        layouts.append(frozenset(EdgeChange(cost, edge, edge in due) for edge, cost in costs.items()))
    return layouts

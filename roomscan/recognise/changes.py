"""Other readings of one clue or one edge.

A cost is a log-odds: a change of cost 4.6 is a hundred times less likely than the first guess.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar

from roomscan.notes import Kind
from solver.model import SIDES, Cell, Clue, Wall, name_cell


@dataclass(frozen=True)
class ClueChange:
    cost: float = field(compare=False)
    place: Cell
    old: Clue
    new: Clue
    kind: ClassVar[Kind] = "clue"

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.place,)

    @property
    def where(self) -> str:
        return name_cell(self.place)

    @property
    def words(self) -> tuple[str, str]:
        """What was seen, and what is read instead."""
        return _word(self.old), _word(self.new)


@dataclass(frozen=True)
class EdgeChange:
    cost: float = field(compare=False)
    place: Wall
    to_bold: bool
    kind: ClassVar[Kind] = "edge"

    @property
    def cells(self) -> tuple[Cell, ...]:
        r, c, side = self.place
        down, across = SIDES[side]
        return (r, c), (r + down, c + across)

    @property
    def where(self) -> str:
        r, c, side = self.place
        return f"the edge {'right of' if side == 'right' else 'below'} {name_cell((r, c))}"

    @property
    def words(self) -> tuple[str, str]:
        """What was seen, and what is read instead."""
        return ("thin", "bold") if self.to_bold else ("bold", "thin")


Change = ClueChange | EdgeChange


def _word(clue: Clue) -> str:
    return "empty" if clue is None else str(clue)

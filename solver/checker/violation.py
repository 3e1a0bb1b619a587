"""What a check takes and gives."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from solver.model import Cell, Puzzle


class Violation(NamedTuple):
    """A broken rule: its name, the cells that break it, and a sentence that says so."""

    rule: str
    cells: tuple[Cell, ...]
    message: str


Values = dict[Cell, int]
Check = Callable[[Puzzle, Values], Iterator[Violation]]

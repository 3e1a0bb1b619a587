"""The constraints from which genres build their rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from solver.board import Board, Constraint, Contradiction, indices
from solver.model import LETTERS, Puzzle

if TYPE_CHECKING:
    from solver.engines.sat import Formula


class Impossible(Constraint):
    """A rule that the printed puzzle already breaks, whatever is filled in."""

    def __init__(self, rule: str, clues: Sequence[int] = ()) -> None:
        self.rule = rule
        self.clues = clues

    def start(self, board: Board) -> None:
        raise Contradiction((self, (), 0))

    def encode(self, formula: Formula) -> None:
        formula.add([])


def no_letters(puzzle: Puzzle) -> Iterator[Constraint]:
    for cell, clue in puzzle.clue_cells.items():
        if clue in LETTERS:
            yield Impossible("clues are numbers", indices(puzzle, [cell]))

"""Rules that the print itself may break."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solver.formula import Formula
from solver.model import LETTERS, Puzzle
from solver.state import Constraint, Contradiction, State, indices


class Impossible(Constraint):
    """A rule that the printed puzzle already breaks, whatever is filled in."""

    def __init__(self, rule: str, clues: Sequence[int] = ()) -> None:
        self.rule = rule
        self.clues = clues

    def start(self, state: State) -> None:
        raise Contradiction((self, (), 0))

    def encode(self, formula: Formula) -> None:
        formula.add([])


def no_letters(puzzle: Puzzle) -> Iterator[Constraint]:
    for cell, clue in puzzle.clue_cells.items():
        if clue in LETTERS:
            yield Impossible("clues are numbers", indices(puzzle, [cell]))


def no_clues(puzzle: Puzzle) -> Iterator[Constraint]:
    for cell in puzzle.clue_cells:
        yield Impossible("this genre has no clues", indices(puzzle, [cell]))

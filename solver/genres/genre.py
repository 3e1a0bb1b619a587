"""What a genre has to state."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from solver.board import CAN_WHITE, EITHER, Board, Constraint
from solver.checker import Check
from solver.model import Cell, Puzzle

Rule = Callable[[Puzzle], Iterable[Constraint]]
Convention = Callable[[Puzzle], Iterable[Cell]]


@dataclass(frozen=True)
class Genre:
    """A genre's names, and its rules both as constraints and as independent checks."""

    name: str
    title: str
    shading: bool  # cells are black or white, not numbers
    rules: tuple[Rule, ...]
    checks: tuple[Check, ...]
    conventions: tuple[Convention, ...]  # each gives the cells that no publisher would print so
    parent: str | None = None
    aliases: tuple[str, ...] = ()
    link_name: str | None = None  # what puzz.link calls it, if it knows the genre
    link_boxes: bool = False  # puzz.link stores no walls for it, and assumes boxes

    def misfits(self, puzzle: Puzzle) -> list[Cell]:
        """The cells whose room or clue cannot belong to a published puzzle of this genre. No search."""
        return sorted({cell for convention in self.conventions for cell in convention(puzzle)})

    def board(self, puzzle: Puzzle) -> Board:
        """The empty board with this genre's constraints, not yet applied."""
        masks = [EITHER if self.shading else (2 << len(room)) - 2 for room in puzzle.room_cells]
        options = [CAN_WHITE if room is None else masks[room] for row in puzzle.rooms for room in row]
        return Board(puzzle, options, (constraint for rule in self.rules for constraint in rule(puzzle)))

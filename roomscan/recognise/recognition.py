"""What a search finds: a chosen reading, and those close to it."""

from __future__ import annotations

from dataclasses import dataclass, field

from roomscan.recognise.changes import Change
from roomscan.recognise.evidence import Evidence
from solver import Outcome, Puzzle
from solver.genres import Genre
from solver.model import Cell

CLOSE = 4.6  # another reading within this cost of the chosen one is a doubt, unless the rules exclude it


@dataclass(frozen=True, order=True)
class Hypothesis:
    """One genre with one set of changes to the first guess, and the puzzle that they make."""

    cost: float
    serial: int
    genre: Genre = field(compare=False)
    evidence: Evidence = field(compare=False)
    changes: frozenset[Change] = field(compare=False)
    puzzle: Puzzle = field(compare=False)
    misfits: frozenset[Cell] = field(compare=False)

    @property
    def covered(self) -> tuple[Cell, ...]:
        """Where shading may hide a clue of this reading's rooms."""
        return tuple(cell for cell in self.evidence.covered if cell in self.puzzle.clue_cells)


@dataclass(frozen=True)
class Recognition:
    """The reading to report, and the close ones that the rules did not exclude."""

    chosen: Hypothesis
    outcome: Outcome
    rivals: tuple[Hypothesis, ...] = ()
    strain: float = 0.0  # how much likelier the picture alone makes the first reading
    stricter: bool = False  # only a variant's extra rule makes it unique
    loose: tuple[Hypothesis, ...] = ()  # close readings that were excluded for having several solutions

    @property
    def other_prints(self) -> tuple[Puzzle, ...]:
        """What else may be printed. A loose reading counts only with shading, where it may lack just a hidden clue."""
        genre = self.chosen.genre
        others = self.rivals + self.loose if genre.shading else self.rivals
        return tuple(other.puzzle for other in others if other.genre == genre)

    @property
    def close_genres(self) -> tuple[str, ...]:
        """The genres between which the picture leaves a close call; none if it is plain."""
        names = dict.fromkeys(hypothesis.genre.name for hypothesis in (self.chosen, *self.rivals))
        return tuple(names) if len(names) > 1 or self.stricter else ()

"""One deduction: what it settles, what it rests on, and how it is told and drawn. Cells are indices.

Effort is how much a reader has to take in. Seeing the last open cell of a room is 1.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from solver.masks import ANY


class Pattern(NamedTuple):
    rule: str  # a stable name for programs
    title: str  # for people; it gives no value away
    effort: float  # of its plainest case
    together: str = ""  # the reason for several of its deductions at once, with {} for their cells


class Meaning(Enum):
    """What a sign says about its cells."""

    AREA = auto()  # the room, row or other cells that the words speak of
    RIVAL = auto()  # further cells that come into it
    KNOWN = auto()  # white at a glance
    RUN = auto()  # a straight run that needs a cell with the value
    WALL = auto()  # black cells that would split the white area
    SIGHT = auto()  # the number in the first cell is ruled out of the second
    OUT = auto()  # the value is ruled out
    OPTION = auto()  # the value is among the few that are left
    WAY = auto()  # the black cells of the way numbered `value`
    FLAWED_WAY = auto()  # the same, of a way that is struck out
    SUPPOSED = auto()
    FORCED = auto()  # by the supposition, as a link of its chain
    IMPLIED = auto()  # by the supposition, at a glance
    BROKEN = auto()  # where the supposition breaks a rule


class Sign(NamedTuple):
    """One thing to draw."""

    meaning: Meaning
    cells: Sequence[int]
    value: int = 0


class Scene(NamedTuple):
    """As much of an explanation as one picture can hold."""

    sentences: Sequence[str]
    signs: Sequence[Sign]
    order: Sequence[int] = ()  # cells that take the next letters, so that a chain runs through the alphabet


class Deduction(NamedTuple):
    """With nothing placed or excluded it is a dead end, which only a false supposition leads to."""

    pattern: Pattern
    why: str  # cells appear as `words.label` writes them
    area: Sequence[int]  # where to look
    premises: Mapping[int, int]  # for each cell that it rests on, the options whose absence matters
    placed: Mapping[int, int] = {}
    excluded: Sequence[tuple[int, int]] = ()
    signs: Sequence[Sign] = ()
    extra_effort: float = 0.0
    scenes: Sequence[Scene] = ()  # `why` and `signs` in full, where `why` is only a summary
    retold: Callable[[Sequence[int]], Deduction] | None = None  # for just some of the placed cells, more briefly

    @property
    def effort(self) -> float:
        return self.pattern.effort + self.extra_effort

    def in_full(self) -> Sequence[Scene]:
        return self.scenes or [Scene([self.why], self.signs)]

    def narrowings(self) -> list[tuple[int, int]]:
        """Each cell with the mask of the options that it keeps."""
        kept = [(cell, 1 << value) for cell, value in self.placed.items()]
        return kept + [(cell, ~(1 << value)) for cell, value in self.excluded]


def resting_on(cells: Iterable[int], mask: int = ANY) -> dict[int, int]:
    return dict.fromkeys(cells, mask)

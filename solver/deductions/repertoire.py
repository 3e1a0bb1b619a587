"""What a genre brings to its hints."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pkgutil import resolve_name
from typing import NamedTuple

from solver.deductions.deduction import Deduction
from solver.deductions.position import Position
from solver.model import Puzzle
from solver.state import Constraint


class Technique(NamedTuple):
    """A search for deductions, none of which takes less than `effort`.

    `find` leaves the position as it is. A `nested` one also serves as a link in a supposition,
    so it must go by the options alone and not by what is written.
    """

    find: Callable[[Position], Iterable[Deduction]]
    effort: float
    nested: bool = False
    find_at: Callable[[Position, Sequence[int]], Iterable[Deduction]] | None = None  # a slow one, for some cells


class Repertoire(NamedTuple):
    """A genre's own techniques. The general ones in `solver.hints` follow them, and suffice on their own."""

    techniques: tuple[Technique, ...] = ()
    glance: tuple[type[Constraint], ...] = ()  # what these rule out around a new mark goes without saying
    grade_limits: tuple[float, float, float] = (15, 40, 80)  # the work at which medium, hard and expert begin
    plainly: str = ""  # for shading, what `glance` comes to; completes "a white cell is ..."
    implied: Callable[[Puzzle], Iterable[Constraint]] | None = None  # what follows from the rules, and people use


def repertoire_named(name: str | None) -> Repertoire:
    """What a genre's `deductions` stands for."""
    repertoire: Repertoire = resolve_name(name) if name else Repertoire()
    return repertoire

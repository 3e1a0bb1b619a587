"""What a genre has to state."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from solver.checker.violation import Check
from solver.genres.looks import usual
from solver.masks import CAN_WHITE, EITHER
from solver.model import BLACK, Cell, Puzzle
from solver.state import Constraint, State, indices

Rule = Callable[[Puzzle], Iterable[Constraint]]
Convention = Callable[[Puzzle], Iterable[Cell]]
Look = Callable[[Puzzle], float]


class Symbol(NamedTuple):
    """How the two values of a shading genre are drawn and called."""

    shape: Literal["fill", "star"]  # of a 1
    noun: str  # for a 1: "two black cells"
    one: str  # completes "this cell is ..."
    zero: str


SHADE = Symbol("fill", "black cell", "black", "white")
STAR = Symbol("star", "star", "a star", "empty")


class Link(NamedTuple):
    """How puzz.link stores a genre. Where its clues go follows from `Genre.clues`."""

    name: str
    boxes: bool = False  # it stores no walls, and assumes boxes
    walls_always: bool = False  # its file lists the walls, even where room ids would do
    old_flags: str = ""  # each marks a URL whose body has an older form, which is not read
    variant_flags: tuple[tuple[str, str], ...] = ()  # each with the rule that it adds, which roomscan does not have


@dataclass(frozen=True, kw_only=True)
class Genre:
    """A genre's names, its rules both as constraints and as independent checks, and its ways in print."""

    name: str
    title: str
    other_titles: tuple[str, ...] = ()  # as other publishers print it, in English or Japanese
    aliases: tuple[str, ...] = ()  # further names that a person may type
    statement: str = ""  # the rules, as one paragraph for the solver
    parent: str | None = None
    secondary: bool = False  # it gives way to the other genres where a picture could be either

    shading: bool  # each cell is 1 or 0, not a number
    symbol: Symbol = SHADE
    clues: Literal["cell", "room", "none"]  # what a printed clue speaks of
    letters: bool = False  # whether "S" and "A" are clues too
    unfilled: Callable[[Puzzle], Collection[Cell]] = lambda puzzle: ()  # cells of rooms that take no value
    star_counts: tuple[int, ...] = ()  # to try when a puzzle does not give its own

    rules: tuple[Rule, ...]
    checks: tuple[Check, ...]
    conventions: tuple[Convention, ...] = ()  # each gives the cells that no publisher would print so
    look: Look = usual  # how unlike this genre a puzzle looks, as a log-odds cost
    # Its `Repertoire` for hints, as "module:name", so that solving does not import it. The general one serves without.
    deductions: str | None = None

    link: Link | None = None
    penpa_tags: tuple[str, ...] = ()  # the first is written

    @property
    def titles(self) -> tuple[str, ...]:
        """Every name under which the genre is printed."""
        return (self.title, *self.other_titles)

    @property
    def has_clues(self) -> bool:
        return self.clues != "none"

    def cells_to_fill(self, puzzle: Puzzle) -> list[Cell]:
        """The cells that have a value in a solution, given ones included, room by room."""
        unfilled = self.unfilled(puzzle)
        return [cell for room in puzzle.room_cells for cell in room if cell not in unfilled]

    def word(self, value: int) -> str:
        """A value as it completes "this cell is ..."."""
        if not self.shading:
            return str(value)
        return self.symbol.one if value == BLACK else self.symbol.zero

    def misfits(self, puzzle: Puzzle) -> list[Cell]:
        """The cells whose room or clue cannot belong to a published puzzle of this genre. No search."""
        return sorted({cell for convention in self.conventions for cell in convention(puzzle)})

    def fits(self, puzzle: Puzzle) -> bool:
        """Whether there is no misfit. This stops at the first."""
        return not any(True for convention in self.conventions for _ in convention(puzzle))

    def settings(self, puzzle: Puzzle) -> list[Puzzle]:
        """The puzzle under each number of stars worth trying; just itself if it leaves nothing open."""
        if puzzle.stars is not None or not self.star_counts:
            return [puzzle]
        every = [replace(puzzle, stars=stars) for stars in self.star_counts]
        return [setting for setting in every if self.fits(setting)] or every[:1]

    def state(self, puzzle: Puzzle) -> State:
        """The empty board with this genre's constraints, not yet applied."""
        masks = [EITHER if self.shading else (2 << len(room)) - 2 for room in puzzle.room_cells]
        options = [CAN_WHITE if room is None else masks[room] for row in puzzle.rooms for room in row]
        unfilled = indices(puzzle, self.unfilled(puzzle))
        for cell in unfilled:
            options[cell] = CAN_WHITE
        return State(puzzle, options, (constraint for rule in self.rules for constraint in rule(puzzle)), unfilled)

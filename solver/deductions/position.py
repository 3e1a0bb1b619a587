"""What a person has written and worked out so far."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from solver.budget import Budget
from solver.deductions.deduction import Deduction
from solver.masks import CAN_BLACK, CAN_WHITE
from solver.model import BLACK
from solver.state import Constraint, Narrowing, Reason, State

ConstraintT = TypeVar("ConstraintT", bound=Constraint)
Built = TypeVar("Built")


class Named(Protocol):
    @property
    def noun(self) -> str: ...


class Vocabulary(Protocol):
    """What a position needs to know of its genre."""

    @property
    def shading(self) -> bool: ...

    @property
    def symbol(self) -> Named: ...

    def word(self, value: int) -> str: ...


class Snapshot(NamedTuple):
    options: list[int]
    written: dict[int, int]


class Position:
    """A state in which nothing follows by itself, except what anyone sees at a glance."""

    def __init__(self, state: State, genre: Vocabulary, glance: tuple[type[Constraint], ...], budget: Budget) -> None:
        self.state, self.options, self.puzzle, self.budget = state, state.options, state.puzzle, budget
        self.shading, self.word, self.glance = genre.shading, genre.word, glance
        in_rooms = {r * self.puzzle.cols + c for room in self.puzzle.room_cells for r, c in room}
        self.cells = sorted(in_rooms - state.unfilled)
        self.noun = genre.symbol.noun  # "black cell"
        self.written: dict[int, int] = {}
        self.glanced: dict[tuple[int, int], Reason] = {}  # why a cell cannot take a value
        # Options known to be part of a solution. They only save trying to refute what cannot be refuted.
        self.possible = [0] * len(self.options)
        self._constraints: dict[type, list[Any]] = {}
        self._tables: dict[Callable[..., Any], Any] = {}
        self._views: dict[Callable[..., Any], tuple[list[int], Any]] = {}
        if self.shading:
            for constraint in state.constraints:
                if isinstance(constraint, glance):
                    constraint.start(state)
                    self._keep_glanced(BLACK)

    def note_solution(self, values: Sequence[int]) -> None:
        self.possible = [mask | 1 << value for mask, value in zip(self.possible, values, strict=True)]

    def is_move(self, value: int) -> bool:
        """Whether a solver has to write this value; a white cell can stay as it is."""
        return not self.shading or value == BLACK

    def write(self, cell: int, value: int) -> None:
        state = self.state
        self.written[cell] = value
        self.options[cell] = 1 << value
        if not self.is_move(value):
            return
        for constraint in state.triggered[cell]:
            if isinstance(constraint, self.glance):
                constraint.decided(state, cell)
                self._keep_glanced(value)
        for constraint in state.watching[cell] if self.shading else ():
            if isinstance(constraint, self.glance):
                constraint.review(state)
                self._keep_glanced(value)

    def apply(self, deduction: Deduction) -> None:
        self.budget.spend(0)
        for cell, value in deduction.placed.items():
            self.write(cell, value)
        for cell, value in deduction.excluded:
            self.options[cell] &= ~(1 << value)

    def snapshot(self) -> Snapshot:
        return Snapshot(list(self.options), dict(self.written))

    def restore(self, snapshot: Snapshot) -> None:
        """Take back the deductions made since. `glanced` may keep reasons for cells that are open again."""
        self.options[:] = snapshot.options
        self.written = dict(snapshot.written)

    def constraints(self, kind: type[ConstraintT]) -> list[ConstraintT]:
        if kind not in self._constraints:
            self._constraints[kind] = [each for each in self.state.constraints if isinstance(each, kind)]
        return self._constraints[kind]

    def table(self, build: Callable[[Position], Built]) -> Built:
        """`build(self)`, which depends on the puzzle alone and so is called once."""
        if build not in self._tables:
            self._tables[build] = build(self)
        built: Built = self._tables[build]
        return built

    def view(self, build: Callable[[Position], Built]) -> Built:
        """`build(self)`, shared between techniques until the options change."""
        if build not in self._views or self._views[build][0] != self.options:
            self._views[build] = (list(self.options), build(self))
        built: Built = self._views[build][1]
        return built

    def open(self, cells: Iterable[int]) -> list[int]:
        """Those with several options left."""
        options = self.options
        return [cell for cell in cells if options[cell] & (options[cell] - 1)]

    def blank(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if cell not in self.written]

    def blacks(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if self.options[cell] == CAN_BLACK]

    def whites(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if self.options[cell] == CAN_WHITE]

    def take_trail(self) -> list[Narrowing]:
        """What constraints have just narrowed, taken back."""
        trail = list(self.state.trail)
        self.state.undo(0)
        return trail

    def _keep_glanced(self, value: int) -> None:
        """Of what a constraint has just narrowed, keep only the places where it rules `value` out directly."""
        dropped: set[int] = set()
        for cell, before, after, reason in self.take_trail() if self.state.trail else ():
            if before ^ after == 1 << value and dropped.isdisjoint(reason[1]):
                self.options[cell] = after
                self.glanced[cell, value] = reason
            else:
                dropped.add(cell)

"""The open cells of a board as a formula for python-sat, to which constraints add their clauses."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from solver.budget import Budget, TooLarge
from solver.masks import members

BACKEND = "minicard"  # counts natively, so a room's number needs no extra variables
TRUE, FALSE = 1, -1
MAX_OPTIONS = 150_000  # beyond this the clauses of a board could fill the memory
MAX_LEARNT_LITERALS = 50_000_000  # of 4 bytes each, and the store is copied as it grows
KEPT_PER_CLAUSE = 0.4  # learnt clauses that the backend keeps for each one that it was given
SLICE_PROPAGATIONS = 300_000  # between two looks at the clock and at Ctrl-C
PROPAGATION_WORK = 0.1
CONFLICT_WORK = 5
CLAUSE_WORK = 1
MODEL_WORK_PER_CELL = 1


def size(options: Sequence[int]) -> int:
    """How many options the open cells have between them."""
    return sum(mask.bit_count() for mask in options if mask & (mask - 1))


def fits(options: Sequence[int]) -> bool:
    return size(options) <= MAX_OPTIONS


class Formula:
    """A SAT solver with a literal for each option of each cell."""

    def __init__(self, options: Sequence[int], budget: Budget) -> None:
        from pysat.solvers import Solver  # takes longer to import than most puzzles take to solve

        if not fits(options):
            raise TooLarge
        self.budget = budget
        self.solver = Solver(name=BACKEND)
        self.variables = TRUE
        self.shared: dict[Hashable, int] = {}
        self.charged = 0.0
        self.widest_count = 0  # literals; a clause learnt from a count may be as long
        self.unless: list[int] = []  # literals that waive the rule being encoded
        self.solver.add_clause([TRUE])
        self.literals = [self._literals_for(mask) for mask in options]
        self.open_cells = [cell for cell, literals in enumerate(self.literals) if len(literals) > 1]

    def _literals_for(self, mask: int) -> dict[int, int]:
        """A literal for each value that a cell may take."""
        values = members(mask)
        if len(values) == 1:
            return {values[0]: TRUE}
        if len(values) == 2:
            variable = self.variable()
            return {values[0]: -variable, values[1]: variable}
        literals = {value: self.variable() for value in values}
        self.exactly(list(literals.values()), 1)
        return literals

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def named(self, name: Hashable) -> int:
        """The variable that several constraints share under one name."""
        if name not in self.shared:
            self.shared[name] = self.variable()
        return self.shared[name]

    def having(self, cells: Iterable[int], value: int) -> list[int]:
        """For each cell, the literal that says that it holds `value`."""
        literals = self.literals
        return [literals[cell].get(value, FALSE) for cell in cells]

    def add(self, clause: list[int]) -> None:
        self.add_all([clause])

    def add_all(self, clauses: list[list[int]]) -> None:
        self.budget.spend(CLAUSE_WORK * (1 + len(clauses)))
        add_clause = self.solver.add_clause
        for clause in clauses:
            if TRUE not in clause:
                add_clause(clause + self.unless)

    def at_most(self, literals: list[int], count: int) -> None:
        count -= literals.count(TRUE)
        free = [literal for literal in literals if literal not in (TRUE, FALSE)]
        if count < 0:
            self.add([])
        elif count < len(free):
            self.budget.spend(CLAUSE_WORK * len(free))
            # A rule that can be waived has room for all, but for padding that is true while it holds.
            padding = [self.variable() for _ in range(len(free) - count if self.unless else 0)]
            self.add_all([[variable] for variable in padding])
            self.widest_count = max(self.widest_count, len(free))
            self.solver.add_atmost(free + padding, count + len(padding))

    def exactly(self, literals: list[int], count: int) -> None:
        self.at_most(literals, count)
        self.at_most([-literal for literal in literals], len(literals) - count)

    def forbid(self, cells: Iterable[int], values: Sequence[int]) -> None:
        """Rule out that all of `cells` keep their `values`."""
        self.add([-self.literals[cell][values[cell]] for cell in cells])

    def core(self) -> set[int]:
        """After `satisfiable` has said no: those of its assumptions that were to blame."""
        return set(self.solver.get_core() or ())

    def prefer(self, literals: list[int]) -> None:
        """Try these literals first."""
        self.solver.set_phases(literals)

    def satisfiable(self, assumptions: Sequence[int]) -> bool:
        while True:
            self.solver.prop_budget(int(min(SLICE_PROPAGATIONS, 1 + self.budget.work / PROPAGATION_WORK)))
            # Expecting an interrupt keeps python-sat from installing its own handler for Ctrl-C,
            # which would leave the signal blocked, and lets other threads run meanwhile.
            answer: bool | None = self.solver.solve_limited(assumptions, expect_interrupt=True)
            stats = self.solver.accum_stats()
            work = PROPAGATION_WORK * stats["propagations"] + CONFLICT_WORK * stats["conflicts"]
            self.budget.spend(work - self.charged)
            self.charged = work
            if answer is not None:
                return answer
            kept = min(stats["conflicts"], KEPT_PER_CLAUSE * self.solver.nof_clauses())
            if kept * self.widest_count > MAX_LEARNT_LITERALS:
                raise TooLarge

    def values(self) -> list[int]:
        """After `satisfiable` has said yes: the value of each cell."""
        self.budget.spend(MODEL_WORK_PER_CELL * len(self.literals))
        model = self.solver.get_model()
        true = {*model, *range(-self.variables, -len(model))}  # it omits variables that no clause names
        return [value for cell in self.literals for value, literal in cell.items() if literal in true]

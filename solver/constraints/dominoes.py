"""The black cells form dominoes."""

from __future__ import annotations

from itertools import combinations

from solver.formula import Formula
from solver.masks import ANY, CAN_BLACK, CAN_WHITE, EITHER
from solver.model import BLACK, Puzzle
from solver.state import BESIDE, Constraint, Contradiction, State, indices, neighbours


class Dominoes(Constraint):
    rule = "each black cell shares a side with exactly one other"

    def __init__(self, puzzle: Puzzle) -> None:
        self.beside = neighbours(puzzle, BESIDE)
        self.triggers = [cell for room in puzzle.room_cells for cell in indices(puzzle, room)]

    def start(self, state: State) -> None:
        for cell in self.triggers:
            if not self.beside[cell]:
                state.keep(cell, CAN_WHITE, (self, (), 0))

    def decided(self, state: State, cell: int) -> None:
        options = state.options
        for centre in (cell, *self.beside[cell]):
            if options[centre] != CAN_WHITE:
                self._narrow_round(state, centre)

    def _narrow_round(self, state: State, centre: int) -> None:
        options, beside = state.options, self.beside[centre]
        blacks, undecided = [], []
        for cell in beside:
            if options[cell] == CAN_BLACK:
                blacks.append(cell)
            elif options[cell] == EITHER:
                undecided.append(cell)
        if len(blacks) > 1 or not (blacks or undecided):
            because = blacks[:2] or beside
            if options[centre] == CAN_BLACK:
                raise Contradiction((self, (centre, *because), ANY))
            state.keep(centre, CAN_WHITE, (self, because, ANY))
        elif options[centre] == CAN_BLACK:
            if blacks:
                for cell in undecided:
                    state.keep(cell, CAN_WHITE, (self, (centre, *blacks), ANY))
            elif len(undecided) == 1:
                whites = [cell for cell in beside if cell not in undecided]
                state.keep(undecided[0], CAN_BLACK, (self, (centre, *whites), ANY))

    def encode(self, formula: Formula) -> None:
        black = formula.having(range(len(self.beside)), BLACK)
        clauses = []
        for cell in self.triggers:
            others = [black[other] for other in self.beside[cell]]
            clauses.append([-black[cell], *others])
            clauses += [[-black[cell], -a, -b] for a, b in combinations(others, 2)]
        formula.add_all(clauses)

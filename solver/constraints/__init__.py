"""The constraints from which genres build their rules."""

from solver.board import Board, Constraint, Contradiction


class Impossible(Constraint):
    """A rule that the printed puzzle already breaks, whatever is filled in."""

    def __init__(self, rule: str) -> None:
        self.rule = rule

    def start(self, board: Board) -> None:
        raise Contradiction((self, (), 0))

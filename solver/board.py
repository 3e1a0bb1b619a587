"""The former names of `state` and `masks`."""

from solver.masks import ANY, members
from solver.state import ASSUMED, Constraint, Contradiction, Reason
from solver.state import Narrowing as Change

__all__ = ["ANY", "ASSUMED", "Change", "Constraint", "Contradiction", "Reason", "members"]

"""Penpa+ links. A link is a drawing on a grid and states no rules. It is decoded, never fetched."""

from solver.formats.penpa.reading import from_penpa
from solver.formats.penpa.writing import to_penpa

__all__ = ["from_penpa", "to_penpa"]

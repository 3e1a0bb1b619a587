"""What a person can deduce from a position, and why. Each genre picks its `Repertoire` from here."""

from solver.deductions.deduction import Deduction, Meaning, Pattern, Scene, Sign
from solver.deductions.position import Position
from solver.deductions.repertoire import Repertoire, Technique, repertoire_named

__all__ = [
    "Deduction",
    "Meaning",
    "Pattern",
    "Position",
    "Repertoire",
    "Scene",
    "Sign",
    "Technique",
    "repertoire_named",
]

"""The jobs on one puzzle, wherever it came from: solve, check and hint."""

"""Solve, check and digitise room puzzles from pictures."""

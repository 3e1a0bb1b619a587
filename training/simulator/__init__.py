"""Simulated puzzles, pages and photos."""

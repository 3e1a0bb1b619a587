"""The rules once more, written straight from their wording and sharing no code with the engines.

Each check takes a puzzle and the known value of each cell, and reports only what is already broken.
"""

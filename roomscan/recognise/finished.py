"""A grid with a typed digit in every cell, all set alike: which of them were given cannot be seen."""

from __future__ import annotations

from dataclasses import replace

from roomscan.notes import Note
from roomscan.recognise.evidence import weigh
from roomscan.recognise.search import LEGIBLE
from roomscan.request import Request
from roomscan.transcript import Transcript
from solver import Puzzle, violations
from solver.genres import GENRES
from vision.reading import Reading

MOST_BROKEN = 0.15  # broken rules for each cell; with more, the grid is a table of something else
BY_RULES_ALONE = Note(
    (), "the entries look like the clues, so only the rules were checked; give the puzzle too", "clue"
)


def as_finished(reading: Reading, request: Request) -> Transcript | None:
    """The grid in the genre whose rules it breaks least. If it breaks any, no digit is trusted as a clue."""
    evidence = weigh(reading, marked=True, legible=LEGIBLE, shading=False, rectangles=False)
    genres = [genre for genre in GENRES.values() if not genre.shading and request.genre in (None, genre.name)]
    puzzles = [evidence.puzzle(genre, layout) for genre in genres for layout in evidence.layouts]
    puzzle = min(puzzles, key=lambda one: (_broken(one), GENRES[one.genre].look(one)), default=None)
    if puzzle is None or _broken(puzzle) > MOST_BROKEN * puzzle.rows * puzzle.cols:
        return None
    if not _broken(puzzle):
        return Transcript(puzzle)
    return Transcript(replace(puzzle, clues=((None,) * puzzle.cols,) * puzzle.rows), doubts=(BY_RULES_ALONE,))


def _broken(puzzle: Puzzle) -> int:
    return len(violations(puzzle, ((None,) * puzzle.cols,) * puzzle.rows))

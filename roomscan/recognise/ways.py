"""Where the role of some ink is open, as with red digits, let the rules choose among the ways to read the grid."""

from __future__ import annotations

from roomscan.deadline import Deadline
from roomscan.recognise.choice import recognise
from roomscan.recognise.recognition import Recognition
from roomscan.request import Request
from solver import Puzzle
from solver.genres import GENRES
from vision.cells.glyphs import PRINTED
from vision.reading import Reading

FULL = 0.9  # share of the cells; no puzzle has so many clues


def recognise_any_way(reading: Reading, request: Request, deadline: Deadline) -> tuple[Reading, Recognition]:
    """The first way that gives a puzzle with one solution and leaves no ink unread; failing that, the likeliest."""
    first, with_strays = None, None
    for way in [reading, *(other for other in reading.others if not _is_full(other))]:
        found = recognise(way, request, deadline)
        if not way.roles.suits(found.chosen.genre.shading):
            continue
        if found.outcome.status == "unique":
            if not _leaves_ink(found):
                return way, found
            with_strays = with_strays or (way, found)
        first = first or (way, found)
        if found.outcome.status == "timeout":
            break
    return with_strays or first or (way, found)


def way_for(reading: Reading, puzzle: Puzzle) -> Reading:
    """The likeliest way that makes sense for a given puzzle."""
    return next((way for way in (reading, *reading.others) if way.roles.suits(GENRES[puzzle.genre].shading)), reading)


def _leaves_ink(found: Recognition) -> bool:
    return any(found.chosen.puzzle.clues[r][c] is None for r, c in found.chosen.evidence.unexplained)


def _is_full(reading: Reading) -> bool:
    return bool((reading.glyphs.kind.argmax(2) == PRINTED).mean() >= FULL)

"""Where the role of some ink is open, as with digits in two colours, let the rules say which are the clues."""

from __future__ import annotations

from roomscan.deadline import Deadline
from roomscan.recognise.choice import recognise
from roomscan.recognise.recognition import Recognition
from roomscan.request import Request
from solver import Puzzle
from solver.genres import GENRES
from vision.cells.glyphs import PRINTED
from vision.reading import Reading

MAX_CLUES = 0.9  # share of the cells; no puzzle has so many


def recognise_any_roles(reading: Reading, request: Request, deadline: Deadline) -> tuple[Reading, Recognition]:
    """The first roles that give a puzzle with one solution and leave no ink unread; failing that, the likeliest."""
    first, with_strays = None, None
    for choice in [reading, *(other for other in reading.others if not _is_full(other))]:
        found = recognise(choice, request, deadline)
        if not choice.roles.suits(found.chosen.genre.shading):
            continue
        if found.outcome.status == "unique":
            if not _leaves_ink(found):
                return choice, found
            with_strays = with_strays or (choice, found)
        first = first or (choice, found)
        if found.outcome.status == "timeout":
            break
    return with_strays or first or (choice, found)


def with_roles_for(reading: Reading, puzzle: Puzzle) -> Reading:
    """The reading with the likeliest roles that make sense for a given puzzle."""
    return next((one for one in (reading, *reading.others) if one.roles.suits(GENRES[puzzle.genre].shading)), reading)


def _leaves_ink(found: Recognition) -> bool:
    return any(found.chosen.puzzle.clues[r][c] is None for r, c in found.chosen.evidence.unexplained)


def _is_full(reading: Reading) -> bool:
    return bool((reading.glyphs.kind.argmax(2) == PRINTED).mean() >= MAX_CLUES)

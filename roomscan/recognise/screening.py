"""Tell which grids are no puzzle of ours, and why."""

from __future__ import annotations

import numpy as np

from roomscan.recognise.search import Recognition
from roomscan.skipped import Skipped
from solver import Puzzle
from vision.cells.glyphs import PRINTED
from vision.reading import Reading

FULL = 0.9  # share of cells with print from which a grid is an answer or a table, not a puzzle
LARGEST_ROOM = 0.6  # share of an unsolvable grid in one room from which it has no rooms at all
SMALLEST_ROOMS = 0.75  # likewise, the share of cells that are a room of their own
MOST_BLOCKED = 0.12  # likewise, the share of black cells, as in a crossword

CUT_OFF = Skipped("cut-off", "a grid is cut off by the edge of the picture; take it again with the whole grid in view")
PRINTED_FULL = Skipped("answer", "a grid is printed full, like an answer or a table; there is nothing to solve")
NO_ROOMS = Skipped("not-a-puzzle", "a grid has no rooms with bold borders; if it does, take it closer and in focus")
NOT_THE_GIVEN = Skipped(
    "not-a-puzzle", "a grid is not one that matches the given puzzle; check that it is the same one, whole and flat"
)


def refuse_on_sight(reading: Reading) -> Skipped | None:
    """Why a grid is not worth solving, if it is not."""
    if reading.framing.cut_through:
        return CUT_OFF
    if np.mean(reading.glyphs.kind.argmax(2) == PRINTED) >= FULL:
        return PRINTED_FULL
    return None


def refuse_unsolved(reading: Reading, found: Recognition) -> Skipped | None:
    """Why a grid without exactly one solution is no puzzle; None for a misprinted or misread one."""
    if found.outcome.status == "unique":
        return None
    puzzle, evidence, framing = found.chosen.puzzle, found.chosen.evidence, reading.framing
    if not _has_rooms(puzzle) or len(evidence.blocked) > MOST_BLOCKED * puzzle.rows * puzzle.cols:
        return NO_ROOMS
    if framing.clipped.any() or framing.runs_out or (framing.open_side and not evidence.covered):
        return CUT_OFF
    return None


def _has_rooms(puzzle: Puzzle) -> bool:
    sizes = [len(room) for room in puzzle.room_cells]
    return max(sizes) < LARGEST_ROOM * sum(sizes) and sizes.count(1) < SMALLEST_ROOMS * sum(sizes)

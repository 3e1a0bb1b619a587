"""Tell which grids are no puzzle of ours, and why."""

from __future__ import annotations

import numpy as np

from roomscan.recognise.search import CLOSE, Candidate, Recognition
from roomscan.skipped import Skipped
from solver import Puzzle, violations
from solver.model import Cell
from vision.cells.glyphs import BLANK, PRINTED
from vision.reading import Reading

FULL = 0.9  # share of cells with print from which a grid is an answer or a table, not a puzzle
LARGEST_ROOM = 0.6  # share of an unsolvable grid in one room from which it has no rooms at all
SMALLEST_ROOMS = 0.75  # likewise, the share of cells that are a room of their own
MOST_BLOCKED = 0.12  # likewise, the share of black cells, as in a crossword
MOST_HIDDEN = 0.3  # share of hidden cells from which the rules cannot make up for them
SIGNED = 0.65  # share of the clues with a sign, or too large for their room, from which they are sums or products
FEWEST_SIGNS = 3  # and their number
MANY_FAULTS = 3  # clues that break a rule outright; a misprint or a misreading makes one or two

COVERED = Skipped("unreadable", "glare or something else covers much of a grid; take it again with all of it in view")
OTHER_SIGNS = Skipped("other-genre", "a grid has sums or signs, as KenKen has; roomscan does not solve its genre")
OTHER_RULES = Skipped("other-genre", "a grid has many clues that fit no genre that roomscan knows")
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
    if np.mean(reading.visibility.washed & (reading.glyphs.kind.argmax(2) == BLANK)) > MOST_HIDDEN:
        return COVERED
    return None


def refuse_unsolved(reading: Reading, found: Recognition) -> Skipped | None:
    """Why a grid is no puzzle although it has been read; None for a misprinted or misread one."""
    puzzle, evidence, framing = found.chosen.puzzle, found.chosen.evidence, reading.framing
    if found.outcome.status == "unique":  # which vouches for odd rooms only if they have bold borders
        return None if _has_rooms(puzzle) or reading.mismatch.has_bold else NO_ROOMS
    if np.mean((reading.glyphs.kind.argmax(2) == PRINTED) | reading.roles.entries) >= FULL:
        return PRINTED_FULL
    if not _has_rooms(puzzle) or len(evidence.blocked) > MOST_BLOCKED * puzzle.rows * puzzle.cols:
        return NO_ROOMS
    if not evidence.lacks_clues and _has_signs(reading, puzzle):
        return OTHER_SIGNS
    if _is_plain(found.chosen) and _count_faults(found.chosen) >= MANY_FAULTS:
        return OTHER_RULES
    if framing.clipped.any() or framing.runs_out or (framing.open_side and not evidence.covered):
        return CUT_OFF
    return None


def _has_rooms(puzzle: Puzzle) -> bool:
    sizes = [len(room) for room in puzzle.room_cells]
    return max(sizes) < LARGEST_ROOM * sum(sizes) and sizes.count(1) < SMALLEST_ROOMS * sum(sizes)


def _has_signs(reading: Reading, puzzle: Puzzle) -> bool:
    """Whether most of what is printed in the cells is more than a clue of ours."""
    odd = reading.mismatch.signed | reading.mismatch.stray
    for room in puzzle.room_cells:
        for r, c in room:
            clue = puzzle.clues[r][c]
            odd[r, c] |= isinstance(clue, int) and clue > len(room)
    printed = np.count_nonzero(odd | (reading.glyphs.kind.argmax(2) == PRINTED))
    return bool(odd.sum() >= max(FEWEST_SIGNS, SIGNED * printed))


def _is_plain(chosen: Candidate) -> bool:
    """Whether the picture leaves nothing of the print open."""
    evidence = chosen.evidence
    unclear = any(change.cost < CLOSE for change in evidence.changes)
    return not (unclear or evidence.covered or evidence.unexplained or chosen.puzzle.walls)


def _count_faults(chosen: Candidate) -> int:
    """How many clues would have to go before the rest break no rule outright."""
    puzzle = chosen.puzzle
    struck: set[Cell] = set()
    faults = 0
    for broken in violations(puzzle, ((None,) * puzzle.cols,) * puzzle.rows):
        clues = set(broken.cells).intersection(puzzle.clue_cells)
        if clues and struck.isdisjoint(clues):  # one misprinted clue may take part in several
            struck |= clues
            faults += 1
    return faults

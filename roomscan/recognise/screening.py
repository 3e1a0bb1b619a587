"""Tell which grids are no puzzle of ours, and why."""

from __future__ import annotations

import numpy as np

from roomscan.recognise.answers import is_heyawake_answer, shows_its_solution
from roomscan.recognise.boxes import ALIKE
from roomscan.recognise.causes import is_poor, picture_fault
from roomscan.recognise.evidence import CLEAR, Evidence
from roomscan.recognise.recognition import Recognition
from roomscan.recognise.unsupported import OTHER_SIGNS, as_unsupported, has_unread_sums
from roomscan.skipped import Skipped
from solver import Puzzle
from vision.cells.glyphs import BLANK, PRINTED
from vision.reading import Reading

FULL = 0.9  # share of cells with print from which a grid is an answer or a table, not a puzzle
LARGEST_ROOM = 0.6  # share of an unsolvable grid in one room from which it has no rooms at all
SMALLEST_ROOMS = 0.75  # likewise, the share of cells that are a room of their own
MOST_BLOCKED = 0.12  # likewise, the share of black cells, as in a crossword
ALIKE_IN_WEIGHT = 0.2  # share of edges that tints may set apart, in a grid whose lines all carry the same ink
MOSTLY = 0.6  # share of the steps in tint that were read as borders, from which they made the rooms
TWO_TONES = 0.08  # share of vertices where three tones seem to meet; in coloured rooms a quarter do
MIN_TABLE_CELLS = 0.6  # share of the cells with a line of type
TALLEST_LINE, ONE_HEIGHT = 0.6, 0.07  # cells; the height of such a line, and how much it varies
FEW_STRAYS = 3  # cells with unread ink; with more, one solution may be luck
MOST_HIDDEN = 0.3  # share of hidden cells from which the rules cannot make up for them

COVERED = Skipped("unreadable", "glare or something else covers much of a grid; take it again with all of it in view")
CUT_OFF = Skipped("cut-off", "a grid is cut off by the edge of the picture; take it again with the whole grid in view")
PRINTED_FULL = Skipped("answer", "a grid is printed full, like an answer or a table; there is nothing to solve")
SHADED_IN = Skipped("answer", "a grid is printed with its black cells, like an answer; there is nothing to solve")
TABLE = Skipped("not-a-puzzle", "a grid has long numbers or words in most of its cells, like a table")
NO_ROOMS = Skipped("not-a-puzzle", "a grid has no rooms with bold borders; if it does, take it closer and in focus")
NOT_THE_GIVEN = Skipped(
    "not-a-puzzle", "a grid is not one that matches the given puzzle; check that it is the same one, whole and flat"
)


def refuse_on_sight(reading: Reading, skips_answers: bool) -> Skipped | None:
    """Why a grid is not worth solving, if it is not. With `skips_answers`, one that is printed shaded is not."""
    if "cut" in reading.framing.sides:
        return CUT_OFF
    if np.mean(reading.glyphs.kind.argmax(2) == PRINTED) >= FULL:
        return PRINTED_FULL
    if np.mean(reading.visibility.washed & (reading.glyphs.kind.argmax(2) == BLANK)) > MOST_HIDDEN:
        return COVERED
    return SHADED_IN if skips_answers and is_heyawake_answer(reading) else None


def refuse_unsolved(reading: Reading, found: Recognition, genre_named: bool, skips_answers: bool) -> Skipped | None:
    """Why a grid is no puzzle although it has been read; None for a misprinted or misread one."""
    puzzle, evidence, framing = found.chosen.puzzle, found.chosen.evidence, reading.framing
    if skips_answers and shows_its_solution(reading, found):
        return SHADED_IN
    if _rooms_are_invented(reading, found):
        return _without_rooms(reading, evidence)
    shaded_in = found.outcome.status == "unique" and found.chosen.genre.shading and puzzle.clue_cells
    if not shaded_in and _rooms_are_tinted_cells(reading, puzzle):  # a solver's black cells are steps in tint too
        return NO_ROOMS
    if found.outcome.status == "unique":  # which vouches for odd rooms only if they have bold borders
        if not (_has_rooms(puzzle) or reading.mismatch.has_bold):
            return NO_ROOMS
        if not _has_rooms(puzzle) and _is_table(reading):
            return TABLE
        if not genre_named and has_unread_sums(reading, puzzle):
            return OTHER_SIGNS
        lucky = len(evidence.unexplained) > FEW_STRAYS
        return as_unsupported(reading, found.chosen) if lucky and not genre_named else None
    if np.mean((reading.glyphs.kind.argmax(2) == PRINTED) | reading.roles.entries) >= FULL:
        return PRINTED_FULL
    if _is_table(reading):
        return TABLE
    if len(evidence.blocked) > MOST_BLOCKED * puzzle.rows * puzzle.cols:
        return NO_ROOMS
    if not _has_rooms(puzzle):
        return _without_rooms(reading, evidence)
    if framing.clipped.any() or ("cropped" in framing.sides and not evidence.covered):
        return CUT_OFF
    return None if genre_named else as_unsupported(reading, found.chosen)


def _is_table(reading: Reading) -> bool:
    """Whether most cells hold a line of type that is wider than a clue, all of one height. A hand is less even."""
    heights = reading.mismatch.height[reading.mismatch.signed]
    if len(heights) < MIN_TABLE_CELLS * reading.mismatch.signed.size:
        return False
    usual = np.median(heights)
    return bool(usual < TALLEST_LINE and np.mean(np.abs(heights - usual) < ONE_HEIGHT) > FULL)


def _rooms_are_invented(reading: Reading, found: Recognition) -> bool:
    """Whether all the lines look alike, and the rooms come from repairs that nothing in the picture pays for."""
    bold = len(found.chosen.evidence.borders) / (reading.right.size + reading.below.size)
    spent = sum(change.cost for change in found.chosen.changes if change.kind == "edge")
    odd_ones = ALIKE if reading.mismatch.has_bold else ALIKE_IN_WEIGHT
    unproved = found.outcome.status != "unique" and not reading.mismatch.has_bold
    return not odd_ones < bold < 1 - odd_ones and (spent > CLEAR or unproved)


def _rooms_are_tinted_cells(reading: Reading, puzzle: Puzzle) -> bool:
    """Whether the borders are only the outlines of cells in one tint, as on a diagonal, and no bolder than the rest.

    Rooms that are told by colour alone need more than two, unless they are a sudoku's boxes.
    """
    if reading.mismatch.has_bold or reading.mismatch.has_colours or len({len(room) for room in puzzle.room_cells}) == 1:
        return False
    right, below = reading.tint_steps
    steps = {(r, c, side) for side, mask in (("right", right), ("below", below)) for r, c in np.argwhere(mask).tolist()}
    three_meet = right[:-1] ^ right[1:] ^ below[:, :-1] ^ below[:, 1:]  # an odd number of steps round a vertex
    made_the_rooms = len(steps & puzzle.borders) > MOSTLY * len(steps) and len(steps) > len(puzzle.borders) / 3
    return made_the_rooms and bool(three_meet.mean() < TWO_TONES)


def _without_rooms(reading: Reading, evidence: Evidence) -> Skipped:
    """Rooms that were not seen may still be there."""
    if reading.visibility.filled.mean() > MOST_BLOCKED:
        return NO_ROOMS
    if evidence.hidden and reading.mismatch.has_bold:
        return COVERED
    return Skipped("unreadable", picture_fault(reading)) if is_poor(reading) else NO_ROOMS


def _has_rooms(puzzle: Puzzle) -> bool:
    sizes = [len(room) for room in puzzle.room_cells]
    return max(sizes) < LARGEST_ROOM * sum(sizes) and sizes.count(1) < SMALLEST_ROOMS * sum(sizes)

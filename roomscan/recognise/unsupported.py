"""Tell a room puzzle of another genre from a misprinted or misread one of ours."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from roomscan.recognise.recognition import CLOSE, Hypothesis
from roomscan.skipped import Skipped
from solver import Puzzle, solve, violations
from vision.cells.roles import Role
from vision.cells.signs import heavily_marked
from vision.reading import Reading

SIGNED = 0.65  # share of the clues with a sign, or too large for their room, from which they are sums or products
FEWEST_SIGNS = 3  # and their number
TALLEST_SUM = 0.35  # cells; it leaves room for the answer
MANY_SYMBOLS, ONE_SIZE = 5, 0.12  # printed symbols differ in height by less than this share; blots by more
MAX_FAULTS = 2  # clues that break a rule outright; a misprint or a misreading makes one or two
MAX_MISPRINTS = 4  # and where the rooms were plainly drawn for these rules
EFFORT = 1.0  # for a solution of the bare rooms; about a tenth of a second

OTHER_SIGNS = Skipped("other-genre", "a grid has sums or signs, as KenKen has; roomscan does not solve its genre")
OTHER_SYMBOLS = Skipped("other-genre", "a grid has symbols that belong to no genre that roomscan knows")
OTHER_RULES = Skipped("other-genre", "a grid has many clues that fit no genre that roomscan knows")


def as_unsupported(reading: Reading, chosen: Hypothesis) -> Skipped | None:
    """Why a grid is of another genre, if its print shows that."""
    if _has_foreign_symbols(reading, chosen):
        return OTHER_SYMBOLS
    if has_unread_sums(reading, chosen.puzzle):
        return OTHER_SIGNS
    if chosen.evidence.lacks_clues:
        return None
    if _has_signs(reading, chosen.puzzle):
        return OTHER_SIGNS
    faults = _count_faults(chosen)
    is_misprint = faults <= MAX_FAULTS or (faults <= MAX_MISPRINTS and _rooms_fit(chosen))
    return None if is_misprint else OTHER_RULES


def has_unread_sums(reading: Reading, puzzle: Puzzle) -> bool:
    """Whether most rooms have print in their first cell that is no clue of ours, and the other cells have none."""
    mismatch = reading.mismatch
    small = mismatch.inked & (mismatch.height < TALLEST_SUM)
    heads = [room[0] for room in puzzle.room_cells if len(room) > 1]
    others = [small[cell] for room in puzzle.room_cells for cell in room[1:]]
    unread, sums = (sum(mask[cell] for cell in heads) for mask in (small, small | mismatch.signed))
    return bool(sums >= max(FEWEST_SIGNS, SIGNED * len(heads)) and unread > sums / 3 and np.mean(others) < 1 - SIGNED)


def _rooms_fit(chosen: Hypothesis) -> bool:
    """Whether the rooms of a number puzzle can be filled at all. Those drawn for other rules hardly ever can."""
    puzzle = chosen.puzzle
    bare = replace(puzzle, clues=((None,) * puzzle.cols,) * puzzle.rows)
    return not chosen.genre.shading and solve(bare, effort=EFFORT).status != "none"


def _has_signs(reading: Reading, puzzle: Puzzle) -> bool:
    """Whether most of the rooms' first cells, or most clues, hold more than a clue of ours."""
    odd, marked = reading.mismatch.signed.copy(), heavily_marked(reading.glyphs)
    if sum(marked[cell] for room in puzzle.room_cells for cell in room[1:]) > SIGNED * len(puzzle.room_cells):
        odd &= ~marked  # someone has been solving it
    for room in puzzle.room_cells:
        for r, c in room:
            clue = puzzle.clues[r][c]
            odd[r, c] |= isinstance(clue, int) and clue > len(room)
    heads = sum(odd[room[0]] for room in puzzle.room_cells)
    clues = sum(odd[cell] for cell in puzzle.clue_cells)
    in_heads = heads >= max(FEWEST_SIGNS, SIGNED * len(puzzle.room_cells), SIGNED * odd.sum())
    return bool(in_heads or clues >= max(FEWEST_SIGNS, SIGNED * len(puzzle.clue_cells)))


def _count_faults(chosen: Hypothesis) -> int:
    """How many plainly printed clues, in plainly drawn rooms, would have to go before none breaks a rule outright."""
    puzzle = chosen.puzzle
    unclear = [change for change in chosen.evidence.changes if change.cost < CLOSE]
    if puzzle.walls or any(change.kind == "edge" for change in unclear):
        return 0
    struck = {cell for change in unclear for cell in change.cells}
    faults = 0
    for broken in violations(puzzle, ((None,) * puzzle.cols,) * puzzle.rows):
        clues = set(broken.cells).intersection(puzzle.clue_cells)
        if clues and struck.isdisjoint(clues):  # one misprinted clue may take part in several
            struck |= clues
            faults += 1
    return faults


def _has_foreign_symbols(reading: Reading, chosen: Hypothesis) -> bool:
    """Whether a number puzzle that nobody has written in has many discs, arrows or the like, all of one size."""
    role = reading.roles.role
    symbols = np.isin(role, (Role.MARK, Role.FOREIGN)) | reading.mismatch.stray
    if chosen.genre.shading or (role == Role.ANSWER).any() or symbols.sum() < MANY_SYMBOLS:
        return False
    heights = reading.mismatch.height[symbols]
    return bool(np.mean(np.abs(heights / np.median(heights) - 1) < ONE_SIZE) > SIGNED)

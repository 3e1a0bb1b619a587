"""What was written in each cell. This looks at the picture and the print, never at the solution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from roomscan.jobs.check import LET_PASS, Marks
from roomscan.notes import Note
from roomscan.recognise.habit import without_habit
from roomscan.recognise.notation import Meaning, learn_meaning, told_meaning
from roomscan.request import MARK_KINDS
from roomscan.result import Notation
from solver import Puzzle
from solver.genres import GENRES
from solver.model import BLACK, WHITE, Cell, name_cell
from vision.arrays import Array
from vision.cells.glyphs import BLANK, FORMS, SMALL_FORMS, WRITTEN
from vision.cells.roles import Role
from vision.cells.signs import Signs
from vision.network import log_softmax
from vision.reading import Reading

# How often people write a number, against one that fits the room. Mild, so that a clear digit always stands.
OTHER_ROOMS_TAKE, NO_ROOM_TAKES = 0.3, 0.15
TWO_DIGIT_NOTE = 0.05  # and two digits that make too large a number, which are then a note


def read_marks(reading: Reading, puzzle: Puzzle, black: str | None = None) -> Marks:
    """The answer on the page. `black` is the kind of mark that means black, if the user has said so."""
    if GENRES[puzzle.genre].shading:
        return _read_shading(reading, puzzle, black)
    values, odds = _digit_odds(reading, puzzle)
    cells = [(r, c) for room in puzzle.room_cells for r, c in room if not isinstance(puzzle.clues[r][c], int)]
    marks = _marks(values, odds, cells)
    drawn_on = _is_drawn_on(reading)
    strange = [(r, c) for r, c in cells if marks.grid[r][c] is None and drawn_on[r, c]]
    return replace(marks, doubts=tuple(_not_understood(strange)))


def inked_cells(reading: Reading) -> frozenset[Cell]:
    """The cells in which a player has put anything."""
    inked = np.isin(reading.roles.role, (Role.ANSWER, Role.NOTE, Role.MARK, Role.CANCELLED))
    return frozenset((r, c) for r, c in np.argwhere(inked).tolist())


def written_digits(reading: Reading) -> dict[Cell, int | None]:
    """The digit in each cell that someone has filled in; None where it is unclear."""
    glyphs = reading.glyphs
    values, clear = glyphs.symbol.argmax(2), glyphs.symbol.max(2) > np.log(LET_PASS)
    cells = np.argwhere(glyphs.kind.argmax(2) == WRITTEN).tolist()
    return {(r, c): int(values[r, c]) if clear[r, c] else None for r, c in cells}


def _marks(values: list[int | None], odds: Array, cells: list[Cell]) -> Marks:
    """From `odds` of shape (rows, cols, values), for the `cells` that can take a mark."""
    odds = odds / odds.sum(2, keepdims=True)
    chances = {cell: dict(zip(values, odds[cell].tolist(), strict=True)) for cell in cells}
    best = {cell: max(options, key=options.__getitem__) for cell, options in chances.items()}
    rows, cols = odds.shape[:2]
    return Marks(tuple(tuple(best.get((r, c)) for c in range(cols)) for r in range(rows)), chances)


def _is_drawn_on(reading: Reading) -> Array:
    """The cells with large strokes that are no digit."""
    strokes = np.isin(np.array(FORMS)[reading.glyphs.form.argmax(2)], (*SMALL_FORMS, "none", "fill"), invert=True)
    return np.asarray((reading.roles.role == Role.FOREIGN) | ((reading.roles.role == Role.MARK) & strokes))


def _not_understood(cells: list[Cell]) -> Iterator[Note]:
    if cells:
        more = f" and {len(cells) - 1} more" if len(cells) > 1 else ""
        yield Note(tuple(cells), f"the ink at {name_cell(cells[0])}{more} was not understood, so not judged", "ink")


def _read_shading(reading: Reading, puzzle: Puzzle, black: str | None) -> Marks:
    rooms = np.array([[-1 if room is None else room for room in row] for row in puzzle.rooms])
    role, clues = reading.roles.role, np.not_equal(np.array(puzzle.clues, object), np.array(None))
    elsewhere = np.isin(rooms, rooms[clues & (role != Role.CLUE)])  # a given puzzle may hold a count in another cell
    clues |= elsewhere & (role == Role.CLUE)
    drawn = np.isin(role, (Role.CLUE, Role.ANSWER, Role.FOREIGN)) & ~clues
    signs = reading.signs
    told = told_meaning(signs, black) if black else None
    meaning = told or learn_meaning(signs, puzzle)
    is_black = np.array(meaning.black, bool)
    kinds, bare, strange = signs.chances[..., :-2], signs.chances[..., -2], signs.chances[..., -1]
    odds = np.dstack([bare, kinds @ ~is_black, kinds @ is_black]) + strange[..., None] / 3
    cells = sorted(cell for room in puzzle.room_cells for cell in room)
    marks = _marks([None, WHITE, BLACK], odds, cells)
    unread = (strange > 1 / 2) | (drawn & (bare > 1 / 2))
    doubts = list(_not_understood([cell for cell in cells if unread[cell]]))
    if black and not told and is_black.any():
        doubts.append(Note((), f"no mark on the page is a {black}; check which kind of mark means black", "notation"))
    elif meaning.open:
        doubts.append(_open_notation(signs, meaning))
    forms = [[kind.form for kind, one in zip(signs.kinds, is_black, strict=True) if one == side] for side in (1, 0)]
    notation = Notation(*(tuple(dict.fromkeys(side)) for side in forms))
    return replace(marks, notation=notation, doubts=tuple(doubts))


def _open_notation(signs: Signs, meaning: Meaning) -> Note:
    cells = tuple((r, c) for r, c in np.argwhere(np.isin(signs.chances.argmax(2), meaning.open)).tolist())
    forms = tuple(dict.fromkeys(signs.kinds[index].form for index in meaning.open))
    subject = " and ".join(MARK_KINDS[form] for form in forms)
    return Note(cells, f"the page leaves open whether {subject} mean black or white; say which does", "notation", forms)


def _digit_odds(reading: Reading, puzzle: Puzzle) -> tuple[list[int | None], Array]:
    """Any single digit may be written, though seldom one that no room takes; a pair of such digits is a note."""
    sizes = np.array([[0 if room is None else len(puzzle.room_cells[room]) for room in row] for row in puzzle.rooms])
    values = np.arange(min(99, max(9, sizes.max())) + 1)
    blank = np.exp(reading.glyphs.kind[..., BLANK, None])
    symbols = np.exp(log_softmax(reading.glyphs.symbol[..., :100])) * (1 - blank)  # nobody writes a letter
    prior = np.where(
        (values == 0) | (values > sizes.max()), NO_ROOM_TAKES, np.where(values > sizes[..., None], OTHER_ROOMS_TAKE, 1)
    )
    notes = symbols[..., len(values) :].sum(2, keepdims=True) * TWO_DIGIT_NOTE
    digits = without_habit(symbols[..., : len(values)], puzzle) * prior
    return [None, *values.tolist()], np.concatenate([blank + notes, digits], 2)

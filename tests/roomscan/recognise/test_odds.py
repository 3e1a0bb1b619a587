"""From odds to a puzzle. The odds are written out here, so no network decides what these tests see."""

from dataclasses import replace

import numpy as np
import pytest

from roomscan.deadline import Deadline
from roomscan.recognise import search
from roomscan.recognise.choice import recognise
from roomscan.recognise.doubts import list_doubts, list_repairs
from roomscan.request import Request
from solver import Puzzle, solve
from tests.support import printed, puzzle, with_clues
from vision.cells.glyphs import BLANK, PRINTED, SYMBOLS
from vision.reading import read_grid

CERTAIN = 30.0  # log-odds
RIPPLE, HEYAWAKE, SUDOKU = puzzle("ripple"), puzzle("heyawake"), puzzle("sudoku")


def seen(original, clues=None, edges=None, page=None):
    """A reading that is certain of `original`, but for some cells' {clue: chance} and edges' log-odds of bold."""
    reading = read_grid(*printed(page or original))
    kind, symbol = np.full_like(reading.glyphs.kind, -CERTAIN), np.full_like(reading.glyphs.symbol, -CERTAIN)
    for (r, c), clue in np.ndenumerate(np.array(original.clues, object)):
        chances = (clues or {}).get((r, c), {clue: 1})
        kind[r, c, BLANK if None in chances else PRINTED] = 0
        for value in chances.keys() - {None}:
            symbol[r, c, SYMBOLS.index(value)] = np.log(chances[value])
    rooms = np.array(original.rooms)
    odds = {side: np.where(np.diff(rooms, axis=axis), CERTAIN, -CERTAIN) for side, axis in (("right", 1), ("below", 0))}
    for (r, c, side), value in (edges or {}).items():
        odds[side][r, c] = value
    glyphs = replace(reading.glyphs, kind=kind, symbol=symbol)
    return replace(reading, **odds, roles=replace(reading.roles, glyphs=glyphs, others=()))


def told(reading, genre=None):
    request, deadline = Request(genre=genre), Deadline.after(30)
    found = recognise(reading, request, deadline)
    return found, list_repairs(found), list_doubts(found, reading, request, None, deadline)


def misreadings(original, status):
    """Each (cell, wrong value) that gives the puzzle this status."""
    for cell, clue in original.clue_cells.items():
        for value in range(1, 6):
            if value != clue and solve(with_clues(original, {cell: value})).status == status:
                yield cell, value


def test_certain_odds_give_the_puzzle_and_nothing_to_say():
    found, repairs, doubts = told(seen(RIPPLE))
    assert (found.chosen.puzzle, found.outcome.status, repairs, doubts) == (RIPPLE, "unique", (), ())


def test_the_rules_repair_an_unclear_clue():
    cell, wrong = next(misreadings(RIPPLE, "none"))
    found, (repair,), doubts = told(seen(RIPPLE, {cell: {wrong: 0.8, RIPPLE.clue_cells[cell]: 0.2}}))
    assert (found.chosen.puzzle, repair.cells, repair.kind, doubts) == (RIPPLE, (cell,), "clue", ())


def test_a_repair_against_the_odds_is_also_a_doubt():
    cell, wrong = next(misreadings(RIPPLE, "none"))
    found, _, doubts = told(seen(RIPPLE, {cell: {wrong: 0.997, RIPPLE.clue_cells[cell]: 0.003}}))
    assert found.chosen.puzzle == RIPPLE
    assert [doubt.cells for doubt in doubts] == [(cell,)]


def test_a_clear_clue_is_never_overruled():
    cell, wrong = next(misreadings(RIPPLE, "none"))
    found, repairs, _ = told(seen(RIPPLE, {cell: {wrong: 0.9999, RIPPLE.clue_cells[cell]: 0.0001}}))
    assert (found.chosen.puzzle.clue_cells[cell], found.outcome.status, repairs) == (wrong, "none", ())


def test_a_rival_reading_that_also_has_one_solution_is_a_doubt():
    cell, other = next(misreadings(HEYAWAKE, "unique"))
    found, repairs, (doubt,) = told(seen(HEYAWAKE, {cell: {HEYAWAKE.clue_cells[cell]: 0.7, other: 0.3}}))
    assert (found.chosen.puzzle, repairs, doubt.cells, doubt.kind) == (HEYAWAKE, (), (cell,), "clue")


def test_a_rival_that_the_rules_exclude_is_no_doubt():
    cell, wrong = next(misreadings(RIPPLE, "none"))
    _, repairs, doubts = told(seen(RIPPLE, {cell: {RIPPLE.clue_cells[cell]: 0.6, wrong: 0.4}}))
    assert (repairs, doubts) == ((), ())


def test_closure_mends_more_edges_than_the_search_has_budget_for(monkeypatch):
    monkeypatch.setattr(search, "MOST_READINGS", 0)
    rooms = np.array(HEYAWAKE.rooms)
    bold = [(r, c, "right") for r, c in np.argwhere(np.diff(rooms)).tolist() if r % 3 == 1][::2]
    worn = Puzzle.from_borders("heyawake", HEYAWAKE.clues, HEYAWAKE.borders - set(bold))
    found, repairs, _ = told(seen(HEYAWAKE, edges=dict.fromkeys(bold, -0.5), page=worn))
    assert (found.chosen.puzzle, len(repairs)) == (HEYAWAKE, len(bold))
    assert len(bold) >= 4


def test_a_spent_budget_leaves_an_untried_rival_as_a_doubt(monkeypatch):
    monkeypatch.setattr(search, "MOST_SOLVES", 1)
    cell, wrong = next(misreadings(SUDOKU, "none"))
    found, _, doubts = told(seen(SUDOKU, {cell: {SUDOKU.clue_cells[cell]: 0.6, wrong: 0.4}}), "sudoku")
    assert found.outcome.status == "unique"
    assert [doubt.cells for doubt in doubts] == [(cell,)]


def test_a_failure_leads_with_one_cause_and_not_with_every_unclear_place():
    cell, wrong = next(misreadings(SUDOKU, "none"))
    blurred = {one: {clue: 0.9, 0: 0.1} for one, clue in list(SUDOKU.clue_cells.items())[-8:]}
    found, _, (doubt,) = told(seen(SUDOKU, blurred | {cell: {wrong: 1}}))
    assert (found.outcome.status, doubt.kind, set(doubt.cells)) == ("none", "picture", set(blurred))


@pytest.mark.parametrize("odds", [-6.0, 6.0])
def test_a_large_sudoku_needs_no_bold_lines(odds):
    size = SUDOKU.rows
    edges = {edge: odds for r in range(size) for c in range(size - 1) for edge in ((r, c, "right"), (c, r, "below"))}
    found, _, _ = told(seen(SUDOKU, edges=edges))
    assert found.chosen.puzzle == SUDOKU


def test_a_clue_that_the_odds_miss_is_a_doubt_because_its_ink_is_not_explained():
    empty = next((r, c) for r in range(RIPPLE.rows) for c in range(RIPPLE.cols) if RIPPLE.clues[r][c] is None)
    redundant = with_clues(RIPPLE, {empty: solve(RIPPLE).solution[empty[0]][empty[1]]})
    found, _, doubts = told(seen(redundant, {empty: {None: 1}}))
    assert found.outcome.status == "unique"
    assert [doubt.cells for doubt in doubts if doubt.kind == "ink"] == [(empty,)]


def test_a_border_that_the_odds_miss_is_mended_because_its_ink_is_bold():
    r, c = np.argwhere(np.diff(np.array(HEYAWAKE.rooms)))[3].tolist()
    found, repairs, _ = told(seen(HEYAWAKE, edges={(r, c, "right"): -CERTAIN}))
    assert (found.chosen.puzzle, [repair.kind for repair in repairs]) == (HEYAWAKE, ["edge"])

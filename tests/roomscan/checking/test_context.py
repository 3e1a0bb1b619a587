"""The rest of the grid corrects a cell on which the encoder leans the wrong way. Here it is made to."""

from dataclasses import replace

import numpy as np
import pytest

import roomscan
from roomscan.jobs.check import speaks_against
from roomscan.notes import Note
from roomscan.recognise.corroboration import uncorroborated
from roomscan.recognise.marks import read_marks
from roomscan.request import Request
from roomscan.scan import interpret
from tests.roomscan.checking.pages import as_json, cells_of, fills, handwritten, open_cells, signs
from tests.support import ROOT, label, printed, puzzle, with_clues
from vision.cells.context import Ink, read_in_context
from vision.cells.glyphs import BLANK, DOTTED, FORMS, OUTPUTS, PRINTED, WRITTEN, encode_cells, read_glyphs
from vision.cells.hand import follow_hand
from vision.cells.roles import Role
from vision.load import Page
from vision.page.upright import find_orientations
from vision.reading import read_grid

RIPPLE, HEYAWAKE = puzzle("ripple"), puzzle("heyawake")
ANSWER = {(r, c): label("ripple")["solution"][r][c] for r, c in open_cells(RIPPLE)}
BLACKS = cells_of("heyawake", 1)


def misled(reading, cell, head, wrong, right):
    """The verdicts when the encoder gives one cell two to one on the wrong choice."""
    encoded = encode_cells(reading.board)
    odds = encoded[cell][OUTPUTS[head]]
    odds[:] = -15
    odds[[wrong, right]] = np.log([2 / 3, 1 / 3])
    return read_in_context(reading.board, encoded, reading.right, reading.below)


@pytest.mark.parametrize("wrong", [PRINTED, BLANK])
def test_a_digit_like_the_handwritten_ones_is_an_answer(wrong):
    reading, cell = read_grid(handwritten(RIPPLE, ANSWER), printed(RIPPLE, 64)[1]), next(iter(ANSWER))
    assert misled(reading, cell, "kind", wrong, WRITTEN).ink[cell].argmax() == Ink.WRITTEN


def test_a_cell_in_the_colour_of_the_other_fills_is_filled():
    reading = read_grid(*printed(HEYAWAKE, extra=fills(BLACKS, (150, 150, 150))))
    cell = next(cell for cell in BLACKS if cell not in HEYAWAKE.clue_cells)
    assert FORMS[misled(reading, cell, "form", *map(FORMS.index, ("none", "fill"))).form[cell].argmax()] == "fill"


def test_a_sign_all_over_the_grid_is_no_clue():
    free = [cell for cell in BLACKS if cell not in HEYAWAKE.clue_cells]
    reading = read_grid(*printed(HEYAWAKE, extra=signs("ring", free, (20, 20, 20))))
    assert misled(reading, free[0], "kind", PRINTED, BLANK).ink[free[0]].argmax() == Ink.NOTHING


def test_the_middle_of_a_wide_grey_fill_is_no_shadow():
    aqre, blacks = puzzle("aqre"), cells_of("aqre", 1)
    picture, mesh = printed(aqre, extra=fills(blacks, (160, 160, 160)))
    reading = read_grid((picture * np.linspace(0.8, 1, len(picture))[:, None, None]).astype(np.uint8), mesh)
    assert {FORMS[reading.glyphs.form[cell].argmax()] for cell in blacks} == {"fill"}


def surely(glyphs, head, cells, choice, lead=12):
    odds = getattr(glyphs, head).copy()
    for cell in cells:
        odds[cell] = -lead
        odds[cell][choice] = 0
    return replace(glyphs, **{head: odds})


def test_a_finished_answer_bears_out_a_reading_that_the_rules_had_to_mend():
    picture, mesh = printed(HEYAWAKE, extra=signs("slash", BLACKS))
    reading, (cell, clue) = read_grid(picture, mesh), next(iter(HEYAWAKE.clue_cells.items()))
    glyphs = surely(reading.glyphs, "symbol", [cell], 9)
    glyphs.symbol[cell][clue] = -6
    reading = replace(reading, roles=replace(reading.roles, glyphs=glyphs, others=()))
    solved, checked = (interpret(Page(picture, "array"), reading, Request(job)).outcome for job in ("solve", "check"))
    assert (solved.puzzle, solved.sure) == (HEYAWAKE, False)
    assert (checked.verdict, checked.sure) == ("correct", True)


def test_an_unclear_digit_is_read_by_its_twins():
    reading = read_grid(handwritten(RIPPLE, ANSWER), printed(RIPPLE, 64)[1])
    cell = next(cell for cell, digit in ANSWER.items() if digit == 3)
    symbol = surely(reading.glyphs, "symbol", [cell], 5).symbol
    symbol[cell][[5, 3]] = np.log([0.6, 0.4])
    assert follow_hand(reading.board, symbol, reading.roles.role == Role.ANSWER)[cell].argmax() == 3


def test_a_digit_that_is_like_the_writers_right_ones_is_never_a_mistake():
    misread, slip = [cell for cell, digit in ANSWER.items() if digit == 3][:2]
    picture = handwritten(RIPPLE, ANSWER | {slip: 2})
    reading = read_grid(picture, printed(RIPPLE, 64)[1])
    glyphs = surely(reading.glyphs, "symbol", [misread], 2, lead=9)
    glyphs = replace(glyphs, symbol=follow_hand(reading.board, glyphs.symbol, reading.roles.role == Role.ANSWER))
    reading = replace(reading, roles=replace(reading.roles, glyphs=glyphs, others=()))
    result = interpret(Page(picture, "array"), reading, Request("check")).outcome
    assert (result.mistakes, [doubt.cells for doubt in result.doubts]) == ((slip,), [(misread,)])


def test_a_writer_whose_ones_all_look_like_fours_is_allowed_for():
    reading = read_grid(handwritten(RIPPLE, ANSWER), printed(RIPPLE, 64)[1])
    ones = [cell for cell, digit in ANSWER.items() if digit == 1]
    glyphs = surely(reading.glyphs, "symbol", ones, 4)
    for cell in ones:
        glyphs.symbol[cell][[4, 1]] = np.log([2 / 3, 1 / 3])
    marks = read_marks(replace(reading, roles=replace(reading.roles, glyphs=glyphs)), RIPPLE).grid
    assert {marks[r][c] for r, c in ones} == {1}


def test_a_half_hidden_clue_is_no_doubt_if_it_seems_to_say_what_was_shaded():
    picture, mesh = printed(HEYAWAKE, extra=signs("slash", BLACKS))
    reading, (cell, clue) = read_grid(picture, mesh), next(iter(HEYAWAKE.clue_cells.items()))
    result = interpret(Page(picture, "array"), reading, Request("check")).outcome
    doubt = Note((cell,), "shading may hide a clue", "hidden")
    for seen, standing in ((clue, []), (clue + 1, [doubt])):
        roles = replace(reading.roles, glyphs=surely(reading.glyphs, "symbol", [cell], seen))
        assert uncorroborated((doubt,), result, replace(reading, roles=roles), (cell,)) == standing


def test_solving_keeps_the_cells_in_which_a_player_has_put_ink():
    assert roomscan.solve(handwritten(RIPPLE, ANSWER))[0].place.inked == ANSWER.keys()


def test_an_answer_with_a_slip_speaks_against_a_reading_in_which_it_breaks_more_rules():
    slip = cells_of("heyawake", 0)[-1]
    marks = [[int((r, c) in [*BLACKS, slip]) or None for c in range(HEYAWAKE.cols)] for r in range(HEYAWAKE.rows)]
    (result,) = roomscan.check(as_json("heyawake", marks))
    assert speaks_against(result, with_clues(HEYAWAKE, {(0, 0): 2}))
    assert not speaks_against(result, with_clues(HEYAWAKE, {(0, 0): None}))


def test_clues_under_marks_do_not_turn_a_page_into_its_mirror_image():
    picture, mesh = printed(HEYAWAKE)
    board, clues = read_grid(picture, mesh).board, list(HEYAWAKE.clue_cells)
    glyphs = surely(read_glyphs(board), "orientation", clues, 4)
    centred = replace(board, ink=np.zeros_like(board.ink))  # so that none is cut out of a corner and judged again
    assert find_orientations(picture, [mesh], [centred], [glyphs]) == [4]
    assert find_orientations(picture, [mesh], [centred], [surely(glyphs, "shade", clues, DOTTED)]) == [0]


def test_recognition_takes_odds_and_never_pixels():
    for path in (ROOT / "roomscan" / "recognise").glob("*.py"):
        assert ".board" not in path.read_text("utf-8"), path.name

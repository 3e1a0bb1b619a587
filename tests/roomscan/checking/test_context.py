"""The rest of the page corrects a cell on which the network leans the wrong way. Here it is made to."""

from dataclasses import replace

import numpy as np

import roomscan
from roomscan.jobs.check import speaks_against
from roomscan.recognise.marks import read_marks
from roomscan.request import Request
from roomscan.scan import interpret
from tests.roomscan.checking.pages import RED, as_json, cells_of, fills, handwritten, open_cells, signs
from tests.support import label, printed, puzzle, with_clues
from vision.cells.glyphs import DOTTED, FORMS, PLAIN, PRINTED, WRITTEN, read_glyphs
from vision.cells.roles import Role, assign_roles
from vision.load import Page
from vision.page.upright import ways_up
from vision.reading import read_grid

RIPPLE, HEYAWAKE = puzzle("ripple"), puzzle("heyawake")
ANSWER = {(r, c): label("ripple")["solution"][r][c] for r, c in open_cells(RIPPLE)}
BLACKS = cells_of("heyawake", 1)


def filled_ripple():
    return read_grid(handwritten(RIPPLE, ANSWER), printed(RIPPLE, 64)[1])


def misled(glyphs, head, cells, wrong, right):
    """The glyphs with two to one on the wrong choice."""
    odds = getattr(glyphs, head).copy()
    for cell in cells:
        odds[cell] = -15
        odds[cell][[wrong, right]] = np.log([2 / 3, 1 / 3])
    return replace(glyphs, **{head: odds})


def marks_with(reading, glyphs, original):
    return read_marks(replace(reading, roles=replace(reading.roles, glyphs=glyphs)), original).grid


def test_a_digit_is_read_by_its_pen_and_by_its_twins():
    board = filled_ripple().board
    neat, sloppy = [cell for cell, digit in ANSWER.items() if digit == 3][:2]
    glyphs = misled(misled(read_glyphs(board), "kind", [neat], PRINTED, WRITTEN), "symbol", [sloppy], 5, 3)
    roles = assign_roles(board, glyphs)
    assert (roles.role[neat], roles.glyphs.symbol[sloppy].argmax()) == (Role.ANSWER, 3)


def test_a_writer_whose_ones_all_look_like_fours_is_allowed_for():
    reading, ones = filled_ripple(), [cell for cell, digit in ANSWER.items() if digit == 1]
    marks = marks_with(reading, misled(reading.glyphs, "symbol", ones, 4, 1), RIPPLE)
    assert {marks[r][c] for r, c in ones} == {1}


def test_a_cell_as_pale_as_the_paper_is_not_filled():
    reading, (r, c) = read_grid(*printed(HEYAWAKE, extra=signs("scribble", BLACKS))), cells_of("heyawake", 0)[0]
    glyphs = misled(reading.glyphs, "form", [(r, c)], FORMS.index("fill"), FORMS.index("none"))
    assert marks_with(reading, glyphs, HEYAWAKE)[r][c] is None


def test_the_strokes_of_the_pages_sign_are_looked_for_around_a_clue():
    reading = read_grid(*printed(HEYAWAKE, extra=signs("box", BLACKS)))
    clues = [cell for cell in BLACKS if cell in HEYAWAKE.clue_cells]
    marks = marks_with(reading, misled(reading.glyphs, "form", clues, *map(FORMS.index, ("none", "other"))), HEYAWAKE)
    assert {marks[r][c] for r, c in clues} == {1}


def test_a_clue_is_read_again_without_the_red_pen_that_crosses_it():
    cell, clue = next(iter(RIPPLE.clue_cells.items()))
    board = read_grid(*printed(RIPPLE, extra=signs("cross", [cell], RED))).board
    glyphs = misled(read_glyphs(board), "symbol", [cell], 8, clue)
    assert assign_roles(board, glyphs).glyphs.symbol[cell].argmax() == clue


def test_digits_too_alike_for_any_hand_are_type():
    board = read_grid(*printed(with_clues(RIPPLE, dict.fromkeys(RIPPLE.clue_cells, 2)))).board
    glyphs = read_glyphs(board)
    kind = glyphs.kind.copy()
    kind[tuple(np.array(list(RIPPLE.clue_cells)[:7]).T)] = np.log([0.0001, 0.01, 0.99])  # as in a bitmap font
    roles = assign_roles(board, replace(glyphs, kind=kind))
    as_digits = next(way for way in (roles, *roles.others) if way.suits(shading=False))
    assert np.count_nonzero(as_digits.role == Role.CLUE) == len(RIPPLE.clue_cells)


def test_a_finished_answer_bears_out_a_reading_that_the_rules_had_to_mend():
    picture, mesh = printed(HEYAWAKE, extra=signs("slash", BLACKS))
    reading, (cell, clue) = read_grid(picture, mesh), next(iter(HEYAWAKE.clue_cells.items()))
    glyphs = misled(reading.glyphs, "symbol", [cell], 9, clue)
    glyphs.symbol[cell][clue] = -6
    reading = replace(reading, roles=replace(reading.roles, glyphs=glyphs, others=()))
    solved, checked = (interpret(Page(picture, "array"), reading, Request(job)).outcome for job in ("solve", "check"))
    assert (solved.puzzle, solved.sure) == (HEYAWAKE, False)
    assert (checked.verdict, checked.sure) == ("correct", True)


def test_an_answer_with_a_slip_speaks_against_a_reading_in_which_it_breaks_more_rules():
    slip = cells_of("heyawake", 0)[-1]
    marks = [[int((r, c) in [*BLACKS, slip]) or None for c in range(HEYAWAKE.cols)] for r in range(HEYAWAKE.rows)]
    (result,) = roomscan.check(as_json("heyawake", marks))
    assert speaks_against(result, with_clues(HEYAWAKE, {(0, 0): 2}))
    assert not speaks_against(result, with_clues(HEYAWAKE, {(0, 0): None}))


def surely(glyphs, head, cells, choice, lead=12):
    odds = getattr(glyphs, head).copy()
    for cell in cells:
        odds[cell] = -lead
        odds[cell][choice] = 0
    return replace(glyphs, **{head: odds})


def checked(picture, reading, glyphs):
    reading = replace(reading, roles=replace(reading.roles, glyphs=glyphs, others=()))
    return interpret(Page(picture, "array"), reading, Request("check")).outcome


def test_a_digit_that_is_like_the_writers_right_ones_is_never_a_mistake():
    misread, slip = [cell for cell, digit in ANSWER.items() if digit == 3][:2]
    picture = handwritten(RIPPLE, ANSWER | {slip: 2})
    reading = read_grid(picture, printed(RIPPLE, 64)[1])
    result = checked(picture, reading, surely(reading.glyphs, "symbol", [misread], 2))
    assert (result.mistakes, [doubt.cells for doubt in result.doubts]) == ((slip,), [(misread,)])


def test_faint_pencil_is_no_show_through_although_a_one_has_no_way_up():
    ones = {cell: digit for cell, digit in ANSWER.items() if digit == 1}
    clean, mesh = printed(RIPPLE, 64)
    board = read_grid((0.75 * clean + 0.25 * handwritten(RIPPLE, ones)).astype(np.uint8), mesh).board
    glyphs = surely(surely(read_glyphs(board), "kind", ones, WRITTEN), "shade", ones, PLAIN)
    glyphs.way[tuple(np.array(list(ones)).T)] = np.log([0.3, 0.01, 0.22, 0.01, 0.22, 0.01, 0.22, 0.01])
    roles = assign_roles(board, glyphs)
    assert Role.SHOW_THROUGH not in (roles, *roles.others)[-1].role


def test_a_sign_that_passes_for_a_ringed_clue_all_over_the_grid_is_none():
    free = [cell for cell in BLACKS if cell not in HEYAWAKE.clue_cells]
    board = read_grid(*printed(HEYAWAKE, extra=signs("ring", free, (20, 20, 20)))).board
    roles = assign_roles(board, surely(surely(read_glyphs(board), "kind", free, PRINTED), "symbol", free, 6))
    assert {roles.role[cell] for cell in free} == {Role.MARK}


def test_clues_under_marks_do_not_turn_a_page_into_its_mirror_image():
    picture, mesh = printed(HEYAWAKE)
    board, clues = read_grid(picture, mesh).board, list(HEYAWAKE.clue_cells)
    glyphs = surely(read_glyphs(board), "way", clues, 4)
    centred = replace(board, ink=np.zeros_like(board.ink))  # so that none is cut out of a corner and judged again
    assert ways_up(picture, [mesh], [centred], [glyphs]) == [4]
    assert ways_up(picture, [mesh], [centred], [surely(glyphs, "shade", clues, DOTTED)]) == [0]


def test_a_cell_in_the_very_colour_of_an_apps_fills_is_filled():
    reading = read_grid(*printed(HEYAWAKE, extra=fills(BLACKS, (150, 150, 150))))
    r, c = next(cell for cell in BLACKS if cell not in HEYAWAKE.clue_cells)
    assert marks_with(reading, surely(reading.glyphs, "form", [(r, c)], FORMS.index("none"), 8), HEYAWAKE)[r][c] == 1


def test_the_middle_of_a_wide_grey_fill_is_no_shadow():
    aqre, blacks = puzzle("aqre"), cells_of("aqre", 1)
    picture, mesh = printed(aqre, extra=fills(blacks, (160, 160, 160)))
    reading = read_grid((picture * np.linspace(0.8, 1, len(picture))[:, None, None]).astype(np.uint8), mesh)
    glyphs = surely(reading.glyphs, "form", blacks, FORMS.index("none"), 6)
    marks = marks_with(reading, surely(glyphs, "form", blacks[::8], FORMS.index("fill"), 6), aqre)
    assert {marks[r][c] for r, c in blacks} == {1}

"""Pages whose ink can be understood only beside the rest of the grid: colour schemes, corrections and odd signs."""

from dataclasses import replace

import numpy as np
import pytest

import roomscan
from solver import Puzzle
from tests.roomscan.checking.pages import (
    BIRO,
    GREY,
    SIGNS,
    cells_of,
    digits,
    fills,
    handwritten,
    marked,
    open_cells,
    signs,
)
from tests.support import label, printed, puzzle, with_clues
from vision.draw.shapes import Stroke

RIPPLE, HEYAWAKE, STARS, LITS = map(puzzle, ("ripple", "heyawake", "star-battle", "lits"))
ANSWER = {(r, c): label("ripple")["solution"][r][c] for r, c in open_cells(RIPPLE)}
NO_CLUES = with_clues(RIPPLE, dict.fromkeys(RIPPLE.clue_cells))
BLACK_INK, WHITE_INK = (15, 15, 15), (255, 255, 255)
STRONG = (187, 163, 226), (255, 201, 146), (150, 190, 255), (179, 223, 160), (255, 123, 96), (230, 243, 136)


def check(page, **options):
    (result,) = roomscan.check(page, **options)
    return result


def tinted(original, grounds, extra=()):
    """A page with the shapes `grounds` under its print."""
    blank, page = printed(original)[0], printed(original, extra=extra)[0]
    ground = printed(original, extra=grounds)[0]
    return np.where(blank > 240, page * (ground / 255), page).astype(np.uint8)


@pytest.mark.parametrize("colour", [(0, 0, 128), GREY, (40, 90, 230)], ids=["navy", "grey", "blue"])
def test_coloured_givens_among_black_entries_are_the_clues(colour):
    result = check(printed(NO_CLUES, extra=[*digits(RIPPLE.clue_cells, colour), *digits(ANSWER, BLACK_INK)])[0])
    assert (result.puzzle, result.verdict, result.sure) == (RIPPLE, "correct", True)


def test_entries_in_a_form_may_be_small_and_off_centre():
    result = check(printed(RIPPLE, extra=digits(ANSWER, BIRO, 0.36, (0.33, 0.4)))[0])
    assert (result.puzzle, result.verdict, result.sure) == (RIPPLE, "correct", True)


def test_a_plain_one_is_no_show_through():
    ones = [cell for cell, digit in ANSWER.items() if digit == 1]
    bars = [Stroke(((c + 0.5, r + 0.14), (c + 0.5, r + 0.86)), BIRO, 0.08) for r, c in ones]
    rest = {cell: digit for cell, digit in ANSWER.items() if digit != 1}
    assert marked(check(printed(RIPPLE, extra=[*bars, *digits(rest, BIRO, 0.72)])[0]), 1) == sorted(ones)


def test_clues_in_white_on_black_are_read():
    extra = [*fills(RIPPLE.clue_cells, BLACK_INK, 0.06), *digits(RIPPLE.clue_cells, WHITE_INK)]
    (result,) = roomscan.solve(printed(NO_CLUES, extra=extra)[0])
    assert (result.puzzle, result.status) == (RIPPLE, "unique")


def test_neat_handwriting_in_black_is_no_clue():
    few = dict(list(ANSWER.items())[::6])
    assert check(handwritten(RIPPLE, few, colour=np.full(3, 0.08), scale=0.58)).puzzle == RIPPLE


@pytest.mark.parametrize("strike", ["cross", "bars"])
def test_a_digit_that_is_struck_through_does_not_stand(strike):
    r, c = cell = next(cell for cell, digit in ANSWER.items() if digit == 3)
    result = check(np.minimum(handwritten(RIPPLE, ANSWER), printed(RIPPLE, 64, signs(strike, [cell]))[0]))
    assert (result.marks[r][c], result.verdict) == (None, "unfinished")


def test_the_digit_beside_a_struck_one_is_the_answer():
    r, c = cell = next(cell for cell, digit in ANSWER.items() if digit == 3)
    struck = np.minimum(handwritten(RIPPLE, ANSWER | {cell: 2}), printed(RIPPLE, 64, signs("bars", [cell]))[0])
    result = check(np.minimum(struck, handwritten(RIPPLE, {cell: 3}, scale=0.42, place=(0.32, -0.26))))
    assert (result.marks[r][c], result.mistakes) == (3, ())


def test_cancelled_shading_is_a_doubt_and_no_mistake():
    slip = [cell for cell in cells_of("heyawake", 0) if cell not in HEYAWAKE.clue_cells][7]
    shading = [replace(stroke, width=0.03) for stroke in signs("scribble", [*cells_of("heyawake", 1), slip], GREY)]
    result = check(printed(HEYAWAKE, extra=[*shading, *signs("large cross", [slip], (70, 70, 70))])[0], puzzle=HEYAWAKE)
    assert (result.mistakes, [doubt.cells for doubt in result.doubts]) == ((), [(slip,)])


@pytest.mark.parametrize("sign", ["star", "crown"])
def test_stars_and_crowns_are_read_on_strong_colours(sign):
    stars = cells_of("star-battle", 1)
    rooms = [fill for index, room in enumerate(STARS.room_cells) for fill in fills(room, STRONG[index % len(STRONG)])]
    icons = [Stroke(tuple((c + 0.5 + x, r + 0.5 + y) for x, y in SIGNS[sign][0]), BLACK_INK) for r, c in stars]
    result = check(tinted(STARS, rooms, icons))
    assert (marked(result, 1), result.verdict) == (stars, "correct")


def test_a_hovered_cell_is_no_star():
    stars, hovered = cells_of("star-battle", 1)[:4], cells_of("star-battle", 0)[-12]
    result = check(tinted(STARS, list(fills([hovered], (205, 215, 235))), list(signs("star", stars, BLACK_INK))))
    assert (marked(result, 1), result.mistakes) == (stars, ())


def test_tetrominoes_in_pale_colours_are_black():
    blacks, pale = cells_of("lits", 1), [(250, 200, 220), (205, 235, 180), (215, 200, 235), (190, 230, 250)]
    grounds = [fill for r, c in blacks for fill in fills([(r, c)], pale[LITS.rooms[r][c] % len(pale)])]
    result = check(tinted(LITS, grounds))
    assert (marked(result, 1), result.verdict) == (blacks, "correct")


@pytest.mark.slow
def test_the_threes_of_a_large_blank_heyawake_are_no_marks():
    rooms = [[r // 2 * 8 + c // 3 for c in range(24)] for r in range(22)]
    borders = [(r, c, "right") for r in range(22) for c in range(23) if rooms[r][c] != rooms[r][c + 1]]
    borders += [(r, c, "below") for r in range(21) for c in range(24) if rooms[r][c] != rooms[r + 1][c]]
    clues = [[3 if r % 2 == c % 3 == 0 else None for c in range(24)] for r in range(22)]
    large = Puzzle.from_borders("heyawake", clues, borders)
    result = check(printed(large, 28)[0], genre="heyawake")
    assert (result.puzzle, marked(result, 1), marked(result, 0)) == (large, [], [])

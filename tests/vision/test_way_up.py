"""Which way up a grid is stored."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import roomscan
from tests.support import padded, printed, puzzle, with_clues
from vision.draw.shapes import Label
from vision.mesh import turn

HEYAWAKE = puzzle("heyawake")
BARE = with_clues(HEYAWAKE, dict.fromkeys(HEYAWAKE.clue_cells))


def read(page):
    return [result.puzzle for result in roomscan.read(np.ascontiguousarray(page), genre="heyawake")]


def in_corner(clues, x, y):
    return [Label(str(clue), (c + x, r + y), 0.3, (0, 0, 0)) for (r, c), clue in clues.items()]


def under_rules(extra=()):
    page = Image.fromarray(padded(*printed(BARE, extra=extra), 90)[0])
    rules = "Shade the cells so that each room holds its number\nand the white cells stay in one piece"
    ImageDraw.Draw(page).text((110, 35), rules, (0, 0, 0), ImageFont.load_default(22))
    return np.array(page)


@pytest.mark.parametrize(("x", "y", "orientation"), [(0.25, 0.72, 0), (0.75, 0.28, 1), (0.25, 0.28, 4)])
def test_the_shape_of_the_clues_outweighs_their_corner(x, y, orientation):
    page, _ = printed(BARE, extra=in_corner(HEYAWAKE.clue_cells, x, y))
    assert read(turn(page, orientation)) == [HEYAWAKE]


@pytest.mark.parametrize("orientation", range(4))
def test_a_grid_without_clues_takes_its_way_up_from_the_text_beside_it(orientation):
    assert read(turn(under_rules(), orientation)) == [BARE]


@pytest.mark.parametrize("orientation", [0, 2])
def test_so_do_clues_that_look_the_same_upside_down_in_an_unusual_corner(orientation):
    zeros = dict.fromkeys((room[-1] for room in HEYAWAKE.room_cells), 0)
    assert read(turn(under_rules(in_corner(zeros, 0.75, 0.72)), orientation)) == [with_clues(BARE, zeros)]


def test_a_grid_without_clues_turns_with_the_one_beside_it():
    assert read(turn(np.hstack([printed(HEYAWAKE)[0], printed(BARE)[0]]), 2)) == [HEYAWAKE, BARE]


def test_but_not_with_an_answer_that_is_printed_upside_down():
    digits = [Label(str(2 + (r + c) % 4), (c + 0.5, r + 0.5), 0.5, (0, 0, 0)) for r, c in np.ndindex(10, 10)]
    assert read(np.hstack([printed(BARE)[0], turn(printed(BARE, extra=digits)[0], 2)])) == [BARE]


def test_a_few_words_under_a_grid_without_clues_do_not_turn_it_over():
    page = Image.fromarray(padded(*printed(BARE), 90)[0])
    ImageDraw.Draw(page).text((490, 604), "pen 1088", (0, 0, 0), ImageFont.load_default(24))
    assert read(np.array(page)) == [BARE]

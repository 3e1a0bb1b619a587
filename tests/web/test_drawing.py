"""The picture, on the screen and saved, says nothing of the page that is not so."""

import json
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.web import pictures
from tests.web.support import SAMPLES, cells, truth
from tests.web.visitor import on_both_engines, on_phone

pytestmark = pytest.mark.slow


def correct(user, cell, layer, key):
    user.press("Correct")
    user.is_on("edit")
    user.choose(layer)
    user.tap(cell[1] + 0.5, cell[0] + 0.5)
    user.press(key)
    user.press("Done")
    user.is_on("result")


@on_both_engines
def test_after_an_edit_solve_still_leaves_right_handwriting_and_covers_the_wrong(user):
    label = truth("ripple-filled")
    user.upload("ripple-filled.jpg")
    user.reads(re.compile("^Solved"))
    answered, patches = user.drawn(), user.page.locator("#drawing path[fill='#ffffff']")
    covered = patches.count()
    assert covered > 0 and len(answered) < len(cells(label["marks"], bool)) / 2
    r, c = cells(label["clues"], bool)[0]
    correct(user, (r, c), "Clue", str(label["clues"][r][c]))
    assert user.drawn() == [str(label["clues"][r][c]), *answered]
    assert patches.count() == covered


@on_both_engines
def test_erasing_a_mark_leaves_the_printed_clue(user):
    r, c = cells(truth("ripple")["clues"], bool)[0]
    user.choose("Check")
    user.upload("ripple.jpg")
    correct(user, (r, c), "Mark", "Erase")
    assert user.drawn() == [str(truth("ripple")["clues"][r][c])]


@on_both_engines
def test_a_typed_clue_leaves_a_black_cell_black(user, heyawake):
    mesh, label = np.array(heyawake["place"]["mesh"]), truth("heyawake")
    r, c = next((r, c) for r, c in cells(label["solution"], bool) if label["clues"][r][c] is not None)
    user.choose("Check")
    user.upload("solid.jpg", pictures.shaded_solid(mesh, None))
    correct(user, (r, c), "Clue", str(label["clues"][r][c]))
    assert str(label["clues"][r][c]) in user.drawn()
    corners = mesh[r : r + 2, c : c + 2].reshape(4, 2)
    x, y = (corners.mean(0) + 0.55 * (corners - corners.mean(0))).round().astype(int).T
    assert np.asarray(Image.open(user.download().path()))[y, x].max() < 100


@on_phone
def test_a_failed_update_leaves_no_old_solution_to_see_or_save(user):
    user.upload("ripple.jpg")
    user.reads("Solved")
    user.page.route("**/api/**", lambda route: route.abort())
    correct(user, cells(truth("ripple")["clues"], lambda clue: clue is None)[0], "Clue", "7")
    user.reads("Not up to date")
    assert user.drawn() == ["7"]
    user.press("Download")
    expect(user.page.get_by_role("alert")).to_contain_text("Not saved")
    user.page.unroute_all()
    with user.page.expect_download():
        user.press("Try again")
    user.reads("No solution")


@on_both_engines
def test_after_hint_every_puzzle_of_a_page_is_solved_and_saved(user):
    user.choose("Hint")
    user.upload("page.jpg")
    user.reads(re.compile("^Hint 1"))
    user.choose("Solve")
    saved, photo = (np.asarray(one, int) for one in (Image.open(user.download().path()), pictures.sample("page")))
    changed = np.abs(saved - photo).max(2) > 40
    for line in (SAMPLES / "page.jsonl").read_text().splitlines():
        corners = np.array(json.loads(line)["corners"], int)
        (left, top), (right, bottom) = np.sort(corners, 0)[1:3]
        assert changed[top:bottom, left:right].mean() > 0.01

"""The editor and the corners."""

import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from solver.formats import from_dict
from tests.web import pictures
from tests.web.support import SAMPLES, answer_digits, cells, truth
from tests.web.visitor import on_both_engines, on_desktop, on_phone

SMALL_PHONE = {"width": 375, "height": 553}


def test_corrections_are_undone_redone_and_drawn_on_the_photo(user):
    puzzle = truth("ripple")
    if user.touch:
        user.page.set_viewport_size(SMALL_PHONE)
    mesh = np.array(user.answer_to(lambda: user.upload("ripple.jpg"))["place"]["mesh"])
    user.press("Correct")
    user.is_on("edit")

    r, c, _ = min(wall for wall in from_dict(puzzle).puzzle.borders if wall[2] == "right")
    joined = user.answer_to(lambda: user.tap(c + 1, r + 0.5))
    assert joined["rooms"][r][c] == joined["rooms"][r][c + 1]
    assert from_dict(user.answer_to(lambda: user.press("Undo"))).puzzle == from_dict(puzzle).puzzle
    assert user.answer_to(lambda: user.press("Redo"))["rooms"] == joined["rooms"]
    user.answer_to(lambda: user.press("Undo"))

    r, c = cells(puzzle["clues"], lambda clue: clue is None)[0]
    assert user.answer_to(lambda: user.write((r, c), 0))["clues"][r][c] == 0
    user.reads("No solution")
    for name in ("Undo", "Done"):
        expect(user.button(name)).to_be_in_viewport(ratio=1)
    user.audit("editor")
    user.write((r, c), puzzle["solution"][r][c])
    user.reads("Solved")

    user.press("Done")
    user.is_on("result")
    assert user.drawn() == answer_digits("ripple")  # the first of them as a clue
    x, y = mesh[r : r + 2, c : c + 2].mean((0, 1)).astype(int)
    saved, photo = (
        np.asarray(one)[y - 12 : y + 12, x - 12 : x + 12].max(2)
        for one in (Image.open(user.download().path()), pictures.sample("ripple"))
    )
    assert saved.min() < 50 < photo.min()


@on_phone
def test_on_a_large_grid_a_tap_near_the_middle_chooses_the_cell(user):
    side = 20
    rooms = np.arange(side * side).reshape(side, side).tolist()
    user.paste({"genre": "heyawake", "rooms": rooms, "clues": [[1] * side] * side})
    user.press("Correct")
    user.is_on("edit")
    for across, down in (0.28, 0), (-0.28, 0), (0, 0.28), (0, -0.28):
        user.tap(9.5 + across, 4.5 + down)
        expect(user.page.locator("#detail")).to_have_text("Row 5, column 10.")
    expect(user.button("Undo")).to_be_disabled()
    joined = user.answer_to(lambda: user.press("Right border"))
    assert joined["rooms"][4][9] == joined["rooms"][4][10]


@pytest.mark.slow
def test_corners_add_a_missed_grid_beside_the_others_and_suggest_its_size(user):
    def miss_the_last(route):
        answer = route.fetch(post_data=(SAMPLES / "page.jpg").read_bytes()).json()
        route.fulfill(json=answer | {"puzzles": answer["puzzles"][:-1]})

    *found, missed = map(json.loads, (SAMPLES / "page.jsonl").read_text().splitlines())
    user.page.route("**/api/solve*", miss_the_last, times=1)
    user.upload("page.jpg")
    user.press("Corners")
    user.press("Add another grid")
    user.drag_corners(missed["corners"])
    expect(user.page.locator("#detail")).to_contain_text(f"{missed['rows']} × {missed['cols']}")  # noqa: RUF001
    user.audit("corners")
    assert user.answer_to(lambda: user.press("Read the grid"))["solution"] == missed["solution"]
    user.reads("Solved")
    expect(user.page.locator("#puzzles button")).to_have_count(len(found) + 1)


@on_phone
def test_corners_are_set_where_no_grid_was_found(user):
    def find_nothing(route):
        answer = route.fetch(post_data=(SAMPLES / "ripple.jpg").read_bytes()).json()
        error = {"code": "no-puzzle", "message": "no puzzle grid was found"}
        route.fulfill(status=422, json=answer | {"puzzles": [], "error": error})

    user.page.route("**/api/solve*", find_nothing, times=1)
    user.upload("ripple.jpg")
    user.press("Set corners")
    user.is_on("corners")
    user.drag_corners(truth("ripple")["corners"])
    user.press("Read the grid")
    user.reads("Solved")
    assert user.drawn() == answer_digits("ripple")


@on_desktop
def test_corrections_that_fit_no_new_size_are_set_aside_aloud(user):
    r, c = cell = cells(truth("ripple")["clues"], lambda clue: clue is None)[0]
    user.upload("ripple.jpg")
    user.press("Correct")
    user.is_on("edit")
    user.answer_to(lambda: user.write(cell, 0))
    user.press("Done")
    user.press("Corners")
    user.page.get_by_label("Rows").fill("4")
    user.page.get_by_label("Columns").fill("4")
    user.press("Read the grid")
    expect(user.page.get_by_role("alert")).to_contain_text("Corrections set aside")
    user.press("Close the message")
    user.press("Correct")
    user.is_on("edit")
    assert user.answer_to(lambda: user.press("Undo"))["clues"][r][c] == 0


@on_phone
def test_a_star_is_written_and_drawn_as_a_star(user):
    rooms = [[r] * 5 for r in range(5)]
    user.choose("Check")
    user.paste({"genre": "star-battle", "stars": 1, "rooms": rooms, "clues": [[None] * 5] * 5})
    user.press("Correct")
    user.is_on("edit")
    expect(user.page.get_by_label("Genre")).to_have_value("star-battle 1")
    user.tap(2.5, 1.5)
    assert user.answer_to(lambda: user.press("Star"))["marks"][1][2] == 1
    expect(user.page.locator("#drawing .star")).to_have_count(1)
    user.audit("stars")


@on_phone
def test_a_skipped_grid_is_outlined_with_its_reason(user):
    with user.page.expect_response("**/api/solve*") as exchange:
        user.upload("two.jpg", pictures.beside_a_table())
    [skipped] = exchange.value.json()["skipped"]
    user.reads("Solved")
    expect(user.page.locator("#drawing .skipped")).to_have_text(skipped["title"])
    expect(user.page.locator("#notes")).to_contain_text(skipped["message"])
    assert all(user.sees(*corner) for corner in skipped["corners"])
    user.audit("skipped")


@on_desktop
def test_a_pasted_puzzle_is_edited_by_keyboard(user):
    user.paste({"genre": "heyawake", "rooms": [[0] * 4] * 4, "clues": [[None] * 4] * 4})
    user.reads("Several solutions")
    user.button("Correct").press("Enter")
    user.is_on("edit")
    keys = "ArrowDown 1 2 ArrowRight Shift+ArrowDown ArrowRight # M ArrowRight 1 Control+z Control+y"
    for key in keys.split():
        user.page.keyboard.press(key)
    user.wait()
    with user.page.expect_request("**/api/solve*") as sending:
        user.page.get_by_label("Genre").select_option("heyawacky")
    sent = from_dict(sending.value.post_data_json)
    assert (sent.puzzle.genre, sent.puzzle.clues[0][0], sent.marks[0][3]) == ("heyawacky", 12, 1)
    assert sent.puzzle.rooms[0][2] is None
    assert sent.puzzle.walls == {(0, 1, "below")}


@pytest.mark.slow
@on_both_engines
def test_another_grid_starts_beside_the_puzzle_and_never_replaces_it(user):
    corners = np.array(truth("ripple")["corners"])
    user.upload("ripple.jpg")
    user.press("Corners")
    user.press("Add another grid")
    user.audit("add-grid")
    (left, top), (right, bottom) = (user.on_screen(*point.tolist()) for point in (corners.min(0), corners.max(0)))
    for pin in user.page.locator(".handle .pin").all():
        box = pin.bounding_box()
        assert not (left < box["x"] + box["width"] / 2 < right and top < box["y"] + box["height"] / 2 < bottom)
    user.drag_corners(corners.tolist())
    user.press("Read the grid")
    expect(user.page.get_by_role("alert")).to_contain_text("has been read already")
    user.press("Back")
    user.reads("Solved")
    expect(user.button("Undo")).to_be_disabled()

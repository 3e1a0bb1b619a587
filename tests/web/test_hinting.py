"""Hints on the page come in stages, and nothing is shown early."""

import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.live.films import TWINS
from tests.web import pictures
from tests.web.support import answer_digits, cells, marks_of, truth, typed
from tests.web.visitor import on_phone


def test_a_hint_goes_from_where_to_why_to_what_and_back(user):
    page, waiting = user.page, []
    mesh = np.array(user.answer_to(lambda: user.upload("ripple.jpg"))["place"]["mesh"])
    user.reads("Solved")
    assert user.drawn() == answer_digits("ripple")

    page.route("**/api/hint*", lambda route: waiting.append(route), times=1)
    with page.expect_request("**/api/hint*"):
        user.choose("Hint")
        assert user.drawn() == []
    expect(page.locator("#headline")).to_have_text("Finding a hint…")
    assert user.drawn() == []
    hint = user.answer_to(lambda: waiting[0].continue_())
    [step], words = hint["steps"], page.locator("#hint-words p")

    user.reads("Hint 1 · Where to look")
    expect(words).to_have_text([step["nudge"]["message"]])
    expect(user.button("Previous")).to_be_disabled()
    assert not any(text.isdigit() for text in user.drawn())
    onward = page.locator("#hint-after")
    spot = onward.bounding_box()
    for stage in hint["stages"][1:]:
        onward.click()
        assert onward.bounding_box()["y"] == pytest.approx(spot["y"], abs=1)
        expect(words).to_have_text(stage["words"])
        expect(page.locator("#hint-key li")).to_have_count(len(stage["key"]))
        assert all(user.sees(*mesh[r : r + 2, c : c + 2].mean((0, 1))) for r, c in stage["focus"])
        if stage is hint["stages"][1]:
            assert stage["name"] == "why" and stage["key"]
            user.audit("hint")
    user.reads("Hint 1 · What to write")
    assert str(step["values"][0]) in user.drawn()
    saved, photo = Image.open(user.download().path()), pictures.sample("ripple")
    assert np.asarray(saved)[photo.height :].min() < 50  # the words, under the picture

    user.press("Next hint")
    user.reads("Hint 2 · Where to look")
    user.press("Previous")
    user.reads("Hint 1 · What to write")


@on_phone
def test_the_view_moves_to_the_last_move_and_the_hints_end_there(user):
    puzzle = truth("heyawake")
    r, c = cells(puzzle["solution"], bool)[-1]
    user.choose("Hint")
    user.paste(typed("heyawake", marks=marks_of("heyawake", blank=[(r, c)])))
    user.reads("Hint 1 · Where to look")
    after = user.page.locator("#hint-after")
    while after.is_enabled():
        after.click()
    expect(after).to_have_text("No more")
    assert user.sees(c + 0.5, r + 0.5) and not user.sees(0.5, 0.5)


# The height in pixels of the smallest letter on the grid, whose capitals are 0.72 of the font's size.
SMALLEST_LETTER = """() => Math.min(99, ...[...document.querySelectorAll("#drawing text")]
    .filter((text) => /^[A-Z]/.test(text.textContent))
    .map((text) => 0.72 * text.getAttribute("font-size") * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""
VIEW = "() => String(DOMMatrix.fromMatrix(document.getElementById('world').getScreenCTM()))"


def is_above(locator, other):
    box = locator.bounding_box()
    return box["y"] + box["height"] <= other.bounding_box()["y"]


@on_phone
@pytest.mark.slow
def test_a_hard_hint_stays_legible_and_in_place_and_can_be_skipped(user):
    page = user.page
    user.upload("book.pdf")
    user.is_on("result")
    user.press("Next page")
    expect(page.locator("#page-number")).to_have_value("3")
    page.locator("#puzzles button").nth(2).click()
    expect(page.locator("#puzzles button").nth(2)).to_have_attribute("aria-pressed", "true")
    user.choose("Hint")
    expect(page.locator("#headline")).to_have_text("Hint 1 · Where to look", timeout=60_000)
    view, key = page.evaluate(VIEW), page.locator("#hint-key")
    for number in range(1, 13):
        page.locator("#hint-after").press("Enter")
        expect(page.locator("#headline")).to_have_text(re.compile(f"Why, {number} of [3-9][0-9]"))
        assert page.evaluate(VIEW) == view
        assert page.evaluate(SMALLEST_LETTER) >= 10
        assert key.is_hidden() or is_above(key, page.locator("#hint-steps"))
    user.audit("hard-hint")
    user.press("Key")
    expect(page.locator("#key-sheet li").nth(6)).to_be_visible()
    expect(page.locator("#key-sheet li").last).to_be_in_viewport(ratio=1)
    user.audit("hard-hint-key")
    user.press("Close")
    user.press("Zoom in")
    zoomed = page.evaluate(VIEW)
    user.press("Show the answer")
    user.reads("Hint 1 · What to write")
    assert page.evaluate(VIEW) == zoomed != view


@on_phone
@pytest.mark.slow
def test_the_ways_of_a_room_are_shown_and_the_answer_is_one_press_away(user):
    user.choose("Hint")
    user.page.fill("#link", TWINS[0])
    user.press("Open the link")
    user.reads("Hint 1 · Where to look")
    user.press("Why?")
    expect(user.page.locator("#hint-words")).to_contain_text("there are 18 ways. Ways 1 to 6 would split")
    expect(user.page.get_by_role("img", name="Way")).to_have_count(18)
    expect(user.page.get_by_role("img", name="struck out")).to_have_count(6)
    user.audit("hint-ways")
    user.press("Show the answer")
    user.reads("Hint 1 · What to write")
    expect(user.button("Show the answer")).to_be_disabled()

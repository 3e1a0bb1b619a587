"""Hints on the page come in stages, and nothing is shown early."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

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
    expect(after).to_have_text("No more hints")
    assert user.sees(c + 0.5, r + 0.5) and not user.sees(0.5, 0.5)

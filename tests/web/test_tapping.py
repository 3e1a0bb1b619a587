"""A tap does what it seems to, once, and can be taken back."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.support import cells, link, marks_of, truth, typed
from tests.web.visitor import on_both_engines

pytestmark = on_both_engines
RIPPLE = truth("ripple")
BLANKS = cells(RIPPLE["clues"], lambda clue: clue is None)
CLUES = cells(RIPPLE["clues"], bool)


def test_a_double_tap_settles_one_doubt_and_undo_brings_it_back(user):
    doubts = [{"cells": [], "message": f"doubt {number}", "kind": "frame"} for number in (1, 2)]
    user.paste(typed("ripple", doubts=doubts))
    user.reads("Solved, with 2 doubts")
    first, second = user.button("Looks right").all()
    spot = second.bounding_box()
    user.double_tap(first)
    user.reads("Solved, with 1 doubt")
    assert second.bounding_box() == spot
    expect(first).to_be_disabled()
    user.audit("settled")
    user.press("Undo")
    user.reads("Solved, with 2 doubts")
    expect(first).to_be_enabled()


@pytest.mark.slow
def test_a_double_tap_reveals_one_answer(user):
    user.choose("Check")
    user.paste(typed("ripple", marks=marks_of("ripple", wrong=[BLANKS[0], BLANKS[9], BLANKS[-1]])))
    user.reads("3 mistakes")
    revealed = user.page.get_by_text("It should be")
    user.double_tap(user.button("Reveal"))
    expect(revealed).to_have_count(1)


@pytest.mark.slow
def test_a_double_tap_goes_one_stage_into_a_hint(user):
    user.choose("Hint")
    user.paste(typed("ripple"))
    user.reads("Hint 1 · Where to look")
    user.double_tap(user.button("Why?"))
    user.press("Previous")
    user.reads("Hint 1 · Where to look")


@pytest.mark.slow
def test_a_double_tap_that_opens_the_editor_writes_nothing(user):
    r, c = CLUES[0]
    user.paste(typed("ripple", doubts=[{"cells": [[r, c]], "message": "the clue is unclear", "kind": "clue"}]))
    user.reads("Solved, with 1 doubt")
    user.double_tap(user.button("Write row 1, column 3"))
    user.is_on("edit")
    expect(user.button("Undo")).to_be_disabled()


@pytest.mark.slow
def test_a_doubt_about_the_print_names_what_each_button_accepts(user):
    r, c = CLUES[0]
    clue = RIPPLE["clues"][r][c]
    y, x = next((y, x) for y, x in BLANKS if RIPPLE["rooms"][y][x] != RIPPLE["rooms"][y + 1][x])
    doubts = [
        {"cells": [[r, c]], "message": "the clue is unclear", "kind": "clue", "options": [clue, 7]},
        {"cells": [[y, x], [y + 1, x]], "message": "the edge is unclear", "kind": "edge"},
    ]
    user.paste(typed("ripple", doubts=doubts))
    user.reads("Solved, with 2 doubts")
    expect(user.page.locator(".choice")).to_have_text([str(clue), "7", "Other", "Bold", "Thin"])
    user.audit("doubts")
    user.page.get_by_text("Bold", exact=True).click()
    user.reads("Solved, with 1 doubt")
    user.press(f"Row {r + 1}, column {c + 1} is 7")
    user.reads("No solution")


@pytest.mark.slow
def test_any_tap_on_a_tag_chooses_its_cell_and_blocking_twice_changes_nothing(user):
    user.upload("ripple.jpg")
    user.reads("Solved")
    user.press("Correct")
    user.is_on("edit")
    r, c = next((r, c) for r, c in CLUES if 0 < r < 7 and 0 < c < 7)
    for across in -0.15, 0, 0.15:
        for down in -0.15, 0, 0.15:
            user.tap(c + 0.76 + across, r + 0.24 + down)
    expect(user.page.locator("#detail")).to_have_text(re.compile(f"Row {r + 1}, column {c + 1}"))
    expect(user.button("Undo")).to_be_disabled()

    user.press("Blocked cell")
    expect(user.page.locator("#drawing .clues text")).to_have_count(len(CLUES) - 1)
    user.press("Blocked cell")
    user.press("Done")
    user.reads("Solved")
    expect(user.page.get_by_role("link")).to_have_attribute("href", link("ripple"))

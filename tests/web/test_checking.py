"""A check on the page says only what the server proved, and gives nothing away unasked."""

import re

import pytest
from playwright.sync_api import expect

from tests.web import pictures
from tests.web.support import SAMPLES, cells, link, marks_of, truth, typed
from tests.web.visitor import on_both_engines, on_desktop, on_phone, refuse

BLANKS = cells(truth("ripple")["clues"], lambda clue: clue is None)


def named(cell):
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


@pytest.fixture(scope="module")
def solid(heyawake):
    """The Heyawake shaded over its clues, with one black cell left out."""
    puzzle = heyawake
    black = cells(puzzle["solution"], bool)
    hidden = {puzzle["rooms"][r][c] for r, c in black if puzzle["clues"][r][c] is not None}
    left_out = next((r, c) for r, c in black if puzzle["rooms"][r][c] in hidden and puzzle["clues"][r][c] is None)
    return pictures.shaded_solid(puzzle["place"]["mesh"], left_out)


def test_hidden_clues_never_give_all_correct_and_a_recent_puzzle_supplies_them(user, solid):
    user.upload("heyawake.jpg")
    user.reads("Solved")
    user.press("Back")
    user.is_on("start")
    user.choose("Check")
    assert user.answer_to(lambda: user.upload("solid.jpg", solid))["status"] == "multiple"
    user.reads("Cannot tell")
    user.audit("hidden-clues")
    expect(user.page.locator("#detail")).to_contain_text("Clean puzzle")
    assert user.can_reach(user.button("Clean puzzle"))
    ticks = user.page.get_by_role("button", name="Looks right", disabled=False)
    while ticks.count():
        user.answer_to(ticks.first.click)
    user.reads("Cannot tell")

    user.press("Clean puzzle")
    expect(user.page.locator("#copy-list")).to_contain_text("Matches")
    user.audit("clean")
    user.press("Back")
    user.press("Use it")
    user.reads("Right so far")
    expect(user.page.locator("#detail")).to_have_text("1 black cell to go.")
    user.page.get_by_label("Final answer").check()
    user.reads("Incomplete")


@pytest.mark.slow
@pytest.mark.parametrize(("user", "source"), [("phone", "photo"), ("desktop", "link")], indirect=["user"])
def test_the_clean_puzzle_comes_from_a_photo_or_a_link(user, solid, source):
    user.choose("Check")
    user.upload("solid.jpg", solid)
    user.press("Clean puzzle")
    user.is_on("clean")
    user.paste(typed("suguru"))
    expect(user.page.get_by_role("alert")).to_contain_text("does not match")
    if source == "photo":
        user.upload("heyawake.jpg")
    else:
        user.page.get_by_label("Link", exact=True).fill(link("heyawake"))
        user.press("Open the link")
    user.reads("Right so far")


@on_phone
def test_the_kind_of_mark_that_means_black_can_be_chosen(user, heyawake):
    user.choose("Check")
    user.upload("marked.jpg", pictures.crosses_and_rings(heyawake["place"]["mesh"]))
    user.is_on("result")
    choice = user.page.get_by_label("Black is shown by")
    expect(choice.locator("option:checked")).to_have_text("as found: crosses")
    user.audit("notation")
    expect(user.page.locator("#headline")).not_to_contain_text("mistake")
    choice.select_option("ring")
    user.reads(re.compile(r"\d+ mistakes"))


def test_an_unclear_mark_is_chosen_and_mistakes_are_revealed_one_at_a_time(user):
    unclear, *wrong = BLANKS[0], BLANKS[5], BLANKS[-1]
    solution = truth("ripple")["solution"]
    due, first, second = (solution[r][c] for r, c in (unclear, *wrong))
    doubt = {"cells": [unclear], "message": "the mark is unclear", "kind": "mark", "options": [due + 1, due]}
    user.choose("Check")
    user.paste(typed("ripple", marks=marks_of("ripple", wrong=[unclear, *wrong]), doubts=[doubt]))
    user.reads("2 mistakes")
    notes = user.page.locator("#notes")
    expect(notes).to_contain_text(f"Read as {due + 1}")
    expect(user.button("Looks right")).to_have_count(0)
    user.audit("unclear")
    chosen = user.answer_to(lambda: user.press(f"{named(unclear).capitalize()} is {due}"))
    assert (chosen["doubts"], chosen["mistakes"]) == ([], [list(cell) for cell in wrong])

    unrevealed = user.drawn()
    user.answer_to(lambda: user.press("Reveal"))
    assert user.drawn() == [*unrevealed, str(first)]
    expect(notes).to_contain_text(f"It should be {first}.")
    *others, revealed = (text.bounding_box()["height"] for text in user.page.locator("#drawing text").all())
    assert revealed == pytest.approx(max(others), rel=0.05)
    user.answer_to(lambda: user.press("Reveal next"))
    assert user.drawn() == [*unrevealed, str(first), str(second)]
    assert user.sees(wrong[1][1] + 0.5, wrong[1][0] + 0.5)
    user.answer_to(lambda: user.press(f"Hide {named(wrong[0])}"))
    assert user.drawn() == [*unrevealed, str(second)]


@pytest.mark.slow
@on_phone
@pytest.mark.parametrize("recognised", [True, False], ids=["found-again", "by-its-corners"])
def test_marks_are_read_when_solve_turns_to_check(user, recognised):
    if not recognised:
        user.page.route("**/api/check*", refuse(422, "no-puzzle", "no grid matches"), times=2)
    user.upload("ripple-filled.jpg")
    user.reads(re.compile("^Solved"))
    user.choose("Check")
    user.reads("1 mistake")
    assert user.drawn() == []


@on_phone
def test_a_mistake_on_a_photo_is_revealed_and_a_corrected_mark_clears_it(user):
    user.choose("Check")
    user.upload("ripple-filled.jpg")
    user.reads("1 mistake")
    [(r, c)] = user.answer_to(lambda: user.press("Reveal"))["mistakes"]
    due = truth("ripple-filled")["solution"][r][c]
    assert user.drawn() == [str(due)]
    user.audit("revealed")
    user.page.get_by_role("button", name=f"{named((r, c)).capitalize()}:").click()
    user.is_on("edit")
    assert user.answer_to(lambda: user.write((r, c), due))["mistakes"] == []


@on_desktop
def test_an_answer_in_a_text_is_still_there_when_solve_turns_to_check(user):
    user.paste(typed("ripple", marks=marks_of("ripple", wrong=BLANKS[:1])))
    user.reads("Solved")
    user.choose("Check")
    user.reads("1 mistake")


@on_desktop
def test_marks_that_were_held_back_are_judged_only_when_asked(user):
    doubt = {"cells": BLANKS[:2], "message": "2 marks were not judged", "kind": "mark"}
    marks = marks_of("ripple", wrong=BLANKS[:2])
    user.choose("Check")
    user.paste(typed("ripple", marks=marks, doubts=[doubt]))
    user.reads("Not sure yet")
    expect(user.page.locator("#notes")).to_contain_text(
        "Read as {} and {}.".format(*(marks[r][c] for r, c in BLANKS[:2]))
    )
    user.press("Judge as read")
    user.reads("2 mistakes")


@on_desktop
def test_writing_a_mark_leaves_the_doubt_about_the_clue_under_it(user):
    r, c = cell = cells(truth("heyawake")["solution"], bool)[0]
    doubts = [
        {"cells": [cell], "message": "shading may hide a clue", "kind": "hidden"},
        {"cells": [], "message": "it may be another genre", "kind": "genre"},
    ]
    user.choose("Check")
    user.paste(typed("heyawake", marks=marks_of("heyawake", blank=[cell]), doubts=doubts))
    user.press("Correct")
    user.is_on("edit")
    marked = user.answer_to(lambda: user.write(cell, 1))
    assert (marked["marks"][r][c], len(marked["doubts"])) == (1, 2)
    user.reads("Not sure yet")


def what_is_said(user):
    user.is_on("result")
    return user.page.locator("#status, #notes").all_inner_texts()


@pytest.mark.slow
@on_both_engines
def test_a_check_is_the_same_whichever_job_opened_the_photo(user, solid):
    said = []
    for job in "Check", "Solve", "Hint":
        user.start_again()
        user.choose(job)
        user.upload("solid.jpg", solid)
        user.is_on("result")
        user.choose("Check")
        said.append(what_is_said(user))
    assert said[0] == said[1] == said[2]


@pytest.mark.slow
@on_both_engines
def test_a_mark_that_another_reading_makes_right_is_not_ringed_until_the_print_is_settled(user):
    puzzle = {"genre": "ripple-effect", "rooms": [[0, 0, 0]], "clues": [[1, 2, None]], "marks": [[None, None, 2]]}
    doubt = {"cells": [[0, 1]], "message": "the clue is unclear", "kind": "clue", "options": [2, 3]}
    user.choose("Check")
    user.paste(puzzle | {"doubts": [doubt]})
    user.reads("Not sure yet")
    expect(user.page.locator(".choice")).to_have_text(["2", "3", "Other"])
    user.press("Row 1, column 2 is 2")
    user.reads("1 mistake")
    user.press("Undo")
    user.press("Row 1, column 2 is 3")
    user.reads("All correct")


@pytest.mark.slow
def test_solving_tells_a_shaded_photo_from_a_clean_one(client, heyawake, solid):
    [shaded] = client.post("/api/solve", content=solid).json()["puzzles"]
    assert shaded["inked"] and not heyawake["inked"]


@pytest.mark.slow
@on_both_engines
def test_a_marked_photo_is_not_offered_as_the_clean_puzzle(user):
    for name in "ripple-filled.jpg", "ripple.jpg":
        user.upload(name)
        user.reads(re.compile("^Solved"))
        user.press("Back")
        user.is_on("start")
    user.choose("Check")
    user.upload("again.jpg", (SAMPLES / "ripple-filled.jpg").read_bytes())
    user.press("Clean puzzle")
    expect(user.page.locator("#copy-list strong")).to_have_text(["ripple.jpg"])

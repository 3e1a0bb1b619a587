"""No work is lost: not by a reload, by Back, by another page or job, or by a damaged file."""

import pytest
from playwright.sync_api import expect

from tests.web import pictures
from tests.web.support import cells, link, truth
from tests.web.visitor import on_both_engines, on_phone

BLANK = cells(truth("ripple")["clues"], lambda clue: clue is None)[0]
DUE = truth("ripple")["solution"][BLANK[0]][BLANK[1]]


def add_a_clue(user):
    """A right one, so that the puzzle keeps its solution. Its link then tells whether the correction is there."""
    user.press("Correct")
    user.is_on("edit")
    corrected = user.answer_to(lambda: user.write(BLANK, DUE))["url"]
    assert corrected != link("ripple")
    user.press("Done")
    user.is_on("result")
    return corrected


def test_a_correction_a_job_and_a_hint_outlast_everything(user):
    page = user.page
    user.upload("ripple.jpg")
    user.reads("Solved")
    corrected = add_a_clue(user)
    user.choose("Hint")
    user.reads("Hint 1 · Where to look")
    while page.locator("#headline").inner_text() != "Hint 2 · Where to look":
        page.locator("#hint-after").click()
        user.wait()
    page.locator("#hint-after").click()
    reached, drawn = page.locator("#headline").inner_text(), user.drawn()

    def is_as_left():
        user.is_on("result")
        user.reads(reached)
        assert user.drawn() == drawn
        expect(page.get_by_role("link")).to_have_attribute("href", corrected)

    user.reload()
    is_as_left()

    user.choose("Solve")
    user.reads("Solved")
    user.choose("Hint")
    is_as_left()

    user.upload("notes.jpg", b"\xff\xd8\xff\xe0 cut off")
    expect(page.get_by_role("alert")).to_contain_text("That did not work")
    is_as_left()
    user.press("Close the message")

    user.press("Corners")
    user.press("Read the grid")
    is_as_left()

    page.go_forward()
    user.is_on("corners")
    page.go_back()
    is_as_left()
    page.go_back()
    user.is_on("start")
    user.reload()
    expect(page.get_by_role("radio", name="Hint")).to_be_checked()
    recent = page.locator("#recent-list .entry")
    expect(recent).to_contain_text("Hint 2 · 1 correction")
    user.audit("recent")

    user.press("Delete ripple.jpg")
    user.press("Undo")
    recent.click()
    is_as_left()

    user.press("Back")
    user.press("Delete ripple.jpg")
    expect(recent).to_have_count(0)
    user.reload()
    expect(page.locator("#recent")).to_be_hidden()


@on_phone
def test_a_pdf_jumps_to_any_page_and_each_keeps_its_corrections(user):
    number, puzzle = user.page.get_by_label("Page", exact=True), user.page.get_by_role("link")

    def turn_to(page):
        number.fill(str(page))
        number.press("Enter")

    user.upload("booklet.pdf", pictures.booklet())
    user.reads("Solved")
    expect(number).to_have_value("2")
    corrected = add_a_clue(user)

    turn_to(12)
    expect(puzzle).to_have_attribute("href", link("heyawake"))
    user.press("Previous page")
    user.reads("No puzzle found")
    expect(user.page.locator("#detail")).to_contain_text("choose another page")
    user.audit("blank-page")

    user.reload()
    expect(number).to_have_value("11")
    turn_to(2)
    expect(puzzle).to_have_attribute("href", corrected)


@on_phone
def test_a_full_device_is_told_of_and_the_puzzle_is_still_solved(user, url):
    user.devtools.send("Storage.overrideQuotaForOrigin", {"origin": url, "quotaSize": 1})
    try:
        user.devtools.send("Storage.clearDataForOrigin", {"origin": url, "storageTypes": "indexeddb"})
        user.upload("ripple.jpg")
        expect(user.page.get_by_role("alert")).to_contain_text("Not kept on this device")
        user.reads("Solved")
    finally:
        user.devtools.send("Storage.overrideQuotaForOrigin", {"origin": url})


@pytest.mark.slow
@on_phone
def test_a_photo_outlasts_a_reload_while_it_is_read_and_a_server_that_is_down(user):
    page, recent = user.page, user.page.locator("#recent-list .entry")
    page.route("**/api/solve*", lambda route: None, times=1)
    with page.expect_request("**/api/solve*"):
        user.upload("ripple.jpg")
    page.reload()
    user.reads("Solved")

    page.route("**/api/solve*", lambda route: None, times=1)
    with page.expect_request("**/api/solve*"):
        user.upload("suguru.jpg")
    user.press("Back")
    expect(recent.first).to_contain_text("suguru.jpgNot read yet")

    page.route("**/api/**", lambda route: route.abort())
    user.reload()
    user.upload("heyawake.jpg")
    expect(recent.first).to_contain_text("heyawake.jpgNot read yet")
    user.audit("unread")
    page.unroute_all()
    user.reload()
    expect(page.get_by_role("link")).to_have_attribute("href", link("heyawake"))
    user.press("Back")
    recent.filter(has_text="suguru.jpg").click()
    expect(page.locator("#detail")).to_contain_text("Suguru")


@pytest.mark.slow
@on_phone
def test_slow_work_can_be_cancelled_and_a_file_that_cannot_be_read_is_not_kept(user):
    user.upload("notes.jpg", b"\xff\xd8\xff\xe0 cut off")
    expect(user.page.get_by_role("alert")).to_contain_text("That did not work")
    user.page.route("**/api/solve*", lambda route: None, times=1)
    user.upload("ripple.jpg")
    user.press("Cancel")
    expect(user.page.locator("#recent-list .entry")).to_contain_text(["ripple.jpg"])
    expect(user.page.locator("#recent-list .entry")).to_have_count(1)
    user.press("Try again")
    user.reads("Solved")


@pytest.mark.slow
@on_both_engines
def test_a_stale_tab_takes_up_the_newer_work(user):
    user.upload("ripple.jpg")
    user.reads("Solved")
    with user.second_tab() as other:
        other.page.locator("#recent-list .entry").click()
        other.press("Correct")
        other.is_on("edit")
        other.write(BLANK, DUE)
        other.press("Done")
        other.reads("Solved")
        corrected = other.page.get_by_role("link").get_attribute("href")
    assert corrected != link("ripple")
    user.page.get_by_role("radio", name="Hint").click()
    expect(user.page.get_by_role("link")).to_have_attribute("href", corrected)
    user.reload()
    expect(user.page.get_by_role("link")).to_have_attribute("href", corrected)


@on_both_engines
@pytest.mark.parametrize(("left_in", "chosen"), [("Solve", "Hint"), ("Hint", "Solve")])
def test_a_recent_entry_opens_solved_only_if_both_it_and_the_start_screen_say_solve(user, left_in, chosen):
    user.choose(left_in)
    user.paste(truth("ripple"))
    user.is_on("result")
    user.press("Back")
    user.is_on("start")
    user.choose(chosen)
    user.page.locator("#recent-list .entry").click()
    user.reads("Hint 1 · Where to look")

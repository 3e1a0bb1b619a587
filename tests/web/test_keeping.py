"""No work is lost: not by a reload, by Back, by another page or job, or by a damaged file."""

from playwright.sync_api import expect

from tests.web import pictures
from tests.web.support import cells, link, truth
from tests.web.visitor import on_phone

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

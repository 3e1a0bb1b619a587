"""The page in Chromium, on a phone and on a desktop."""

import json
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from roomscan.render.pens import ANSWER, SECOND_ANSWER
from solver.formats import from_dict, to_url
from tests.web.support import SAMPLES, cells, truth

RIPPLE = "ripple"
on_phone = pytest.mark.parametrize("user", ["phone"], indirect=True)
on_desktop = pytest.mark.parametrize("user", ["desktop"], indirect=True)


def answer_digits(name):
    puzzle = truth(name)
    return [str(puzzle["solution"][r][c]) for r, c in cells(puzzle["clues"], lambda clue: clue is None)]


def refuse(status, code, message):
    return lambda route: route.fulfill(status=status, json={"error": {"code": code, "message": message}})


def open_link(user, name):
    user.page.get_by_label("puzz.link URL").fill(to_url(from_dict(truth(name)).puzzle))
    user.page.keyboard.press("Enter")


def test_a_photo_is_solved_and_downloaded(user):
    user.upload("ripple.jpg")
    user.reads("Solved")
    assert user.drawn() == answer_digits(RIPPLE)
    expect(user.page.get_by_role("link")).to_have_attribute("href", to_url(from_dict(truth(RIPPLE)).puzzle))

    with user.page.expect_download() as saving:
        user.press("Download")
    assert saving.value.suggested_filename == "ripple.solved.jpg"
    saved, photo = (np.asarray(Image.open(f), int) for f in (saving.value.path(), SAMPLES / "ripple.jpg"))
    changed = np.abs(saved - photo).max(2) > 60
    inked = min(np.abs(saved[changed] - pen.colour).max(1).min() for pen in (ANSWER, SECOND_ANSWER))
    assert inked < 20
    places, corners = np.argwhere(changed)[:, ::-1], np.array(truth(RIPPLE)["corners"])
    assert (places >= corners.min(0)).all() and (places <= corners.max(0)).all()


def test_a_clue_and_a_border_are_corrected(user):
    puzzle = truth(RIPPLE)
    user.upload("ripple.jpg")
    user.reads("Solved")
    user.press("Correct")

    r, c = cells(puzzle["clues"], bool)[0]
    changed = user.answer_to(lambda: user.write((r, c), 0))
    assert changed["clues"][r][c] == 0
    user.reads("No solution")
    user.write((r, c), puzzle["clues"][r][c])
    user.reads("Solved")

    r, c, _ = min(wall for wall in from_dict(puzzle).puzzle.borders if wall[2] == "right")
    joined = user.answer_to(lambda: user.tap(c + 1, r + 0.5))
    assert joined["rooms"][r][c] == joined["rooms"][r][c + 1]
    undone = user.answer_to(lambda: user.press("Undo"))
    assert from_dict(undone).puzzle == from_dict(puzzle).puzzle

    user.press("Done")
    assert user.drawn() == answer_digits(RIPPLE)


def test_corners_are_set_where_no_grid_was_found(user):
    def find_nothing(route):
        answer = route.fetch(post_data=(SAMPLES / "ripple.jpg").read_bytes()).json()
        error = {"code": "no-puzzle", "message": "no puzzle grid was found"}
        route.fulfill(status=422, json=answer | {"puzzles": [], "error": error})

    puzzle = truth(RIPPLE)
    user.page.route("**/api/solve*", find_nothing, times=1)
    user.upload("ripple.jpg")
    user.reads("No puzzle found")
    user.press("Set corners")
    for handle, corner in zip(user.page.locator(".handle").all(), puzzle["corners"], strict=True):
        pin = handle.locator(".pin").bounding_box()
        user.drag((pin["x"] + pin["width"] / 2, pin["y"] + pin["height"] / 2), user.on_screen(*corner))
    user.page.get_by_label("Rows").fill(str(puzzle["rows"]))
    user.page.get_by_label("Columns").fill(str(puzzle["cols"]))
    user.press("Read the grid")
    user.reads("Solved")
    assert user.drawn() == answer_digits(RIPPLE)


def test_hints_come_one_at_a_time(user):
    user.choose("Hint")
    user.upload("ripple.jpg")
    user.reads("Hint 1")
    drawn, said = user.drawn(), user.page.locator("#notes").inner_text()
    first, second = user.answer_to(lambda: user.press("Next hint"))["steps"]
    assert (drawn, said) == ([str(value) for value in first["values"]], first["message"])
    user.reads("Hint 2")
    expect(user.page.locator("#notes")).to_have_text(second["message"])


def test_a_check_names_the_mistake_and_a_corrected_mark_clears_it(user):
    user.choose("Check")
    user.upload("ripple-filled.jpg")
    user.reads("1 mistake")
    assert user.drawn() == []

    [(r, c)] = user.answer_to(lambda: user.press("Reveal"))["mistakes"]
    due = truth("ripple-filled")["solution"][r][c]
    assert str(due) in user.drawn()

    user.page.get_by_role("button", name=f"Row {r + 1}, column {c + 1}:").click()
    assert user.answer_to(lambda: user.write((r, c), due))["mistakes"] == []
    user.reads(re.compile("All correct|No mistake found"))


@on_phone
@pytest.mark.parametrize("recognised", [True, False], ids=["found-again", "by-its-corners"])
def test_marks_are_read_when_solve_turns_to_check(user, recognised):
    if not recognised:
        user.page.route("**/api/check*", refuse(422, "no-puzzle", "no grid matches"), times=1)
    user.upload("ripple-filled.jpg")
    user.reads(re.compile("^Solved"))
    user.choose("Check")
    user.reads("1 mistake")
    assert user.drawn() == []


def test_a_collection_is_reviewed(user, collection):
    folder, url = collection
    puzzle = truth(RIPPLE)
    user.visit(url)
    user.reads("1 puzzle to look at")
    first = user.page.locator("#entries button").first
    expect(first).to_contain_text("<b>No. 2</b>")
    first.click()
    user.reads("No solution")
    expect(user.page.locator("#picture")).to_have_attribute("href", re.compile("^data:image/jpeg"))

    r, c = cells(puzzle["clues"], bool)[0]
    user.write((r, c), puzzle["clues"][r][c])
    user.reads("Solved")
    user.page.get_by_label("Caption").fill("No. 2")
    user.press("Save")
    user.reads("Nothing left to look at")
    saved = json.loads((folder / "puzzles.jsonl").read_text().splitlines()[1])
    assert (saved["label"], saved["solution"]) == ("No. 2", puzzle["solution"])


def test_a_bad_file_is_explained(user):
    user.upload({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"\0\1\2 no picture"})
    user.reads("That did not work")
    expect(user.page.locator("#detail")).to_contain_text("This is not a picture or a puzzle")
    expect(user.page.get_by_role("button", name="Choose a picture or PDF")).to_be_visible()


@on_phone
def test_each_puzzle_of_a_page_can_be_opened_and_its_name_stays_text(user):
    name = "<img src=x onerror=alert(1)>.jpg"
    user.upload({"name": name, "mimeType": "image/jpeg", "buffer": (SAMPLES / "page.jpg").read_bytes()})
    chips = user.page.locator("#puzzles button")
    expect(chips.nth(1)).to_be_visible()
    links = set()
    for chip in chips.all():
        chip.click()
        links.add(user.page.locator("#puzz-link").get_attribute("href"))
    assert len(links) == chips.count()
    expect(user.page.locator("h1")).to_have_text(name)


@on_desktop
def test_a_book_opens_at_its_first_puzzle(user):
    first = json.loads((SAMPLES / "book.jsonl").read_text().splitlines()[0])
    user.upload("book.pdf")
    user.reads("Solved")
    expect(user.page.locator("#page-number")).to_contain_text(f"{first['page']} of")
    expect(user.page.get_by_role("link")).to_have_attribute("href", to_url(from_dict(first).puzzle))


@on_phone
def test_a_busy_server_can_be_tried_again(user):
    user.page.route("**/api/solve*", refuse(503, "busy", "the server is busy"), times=1)
    open_link(user, "heyawake")
    expect(user.page.locator("#detail")).to_have_text("The server is busy.")
    user.press("Try again")
    user.reads("Solved")


@on_phone
def test_zoom_and_the_browsers_back_button(user):
    open_link(user, RIPPLE)
    user.reads("Solved")
    user.press("Correct")
    before = user.on_screen(1, 0)[0] - user.on_screen(0, 0)[0]
    user.press("Zoom in")
    assert user.on_screen(1, 0)[0] - user.on_screen(0, 0)[0] == pytest.approx(1.5 * before, rel=0.01)
    for screen in ("result", "start"):
        user.page.go_back()
        expect(user.page.locator("body")).to_have_attribute("data-screen", screen)


@on_desktop
def test_a_dropped_file_is_opened(user):
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    user.page.evaluate(drop, json.dumps(truth("suguru")))
    user.reads("Solved")
    expect(user.page.locator("#detail")).to_contain_text("Suguru")


@on_desktop
def test_a_pasted_puzzle_is_edited_by_keyboard(user):
    paste = """(text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    user.page.evaluate(paste, json.dumps({"genre": "heyawake", "rooms": [[0] * 4] * 4, "clues": [[None] * 4] * 4}))
    user.reads("Several solutions")
    user.page.get_by_role("button", name="Correct").press("Enter")
    for key in (
        "ArrowDown",
        "1",
        "2",
        "ArrowRight",
        "Shift+ArrowDown",
        "ArrowRight",
        "#",
        "M",
        "ArrowRight",
        "1",
    ):
        user.page.keyboard.press(key)
    user.wait()
    with user.page.expect_request("**/api/solve*") as sending:
        user.page.get_by_label("Genre").select_option("heyawacky")
    sent = from_dict(sending.value.post_data_json)
    assert (sent.puzzle.genre, sent.puzzle.clues[0][0], sent.marks[0][3]) == ("heyawacky", 12, 1)
    assert sent.puzzle.rooms[0][2] is None
    assert sent.puzzle.walls == {(0, 1, "below")}

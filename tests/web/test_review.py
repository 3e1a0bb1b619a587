"""The review of a collection, through its routes and on the page."""

import json
import shutil
import time

import httpx
import pytest
from playwright.sync_api import expect

import roomscan
from solver.formats import from_dict
from tests.roomscan.book.support import lines, small, typeset
from tests.support import with_clues
from tests.web.support import serving, typed
from tests.web.visitor import on_desktop, on_phone, refuse


def test_a_correction_reaches_the_exports(collection):
    folder, url = collection
    with httpx.Client(base_url=f"{url}/api", timeout=60, trust_env=False) as client:
        bad, good = client.get("/collection").json()["puzzles"]
        assert (bad["needs_look"], good["needs_look"]) == (True, False)
        heyawake = typed("heyawake")
        saved = client.put(f"/collection/{bad['id']}", json=heyawake).json()
        assert (saved["status"], saved["corrected"], saved["label"]) == ("unique", True, bad["label"])
        assert [file.read_text().split()[1] for file in folder.glob("pzprv3/*")] == ["heyawake"] * 2

        deadline = time.monotonic() + 120
        while (folder / "index.csv").read_text("utf-8").count("heyawake,") < 2:
            assert time.monotonic() < deadline
            time.sleep(0.1)

        before = (folder / "puzzles.jsonl").read_text()
        assert client.put("/collection/nothing", json=heyawake).status_code == 404
        assert client.put(f"/collection/{bad['id']}", json={"genre": "ripple"}).status_code == 422
        assert (folder / "puzzles.jsonl").read_text() == before
        assert json.loads(before.splitlines()[1]) == saved


@pytest.fixture(scope="module")
def damaged_once(tmp_path_factory):
    """No. 2 was missed, No. 3 has a misprint, the last repeats No. 1, and one file is empty."""
    root = tmp_path_factory.mktemp("damaged")
    misprinted = with_clues(small("suguru"), {next(iter(small("suguru").clue_cells)): 9})
    grids = small("ripple"), small("heyawake"), misprinted, small("ripple")
    captions = "No. 1 Easy by Señor Zorro", "No. 2 Hard", "No. 3 Suguru <b>", "Encore"
    inputs = [typeset(root / "book.pdf", ("", *zip(captions, grids, strict=True))), root / "torn.jpg"]
    inputs[1].touch()
    roomscan.digitise(inputs, root / "book")
    (path,) = root.glob("book/.roomscan/*-p1.json")
    record = json.loads(path.read_text())
    missed = record["grids"].pop(1)
    path.write_text(json.dumps(record))
    return inputs, roomscan.digitise(inputs, root / "book"), missed["corners"]


@pytest.fixture
def damaged(damaged_once, workroom, tmp_path):
    folder = shutil.copytree(damaged_once[1].folder, tmp_path / "book")
    with serving(workroom, folder) as url:
        yield folder, url


def open_item(user, text):
    user.page.locator("#items button.entry", has_text=text).click()
    user.is_on("scan")


def read_as(user, rows, cols):
    user.page.get_by_label("Rows").fill(str(rows))
    user.page.get_by_label("Columns").fill(str(cols))
    user.press("Read the grid")
    user.is_on("scan")


@on_desktop
def test_a_damaged_book_is_reviewed_to_an_empty_list(user, damaged, damaged_once):
    (folder, url), (inputs, summary, corners) = damaged, damaged_once
    titles = ["A file that was left out", "A gap in the numbering", "No. 3", "Encore"]
    assert [line.split(" (")[0] for line in summary.review] == titles
    user.page.goto((folder / "index.html").as_uri())
    expect(user.page.locator("#review h3")).to_have_text(titles)
    user.visit(url)
    user.reads("4 items to look at")
    expect(user.page.locator("#items strong")).to_have_text(titles)
    user.audit("review-list")

    user.press("Dismiss A file that was left out")
    user.reads("3 items to look at")
    user.press("Undo")
    user.reads("4 items to look at")
    user.press("Redo")
    user.reads("3 items to look at")

    open_item(user, "gap")
    user.press("Add a grid")
    user.is_on("corners")
    user.drag_corners(corners)
    read_as(user, 6, 4)
    user.press("Change size")
    user.is_on("corners")
    read_as(user, 6, 6)
    user.reads("No. 2 Hard")
    user.press("Back")
    user.reads("2 items to look at")

    open_item(user, "No. 3")
    user.audit("review-scan")
    user.press("Correct")
    user.is_on("edit")
    user.write(*next(iter(small("suguru").clue_cells.items())))
    user.reads("Solved")
    user.press("Save")
    user.reads("No. 3 Suguru <b>")
    user.press("Back")

    open_item(user, "Encore")
    user.press("Remove")
    user.reads("Nothing left to look at")
    after = roomscan.digitise(inputs, folder)
    assert (after.to_review, after.failures) == (0, ())
    assert [from_dict(line).puzzle for line in lines(folder)] == [
        small(one) for one in ("ripple", "heyawake", "suguru")
    ]

    user.page.get_by_text("History").click()
    for number, left in (8, "1 item"), (6, "2 items"), (5, "2 items"):  # the removal, the size and the added grid
        user.press(f"Undo change {number}")
        expect(user.page.locator("#detail")).to_contain_text(f"Undid change {number}")
        user.reads(f"{left} to look at")
    assert [line["label"] for line in lines(folder)] == ["No. 1", "No. 3", "Encore"]


@on_phone
def test_the_list_keeps_its_place_and_a_second_try_saves_the_caption_as_it_is_then(user, damaged):
    folder, url = damaged
    user.page.set_viewport_size({"width": 360, "height": 420})
    user.visit(url)
    user.reads("4 items to look at")
    row = user.page.locator("#items button.entry", has_text="Encore")
    row.scroll_into_view_if_needed()
    scrolled = user.page.evaluate("document.getElementById('main').scrollTop")
    assert scrolled > 0
    open_item(user, "Encore")
    user.press("Correct")
    user.is_on("edit")
    user.audit("review-entry")
    user.page.route("**/api/collection/*", refuse(503, "busy", "the server is busy"), times=1)
    user.page.get_by_label("Number", exact=True).fill("Encore old")
    user.press("Save")
    expect(user.button("Try again")).to_be_visible()
    user.page.get_by_label("Number", exact=True).fill("Encore new")
    user.press("Try again")
    user.is_on("scan")
    assert lines(folder)[-1]["label"] == "Encore new"
    user.press("Back")
    user.is_on("book")
    expect(row).to_be_focused()
    assert user.page.evaluate("document.getElementById('main').scrollTop") == scrolled


@on_phone
def test_the_index_searches_filters_and_sorts_without_a_server(user, damaged_once):
    page = user.page
    page.goto((damaged_once[1].folder / "index.html").as_uri())
    shown = page.locator("article:visible h3")
    page.get_by_label("Search").fill("senor")
    expect(shown).to_have_text(["No. 1 Easy by Señor Zorro"])
    page.get_by_label("Search").fill("")
    page.get_by_label("Sort by").select_option("Genre")
    expect(shown).to_have_text(["No. 1 Easy by Señor Zorro", "Encore", "No. 3 Suguru <b>"])
    page.locator("[data-filter=genre]").select_option("Suguru")
    expect(shown).to_have_text(["No. 3 Suguru <b>"])
    user.fits()
    page.get_by_label("Show the solution").first.dispatch_event("click")
    page.goto("about:blank")
    page.go_back()
    is_filtered = page.locator("[data-filter=genre]").input_value() == "Suguru"
    expect(shown).to_have_count(1 if is_filtered else 3)
    page.locator("[data-filter=genre]").select_option("")
    for words, count in ("6 x 6", 3), ("6x6 suguru", 1), ("16 x 6", 0), ("page 1", 3), ("No. 3", 1):
        page.get_by_label("Search").fill(words)
        expect(shown).to_have_count(count)


@pytest.mark.slow
@on_desktop
def test_a_double_click_dismisses_one_item_and_an_unsolved_puzzle_gets_no_tick(user, damaged):
    user.visit(damaged[1])
    user.reads("4 items to look at")
    box = user.button("Dismiss No. 3").bounding_box()
    user.page.mouse.move(box["x"] + 5, box["y"] + 5)
    for count in (1, 2):
        user.page.mouse.down(click_count=count)
        user.page.mouse.up(click_count=count)
        user.reads("3 items to look at")
    user.page.get_by_text("Puzzles (3)").click()
    expect(user.page.locator("#entries li", has_text="No. 3").locator(".badge")).to_have_attribute("data-tone", "bad")
    user.page.reload()
    user.reads("3 items to look at")

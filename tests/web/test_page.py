"""Ways in and ways around the page, in Chromium on a phone and on a desktop."""

import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from roomscan.render.pens import ANSWER, SECOND_ANSWER
from tests.web import pictures
from tests.web.support import SAMPLES, answer_digits, link, truth
from tests.web.visitor import on_desktop, on_phone, refuse


def test_a_photo_is_solved_and_downloaded_though_the_server_has_stopped(user):
    user.audit("start")
    user.upload("ripple.jpg")
    user.reads("Solved")
    user.audit("solved")
    expect(user.page.get_by_role("link")).to_have_attribute("href", link("ripple"))

    user.page.route("**/*", lambda route: route.abort())
    user.page.get_by_role("radio", name="Hint").click()
    expect(user.page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    assert user.drawn() == answer_digits("ripple")
    user.audit("offline")

    file = user.download()
    assert file.suggested_filename == "ripple.solved.jpg"
    saved, photo = (np.asarray(Image.open(one), int) for one in (file.path(), SAMPLES / "ripple.jpg"))
    changed = np.abs(saved - photo).max(2) > 60
    assert min(np.abs(saved[changed] - pen.colour).max(1).min() for pen in (ANSWER, SECOND_ANSWER)) < 20
    places, corners = np.argwhere(changed)[:, ::-1], np.array(truth("ripple")["corners"])
    assert (places >= corners.min(0)).all() and (places <= corners.max(0)).all()


def test_a_second_link_replaces_the_first_and_a_busy_server_can_be_tried_again(user):
    field = user.page.get_by_label("Link", exact=True)
    user.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    user.page.route("**/api/solve*", refuse(503, "busy", "the server is busy"), times=1)

    def paste_link(name):
        user.page.evaluate("(text) => navigator.clipboard.writeText(text)", link(name))
        field.press("End")
        field.press("ControlOrMeta+v")
        field.press("Enter")

    paste_link("ripple")
    expect(user.page.get_by_role("alert")).to_contain_text("The server is busy.")
    user.press("Try again")
    user.reads("Solved")
    user.press("Back")
    user.is_on("start")
    field.fill(link("ripple"))
    paste_link("heyawake")
    user.reads("Solved")
    expect(user.page.get_by_role("link")).to_have_attribute("href", link("heyawake"))


@on_phone
def test_every_puzzle_of_a_page_is_in_reach_and_its_name_stays_text(user):
    name = "<img src=x onerror=alert(1)>.jpg"
    photo, expected = (SAMPLES / "page.jpg").read_bytes(), (SAMPLES / "page.jsonl").read_text().splitlines()

    def thrice_as_many(route):
        answer = route.fetch(post_data=photo).json()
        route.fulfill(json=answer | {"puzzles": answer["puzzles"] * 3})

    user.page.route("**/api/solve*", thrice_as_many, times=1)
    user.upload(name, photo)
    chips = user.page.locator("#puzzles button")
    expect(chips).to_have_count(3 * len(expected))
    links = set()
    for chip in chips.all():
        expect(chip).to_be_in_viewport(ratio=1)
    for chip in chips.all()[-len(expected) :]:
        chip.click()
        links.add(user.page.locator("#puzz-link").get_attribute("href"))
    assert len(links) == len(expected)
    expect(user.page.locator("h1")).to_have_text(name)
    user.audit("page")


@pytest.mark.slow
def test_a_sideways_photo_is_shown_and_saved_upright(user):
    puzzle = user.answer_to(lambda: user.upload("sideways.jpg", pictures.sideways("ripple")))
    user.reads("Solved")
    top_left, top_right, _, bottom_left = (np.array(user.on_screen(*corner)) for corner in puzzle["corners"])
    (right, drift), (lean, down) = top_right - top_left, bottom_left - top_left
    assert right > 2 * abs(drift) and down > 2 * abs(lean)
    saved, photo = (np.asarray(one, int) for one in (Image.open(user.download().path()), pictures.sample("ripple")))
    assert np.median(np.abs(saved - photo)) < 4


@on_desktop
def test_a_dropped_file_is_opened_and_can_be_zoomed(user):
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    user.page.evaluate(drop, json.dumps(truth("suguru")))
    user.reads("Solved")
    expect(user.page.locator("#detail")).to_contain_text("Suguru")
    before = user.on_screen(1, 0)[0] - user.on_screen(0, 0)[0]
    user.press("Zoom in")
    assert user.on_screen(1, 0)[0] - user.on_screen(0, 0)[0] == pytest.approx(1.5 * before, rel=0.01)


@on_phone
def test_the_start_screen_works_after_the_server_has_failed_once(user):
    user.page.route("**/api/about*", lambda route: route.abort(), times=1)
    user.reload()
    user.press("Close the message")
    user.paste(truth("ripple"))
    user.reads("Solved")

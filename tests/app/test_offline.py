"""The app in Chromium after one visit, with its host gone."""

import json

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

import roomscan
from app.host import hosting
from roomscan.render.view import view_of
from solver.formats import to_dict
from tests.app.support import call, device_says, install, phone
from tests.solver.test_solving import pigeonhole
from tests.support import padded, printed
from tests.web import pictures
from tests.web.support import SAMPLES, answer_digits, cells, link, truth
from tests.web.test_api import shown

pytestmark = pytest.mark.slow
COMPARED = "genre", "rooms", "clues", "status", "solution"
SEND = """(url) => fetch(url, { method: "POST", body: "photo", mode: "no-cors" }).then(() => "sent", () => "held")"""


@pytest.fixture(scope="module")
def installed(browser, built_app):
    """A person who has been here once, and what the host was asked then."""
    with phone(browser) as visitor:
        with hosting(built_app) as host:
            install(visitor, host.url)
            call(visitor, "solve", (SAMPLES / "ripple.jpg").read_bytes())
        visitor.page.goto("about:blank")
        install(visitor, host.url)
        yield visitor, host


@pytest.fixture
def user(installed):
    visitor, _ = installed
    visitor.start_again()
    yield visitor
    assert visitor.faults == []


def refusal_of(user, content):
    return call(user, "solve", content)["error"]["message"]


def differences(user, paths):
    """The pages on which the app finds other puzzles than the terminal, or doubts other places."""
    assert paths
    for path in paths:
        try:
            results = roomscan.solve(path)
        except roomscan.InputError:
            results = []
        page, pages = 1, 1
        while page <= pages:
            answer = call(user, "solve", path.read_bytes(), page=page)
            expected = [one.to_dict() | {"solution": view_of(one).solution} for one in results if one.page == page]
            if gist(answer["puzzles"]) != gist(expected):
                yield path.name, page
            page, pages = page + 1, answer["pages"]


def gist(puzzles):
    return json.dumps([[*map(one.get, COMPARED), bool(one["doubts"])] for one in puzzles])


def pictures_in(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in (".jpg", ".png", ".pdf"))


def test_the_samples_read_as_in_the_terminal(user):
    assert list(differences(user, pictures_in(SAMPLES))) == []


@pytest.mark.parametrize("folder", ["real/published", "simulated/photos"])
def test_the_labelled_pictures_read_as_in_the_terminal(user, shared, folder):
    assert list(differences(user, pictures_in(shared / folder))) == []


def test_the_largest_grid_fits_in_32_bits(user):
    rooms = [[r // 3 * 13 + (c + r // 3 % 2) // 4 for c in range(50)] for r in range(50)]  # laid like bricks
    clues = [[None] * 50 for _ in range(50)]
    clues[0][0] = 11  # too many for its room, so that there is nothing to search
    page, mesh = padded(*printed(roomscan.Puzzle("heyawake", rooms, clues), cell=32), 80)
    outline = {"corners": mesh.corners.ravel().tolist(), "rows": 50, "cols": 50}  # such even rooms can pass for cells
    answer = call(user, "check", pictures.as_file(Image.fromarray(page), "PNG"), genre="heyawake", **outline)
    assert answer["error"] is None
    assert answer["puzzles"][0]["rooms"] == rooms


def test_a_photo_is_solved_corrected_outlined_saved_and_kept(user):
    puzzle = truth("ripple")
    user.audit("app")
    user.upload("ripple.jpg")
    user.reads("Solved")
    assert user.drawn() == answer_digits("ripple")
    assert Image.open(user.download().path()).size == pictures.sample("ripple").size

    user.press("Corners")
    user.is_on("corners")
    user.drag_corners(puzzle["corners"])
    user.press("Read the grid")
    user.reads("Solved")

    r, c = cell = cells(puzzle["clues"], lambda clue: clue is None)[0]
    user.press("Correct")
    user.is_on("edit")
    user.write(cell, 1 if puzzle["solution"][r][c] > 1 else 2)
    user.reads("No solution")

    user.reload()
    user.reads("No solution")


def test_a_link_gives_a_hint_and_a_photo_a_check(user):
    user.choose("Hint")
    user.page.fill("#link", link("heyawake"))
    user.press("Open the link")
    expect(user.page.locator("#hint-words")).not_to_be_empty()
    [checked] = call(user, "check", (SAMPLES / "ripple-filled.jpg").read_bytes())["puzzles"]
    [expected] = roomscan.check(SAMPLES / "ripple-filled.jpg")
    assert checked["mistakes"] == json.loads(json.dumps(expected.to_dict()["mistakes"])) != []


def test_a_search_that_backtracking_hands_to_sat_is_finished(user):
    """A sudoku whose first row has eight cells for seven numbers."""
    clues = [[(r + c) % 9 + 1 if 1 <= r <= 9 and c < 8 else None for c in range(16)] for r in range(16)]
    sudoku = {"genre": "sudoku", "rooms": [[r] * 16 for r in range(16)], "clues": clues}
    [puzzle] = call(user, "solve", json.dumps(sudoku).encode())["puzzles"]
    assert puzzle["status"] == "none"


def test_the_picture_that_comes_back_is_the_one_that_was_sent(user):
    picture = call(user, "solve", (SAMPLES / "ripple.jpg").read_bytes())["picture"]
    pixels = np.asarray(shown(picture["src"]), float)
    assert np.abs(pixels - np.asarray(pictures.sample("ripple"))).mean() < 2


@pytest.mark.parametrize(("kind", "pixels"), [("JPEG", 48e6), ("JPEG", 1e6), ("PNG", 8e6)])
def test_a_photo_is_turned_as_its_exif_says_and_a_large_one_is_scaled(user, kind, pixels):
    upright = pictures.sample("heyawake")
    scale = (pixels / upright.width / upright.height) ** 0.5
    stored = upright.transpose(Image.Transpose.ROTATE_90)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored = stored.resize([round(side * scale) for side in stored.size], Image.Resampling.BILINEAR)
    answer = call(user, "solve", pictures.as_file(stored, kind, exif=exif, compress_level=1))
    width, height = answer["picture"]["width"], answer["picture"]["height"]
    assert min(pixels, 2.9e6) * 0.99 < width * height < 6.01e6
    [puzzle] = answer["puzzles"]
    assert puzzle["solution"] == truth("heyawake")["solution"]
    corners = np.array(puzzle["corners"]) / (width, height) * upright.size
    assert np.abs(corners - truth("heyawake")["corners"]).max() < 10


def test_a_file_that_the_browser_cannot_decode_gets_a_way_on(user):
    picture = pictures.sample("ripple").reduce(8)
    for content in pictures.as_file(picture, "TIFF"), pictures.as_file(picture)[:100], b"PK\x03\x04":
        assert "this browser cannot open the file; take a photo" in refusal_of(user, content)
    assert "SVG cannot be read" in refusal_of(user, b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    assert "the file is empty" in refusal_of(user, b"")
    assert "the PDF is damaged" in refusal_of(user, b"%PDF-1.7 and no more")


def test_a_long_search_is_cancelled_and_the_next_job_runs(user):
    with user.page.expect_worker():  # a new one, in place of the one that was searching
        call(user, "solve", link("ripple").encode())
        user.paste(to_dict(pigeonhole()))
        user.press("Cancel")
    expect(user.page.locator("#alert-title")).to_have_text("Cancelled")
    user.upload("ripple.jpg")
    user.reads("Solved")


def test_nothing_is_sent_to_the_host_and_the_policy_lets_nothing_go_elsewhere(user, installed, tmp_path):
    assert {request.split()[0] for request in installed[1].requests} == {"GET"}
    call(user, "solve", link("ripple").encode())
    with hosting(tmp_path) as elsewhere:
        assert [place.evaluate(SEND, elsewhere.url) for place in (user.page, *user.page.workers)] == ["held", "held"]
        assert elsewhere.requests == []
    user.faults.clear()


def test_a_picture_shared_from_the_gallery_is_solved(user, installed):
    url = installed[1].url
    target = user.page.evaluate("fetch('manifest.json').then((response) => response.json())")["share_target"]
    [files] = target["params"]["files"]
    user.page.goto("about:blank")
    user.page.set_content(
        f'<form action="{url}{target["action"]}" method="{target["method"]}" enctype="{target["enctype"]}">'
        f'<input type="file" name="{files["name"]}"><button>Share</button></form>'
    )
    user.page.set_input_files("input", SAMPLES / "ripple.jpg")
    user.press("Share")
    user.reads("Solved")
    assert user.drawn() == answer_digits("ripple")
    user.page.goto("about:blank")
    user.page.goto(url)  # it is opened only once
    device_says(user, "Works offline")
    user.is_on("start")

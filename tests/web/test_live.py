"""Live, with simulated films as Chromium's camera. Each frame carries its number, so a test knows what is on show."""

import math
import shutil
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from playwright.sync_api import expect

import roomscan
from tests.conftest import OFFLINE
from tests.live.films import STAMP_BITS, STAMP_SIDE, SUDOKUS, TWINS, Shot, printed, sample, write_film
from tests.web.support import SAMPLES, answer_digits
from tests.web.visitor import Visitor

pytestmark = pytest.mark.slow
on_both_engines = pytest.mark.parametrize("engine", ["url", "app_url"], ids=["server", "app"])
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
PATIENCE = 240_000  # milliseconds, in which the app must start and read several frames
SLIP = 0.3  # cells by which a drawn digit or black cell may miss its place
# At each repaint: the frame's number, and for each solution on show the middles of its shapes in the frame's pixels.
WATCH = """([bits, side]) => {
    const canvas = document.querySelector("#viewfinder canvas");
    const stamp = new OffscreenCanvas(bits, 1).getContext("2d");
    stamp.imageSmoothingEnabled = false;
    window.repaints = [];
    const note = () => {
        requestAnimationFrame(note);
        if (!canvas.width || !canvas.checkVisibility()) return;
        stamp.drawImage(canvas, 0, 0, bits * side, side, 0, 0, bits, 1);
        const { data } = stamp.getImageData(0, 0, bits, 1);
        const number = Array.from({ length: bits }, (_, bit) => (data[4 * bit] > 127) << bit).reduce((a, b) => a + b);
        const box = canvas.getBoundingClientRect();
        const scale = Math.min(box.width / canvas.width, box.height / canvas.height);
        const middle = ({ x, y, width, height }) => [
            (x + width / 2 - box.x - box.width / 2) / scale + canvas.width / 2,
            (y + height / 2 - box.y - box.height / 2) / scale + canvas.height / 2,
        ];
        const solutions = [...document.querySelectorAll("#live-layers [display=block] .solution > g")]
            .map((shapes) => [...shapes.children].map((shape) => middle(shape.getBoundingClientRect())));
        if (JSON.stringify(repaints.at(-1)) !== JSON.stringify([number, solutions])) repaints.push([number, solutions]);
    };
    note();
}"""
NOTE_HEADLINES = """() => {
    const headline = document.getElementById("headline");
    window.headlines = [];
    new MutationObserver(() => headlines.push(headline.textContent)).observe(headline, { childList: true });
}"""
CAMERA_IS_OFF = """() => !document.querySelector("video").srcObject.active"""


@pytest.fixture(scope="session")
def film_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("camera") / "film.y4m"
    write_film(path, [Shot(sample("ripple")).frame()])
    return path


@pytest.fixture(scope="module")
def filming_browser(browser, film_file):
    """It opens the film anew each time that its camera is started."""
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film_file}"]
    kind = browser.browser_type
    other = kind.launch(executable_path=shutil.which("chromium"), args=[*OFFLINE, "--disable-gpu", *camera])
    yield other
    other.close()


@pytest.fixture
def engine():
    return "url"


@pytest.fixture
def user(filming_browser, engine, request):
    context = filming_browser.new_context(reduced_motion="reduce", permissions=["camera"], **PHONE)
    context.set_default_timeout(PATIENCE)
    visitor = Visitor(context.new_page(), touch=True)
    visitor.page.goto(request.getfixturevalue(engine))
    visitor.is_on("start")
    visitor.page.evaluate(NOTE_HEADLINES)
    yield visitor
    visitor.page.unroute_all(behavior="ignoreErrors")
    context.close()
    assert visitor.faults == []


@pytest.fixture
def point_at(user, film_file):
    def start(shots):
        write_film(film_file, (shot.frame() for shot in shots))
        user.page.evaluate(WATCH, [STAMP_BITS, STAMP_SIDE])
        user.press("Live")

    return start


def says(user, headline):
    user.page.wait_for_function("(words) => headlines.includes(words)", arg=headline, polling=100)


def watch(user, wanted, frames, solutions=None):
    """Wait until `wanted` different frames among `frames` have been shown, each with that many solutions."""
    user.page.wait_for_function(
        """([wanted, frames, count]) => new Set(repaints
            .filter(([number, shown]) => frames.includes(number) && shown.length === (count ?? shown.length))
            .map(([number]) => number)).size >= wanted""",
        arg=[wanted, list(frames), solutions],
        polling=250,
    )


def stall_the_server(user):
    user.page.route("**/api/frame*", lambda route: None)
    user.page.evaluate("repaints.length = 0")


@cache
def answers(page_of, name):
    """For each puzzle of a page: the middles of the cells to write in, and a cell's size."""
    found = []
    for result in roomscan.solve(page_of(name)):
        is_number = result.genre in ("ripple", "suguru", "sudoku")
        to_write = np.equal(result.puzzle.clues, None) if is_number else np.equal(result.solution, 1)
        found.append((result.place.mesh.centres[to_write], result.place.mesh.cell_size))
    return found


def lies_on(drawn, shot, cells, size):
    return len(drawn) == len(cells) and np.hypot(*(drawn - shot.place(cells)).T).max() < SLIP * size * shot.scale


def assert_only_right_solutions(user, shots, answers_in):
    """`answers_in(number)` has what may be drawn on a frame."""
    for number, solutions in user.page.evaluate("repaints"):
        for drawn in solutions:
            assert any(lies_on(drawn, shots[number], *answer) for answer in answers_in(number)), number


def shaken(page, count=30, zoom=1.0):
    """A hand that sways and trembles, and is back where it began after `count` frames."""
    turns = [math.tau * number / count for number in range(count)]
    return [
        Shot(
            page,
            zoom * (1 + 0.05 * math.sin(turn)),
            (25 * math.sin(2 * turn) + 6 * math.sin(11 * turn), 30 * math.cos(turn) + 6 * math.cos(13 * turn)),
            angle=4 * math.sin(turn),
            blur=0.8 * (1 + math.sin(7 * turn)),
        )
        for turn in turns
    ]


def recent(user):
    user.press("Back")
    user.is_on("start")
    return user.page.locator("#recent-list li")


@on_both_engines
def test_the_solution_stays_on_a_shaken_page_and_its_photo_is_kept(user, point_at, engine):
    shots = shaken(sample("ripple"))
    point_at(shots)
    says(user, "Solved")
    if engine == "url":
        user.audit("live-solved")
        stall_the_server(user)
    watch(user, 20, range(len(shots)), solutions=1)
    assert_only_right_solutions(user, shots, lambda _: answers(sample, "ripple"))
    user.press("Open the photo")
    user.is_on("result")
    assert user.page.evaluate(CAMERA_IS_OFF)
    user.reload()
    user.reads("Solved")
    assert user.drawn() == answer_digits("ripple")
    user.press("Correct")
    user.is_on("edit")
    user.press("Done")
    user.is_on("result")
    expect(recent(user)).to_have_count(1)


def test_a_slow_approach_is_told_to_come_closer_and_then_taken(user, point_at):
    far = Shot(sample("heyawake"), zoom=0.25)
    point_at([far])
    says(user, "Too far")
    expect(user.page.locator("#live-layers .outline")).to_be_visible()
    expect(user.button("Open the photo")).to_be_disabled()
    user.audit("live-far")
    expect(recent(user)).to_have_count(0)

    closer = [replace(far, zoom=zoom) for zoom in np.geomspace(0.25, 1.1, 30)]
    shots = closer + closer[::-1]
    point_at(shots)
    watch(user, 20, range(len(shots)), solutions=1)
    assert_only_right_solutions(user, shots, lambda _: answers(sample, "heyawake"))
    expect(recent(user)).to_have_count(1)


def one_above_the_other(_):
    return np.vstack([printed(url) for url in TWINS])


def test_two_puzzles_each_get_their_solution(user, point_at):
    shots = shaken(one_above_the_other(None), zoom=0.6)
    point_at(shots)
    watch(user, 15, range(len(shots)), solutions=2)
    assert_only_right_solutions(user, shots, lambda _: answers(one_above_the_other, None))
    user.audit("live-two")
    user.press("Open the photo")
    expect(user.page.locator("#puzzles button")).to_have_count(2)


@on_both_engines
def test_moving_glare_is_settled_by_another_frame(user, point_at):
    turns = np.linspace(0, math.tau, 30, endpoint=False)
    spots = np.column_stack([480 + 170 * np.cos(turns), 540 + 170 * np.sin(turns)])
    shots = [replace(shot, glare=tuple(spot)) for shot, spot in zip(shaken(sample("ripple")), spots, strict=True)]
    point_at(shots)
    watch(user, 10, range(len(shots)), solutions=1)
    assert_only_right_solutions(user, shots, lambda _: answers(sample, "ripple"))
    user.press("Open the photo")
    user.reads("Solved")
    assert user.drawn() == answer_digits("ripple")


@pytest.mark.parametrize(
    ("twins", "stalled", "engine"),
    [(TWINS, False, "url"), (TWINS, False, "app_url"), (TWINS, True, "url"), (SUDOKUS, True, "url")],
    ids=["server", "app", "stalled", "stalled-sudoku"],
)
def test_a_turned_page_never_shows_the_old_solution(user, point_at, twins, stalled):
    """The new grid has the old one's size and place. It is uncovered bit by bit, and the old one comes back at once."""
    old, new = map(printed, twins)
    edges = np.linspace(0.73, 0.27, 6) * old.shape[1]
    turning = [np.hstack([old[:, : round(edge)], new[:, round(edge) :]]) for edge in edges]
    shots = [Shot(page, shift=(3 * math.sin(at), 0)) for at, page in enumerate([old] * 20 + turning + [new] * 20)]
    first, second = range(20), range(26, 46)
    point_at(shots)
    watch(user, 3, first, solutions=1)
    if stalled:
        stall_the_server(user)
        watch(user, 40, range(46))
    else:
        watch(user, 10, second, solutions=1)
        watch(user, 4, range(20, 26))
    right = dict.fromkeys(first, answers(printed, twins[0])) | dict.fromkeys(second, answers(printed, twins[1]))
    assert_only_right_solutions(user, shots, lambda number: right.get(number, ()))


@pytest.mark.parametrize(
    ("job", "headline", "engine"),
    [("Check", "1 mistake", "url"), ("Hint", "A mistake · Where to look", "url"), ("Check", "1 mistake", "app_url")],
    ids=["check-server", "hint-server", "check-app"],
)
def test_hint_and_check_take_the_picture_and_spoil_nothing(user, point_at, job, headline):
    user.choose(job)
    point_at(shaken(sample("ripple-filled"), count=10))
    says(user, headline)
    user.is_on("result")
    assert not any(solutions for _, solutions in user.page.evaluate("repaints"))
    assert not any(text.isdigit() for text in user.drawn())
    expect(recent(user)).to_have_count(1)


def test_choosing_hint_takes_the_solution_off_at_once(user, point_at):
    point_at([Shot(sample("ripple"))])
    says(user, "Solved")
    stall_the_server(user)
    user.choose("Hint")
    assert user.page.locator("#live-layers .solution").count() == 0


def test_the_shutter_takes_what_is_not_taken_by_itself(user, point_at):
    point_at([Shot(sample("ripple"), glare=(600, 600))])
    says(user, "Glare")
    user.audit("live-glare")
    user.press("Take it now")
    user.is_on("result")
    expect(user.page.locator("#notes")).to_contain_text("covers")


def test_reading_goes_on_when_the_server_is_back(user, point_at):
    user.page.route("**/api/frame*", lambda route: route.abort())
    point_at([Shot(sample("ripple"))])
    says(user, "Not reading")
    user.page.unroute_all()
    says(user, "Solved")


@pytest.mark.parametrize("fault", ["NotAllowedError", "NotFoundError"])
def test_a_refused_or_missing_camera_falls_back_to_a_photo(user, fault):
    user.page.evaluate(
        "(name) => void (navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', name)))", fault
    )
    user.press("Live")
    user.reads("No camera")
    user.audit("live-no-camera")
    with user.page.expect_file_chooser() as choice:
        user.press("Take a photo")
    choice.value.set_files(SAMPLES / "ripple.jpg")
    user.reads("Solved")


def test_a_browser_that_offers_no_camera_gets_only_the_photo_button(user):
    user.page.add_init_script("delete Navigator.prototype.mediaDevices")
    user.reload()
    expect(user.button("Take a photo")).to_be_visible()
    expect(user.button("Live")).to_have_count(0)

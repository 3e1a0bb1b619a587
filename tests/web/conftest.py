"""One pool of workers, one server and one browser for all the tests."""

import json
import shutil
from functools import cache

import httpx
import pytest

import roomscan
from roomscan.web.workroom import open_workroom
from tests.app.site import app_url, built_app  # noqa: F401
from tests.conftest import PATIENCE
from tests.web.support import SAMPLES, RememberingWorkroom, cells, serving
from tests.web.visitor import Visitor

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1100, "height": 720}, "color_scheme": "dark"},
}


@pytest.fixture(scope="session")
def workroom():
    with open_workroom(jobs=2, timeout=30) as workroom:
        yield workroom


@pytest.fixture(scope="session")
def url(workroom):
    with serving(RememberingWorkroom(workroom)) as url:
        yield url


@pytest.fixture(scope="session")
def client(url):
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def heyawake(client):
    return client.post("/api/solve", content=(SAMPLES / "heyawake.jpg").read_bytes()).json()["puzzles"][0]


@pytest.fixture(scope="session")
def digitised(tmp_path_factory):
    """Two puzzles. The second, a Ripple Effect, has a 99 for its first clue and markup for a caption."""
    folder = tmp_path_factory.mktemp("collection") / "book"
    roomscan.digitise([SAMPLES / "heyawake.jpg", SAMPLES / "ripple.jpg"], folder)
    good, bad = map(json.loads, (folder / "puzzles.jsonl").read_text().splitlines())
    r, c = cells(bad["clues"], bool)[0]
    bad["clues"][r][c], bad["label"] = 99, "<b>No. 2</b>"
    (folder / "puzzles.jsonl").write_text(f"{json.dumps(good)}\n{json.dumps(bad)}\n")
    return folder


@pytest.fixture
def collection(digitised, workroom, tmp_path):
    """A fresh copy's folder, and the URL at which it is served."""
    folder = shutil.copytree(digitised, tmp_path / "book")
    with serving(workroom, folder) as url:
        yield folder, url


@pytest.fixture(scope="session")
def tab_for(browser):
    """A tab of each size and one for the app, cleared for each test: a new one costs more than most tests do."""

    @cache
    def tab(name):
        screen = screen_of(name)
        page = browser.new_context(reduced_motion="reduce", **screen).new_page()
        page.set_default_timeout(PATIENCE)
        return Visitor(page, touch=screen is SCREENS["phone"])

    return tab


def screen_of(name):
    return SCREENS["phone" if name == "app" else name]


@pytest.fixture(params=["phone", pytest.param("desktop", marks=pytest.mark.slow)])
def user(request, tab_for):
    """A person at the server's page on a "phone" or a "desktop", or on a phone at the "app"."""
    visitor = tab_for(request.param)
    address = request.getfixturevalue("app_url") if request.param == "app" else request.getfixturevalue("url") + "/"
    if visitor.page.url == address:
        visitor.start_again()
    else:
        visitor.visit(address)
    yield visitor
    visitor.page.unroute_all()
    assert visitor.faults == []
    visitor.fits()
    visitor.page.set_viewport_size(screen_of(request.param)["viewport"])

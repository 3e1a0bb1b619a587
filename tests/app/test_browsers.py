"""One solve, hint and check in Firefox and in WebKit, with the host gone."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from PIL import ExifTags, Image

import roomscan
from app.host import hosting
from roomscan.web.summary import summarise
from tests.web import pictures
from tests.web.support import SAMPLES, answer_digits

pytestmark = pytest.mark.slow
PATIENCE = 300  # seconds for a step
WALK = '<!doctype html><iframe width="400" height="740"></iframe><script type="module" src="walk.js"></script>'


def command_for(name, home):
    if name == "firefox":
        (home / "user.js").write_text('user_pref("devtools.console.stdout.content", true);')
        firefox = shutil.which("firefox-esr") or shutil.which("firefox")
        return firefox and [firefox, "--headless", "--offline", "--no-remote", "--profile", home]  # loopback stays
    webkit = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    return (
        webkit
        and shutil.which("xvfb-run")
        and ["xvfb-run", "-a", webkit, "--enable-write-console-messages-to-stdout=1"]
    )


@contextmanager
def running(command, home):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {"HOME": home}
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def reports_up_to(step, listener):
    deadline = time.monotonic() + PATIENCE
    while True:
        queries = (urlsplit(request.split()[1]).query for request in listener.requests)
        reports = dict(parse_qsl("&".join(queries), keep_blank_values=True))
        if step in reports or "end" in reports:
            assert reports.get("end", "done") == "done"
            return reports
        assert time.monotonic() < deadline, f"the walk got no further than {list(reports)}"
        time.sleep(0.1)


def large_and_sideways(name):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored = pictures.sample(name).transpose(Image.Transpose.ROTATE_90)
    return pictures.as_file(stored.resize((3 * stored.width, 3 * stored.height)), exif=exif)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_it_solves_hints_and_checks_with_the_host_gone(name, host, tmp_path):
    (home := tmp_path / "home").mkdir()
    if not (command := command_for(name, home)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed; see docs/app.md")
    (host.folder / "walk.html").write_text(WALK)
    shutil.copy(Path(__file__).with_name("walk.js"), host.folder)
    (host.folder / "solve.jpg").write_bytes(large_and_sideways("ripple"))
    shutil.copy(SAMPLES / "heyawake.jpg", host.folder / "hint.jpg")
    shutil.copy(SAMPLES / "ripple-filled.jpg", host.folder / "check.jpg")

    with hosting(home) as listener, running([*command, f"{host.url}walk.html#{listener.url}"], home):
        reports_up_to("installed", listener)
        host.stop()
        reports = reports_up_to("end", listener)

    solve, hint, check = (json.loads(reports[job]) for job in ("solve", "hint", "check"))
    assert (solve["headline"], solve["drawn"]) == ("Solved", answer_digits("ripple"))
    upright = pictures.sample("ripple")
    assert solve["width"] / solve["height"] == pytest.approx(upright.width / upright.height, abs=0.01)
    assert hint["hint"]
    assert hint["headline"] != "Solved"
    assert check["headline"] == summarise(roomscan.check(SAMPLES / "ripple-filled.jpg")[0]).headline

"""The first download, a new version, and what goes wrong on a phone."""

from shutil import which

import pytest
from playwright.sync_api import expect

from app import build
from tests.app.support import device_says, install, phone
from tests.conftest import OFFLINE
from tests.web.support import answer_digits

pytestmark = pytest.mark.slow
NEW_VERSION = '<meta name="version" content="new">'
STORED = """async () => (await (await caches.open((await caches.keys()).find((name) => name.includes("files")))).keys())
    .map(({ url }) => new URL(url).pathname)"""
HUGE_FRAME = """async () => {
    const [{ call }, { attempt }] = await Promise.all(
        ["engine/api", "shell/store"].map((name) => import(`./static/${name}.js`)),
    );
    await attempt("Reading", () => call("POST", "solve", { body: new ImageData(4500, 4500) }));
}"""


def fetched(host):
    return {request.split("?")[0].rsplit("/", 1)[1] for request in host.requests}


def test_a_photo_can_be_given_during_the_download_which_shows_its_progress(newcomer, host):
    with (host.folder / "index.html").open("a") as page:
        page.write("<!-- as some hosts add to a page -->")
    held = []
    newcomer.page.route("**/libraries.pack*", lambda route: held.append(route), times=1)
    newcomer.page.goto(host.url)
    newcomer.page.wait_for_function("() => document.querySelector('#device progress')?.value > 0.8")
    newcomer.audit("app-download")
    newcomer.upload("ripple.jpg")
    expect(newcomer.page.locator("#headline")).to_have_text("Downloading the reader…")
    held[0].continue_()
    newcomer.reads("Solved")


def test_the_browser_offers_to_install_it_and_is_asked_to_keep_it(browser, host, tmp_path):
    """A private window installs nothing, so this one has a profile."""
    chromium = browser.browser_type
    with chromium.launch_persistent_context(
        tmp_path / "profile", executable_path=which("chromium"), args=OFFLINE
    ) as own:
        [page] = own.pages
        page.add_init_script("navigator.storage.persist = () => (window.wasAsked = true)")
        page.goto(host.url)
        expect(page.locator("#device button")).to_have_text("Install")
        assert own.new_cdp_session(page).send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        assert page.evaluate("wasAsked")


def test_a_broken_download_is_told_and_goes_on_where_it_broke(newcomer, host):
    file = host.folder / "runtime" / "roomscan.pack"
    whole = file.read_bytes()
    file.write_bytes(whole[:1000])
    newcomer.page.goto(host.url)
    device_says(newcomer, "check the connection and try again")
    newcomer.audit("app-broken")
    file.write_bytes(whole)
    host.requests.clear()
    newcomer.press("Try again")
    device_says(newcomer, "Works offline")
    assert fetched(host) == {"roomscan.pack", "service-worker.js", "release.js"}


def test_with_full_storage_it_says_so_and_works_online(newcomer, host):
    origin = host.url.split("/some")[0]
    newcomer.devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 5_000_000})
    newcomer.page.goto(host.url)
    device_says(newcomer, "Works only online: this device's storage is full")
    assert newcomer.page.evaluate(STORED) == []
    newcomer.upload("ripple.jpg")
    newcomer.reads("Solved")


def test_a_browser_that_is_too_old_is_told_so_and_downloads_no_runtime(newcomer, host):
    newcomer.page.add_init_script("delete window.OffscreenCanvas")
    newcomer.page.goto(host.url)
    device_says(newcomer, "This browser cannot run the app; update it")
    newcomer.upload("ripple.jpg")
    expect(newcomer.page.locator("#alert-message")).to_contain_text("update it")
    assert not any("/runtime/" in request for request in host.requests)


def test_a_worker_that_runs_out_of_memory_is_replaced(browser, app_url):
    limit = "--js-flags=--wasm-max-mem-pages=2100"  # 138 MB for each runtime, which an ordinary photo fits in
    with (
        browser.browser_type.launch(executable_path=which("chromium"), args=[*OFFLINE, limit]) as small,
        phone(small) as user,
    ):
        install(user, app_url)
        user.page.evaluate(HUGE_FRAME)
        expect(user.page.locator("#alert-message")).to_contain_text("ran out of memory; close other apps")
        expect(user.page.locator("#retry")).to_be_visible()
        user.upload("ripple.jpg")
        user.reads("Solved")


def test_a_new_version_waits_its_turn_then_replaces_the_old_and_keeps_recent(newcomer, host, monkeypatch):
    page = newcomer.page
    install(newcomer, host.url)
    newcomer.upload("ripple.jpg")
    newcomer.reads("Solved")

    monkeypatch.setattr(build, "HEAD", build.HEAD + NEW_VERSION)
    build.build(host.folder)
    host.requests.clear()
    newcomer.reload()
    page.wait_for_function("() => document.getElementById('device').textContent.includes('A new version is ready')")
    assert fetched(host) == {"service-worker.js", "index.page", "release.js"}
    newcomer.reload()  # the old version still, and whole
    newcomer.reads("Solved")
    expect(page.locator("meta[name=version]")).to_have_count(0)

    newcomer.press("Back")
    with newcomer.second_tab():
        newcomer.press("Update")
        expect(page.locator("#alert-message")).to_contain_text("other tabs")
    newcomer.press("Close the message")
    newcomer.press("Update")
    expect(page.locator("meta[name=version]")).to_have_count(1)
    device_says(newcomer, "Works offline")
    stored = page.evaluate(STORED)
    assert len(stored) == len(set(stored))
    page.locator("#recent-list .entry").click()
    newcomer.reads("Solved")
    assert newcomer.drawn() == answer_digits("ripple")

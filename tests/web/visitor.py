"""A person at the page."""

import json
import os
import re
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.web.support import SAMPLES

on_phone = pytest.mark.parametrize("user", ["phone"], indirect=True)
on_both_engines = pytest.mark.parametrize("user", ["phone", pytest.param("app", marks=pytest.mark.slow)], indirect=True)
on_desktop = pytest.mark.parametrize("user", [pytest.param("desktop", marks=pytest.mark.slow)], indirect=True)

DOUBLE_TAP = 0.2  # seconds

IS_ON_TOP = """(control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
TO_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.getElementById("world").getScreenCTM());
    return [point.x, point.y];
}"""
PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
SERIOUS_FAULTS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""
CUT_OFF = """() => [...document.querySelectorAll("#panel :is(p, h2, li, button, span, strong, small)")]
    .filter((one) => one.scrollWidth > one.clientWidth + 1 && one.clientWidth > 0
        || one.scrollHeight > one.clientHeight + 2 && getComputedStyle(one).overflowY !== "visible")
    .map((one) => one.outerHTML)"""
# A write is ordered after those before it, so once this one is through the page's own are too.
STORED = """() => new Promise((done) => {
    indexedDB.open("roomscan").onsuccess = ({ target: { result: database } }) => {
        database.transaction(["uploads", "parts"], "readwrite").oncomplete = () => done(database.close());
    };
})"""
START_AGAIN = """async () => {
    const [{ update }, { go, START }, { forgetUpload, listUploads }] = await Promise.all(
        ["shell/store", "shell/navigation", "recent/device"].map((name) => import(`./static/${name}.js`)),
    );
    await go(START);
    for (const { id } of await listUploads()) await forgetUpload(id);
    localStorage.clear();
    getSelection().empty();
    document.getElementById("link").value = "";
    update({ job: "solve", recent: [], warning: null });
}"""


def refuse(status, code, message):
    """A route handler that stands in for the server."""
    return lambda route: route.fulfill(status=status, json={"error": {"code": code, "message": message}})


class Visitor:
    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.devtools = page.context.new_cdp_session(page)
        self.faults = []  # script errors, and whatever the page's own policy had to block
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))

    def visit(self, url):
        """Come for the first time: with nothing stored, and no screen in the history's entry."""
        self.faults.clear()
        self.page.evaluate("history.replaceState(null, '')")
        kept = {"origin": urljoin(url, "/").rstrip("/"), "storageTypes": "indexeddb,local_storage"}
        self.devtools.send("Storage.clearDataForOrigin", kept)
        self.page.goto(url)
        self.wait()

    def start_again(self):
        """Much as `visit`, without the cost of loading the page."""
        self.faults.clear()
        self.page.evaluate(START_AGAIN)

    @contextmanager
    def second_tab(self):
        """The same person at the start screen of another tab, which is closed once it has stored its work."""
        self.page.evaluate(STORED)
        with self.page.context.new_page() as page:
            page.goto(self.page.url)
            yield Visitor(page, self.touch)
            page.evaluate(STORED)

    def reload(self):
        self.page.evaluate(STORED)
        self.page.reload()
        self.wait()

    def wait(self):
        expect(self.page.locator("#status")).to_have_attribute("aria-busy", "false")

    def reads(self, headline):
        expect(self.page.locator("#headline")).to_have_text(headline)
        self.wait()

    def is_on(self, screen):
        expect(self.page.locator("body")).to_have_attribute("data-screen", screen)
        self.wait()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).first.click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name).check()

    def upload(self, file, content=None):
        """A sample by its name, or `content` under that name."""
        given = SAMPLES / file if content is None else {"name": file, "mimeType": "", "buffer": content}
        self.page.set_input_files("#file", given)

    def paste(self, puzzle):
        self.page.evaluate(PASTE, json.dumps(puzzle))

    def answer_to(self, action):
        """The first puzzle in the server's answer to what `action` does."""
        with self.page.expect_response("**/api/**") as exchange:
            action()
        self.wait()
        return exchange.value.json()["puzzles"][0]

    def download(self):
        with self.page.expect_download() as saving:
            self.press("Download")
        return saving.value

    def on_screen(self, x, y):
        """A place on the stage: in cells on a board or in the editor, otherwise in the picture's pixels."""
        return self.page.evaluate(TO_SCREEN, [x, y])

    def sees(self, x, y):
        (left, top), box = self.on_screen(x, y), self.page.locator("#view").bounding_box()
        return 0 <= left - box["x"] <= box["width"] and 0 <= top - box["y"] <= box["height"]

    def can_reach(self, control):
        """Whether a finger meets the control without scrolling."""
        return control.evaluate(IS_ON_TOP)

    def double_tap(self, control):
        """Twice where the control is now, whatever has come to lie there by the second time."""
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        start = time.time()
        for delay in 0, DOUBLE_TAP:  # stamped, so that a slow machine does not draw the taps apart
            for kind, points in ("touchStart", [spot]), ("touchEnd", []):
                event = {"type": kind, "touchPoints": points, "timestamp": start + delay}
                self.devtools.send("Input.dispatchTouchEvent", event)
            self.wait()

    def drag(self, *points):
        """One stroke through places on the stage."""
        first, *rest = (dict(zip("xy", self.on_screen(*point), strict=True)) for point in points)
        if self.touch:
            for kind, spots in ("touchStart", [first]), *(("touchMove", [spot]) for spot in rest), ("touchEnd", []):
                self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": spots})
            return
        self.page.mouse.move(**first)
        self.page.mouse.down()
        for spot in rest:
            self.page.mouse.move(**spot)
        self.page.mouse.up()

    def tap(self, x, y):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.on_screen(x, y))

    def write(self, cell, digit):
        self.tap(cell[1] + 0.5, cell[0] + 0.5)
        self.press(str(digit)) if self.touch else self.page.keyboard.press(str(digit))

    def drag_corners(self, corners):
        mouse = self.page.mouse
        for index, corner in enumerate(corners):
            pin = self.page.locator(".handle .pin").nth(index).bounding_box()
            mouse.move(pin["x"] + pin["width"] / 2, pin["y"] + pin["height"] / 2)
            mouse.down()
            mouse.move(*self.on_screen(*corner))
            mouse.up()

    def drawn(self):
        """The text that is drawn on the stage, in the order of drawing."""
        return self.page.locator("#drawing text").all_text_contents()

    def fits(self):
        """Nothing is cut off or needs scrolling sideways, and no message names a command-line flag."""
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        assert self.page.evaluate(CUT_OFF) == []
        assert not re.search(r"(?<!\w)--[a-z]", self.page.locator("body").inner_text())

    def audit(self, name=None):
        """axe-core finds nothing serious, in light or dark. With ROOMSCAN_SHOTS, screenshots go into that folder."""
        self.wait()
        self.fits()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        for scheme, options in ("light", {}), ("dark", {"runOnly": ["color-contrast"]}):  # only the colours differ
            self.page.emulate_media(color_scheme=scheme)
            if name and (folder := os.environ.get("ROOMSCAN_SHOTS")):
                self.page.screenshot(path=Path(folder) / f"{name}.{'phone' if self.touch else 'desktop'}.{scheme}.png")
            assert self.page.evaluate(SERIOUS_FAULTS, options) == [], scheme

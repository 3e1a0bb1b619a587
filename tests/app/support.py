"""A phone, and calls to the engine of the app that it has open."""

import base64
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.conftest import PATIENCE
from tests.web.visitor import Visitor

SCREEN = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
CALL = """async ([job, query, base64]) => {
    const { call } = await import("./static/engine/api.js");
    const body = new Blob([Uint8Array.fromBase64(base64)]);
    return call("POST", job, { query, body }).catch((error) => error.answer ?? Promise.reject(error));
}"""


@contextmanager
def phone(browser):
    with browser.new_context(reduced_motion="reduce", **SCREEN) as context:
        context.set_default_timeout(PATIENCE)
        yield Visitor(context.new_page(), touch=True)


def device_says(visitor, text):
    expect(visitor.page.locator("#device")).to_contain_text(text)


def install(visitor, url):
    visitor.page.goto(url)
    device_says(visitor, "Works offline")


def call(visitor, job, content, **query):
    return visitor.page.evaluate(CALL, [job, query, base64.b64encode(content).decode()])

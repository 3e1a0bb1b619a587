import os
import shutil

import pytest

from training.data import DATA

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 60_000  # milliseconds that a page may take to show what a test expects


@pytest.fixture(scope="session")
def shared():
    """The optional folder of labelled data, which is not ours to distribute."""
    if not DATA.is_dir():
        pytest.skip("the optional labelled data is absent; ROOMSCAN_DATA names its folder")
    return DATA


@pytest.fixture(scope="session")
def browser():
    """One Chromium for all the tests, since a thread can run only one Playwright."""
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, "--disable-gpu"])

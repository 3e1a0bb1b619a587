import shutil

import pytest

from app.host import hosting
from tests.app.site import app_url, built_app  # noqa: F401
from tests.app.support import phone


@pytest.fixture
def site(built_app, tmp_path):  # noqa: F811
    """A copy of the app that a test may change."""
    return shutil.copytree(built_app, tmp_path / "site")


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture
def newcomer(browser):
    """A person with a phone that has not seen the app yet."""
    with phone(browser) as visitor:
        yield visitor

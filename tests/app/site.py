"""The app, built once a run, and a host for it."""

import pytest

from app.build import build
from app.host import hosting


@pytest.fixture(scope="session")
def built_app(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "app"
    if not folder.exists():  # each conftest that imports this fixture has its own copy of it
        build(folder)
    return folder


@pytest.fixture(scope="session")
def app_url(built_app):
    """It ends in a slash."""
    with hosting(built_app) as host:
        yield host.url

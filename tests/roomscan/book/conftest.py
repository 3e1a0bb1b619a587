import shutil

import pytest

import roomscan
from tests.roomscan.book.support import BOOK


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    return roomscan.digitise(BOOK, tmp_path_factory.mktemp("book"))


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished.folder, tmp_path / "copy")

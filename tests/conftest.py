import pytest

from training.data import DATA


@pytest.fixture(scope="session")
def shared():
    """The optional folder of labelled data, which is not ours to distribute."""
    if not DATA.is_dir():
        pytest.skip("the optional labelled data is absent; ROOMSCAN_DATA names its folder")
    return DATA

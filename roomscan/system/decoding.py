"""Decode a page, and use the idle core meanwhile to load what reading and solving will need."""

from __future__ import annotations

import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from roomscan.errors import as_expected
from vision.errors import PictureError
from vision.load import Page

if TYPE_CHECKING:
    from vision.arrays import Array

MODULES = "numpy.ma", "numpy.polynomial", "pysat.solvers"
NETWORKS = "lattice", "glyphs", "borders"


def decode(page: Page, meanwhile: str) -> Array:
    """The page's pixels, with the module `meanwhile` imported. No thread outlives the call."""
    helper = threading.Thread(target=_warm_up, args=(meanwhile,))
    helper.start()
    try:
        return page.load()
    except PictureError as error:
        raise as_expected(error) from None
    finally:
        helper.join()


@cache
def _warm_up(module: str) -> None:
    with suppress(Exception):  # whatever fails here fails again where it is needed, and is reported there
        from vision.network import preload

        preload(NETWORKS)
        for name in (module, *MODULES):
            import_module(name)

"""Puzzles as text: JSON, puzz.link URLs, pzprv3 files, Penpa+ links, and a drawing for the terminal."""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.formats.decoding import decode_text, starts_as_text
from solver.formats.entry import Entry
from solver.formats.jsonform import from_dict, to_dict
from solver.formats.pzprv3 import to_pzprv3
from solver.formats.text import to_text
from solver.formats.url import to_url

if TYPE_CHECKING:
    from solver.formats.pasted import is_pasted
    from solver.formats.penpa import to_penpa
    from solver.formats.reading import read_text
else:

    def __getattr__(name: str) -> object:
        """Import these when they are first asked for, since solving a photo needs none of them."""
        modules = {"is_pasted": "pasted", "to_penpa": "penpa", "read_text": "reading"}
        if name not in modules:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{modules[name]}"), name)


__all__ = [
    "Entry",
    "decode_text",
    "from_dict",
    "is_pasted",
    "read_text",
    "starts_as_text",
    "to_dict",
    "to_penpa",
    "to_pzprv3",
    "to_text",
    "to_url",
]

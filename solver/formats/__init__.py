"""Puzzles as text: JSON, puzz.link URLs, pzprv3 files, and a drawing for the terminal."""

from solver.formats.entry import Entry
from solver.formats.jsonform import from_dict, to_dict
from solver.formats.pzprv3 import to_pzprv3
from solver.formats.reading import read_text
from solver.formats.text import to_text
from solver.formats.url import looks_like_url, to_url

__all__ = ["Entry", "from_dict", "looks_like_url", "read_text", "to_dict", "to_pzprv3", "to_text", "to_url"]

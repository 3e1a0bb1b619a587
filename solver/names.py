"""The names of the genres, which `genres.register` fills in and a `Puzzle` looks up.

They stand apart from the genres because every genre is written in terms of `Puzzle`.
"""

from typing import NamedTuple


class Identity(NamedTuple):
    """What a puzzle must know of its genre."""

    name: str
    has_stars: bool


IDENTITIES: dict[str, Identity] = {}  # by each name and alias, as `spelling` gives it


def spelling(name: str) -> str:
    """One spelling for "Ripple Effect", "ripple_effect" and "ripple-effect"."""
    return "-".join(name.lower().replace("_", " ").split())

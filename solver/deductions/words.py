"""Pieces of sentences. A cell stands in them as a token, which becomes a letter once a whole step is known."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

TOKEN = re.compile(r"<(\d+)>")


def label(cell: int) -> str:
    return f"<{cell}>"


def labels(cells: Iterable[int], last: str = "and") -> str:
    return listed([label(cell) for cell in cells], last)


def listed(items: Sequence[object], last: str = "and") -> str:
    """Items as in a sentence: "1, 2 and 3"."""
    *first, final = map(str, items)
    return f"{', '.join(first)} {last} {final}" if first else final


def are(cells: Sequence[int]) -> str:
    """ "A is" or "A and B are"."""
    return f"{labels(cells)} {'is' if len(cells) == 1 else 'are'}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def a_number(number: int) -> str:
    return f"an {number}" if number in (11, 18) or str(number).startswith("8") else f"a {number}"

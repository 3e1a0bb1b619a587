"""Pieces of sentences. A cell stands in them as a token, which becomes a letter once a whole step is known."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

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


def conclusion(
    word_for: Callable[[int], str], placed: Mapping[int, int], excluded: Sequence[tuple[int, int]] = ()
) -> str:
    """For instance "A and B are black", or "C is not 2 or 3"."""
    by_value: dict[int, list[int]] = {}
    for cell, value in placed.items():
        by_value.setdefault(value, []).append(cell)
    clauses = []
    for value, cells in by_value.items():
        word = word_for(value)
        if len(cells) > 1 and word.startswith("a "):
            word = f"{word.removeprefix('a ')}s"
        clauses.append(f"{are(cells)} {word}")
    lost: dict[int, list[int]] = {}
    for cell, value in excluded:
        lost.setdefault(cell, []).append(value)
    by_loss: dict[tuple[int, ...], list[int]] = {}
    for cell, values in lost.items():
        by_loss.setdefault(tuple(values), []).append(cell)
    clauses += [f"{labels(cells)} cannot be {listed(values, 'or')}" for values, cells in by_loss.items()]
    return ", and ".join(clauses)

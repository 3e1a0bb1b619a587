"""What the print around a grid says: its caption, and the title over it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from roomscan.skipped import Skipped

TitleKind = Literal["genre", "other-genre", "answers", "hints", "unknown"]


@dataclass(frozen=True)
class Wording:
    """What is printed with a grid. A part that was not read with confidence is None."""

    label: str | None = None  # the short number, such as "No. 12"; failing one, a title
    caption: str | None = None  # whole, as printed
    author: str | None = None
    printed_grade: str | None = None


@cache
def label_number(label: str | None) -> int | None:
    found = re.search(r"(\d{1,6})\D*$", label or "")
    return int(found[1]) if found else None


@dataclass(frozen=True)
class Title:
    """A heading that begins a part of the book."""

    words: str  # without its section's number
    section: str  # such as "3.6", or ""
    kind: TitleKind

    @property
    def is_foreign(self) -> bool:
        return self.kind in ("other-genre", "unknown")


@dataclass(frozen=True)
class Topic:
    kind: TitleKind
    name: str = ""  # a genre's name, or the title of one that we do not solve
    firm: bool = True  # the line is a title; otherwise it only mentions the name, as a running head may


def set_apart(topic: Topic) -> Skipped:
    """Why a grid under this title is no puzzle of the collection."""
    if topic.kind == "other-genre":
        return Skipped("other-genre", f"its title names {topic.name}, which roomscan does not solve")
    if topic.kind == "hints":
        return Skipped("not-a-puzzle", "it stands among the hints")
    return Skipped("answer", "it stands among the answers")

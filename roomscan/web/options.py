"""The query string of a call. It is read by hand, since pydantic would add seconds to each start of the app."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from roomscan.errors import UsageError
from roomscan.request import Command, Outline, Request
from roomscan.skipped import Corners
from roomscan.web.reveals import Reveal

Number = TypeVar("Number", int, float)
MOST_STEPS = 1000
YES, NO = ("true", "1", "yes", "on", "t", "y"), ("false", "0", "no", "off", "f", "n")


def parse_request(job: Command, query: Mapping[str, str], shared: Request) -> Request:
    """The shared options with the query's on top."""
    steps = whole_number(query, "steps", 1)
    if steps > MOST_STEPS:
        raise UsageError("usage", f"steps takes at most {MOST_STEPS}")
    return replace(
        shared,
        command=job,
        genre=query.get("genre") or shared.genre,
        steps=steps,
        reveal=flag(query, "reveal"),
        final=flag(query, "final"),
        black=query.get("black"),
        outline=_outline(query),
        cell=_cell(query),
    )


def parse_reveal(query: Mapping[str, str]) -> Reveal:
    cells = _pairs(query["show"], int) if query.get("show") else ()
    if cells is None:
        raise UsageError("usage", "show takes whole numbers, row,col for each cell")
    return Reveal(cells, flag(query, "show_next"))


def parse_corners(text: str) -> Corners:
    corners = _pairs(text, float)
    if corners is None or len(corners) != 4:
        raise UsageError("usage", "corners takes eight numbers, x,y four times")
    return corners


def parse_shape(text: str, size: int) -> list[int]:
    """The height, width and channels of raw pixels that take `size` bytes."""
    shape = _numbers(text, int)
    if shape is None or len(shape) != 3 or min(shape) < 1 or math.prod(shape) != size:
        raise UsageError("usage", "shape takes height,width,channels, and the body a byte for each")
    return shape


def whole_number(query: Mapping[str, str], name: str, default: int) -> int:
    """A count, so 1 or more."""
    numbers = _numbers(query[name], int) if name in query else [default]
    if numbers is None or len(numbers) != 1 or numbers[0] < 1:
        raise UsageError("usage", f"{name} takes a whole number, 1 or more")
    return numbers[0]


def flag(query: Mapping[str, str], name: str) -> bool:
    word = query.get(name, "false").lower()
    if word not in YES + NO:
        raise UsageError("usage", f"{name} takes true or false")
    return word in YES


def _cell(query: Mapping[str, str]) -> tuple[int, int] | None:
    if "cell" not in query:
        return None
    cells = _pairs(query["cell"], int)
    if cells is None or len(cells) != 1:
        raise UsageError("usage", "cell takes two whole numbers, row,col")
    return cells[0]


def _outline(query: Mapping[str, str]) -> Outline | None:
    if "corners" not in query:
        return None
    if "rows" not in query or "cols" not in query:
        raise UsageError("usage", "corners needs rows and cols")
    return Outline(parse_corners(query["corners"]), whole_number(query, "rows", 1), whole_number(query, "cols", 1))


def _pairs(text: str, number: Callable[[str], Number]) -> tuple[tuple[Number, Number], ...] | None:
    numbers = _numbers(text, number)
    return None if numbers is None or len(numbers) % 2 else tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _numbers(text: str, number: Callable[[str], Number]) -> list[Number] | None:
    try:
        return [number(part) for part in text.split(",")]
    except ValueError:
        return None

"""The user's options."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from roomscan.errors import UsageError, as_expected
from solver import PuzzleError
from solver.engines import ENGINES as ENGINES
from solver.genres import GENRES, genre_named
from solver.solving import DEFAULT_TIMEOUT
from vision.errors import TesseractError

GENRE_NAMES = tuple(GENRES)
READERS = ("builtin", "tesseract")
# The kinds of mark in a shading puzzle, each with its plural in a sentence; and what else people call them.
MARK_KINDS = {
    "fill": "filled cells",
    "slash": "slashes",
    "cross": "crosses",
    "ring": "rings",
    "star": "stars",
    "other": "large marks of another shape",
    "dot": "dots",
    "dash": "dashes",
    "line": "lines",
    "small ring": "small rings",
    "small cross": "small crosses",
    "small other": "small marks of another shape",
}
SAME_MARKS = dict.fromkeys(("scribble", "blob", "highlighter", "shading"), "fill") | {"circle": "ring", "x": "cross"}
Command = Literal["solve", "read", "check", "hint"]


@dataclass(frozen=True)
class Request:
    command: Command = "solve"
    genre: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    engine: str = "auto"
    ocr: str = "builtin"
    debug: Path | None = None
    outline: Outline | None = None  # where the grid is, instead of looking for it
    reveal: bool = False  # check: show the right values too
    final: bool = False  # check: the answer is meant to be complete
    black: str | None = None  # check and hint: the kind of mark that means black
    marks: bool = False  # read: keep what is written on the page
    steps: int = 1  # hint: how many
    nudge: bool = False  # hint: say only where to look
    cell: tuple[int, int] | None = None  # hint: the (row, col) to lead to

    @property
    def reads_marks(self) -> bool:
        return self.marks or self.command in ("check", "hint")

    def __post_init__(self) -> None:
        if self.genre is not None:
            try:
                object.__setattr__(self, "genre", genre_named(self.genre).name)
            except PuzzleError as error:
                raise UsageError("usage", str(error)) from None
        for name, choices in (("engine", ENGINES), ("ocr", READERS)):
            if getattr(self, name) not in choices:
                raise UsageError("usage", f"unknown {name} {getattr(self, name)!r}; use one of {', '.join(choices)}")
        if self.black is not None:
            name = self.black.lower().replace("-", " ")
            object.__setattr__(self, "black", SAME_MARKS.get(name, name))
            if self.black not in MARK_KINDS:
                raise UsageError("usage", f"unknown kind of mark {name!r}; use one of {', '.join(MARK_KINDS)}")
        if not self.timeout > 0:
            raise UsageError("usage", "the timeout must be a number of seconds above 0")
        if self.steps < 1:
            raise UsageError("usage", "the number of steps must be 1 or more")
        if self.ocr == "tesseract":
            _require_tesseract()


@cache  # a request is copied for each page and genre; a failure is not kept
def _require_tesseract() -> None:
    from vision.tesseract import require

    try:
        require()
    except TesseractError as error:
        raise as_expected(error) from None


@dataclass(frozen=True)
class Outline:
    """Where a person says a grid is: four (x, y) pixels clockwise from its top left, and its size."""

    corners: tuple[tuple[float, float], ...]
    rows: int
    cols: int

    def __post_init__(self) -> None:
        if not (4 <= self.rows <= 50 and 4 <= self.cols <= 50):
            raise UsageError("usage", "a grid in a picture has 4 to 50 rows and columns")
        ring = self.corners * 2
        turns = [
            (bx - ax) * (cy - by) - (by - ay) * (cx - bx)
            for (ax, ay), (bx, by), (cx, cy) in zip(self.corners, ring[1:], ring[2:], strict=False)
        ]
        if len(turns) != 4 or not all(math.isfinite(area) and area > self.rows * self.cols for area in turns):
            raise UsageError("usage", "the four corners must go clockwise around the grid, well apart")

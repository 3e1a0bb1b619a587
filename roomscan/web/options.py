"""The query string of a job."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, TypeVar

from pydantic import BaseModel, Field

from roomscan.errors import UsageError
from roomscan.request import Outline, Request
from roomscan.skipped import Corners
from roomscan.web.reveals import Reveal

Job = Literal["solve", "hint", "check"]
Number = TypeVar("Number", int, float)
MOST_STEPS = 1000


class JobQuery(BaseModel):
    page: int = Field(1, ge=1)
    genre: str | None = None
    steps: int = Field(1, le=MOST_STEPS)
    reveal: bool = False
    show: str | None = None  # row,col of each cell to reveal, from 0
    show_next: bool = False  # and one more
    final: bool = False
    black: str | None = None
    puzzle: str | None = None  # as JSON or a link; several go on a line each
    corners: str | None = None  # x,y four times
    rows: int | None = None
    cols: int | None = None
    blue: bool = False  # a typed puzzle's overlay is for a picture with blue ink

    def request(self, job: Job, shared: Request) -> Request:
        """The server's shared options with these on top."""
        return replace(
            shared,
            command=job,
            genre=self.genre or shared.genre,
            steps=self.steps,
            reveal=self.reveal,
            final=self.final,
            black=self.black,
            outline=self._outline(),
        )

    def revealing(self) -> Reveal:
        cells = _pairs(self.show, int) if self.show else ()
        if cells is None:
            raise UsageError("usage", "show takes whole numbers, row,col for each cell")
        return Reveal(cells, self.show_next)

    def _outline(self) -> Outline | None:
        if self.corners is None:
            return None
        if self.rows is None or self.cols is None:
            raise UsageError("usage", "corners needs rows and cols")
        return Outline(parse_corners(self.corners), self.rows, self.cols)


def parse_corners(text: str) -> Corners:
    corners = _pairs(text, float)
    if corners is None or len(corners) != 4:
        raise UsageError("usage", "corners takes eight numbers, x,y four times")
    return corners


def _pairs(text: str, number: Callable[[str], Number]) -> tuple[tuple[Number, Number], ...] | None:
    try:
        numbers = [number(part) for part in text.split(",")]
        return tuple(zip(numbers[::2], numbers[1::2], strict=True))
    except ValueError:
        return None

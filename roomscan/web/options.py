"""The query string of a job."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from roomscan.errors import UsageError
from roomscan.request import Outline, Request

Job = Literal["solve", "hint", "check"]
MOST_STEPS = 1000


class Options(BaseModel):
    page: int = Field(1, ge=1)
    genre: str | None = None
    steps: int = Field(1, le=MOST_STEPS)
    reveal: bool = False
    puzzle: str | None = None  # as JSON or a puzz.link URL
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
            outline=self._outline(),
        )

    def _outline(self) -> Outline | None:
        if self.corners is None:
            return None
        try:
            numbers = [float(number) for number in self.corners.split(",")]
            corners = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        except ValueError:
            corners = ()
        if len(corners) != 4 or self.rows is None or self.cols is None:
            raise UsageError("usage", "corners takes eight numbers, x,y four times, and needs rows and cols")
        return Outline(corners, self.rows, self.cols)

"""Join the boxes of letters into lines of text. All is in the pixels of a page held upright."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from vision.arrays import Array

Box = tuple[float, float, float, float]  # left, top, right, bottom

RECENT = 6  # letters that give the level at which a line goes on, so that it may slope
WIDEST_GAP = 1.4  # of the letters' height, within a line
COLUMN_GAP = 0.6  # likewise, where the next letter starts above another grid's left edge
OTHER_TYPE = 2.3  # ratio of heights from which a word is set in another size, and starts a line of its own
LEVEL = 0.7  # of a letter's height that lies within a line which it is level with
SLOPE_FROM = 6  # heights that a line must be long for its slope to be measured


@dataclass(frozen=True, eq=False)
class Line:
    members: tuple[int, ...]  # indices of its letters, from the left
    boxes: Array  # theirs: shape (letters, 4)

    @cached_property
    def box(self) -> Box:
        (left, top), (right, bottom) = self.boxes[:, :2].min(0), self.boxes[:, 2:].max(0)
        return float(left), float(top), float(right), float(bottom)

    @property
    def left(self) -> float:
        return self.box[0]

    @property
    def right(self) -> float:
        return self.box[2]

    @property
    def width(self) -> float:
        return self.right - self.left

    @cached_property
    def slope(self) -> float:
        heights = self.boxes[:, 3] - self.boxes[:, 1]
        middles = (self.boxes[:, :2] + self.boxes[:, 2:])[heights >= heights.max() / 2] / 2
        if len(middles) < SLOPE_FROM or np.ptp(middles[:, 0]) < SLOPE_FROM * heights.max():
            return 0.0
        across, down = (middles - middles.mean(0)).T
        return float(across @ down / (across @ across))

    @cached_property
    def level(self) -> tuple[float, float]:
        """The y of its top and of its foot, halfway along it."""
        rise = self.slope * ((self.boxes[:, 0] + self.boxes[:, 2]) - (self.left + self.right)) / 2
        return float((self.boxes[:, 1] - rise).min()), float((self.boxes[:, 3] - rise).max())

    @property
    def height(self) -> float:
        return self.level[1] - self.level[0]


@dataclass
class _Growing:
    members: list[int] = field(default_factory=list)
    right: float = -np.inf
    top: float = 0.0
    bottom: float = 0.0
    tallest: float = 0.0

    def take(self, index: int, boxes: list[list[float]]) -> None:
        self.members.append(index)
        recent = [boxes[member] for member in self.members[-RECENT:]]
        self.right = max(self.right, boxes[index][2])
        self.top, self.bottom = min(box[1] for box in recent), max(box[3] for box in recent)
        self.tallest = max(box[3] - box[1] for box in recent)


def join_letters(boxes: Array, grids: Sequence[Box]) -> list[Line]:
    """The lines, from the top. The `grids` keep the captions of neighbours apart."""
    listed: list[list[float]] = boxes.tolist()
    reach = WIDEST_GAP * max((box[3] - box[1] for box in listed), default=0)
    every: list[_Growing] = []
    near: list[_Growing] = []
    for index in sorted(range(len(listed)), key=lambda index: listed[index][0]):
        box = listed[index]
        near = [line for line in near if box[0] - line.right < reach]
        fitting = [line for line in near if _continues(line, box, grids)]
        if not fitting:
            fitting = [_Growing()]
            every += fitting
            near += fitting
        max(fitting, key=lambda line: _affinity(line, box)).take(index, listed)
    lines = [Line(tuple(line.members), boxes[line.members]) for line in every]
    return sorted(lines, key=lambda line: line.box[1])


def _affinity(line: _Growing, box: list[float]) -> tuple[float, float, int]:
    """Of the lines that a letter is level with, it goes on the nearest."""
    return min(_overlap(line, box) / (box[3] - box[1]), LEVEL), min(line.right - box[0], 0), len(line.members)


def _overlap(line: _Growing, box: list[float]) -> float:
    return min(line.bottom, box[3]) - max(line.top, box[1])


def _continues(line: _Growing, box: list[float], grids: Sequence[Box]) -> bool:
    height, gap = box[3] - box[1], box[0] - line.right
    size = max(height, line.bottom - line.top)
    if _overlap(line, box) < min(height, line.bottom - line.top) / 2 or gap > WIDEST_GAP * size:
        return False
    if gap > COLUMN_GAP * size and any(_starts_caption(box, size, grid) for grid in grids):
        return False
    if len(line.members) >= RECENT and height > OTHER_TYPE * (line.bottom - line.top):
        return False
    is_speck = height < line.tallest / 4 or box[2] - box[0] > 1.5 * height  # a dot, a dash, or a stroke of a kana
    return is_speck or gap < size / 6 or line.tallest < OTHER_TYPE * height


def _starts_caption(box: list[float], size: float, grid: Box) -> bool:
    return abs(box[0] - grid[0]) < size and min(abs(grid[1] - box[3]), abs(box[1] - grid[3])) < 2 * size

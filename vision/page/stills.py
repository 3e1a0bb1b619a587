"""Find the moments at which a film of a book rests on a spread, and the spreads that only flash by.

Two frames are compared block by block, after phase correlation has taken out the camera's shift. Shaking thus
changes nothing, while a turning page or a moving hand does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from skimage.measure import blur_effect
from skimage.registration import phase_cross_correlation

from vision.arrays import Array
from vision.load.film import Frame
from vision.mesh import halved

SIDE, BLOCK, SLACK = 640, 48, 10  # pixels: a frame's longer side when it is compared, a block, and how far one may move
FINE, COARSE = 1.0, 4.0  # pixels: the band of detail that is compared, between noise and shading
SHIFT_STEP = 4  # the camera's shift is found on a picture this much smaller
MIN_CONTRAST = 0.35  # of the usual contrast in a frame's printed blocks, from which a block counts as printed
NOISE = 1.0  # grey levels, below which no block does
SAME_BLOCK = 0.88  # correlation; two sudokus, whose lines are the same, stay below it
SAME_VIEW = 0.88  # share of the printed blocks that stay the same while the film rests
MIN_REST = 0.3  # seconds
MIN_NEW = 0.72  # share of a passing frame's print that is in neither neighbour; a turning page covers only half
FOCUS_BLUR = 2.5  # pixels; a phone may take some frames to focus on a spread, which are no other spread
MIN_TURN, BLURRED = (
    0.6,
    0.8,
)  # frames so many seconds apart are of one spread, if they have only this share of a rest's crispness
MIN_PRINT = 0.4  # of a neighbour's printed blocks, which a passing frame must have too: a swing of the camera has none
TAKES, TAKE_SECONDS = 2, 0.2  # the frames kept of a rest, and the stretch of film from which at most one comes
MOST_PASSING = 30  # frames that wait for the next rest, which bounds the memory
JPEG_QUALITY = 95


@dataclass(frozen=True)
class Still:
    start: float  # seconds into the film; scanning can go on from here
    seconds: float  # of its best frame
    takes: list[bytes]  # its sharpest frames as JPEG, the best first
    fleeting: bool = False  # the film does not rest on it


def sharpness(grey: Array) -> float:
    """From 0 to 1, by how much more blur would change it (Crété-Roffet et al., 2007)."""
    with np.errstate(invalid="ignore"):
        return float(np.nan_to_num(1 - blur_effect(grey.astype(np.float32), h_size=7)))


class _View:
    """A frame, prepared for comparing."""

    def __init__(self, frame: Frame) -> None:
        self.seconds, self.picture, self.grey = frame.seconds, frame.picture, cv2.extractChannel(frame.picture, 1)
        while max(self.grey.shape) > 2 * SIDE and min(self.grey.shape) > 1:
            self.grey = halved(self.grey)
        size = [max(BLOCK, round(side * SIDE / max(self.grey.shape))) for side in self.grey.shape[::-1]]
        small = cv2.resize(self.grey, size, interpolation=cv2.INTER_AREA).astype(np.float32)
        self.detail: Array = cv2.GaussianBlur(small, (0, 0), FINE) - cv2.GaussianBlur(small, (0, 0), COARSE)
        self.tiny = cv2.resize(small, None, fx=1 / SHIFT_STEP, fy=1 / SHIFT_STEP, interpolation=cv2.INTER_AREA)

    @cached_property
    def printed(self) -> list[tuple[int, int]]:
        """The top left (y, x) of each block with print in it. A page's edge has contrast in one direction only."""
        rows, cols = (side // BLOCK for side in self.detail.shape)
        blocks = self.detail[: rows * BLOCK, : cols * BLOCK].reshape(rows, BLOCK, cols, BLOCK)
        contrast = np.minimum(*(np.diff(blocks, axis=axis).std((1, 3)) for axis in (1, 3)))
        least = max(NOISE / 2, MIN_CONTRAST * float(np.percentile(contrast, 90)))
        return [(BLOCK * r, BLOCK * c) for r, c in np.argwhere(contrast > least).tolist()]

    @cached_property
    def crispness(self) -> float:
        """A quick stand-in for `sharpness`, by which most frames of a rest are ruled out."""
        return float(cv2.meanStdDev(cv2.Laplacian(self.grey, cv2.CV_16S, ksize=3))[1].item())

    @cached_property
    def jpeg(self) -> bytes:
        return cv2.imencode(".jpg", self.picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()

    def out_of_focus(self) -> _View:
        other = copy(self)
        other.detail = cv2.GaussianBlur(self.detail, (0, 0), FOCUS_BLUR)
        return other

    def found_in(self, other: _View) -> Array:
        """For each printed block, whether `other` shows the same."""
        if other.detail.shape != self.detail.shape or not (self.printed and other.printed):
            return np.zeros(len(self.printed), bool)
        shift = phase_cross_correlation(
            self.tiny - self.tiny.mean(), other.tiny - other.tiny.mean(), normalization=None
        )[0]
        found = self._found_at(other, shift * SHIFT_STEP)
        if found.mean() < SAME_VIEW and np.abs(shift).max() * SHIFT_STEP > SLACK / 2:
            found |= self._found_at(other, np.zeros(2))  # what moved may be a page, and not the camera
        return found

    def _found_at(self, other: _View, shift: Array) -> Array:
        down, across = shift + SLACK
        size = [side + 2 * SLACK for side in self.detail.shape[::-1]]
        moved = cv2.warpAffine(other.detail, np.array([[1, 0, across], [0, 1, down]], np.float32), size)
        reach = BLOCK + 2 * SLACK
        blocks = (
            (moved[y : y + reach, x : x + reach], self.detail[y : y + BLOCK, x : x + BLOCK]) for y, x in self.printed
        )
        return np.array([cv2.matchTemplate(*pair, cv2.TM_CCOEFF_NORMED).max() > SAME_BLOCK for pair in blocks])


@dataclass
class _Run:
    """Frames that show what the first of them does."""

    first: _View
    end: float = 0.0
    best: dict[int, _View] = field(default_factory=dict)  # the sharpest of the best few stretches
    _last: tuple[_View, int, bool] | None = None  # a frame, its blocks that match, and whether as many did before it

    def take(self, view: _View) -> bool:
        """False if the frame shows something else. One is kept only if nothing changes just before or after it."""
        found = view.found_in(self.first)
        if not _is_same_view(view, self.first, found):
            return False
        changed = int((~found).sum())
        is_calm = self._last is not None and abs(changed - self._last[1]) <= 1
        if self._last and is_calm and self._last[2]:
            self.keep(self._last[0])
        self._last = view, changed, is_calm
        return True

    def keep(self, view: _View) -> None:
        stretch = int(view.seconds / TAKE_SECONDS)
        self.best[stretch] = max(self.best.get(stretch, view), view, key=lambda one: one.crispness)
        self.best = dict(sorted(self.best.items(), key=lambda pair: -pair[1].crispness)[:TAKES])

    @property
    def views(self) -> list[_View]:
        return list(self.best.values()) or [self._last[0] if self._last else self.first]

    @property
    def is_rest(self) -> bool:
        return self.end - self.first.seconds >= MIN_REST - 0.01


def find_stills(frames: Iterable[Frame]) -> Iterator[Still]:
    """In the film's order. Rests with the same view are one, and a view without print is none."""
    rest: _Run | None = None
    passing: list[_View] = []
    for run in _runs(frames):
        view = run.views[0]
        if not view.printed:
            continue
        if not run.is_rest:
            if rest is None or (~view.found_in(rest.views[0])).mean() >= MIN_NEW:
                passing.append(view)
            if len(passing) < MOST_PASSING:
                continue
        neighbours = [one.views[0] for one in (rest, run) if one and one.is_rest]
        fleeting, passing = list(_fleeting(passing, neighbours)), []
        if rest and not fleeting and _is_same_view(view, rest.views[0], view.found_in(rest.views[0])):
            for one in run.views:
                rest.keep(one)
            continue
        if rest:
            yield _still(rest)
        yield from fleeting
        rest = run if run.is_rest else None
    if rest:
        yield _still(rest)
    yield from _fleeting(passing, [rest.views[0]] if rest else [])


def _runs(frames: Iterable[Frame]) -> Iterator[_Run]:
    run = None
    for view in map(_View, frames):
        if run:
            run.end = view.seconds
            if run.take(view):
                continue
            yield run
        run = _Run(view, view.seconds)
    if run:
        run.end += MIN_REST if run.first.seconds == run.end else 0  # an animation stays on its last frame
        yield run


def _is_same_view(view: _View, other: _View, found: Array) -> bool:
    return bool(found.sum() >= SAME_VIEW * len(view.printed) and found.sum() >= MIN_PRINT * len(other.printed))


def _still(rest: _Run) -> Still:
    views = sorted(rest.views, key=lambda view: -sharpness(view.grey))
    return Still(rest.first.seconds, views[0].seconds, [view.jpeg for view in views])


def _fleeting(passing: list[_View], neighbours: list[_View]) -> Iterator[Still]:
    """A frame of each spread that is neither the one before nor the one after."""
    least = MIN_PRINT * min((len(one.printed) for one in neighbours), default=0)
    unseen = {view: np.ones(len(view.printed), bool) for view in passing if len(view.printed) >= least}
    blurred = BLURRED * min((one.crispness for one in neighbours), default=0)
    chosen, seen = [], neighbours
    while True:
        for view, blocks in unseen.items():
            for other in (*seen, *map(_View.out_of_focus, seen)):
                blocks &= ~view.found_in(other)
        unseen = {view: blocks for view, blocks in unseen.items() if blocks.mean() >= MIN_NEW and view not in seen}
        if not unseen:
            break
        seen = [max(unseen, key=lambda view: unseen[view].sum() * view.crispness)]
        chosen += seen
        unseen = {
            view: blocks
            for view, blocks in unseen.items()
            if view.crispness > blurred or abs(view.seconds - seen[0].seconds) > MIN_TURN
        }
    for view in sorted(chosen, key=lambda view: view.seconds):
        yield Still(view.seconds, view.seconds, [view.jpeg], fleeting=True)

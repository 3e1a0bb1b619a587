"""Judge one camera frame: say what is in the way of each grid, and whether to take the picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from roomscan.jobs.run import run_on_transcript
from roomscan.live.memory import Memory, Seen
from roomscan.live.obstacles import Obstacle, obstacle_to_puzzle, obstacle_to_skipped
from roomscan.live.patching import can_patch, patched
from roomscan.pipeline import Task, run_task
from roomscan.request import Request
from roomscan.result import Result
from roomscan.skipped import Skipped
from roomscan.transcript import Transcript
from vision.arrays import Array
from vision.load import Page

if TYPE_CHECKING:
    from roomscan.scan import Scan

FRAME_SECONDS = 2.0  # of search for each grid; the next frame is a better use of more
MAX_WAIT = 2  # frames by which a picture is put off while another puzzle in view is not ready
MAX_TAKEN = 12  # puzzles that are remembered, so as not to be taken twice
BETTER_SPARE = 0.7  # of the held frame's hidden cells; a frame with fewer takes its place


@dataclass(frozen=True)
class GridInView:
    """A grid of the frame. One with neither an `obstacle` nor a `shown` result waits for a second frame."""

    outcome: Result | Skipped
    obstacle: Obstacle | None
    seen: Seen | None = None  # if it gave a puzzle
    is_ready: bool = False  # nothing is in its way, and its reading is sure or the same as in the frame before
    shown: Result | None = None  # what may be drawn on it, once its puzzle is in a photo
    photo: int | None = None  # the number of that photo, from 0


@dataclass(frozen=True)
class Look:
    grids: list[GridInView]  # the one that is aimed at comes first
    memory: Memory
    photo: Scan | None  # the picture to keep, if it is taken now
    is_spare: bool  # this frame is to be held in place of the earlier one


def look(frame: Array, spare_frame: Array | None, memory: Memory, request: Request) -> Look:
    """The picture is taken when the puzzle that is aimed at is ready, and some ready puzzle is in no photo yet."""
    quick = replace(request, timeout=min(request.timeout, FRAME_SECONDS))
    scan = _scan(frame, quick)
    grids = _judged(scan, memory)
    spare, is_spare = _choose_spare(grids, memory.spare if spare_frame is not None else ())
    if spare_frame is not None and (whole := _with_patches(scan, spare_frame, memory.spare)) is not scan.picture:
        scan = min(scan, _scan(whole, quick), key=_faults)
        grids = _judged(scan, memory)

    ready = [grid.seen for grid in grids if grid.seen and grid.is_ready]
    is_due = any(_is_new(seen, memory) for seen in ready) and grids[0].is_ready
    is_taken = is_due and (len(ready) == len(scan.results) or memory.waited >= MAX_WAIT)
    if is_taken and any(result.status == "timeout" for result in scan.results):
        scan = _scan(scan.picture, request)

    number = memory.taken[-1][0] + 1 if memory.taken else 0
    after = Memory(
        last=tuple(grid.seen for grid in grids if grid.seen and not grid.obstacle),
        spare=spare,
        taken=(*memory.taken, *((number, seen) for seen in ready if is_taken))[-MAX_TAKEN:],
        waited=memory.waited + 1 if is_due and not is_taken else 0,
    )
    return Look([_with_result(grid, after) for grid in grids], after, scan if is_taken else None, is_spare)


def _scan(frame: Array, request: Request) -> Scan:
    scans: list[Scan] = []
    report = run_task(Task(Page(frame, "ARRAY"), request), scans.append)
    if not scans:
        raise report.errors[0]
    return scans[0]


def _judged(scan: Scan, memory: Memory) -> list[GridInView]:
    """From the middle of the frame outwards; but a table or an answer is never aimed at beside a puzzle."""
    frame, grids = scan.picture, []
    for result in scan.results:
        seen = Seen.of(result)
        obstacle = obstacle_to_puzzle(frame, seen)
        is_ready = obstacle is None and (seen.sure or any(map(seen.agrees_with, memory.last)))
        grids.append(GridInView(result, obstacle, seen, is_ready))
    grids += [GridInView(skipped, obstacle_to_skipped(frame, skipped)) for skipped in scan.skipped if skipped.corners]

    def remoteness(grid: GridInView) -> tuple[bool, float]:
        is_foreign = isinstance(grid.outcome, Skipped) and grid.outcome.reason not in ("cut-off", "unreadable")
        return is_foreign, float(np.linalg.norm(np.mean(grid.outcome.corners or (), 0) * 2 - frame.shape[1::-1]))

    return sorted(grids, key=remoteness)


def _choose_spare(grids: Sequence[GridInView], held: tuple[Seen, ...]) -> tuple[tuple[Seen, ...], bool]:
    """What the frame to hold shows, and whether that is this frame.

    Glare moves little from one frame to the next, so an old frame is kept for as long as it is about as good.
    """
    if grids and all(grid.is_ready for grid in grids):
        return (), False
    hiding = tuple(grid.seen for grid in grids if grid.seen and grid.obstacle in (Obstacle.GLARE, Obstacle.COVERED))

    def is_served(one: Seen) -> bool:
        return any(one.is_same_puzzle(old) and len(one.hidden) >= BETTER_SPARE * len(old.hidden) for old in held)

    return (hiding, True) if hiding and not any(map(is_served, hiding)) else (held, False)


def _with_patches(scan: Scan, spare_frame: Array, spare: Sequence[Seen]) -> Array:
    frame = scan.picture
    for seen in map(Seen.of, scan.results):
        if earlier := next((old for old in spare if can_patch(seen, old)), None):
            frame = patched(frame, seen, spare_frame, earlier)
    return frame


def _faults(scan: Scan) -> tuple[int, int]:
    """To choose between a frame and its patched copy: first by the puzzles found, then by their hidden cells."""
    return -len(scan.results), sum(len(Seen.of(result).hidden) for result in scan.results)


def _in_photo(seen: Seen, memory: Memory) -> tuple[int, Seen] | None:
    """The latest photo of the same puzzle."""
    return next((taken for taken in reversed(memory.taken) if seen.is_same_puzzle(taken[1])), None)


def _is_new(seen: Seen, memory: Memory) -> bool:
    """Whether the puzzle is in no photo, or is sure now and was not then."""
    taken = _in_photo(seen, memory)
    return taken is None or (seen.sure and not taken[1].sure)


def _with_result(grid: GridInView, memory: Memory) -> GridInView:
    """An unsure reading that differs from a sure photo in no clear cell gets the photo's result."""
    result, seen = grid.outcome, grid.seen
    if not (isinstance(result, Result) and seen and (taken := _in_photo(seen, memory))):
        return grid
    photo, known = taken
    if known.sure and not seen.sure:
        if seen.likeness(known) < 1:
            return grid
        result = replace(run_on_transcript(Transcript(known.puzzle), result.request), place=result.place)
    elif not (seen.sure or grid.is_ready):
        return grid
    return replace(grid, obstacle=None, shown=result, photo=photo)

"""Tell a page's lines of text apart by where they stand: a grid's caption, a heading, or prose."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Literal

import numpy as np

from vision.mesh import Mesh
from vision.page.lines import Box, Line

CaptionSide = Literal["above", "below", "left"]

REACH = 0.25  # of a grid's width: how far from its frame a caption may stand
SMALL_REACH = 2.5  # line heights, which a small grid's caption may stand off in any case
NEXT_ROW = 1.1  # line heights between two rows of one caption or paragraph
CLOSE_BELOW = 2.0  # line heights within which text below a grid is read although there is some above it
LONG, LONGEST = 22, 48  # heights: the length of a paragraph's line, and of any line that is no prose
MOST_ROWS = 2  # of a caption, on each side
PEER = 0.7  # of the tallest heading's height, from which another is read in any case: each grid may have a title
TITLE_SIZE = 1.15  # of the usual height of the page's text, from which a line may be a title
CLUE_REACH, CLUE_CENTRED = (
    1.2,
    0.15,
)  # cells: how far outside a frame a clue stands, and off its row's or column's middle
BELOW_BIAS = 1.5  # text halfway between two grids belongs to the one below it


@dataclass(frozen=True, eq=False)
class Slot:
    """A line that is worth reading."""

    line: Line
    grid: int | None = None  # the index of the grid whose caption it may be
    side: CaptionSide = "above"


def frame_box(mesh: Mesh) -> Box:
    (left, top), (right, bottom) = mesh.outline.min(0), mesh.outline.max(0)
    return float(left), float(top), float(right), float(bottom)


def choose_lines(lines: Sequence[Line], meshes: Sequence[Mesh], most_headings: int) -> list[Slot]:
    """Each grid's caption lines in reading order, then the tallest others: any above a grid, and titles below."""
    short = [line for line in lines if not _is_prose(line, lines)]
    short = [line for line in short if not any(_is_outside_clue(line, short, mesh) for mesh in meshes)]
    nearest = {line: _nearest_grid(line, meshes) for line in short}
    slots = []
    for index in range(len(meshes)):
        own = [(found[0], found[2], line) for line, found in nearest.items() if found and found[1] == index]
        sides: dict[CaptionSide, list[Line]] = {}
        for side in ("above", "left", "below"):
            by_gap = sorted(((gap, line) for gap, at, line in own if at == side), key=lambda pair: pair[0])
            if side == "below" and sides["above"] and by_gap and by_gap[0][0] > CLOSE_BELOW * by_gap[0][1].height:
                by_gap = []
            sides[side] = _first_rows(by_gap, upwards=side == "above")
        slots += [Slot(line, index, side) for side, found in sides.items() for line in found]
    taken = {slot.line for slot in slots}
    lowest = max((frame_box(mesh)[1] for mesh in meshes), default=np.inf)
    least = TITLE_SIZE * usual_height(lines)
    others = [line for line in short if line not in taken and len(line.members) > 1]
    others = [line for line in others if line.level[1] < lowest or line.height > least]
    others.sort(key=lambda line: -line.height)
    peers = [line for line in others[most_headings : len(meshes) + 1] if line.height > PEER * others[0].height]
    return slots + [Slot(line) for line in (*others[:most_headings], *peers)]


def usual_height(lines: Sequence[Line]) -> float:
    """That of the page's running text, or of its captions."""
    return median_low(
        [line.height for line in lines if len(line.members) > 1] or [line.height for line in lines] or [0.0]
    )


def _is_outside_clue(line: Line, lines: Sequence[Line], mesh: Mesh) -> bool:
    """Whether it is one of several short numbers along a grid's frame, each facing a row or a column."""
    own = _facing(line, mesh)
    return own is not None and any(
        _facing(other, mesh) not in (None, own)
        for other in lines
        if other.height < 1.2 * line.height and line.height < 1.2 * other.height
    )


def _facing(line: Line, mesh: Mesh) -> tuple[int, int] | None:
    """The (row, column) just outside the grid at whose middle a line no wider than a cell stands."""
    left, top, right, bottom = frame_box(mesh)
    width, height = (right - left) / mesh.cols, (bottom - top) / mesh.rows
    col, row = ((line.left + line.right) / 2 - left) / width, (sum(line.level) / 2 - top) / height
    if len(line.members) > 2 or line.width > width or not (-CLUE_REACH < col < mesh.cols + CLUE_REACH):
        return None
    along = col if 0 < col < mesh.cols else row if 0 < row < mesh.rows else 0
    is_near = -CLUE_REACH < row < mesh.rows + CLUE_REACH
    return (math.floor(row), math.floor(col)) if is_near and abs(along % 1 - 0.5) < CLUE_CENTRED else None


def _is_prose(line: Line, lines: Sequence[Line]) -> bool:
    """Whether it is very long, or a long line follows on it, or it ends a paragraph."""
    if line.width > LONGEST * line.height:
        return True
    for other in lines:
        if other is line or other.width < LONG * other.height or abs(other.left - line.left) > 3 * line.height:
            continue
        if 0.7 < other.height / line.height < 1.4:
            after, before = line.level[0] - other.level[1], other.level[0] - line.level[1]
            if line.width > LONG * line.height and -line.height / 3 < max(after, before) < NEXT_ROW * line.height:
                return True
    return False


def _nearest_grid(line: Line, meshes: Sequence[Mesh]) -> tuple[float, int, CaptionSide] | None:
    """The gap to the grid that the line stands beside, that grid's index, and the side."""
    found: list[tuple[float, int, CaptionSide]] = []
    middle = (line.left + line.right) / 2
    for index, mesh in enumerate(meshes):
        left, top, right, bottom = frame_box(mesh)
        reach = max(REACH * (right - left), SMALL_REACH * line.height)
        is_beside = line.right < left and top - line.height / 2 < line.level[0] < top + (bottom - top) / 4
        if is_beside and left - line.right < reach:
            found.append((left - line.right, index, "left"))
        elif min(line.right, right) - max(line.left, left - 2 * line.height) > 0.4 * min(line.width, right - left):
            above = float(np.interp(middle, *mesh.points[0].T)) - line.level[1]
            below = line.level[0] - float(np.interp(middle, *mesh.points[-1].T))
            sides: list[tuple[float, CaptionSide]] = [(above, "above"), (below, "below")]
            found += [(gap, index, side) for gap, side in sides if -line.height / 2 < gap < reach + 2 * line.height]
    if not found:
        return None
    best = min(found, key=lambda one: one[0] * (BELOW_BIAS if one[2] == "below" else 1))
    spans_two = any(other[1] != best[1] and other[2] == best[2] and other[0] < best[0] + line.height for other in found)
    return None if spans_two else best


def _first_rows(by_gap: list[tuple[float, Line]], upwards: bool) -> list[Line]:
    """Of lines with their gaps, the nearest first: those of the first few rows that hang together, in reading order."""
    rows: list[list[Line]] = []
    reached = 0.0
    for gap, line in by_gap:
        if rows and gap + line.height / 2 < reached:
            rows[-1].append(line)
        elif not rows or (len(rows) < MOST_ROWS and gap - reached < NEXT_ROW * min(line.height, rows[-1][0].height)):
            rows.append([line])
        else:
            break
        reached = max(reached, gap + line.height)
    in_order = rows[::-1] if upwards else rows
    return [line for row in in_order for line in sorted(row, key=lambda line: line.left)]

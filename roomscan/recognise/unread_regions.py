"""What to say of something that looks like a grid, but has no cells that can be read."""

from __future__ import annotations

from dataclasses import replace

from roomscan.recognise.screening import CUT_OFF
from roomscan.result import rounded
from roomscan.skipped import Skipped
from vision.grid.growth import FEWEST_LINES, MOST_LINES
from vision.grid.unread_regions import Cause, UnreadRegion

SIZES = f"puzzles of {FEWEST_LINES} to {MOST_LINES} rows and columns are read from a picture"
EXPLANATIONS: dict[Cause, Skipped] = {
    "hidden": Skipped(
        "unreadable", "glare or something else hides much of a grid; take it again with all of it in view"
    ),
    "blurred": Skipped("unreadable", "a grid is too blurred or too small to read; take it closer and in focus"),
    "unruled": Skipped("not-a-puzzle", "a grid has neither a frame nor lines; if it does, take it closer and in focus"),
    "cut-off": CUT_OFF,
    "too-few": Skipped("not-a-puzzle", f"a grid has too few rows or columns; {SIZES}"),
    "too-many": Skipped("not-a-puzzle", f"a grid has too many rows or columns; {SIZES}"),
}


def explain_unread_region(unread_region: UnreadRegion, page: int) -> Skipped:
    return replace(EXPLANATIONS[unread_region.cause], page=page, corners=rounded(unread_region.corners.tolist()))

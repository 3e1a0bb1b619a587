"""The viewfinder's call: a camera frame goes in, and what to outline, say, draw and keep comes out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from roomscan.errors import UsageError
from roomscan.request import Request
from roomscan.skipped import Skipped
from roomscan.web.options import flag
from roomscan.web.reveals import Reveal
from roomscan.web.summary import Headline
from roomscan.web.views import result_view, skipped_view
from roomscan.web.work import page_view

if TYPE_CHECKING:
    from roomscan.live.viewfinder import GridInView
    from vision.arrays import Array

# A hint starts from the marks as a check reads them, and is not worked out until its picture is open.
READ_AS = {"solve": "solve", "check": "check", "hint": "check"}
WAITING = Headline("hint", "Hold still", "The picture is taken by itself.")


def answer_frame(body: bytes | Array, query: Mapping[str, str], shared: Request) -> dict[str, Any]:
    """With `spare`, the lower half of the pixels is the frame that an earlier answer asked to hold."""
    from roomscan.live.memory import Memory
    from roomscan.live.obstacles import obstacle_without_grid
    from roomscan.live.viewfinder import look
    from vision.load.pixels import from_array

    job, has_spare = query.get("job", "solve"), flag(query, "spare")
    if job not in READ_AS:
        raise UsageError("usage", f"job takes one of {', '.join(READ_AS)}")
    if isinstance(body, bytes) or (has_spare and len(body) % 2):
        raise UsageError("usage", "send a frame as raw pixels with their shape, and a spare one under it")
    pixels, half = from_array(body), len(body) // 2
    frame, spare = (pixels[:half], pixels[half:]) if has_spare else (pixels, None)
    memory = Memory.from_json(query["memory"]) if query.get("memory") else Memory()
    found = look(frame, spare, memory, replace(shared, command="solve" if job == "solve" else "check"))
    return {
        "grids": [_grid_view(grid) for grid in found.grids],
        "status": asdict(WAITING if found.grids else Headline("hint", *obstacle_without_grid(frame).value)),
        "memory": found.memory.to_json(),
        "hold": "this" if found.is_spare else "same" if found.memory.spare else None,
        "photo": found.photo and page_view(found.photo.report, found.photo, False, Reveal()) | {"job": READ_AS[job]},
    }


def _grid_view(grid: GridInView) -> dict[str, Any]:
    """Only Solve gets anything to draw besides the outline, or a word of the result."""
    outcome, status, overlay = grid.outcome, asdict(WAITING), None
    if grid.shown and grid.shown.request.command == "solve":
        result = result_view(grid.shown, False, Reveal())
        status, overlay = result["summary"], result["overlay"]
    elif grid.obstacle:
        status = asdict(Headline("warn", *grid.obstacle.value))
    elif isinstance(outcome, Skipped):
        status = asdict(Headline("warn", skipped_view(outcome)["title"], outcome.message))
    place = None if isinstance(outcome, Skipped) else outcome.place
    mesh = place and place.mesh.points.astype(float).round(1).tolist()
    return {"corners": outcome.corners, "mesh": mesh, "status": status, "overlay": overlay, "photo": grid.photo}

"""Results as the JSON that the page draws from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from roomscan.jobs.check import waits_for
from roomscan.render.pens import ANSWER, PENCIL, SECOND_ANSWER
from roomscan.render.shapes import Written, clean_shapes, result_shapes
from roomscan.render.view import view_of
from roomscan.result import Result
from roomscan.skipped import Skipped, SkipReason
from roomscan.web.drawings import shape_views
from roomscan.web.reveals import Reveal, reveal_shapes
from roomscan.web.stages import stages_view
from roomscan.web.summary import summarise
from solver import Puzzle
from vision.draw.shapes import Shape

SKIPPED_TITLES: dict[SkipReason, str] = {
    "file": "Not opened",
    "cut-off": "Cut off",
    "unreadable": "Unreadable",
    "other-genre": "Another genre",
    "not-a-puzzle": "Not a puzzle",
    "answer": "An answer",
}


def result_view(result: Result, blue: bool, reveal: Reveal, extra: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The puzzle's JSON with what to say and draw. A hint or a check has no solution in it, unless revealed.

    `extra` holds the further keys of a puzzle that came as JSON. Its `written` is that of an earlier answer.
    """
    shown, command = view_of(result), result.request.command
    pen = SECOND_ANSWER if blue or (result.place and result.place.blue) else ANSWER
    view: dict[str, Any] = result.to_dict() | {"solution": shown.solution, "settled": shown.settled}
    revealed = reveal.values(result) if command == "check" else {}
    if result.request.reads_marks:
        view |= {"missing": shown.missing, "missing_count": len(result.missing)}
    if command == "check":
        view |= {"shown": [{"cell": cell, "value": value} for cell, value in revealed.items()]}
    if command == "hint":
        bare = replace(result, steps=(), mistakes=())
        view |= stages_view(result, _overlay(bare, blue), pen)
        view["ground"] = None if result.place else shape_views(clean_shapes(bare))
    if result.place:
        view["written"] = [[*cell, digit] for cell, digit in result.place.written.items()]
        view["inked"] = sorted(result.place.inked)
    for record, doubt in zip(view["doubts"], result.doubts, strict=True):
        if others := waits_for(doubt, result.doubts):
            record["waits_for"] = [other.message for other in others]
    written = _parse_written((extra or {}).get("written"), result.puzzle)
    patches = list(reveal_shapes(result, revealed, pen))
    return view | {
        "summary": asdict(summarise(result)),
        "overlay": shape_views([*_overlay(result, blue, written), *patches]),
        "board": None if result.place else shape_views([*clean_shapes(result), *patches]),
    }


def skipped_view(skipped: Skipped) -> dict[str, Any]:
    return skipped.to_dict() | {"title": SKIPPED_TITLES[skipped.reason]}


def _parse_written(records: Any, puzzle: Puzzle) -> Written:
    written = {}
    for record in records if isinstance(records, list) else []:
        match record:
            case [int(r), int(c), int() | None as digit] if 0 <= r < puzzle.rows and 0 <= c < puzzle.cols:
                written[r, c] = digit
    return written


def _overlay(result: Result, blue: bool, written: Written | None = None) -> list[Shape]:
    """A corrected puzzle has no place, yet is drawn on its picture, where the marks are already written."""
    return [shape for shape in result_shapes(result, blue, written) if shape.role != PENCIL.role]

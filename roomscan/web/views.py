"""Results and pictures as the JSON that the page draws from."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from roomscan.jobs.check import waits_for_print
from roomscan.render.hint import hint_stages
from roomscan.render.pens import ANSWER, PENCIL, SECOND_ANSWER, Pen
from roomscan.render.shapes import Written, clean_shapes, result_shapes
from roomscan.render.view import view_of
from roomscan.result import Place, Result
from roomscan.skipped import Skipped, SkipReason
from roomscan.web.drawings import shape_views
from roomscan.web.reveals import Reveal, reveal_shapes
from roomscan.web.summary import summarise
from solver import Puzzle
from vision.draw.shapes import Shape

if TYPE_CHECKING:
    from vision.arrays import Array

PICTURE_SIDE = 2400  # pixels along the longer side of the copy that the page shows and saves
CROP_CELL, CROP_SIDE = 80, 1600  # pixels a cell of a flattened grid, and at most along its longer side
CROP_MARGIN = 0.5  # cells, as in a collection's crops
JPEG_QUALITY = 85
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
        view |= _hint_view(result, blue, pen)
    if result.place:
        view["written"] = [[*cell, digit] for cell, digit in result.place.written.items()]
    for record, doubt in zip(view["doubts"], result.doubts, strict=True):
        if waits_for_print(doubt, result.doubts):
            record["waits"] = True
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


def _hint_view(result: Result, blue: bool, pen: Pen) -> dict[str, Any]:
    """The stages of the last step. Each is drawn over the picture, or over `ground` where there is none."""
    bare = replace(result, steps=(), mistakes=())
    views = [
        {
            "name": stage.name,
            "words": stage.caption.paragraphs,
            "key": [{"text": text, "shapes": shape_views(sample)} for sample, text in stage.caption.key],
            "overlay": shape_views([*_overlay(bare, blue), *stage.shapes]),
            "focus": stage.focus,
        }
        for stage in (hint_stages(result, pen) if result.steps else ())
    ]
    ground = None if result.place else shape_views(clean_shapes(bare))
    return {"stages": views, "ground": ground, "more_steps": _has_more_steps(result)}


def _has_more_steps(result: Result) -> bool:
    """Whether the steps came to an end only because no more were asked for."""
    if result.mistakes or len(result.steps) < result.request.steps:
        return False
    settled = {cell for step in result.steps for cell in step.cells}
    return not settled.issuperset(result.missing)


def place_view(place: Place, picture: Array) -> dict[str, Any]:
    mesh = place.mesh
    crop = mesh.flatten(picture, 2 * (min(CROP_CELL, CROP_SIDE // max(mesh.rows, mesh.cols)) // 2), CROP_MARGIN)
    return {
        "mesh": mesh.points.astype(float).round(1).tolist(),
        "blue": bool(place.blue),
        "crop": _jpeg(crop),
    }


def picture_view(picture: Array, profile: bytes | None = None) -> dict[str, Any]:
    """A copy that any browser can show, with the size of the original, in which places are given."""
    import cv2

    height, width = picture.shape[:2]
    if (scale := PICTURE_SIDE / max(height, width)) < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return {"width": width, "height": height, "src": _jpeg(picture, profile)}


def data_url(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + b64encode(jpeg).decode()


def _jpeg(picture: Array, profile: bytes | None = None) -> str:
    import cv2

    if profile:
        from vision.draw.profile import encode_with_profile

        return data_url(encode_with_profile(picture, ".jpg", profile))
    return data_url(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes())

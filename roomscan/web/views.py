"""Results and pictures as the JSON that the page draws from."""

from __future__ import annotations

from base64 import b64encode
from typing import TYPE_CHECKING, Any

from roomscan.render.pens import PENCIL
from roomscan.render.shapes import clean_shapes, result_shapes
from roomscan.render.view import view_of
from roomscan.result import Place, Result
from vision.draw.shapes import Label, Shape

if TYPE_CHECKING:
    from vision.arrays import Array

PICTURE_SIDE = 2400  # pixels along the longer side of the copy that the page shows and saves
CROP_CELL, CROP_SIDE = 80, 1600  # pixels a cell of a flattened grid, and at most along its longer side
CROP_MARGIN = 0.5  # cells, as in a collection's crops
JPEG_QUALITY = 85


def result_view(result: Result, blue: bool) -> dict[str, Any]:
    """The puzzle's JSON with what to draw. A hint or a check has no solution in it, unless revealed."""
    shown = view_of(result)
    view = result.to_dict() | {"solution": shown.solution, "settled": shown.settled}
    if result.request.reads_marks:
        view |= {"missing": shown.missing, "missing_count": len(result.missing)}
    # A corrected puzzle has no place, yet is drawn on its picture, where the marks are already written.
    overlay = (shape for shape in result_shapes(result, blue) if shape.role != PENCIL.role)
    board = None if result.place else [_shape_view(shape) for shape in clean_shapes(result)]
    return view | {"overlay": [_shape_view(shape) for shape in overlay], "board": board}


def place_view(place: Place, picture: Array) -> dict[str, Any]:
    mesh = place.mesh
    crop = mesh.flatten(picture, 2 * (min(CROP_CELL, CROP_SIDE // max(mesh.rows, mesh.cols)) // 2), CROP_MARGIN)
    return {
        "mesh": mesh.points.astype(float).round(1).tolist(),
        "blue": bool(place.blue),
        "crop": _jpeg(crop),
    }


def picture_view(picture: Array) -> dict[str, Any]:
    """A copy that any browser can show, with the size of the original, in which places are given."""
    import cv2

    height, width = picture.shape[:2]
    if (scale := PICTURE_SIDE / max(height, width)) < 1:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return {"width": width, "height": height, "src": _jpeg(picture)}


def data_url(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + b64encode(jpeg).decode()


def _jpeg(picture: Array) -> str:
    import cv2

    return data_url(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes())


def _shape_view(shape: Shape) -> dict[str, Any]:
    colour = "#" + bytes(shape.colour).hex()
    if isinstance(shape, Label):
        return {
            "text": shape.text,
            "middle": shape.middle,
            "height": shape.height,
            "colour": colour,
            "role": shape.role,
        }
    points = [(round(x, 3), round(y, 3)) for x, y in shape.points]
    return {"points": points, "width": shape.width, "opacity": shape.opacity, "colour": colour, "role": shape.role}

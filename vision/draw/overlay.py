"""Draw shapes on a picture through a mesh, so that they bend with the page."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.draw.shapes import BACKING, Colour, Label, Shape, Stroke
from vision.mesh import Mesh

Combine = Callable[[Array, Array], Array]
SUBPIXEL_BITS = 4
DIGIT_HEIGHT = 0.72  # of the font's size
TYPE_WEIGHT = 0.02  # of the font's size, added around each glyph of Pillow's rather light built-in font
DARK_PAPER = 70  # grey level under which colours are lightened to show


def draw(picture: Array, mesh: Mesh, shapes: Iterable[Shape]) -> None:
    """Paint on a BGR picture in place. Pixels that no shape covers are not touched."""
    cell, dark = mesh.cell_size, _is_dark(picture, mesh)
    for shape in shapes:
        colour = _for_dark_paper(shape) if dark else shape.colour
        if isinstance(shape, Label):
            _blend(picture, *_label_mask(mesh, shape, cell), colour, 1.0, None)
        else:
            # A translucent fill acts like a highlighter: the print under it keeps its full strength.
            combine = None if shape.opacity == 1 else np.maximum if dark else np.minimum
            _blend(picture, *_stroke_mask(mesh, shape, cell), colour, shape.opacity, combine)


def blank_page(rows: int, cols: int, cell: int) -> tuple[Array, Mesh]:
    """White paper with room for a grid, and the mesh to draw it through."""
    points = np.dstack(np.meshgrid(np.arange(cols + 1.0), np.arange(rows + 1.0))) * cell + cell // 2
    return np.full(((rows + 1) * cell, (cols + 1) * cell, 3), 255, np.uint8), Mesh(points)


def encode(picture: Array, suffix: str) -> bytes:
    """The picture as a file of the kind that `suffix` names, without any metadata. ValueError if it cannot be."""
    options = [cv2.IMWRITE_JPEG_QUALITY, 92] if suffix in (".jpg", ".jpeg") else []
    try:
        done, data = cv2.imencode(suffix, picture, options)
    except cv2.error:
        done = False
    if not done:
        raise ValueError(f"a picture of {picture.shape[1]} x {picture.shape[0]} pixels cannot be saved as {suffix}")
    return data.tobytes()


def _is_dark(picture: Array, mesh: Mesh) -> bool:
    """Whether the grid is light on dark; a dim photo has dark paper too, but darker lines."""
    cells, lines = (
        picture[tuple(np.clip(np.round(p.reshape(-1, 2)[:, ::-1]).astype(int), 0, np.array(picture.shape[:2]) - 1).T)]
        for p in (mesh.centres, mesh.points)
    )
    return bool(np.median(cells) < min(DARK_PAPER, lines.mean()))


def _for_dark_paper(shape: Shape) -> Colour:
    if shape.role == BACKING:
        return 0, 0, 0
    red, green, blue = (value + (255 - value) * 11 // 20 for value in shape.colour)
    return red, green, blue


@lru_cache(maxsize=256)
def _type(text: str, height: int) -> Array:
    from PIL import Image, ImageDraw, ImageFont  # here, since the app has no Pillow

    size = height / DIGIT_HEIGHT
    font, weight = ImageFont.load_default(size), round(size * TYPE_WEIGHT)
    left, top, right, bottom = (int(side) for side in font.getbbox(text, stroke_width=weight))
    canvas = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(canvas).text((2 - left, 2 - top), text, 255, font, stroke_width=weight)
    return np.asarray(canvas)


def _label_mask(mesh: Mesh, label: Label, cell: float) -> tuple[Array, Array]:
    fine = 1 if label.height * cell > 60 else 3  # small type is drawn large and averaged down
    height = max(8, round(label.height * cell * fine))
    ink = _type(label.text, height)
    box = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * ink.shape[::-1]
    quad = mesh.place((box - box.mean(0)) * label.height / height + label.middle)
    corner = np.floor(quad.min(0)).astype(int)
    size = np.ceil(quad.max(0)).astype(int) - corner + 1
    view = cv2.getPerspectiveTransform(
        (box - 0.5).astype(np.float32), ((quad - corner + 0.5) * fine - 0.5).astype(np.float32)
    )
    mask = cv2.warpPerspective(ink, view, tuple(size * fine))
    return cv2.resize(mask, tuple(size), interpolation=cv2.INTER_AREA), corner


def _stroke_mask(mesh: Mesh, stroke: Stroke, cell: float) -> tuple[Array, Array]:
    fine = 1 if cell > 80 else 3
    points, width = mesh.place(np.array(stroke.points, float)), stroke.width * cell
    corner = np.floor(points.min(0) - width - 1).astype(int)
    size = np.ceil(points.max(0) + width + 2).astype(int) - corner
    mask = np.zeros(size[::-1] * fine, np.uint8)
    path = [np.round(((points - corner + 0.5) * fine - 0.5) * 2**SUBPIXEL_BITS).astype(np.int32)]
    if stroke.width:
        cv2.polylines(mask, path, False, (255,), max(1, round(width * fine) - 1), cv2.LINE_AA, SUBPIXEL_BITS)
    else:
        cv2.fillPoly(mask, path, (255,), cv2.LINE_AA, SUBPIXEL_BITS)
    return cv2.resize(mask, tuple(size), interpolation=cv2.INTER_AREA), corner


def _blend(picture: Array, mask: Array, corner: Array, colour: Colour, opacity: float, combine: Combine | None) -> None:
    x0, y0 = np.maximum(corner, 0)
    x1, y1 = np.minimum(corner + mask.shape[::-1], picture.shape[1::-1])
    if x0 < x1 and y0 < y1:
        cover = mask[y0 - corner[1] : y1 - corner[1], x0 - corner[0] : x1 - corner[0]] * np.float32(opacity / 255)
        below = picture[y0:y1, x0:x1]
        paint = cv2.merge([np.full(cover.shape, value, np.uint8) for value in colour[::-1]])
        below[:] = cv2.blendLinear(paint if combine is None else combine(paint, below), below, cover, 1 - cover)

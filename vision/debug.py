"""A picture of each stage, for `--debug`."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array
from vision.cells.board import CELL, PAD
from vision.cells.glyphs import BLANK, PLAIN, PRINTED, SYMBOLS
from vision.grid.crossings import even_light, find_crossings
from vision.grid.seeds import OVERVIEW
from vision.network import sigmoid
from vision.reading import Reading

ZOOM = 2
RED, GREEN, BLUE = (0, 0, 230), (0, 160, 0), (230, 80, 0)


def stage_pictures(picture: Array, readings: list[Reading]) -> Iterator[tuple[str, Array]]:
    """Each stage's name and its picture."""
    scale = min(1.0, (OVERVIEW / (picture.size / 3)) ** 0.5)
    small = cv2.resize(
        picture,
        np.ceil(np.array(picture.shape[1::-1]) * scale).astype(int).tolist(),
        interpolation=cv2.INTER_AREA,
    )
    yield "1-page", small
    yield "2-crossings", _crossings(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))
    meshes = small.copy()
    for reading in readings:
        points = (reading.mesh.scaled(scale).points * 16).astype(np.int32)
        lines = [np.ascontiguousarray(line) for line in (*points, *points.transpose(1, 0, 2))]
        cv2.polylines(meshes, lines, False, RED, 1, cv2.LINE_AA, 4)
        cv2.circle(meshes, (points[0, 0] // 16).tolist(), 6, GREEN, -1)
    yield "3-meshes", meshes
    for number, reading in enumerate(readings, 1):
        board = cv2.resize(reading.board.colour, None, fx=ZOOM, fy=ZOOM, interpolation=cv2.INTER_CUBIC)
        yield f"4-board-{number}", board
        yield f"5-borders-{number}", _borders(board.copy(), reading)
        yield f"6-glyphs-{number}", _glyphs(board.copy(), reading)


def _crossings(grey: Array) -> Array:
    view: Array = cv2.cvtColor((even_light(grey) * 60 + 135).clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    found = find_crossings(grey)
    for points, colour in ((found.vertices, RED), (found.centres, BLUE)):
        for point in points.round().astype(int).tolist():
            cv2.circle(view, point, 2, colour, -1)
    return view


def _at(row: float, col: float) -> tuple[int, int]:
    return round((PAD + col * CELL) * ZOOM), round((PAD + row * CELL) * ZOOM)


def _borders(view: Array, reading: Reading) -> Array:
    """A dot on each edge: red for bold, blue for thin, and the larger the less sure."""
    for odds, (down, across) in ((reading.right, (0.5, 1.0)), (reading.below, (1.0, 0.5))):
        for (r, c), value in np.ndenumerate(odds):
            radius = 3 + round(16 * float(sigmoid(np.asarray(-abs(value) / 2))))
            cv2.circle(view, _at(r + down, c + across), radius, RED if value > 0 else BLUE, -1, cv2.LINE_AA)
    return view


def _glyphs(view: Array, reading: Reading) -> Array:
    """What each cell reads as and its percentage: red for print, blue for writing, green for shading."""
    glyphs = reading.glyphs
    for r, c in np.ndindex(reading.board.shape):
        kind, shade = glyphs.kind[r, c].argmax(), glyphs.shade[r, c].argmax()
        if kind != BLANK:
            share = np.exp(glyphs.kind[r, c].max() + glyphs.symbol[r, c].max())
            text = f"{SYMBOLS[glyphs.symbol[r, c].argmax()]} {share:.0%}"
            cv2.putText(view, text, _at(r + 0.95, c + 0.05), 0, 0.4, RED if kind == PRINTED else BLUE, 1, cv2.LINE_AA)
        if shade != PLAIN:
            cv2.putText(view, " .#"[shade], _at(r + 0.3, c + 0.75), 0, 0.5, GREEN, 2, cv2.LINE_AA)
    return view

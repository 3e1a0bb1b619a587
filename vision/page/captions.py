"""Read the line of text next to each grid, with Tesseract."""

from __future__ import annotations

import cv2
import numpy as np

from vision.arrays import Array
from vision.mesh import Mesh
from vision.tesseract import TEXT_HEIGHT, read_lines

GRID_WIDTH = 800  # pixels; captions are sized to the grid rather than to its cells
REACH = 0.25  # of the grid's width; how far from the frame a caption may stand
SMALLEST_TEXT = 9  # pixels


def read_captions(picture: Array, meshes: list[Mesh]) -> list[tuple[str, str]]:
    """The text just above and just below each grid, read in one call."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    lines = [line for mesh in meshes for line in _nearest_lines(grey, mesh, meshes)]
    texts = [" ".join(word.text for word in words) for words in read_lines(lines)]
    return list(zip(texts[::2], texts[1::2], strict=True))


def _nearest_lines(grey: Array, mesh: Mesh, meshes: list[Mesh]) -> tuple[Array, Array]:
    cell = max(8, GRID_WIDTH // mesh.cols)
    margin = max(1.6, REACH * mesh.cols)
    pad = round(margin * cell)
    side = slice(pad - cell // 3, pad + mesh.cols * cell + cell // 3)
    others = np.zeros_like(grey)
    for other in meshes:
        frame = [other.outline.astype(np.int32)]
        cv2.polylines(cv2.fillPoly(others, frame, (255,)), frame, True, (255,), max(2, round(other.cell_size * 0.22)))
    flat, hidden = (mesh.flatten(layer, cell, margin)[:, side] for layer in (grey, others))
    lines = []
    for rows, step in ((slice(0, pad), -1), (slice(-pad, None), 1)):
        strip = flat[rows]
        strip = cv2.divide(strip, cv2.morphologyEx(strip, cv2.MORPH_CLOSE, np.ones((41, 41), np.uint8)), scale=255)
        strip[hidden[rows] > 0] = 255
        lines.append(_first_line(strip[::step])[::step])
    return lines[0], lines[1]


def _first_line(strip: Array) -> Array:
    """The first band of text from the top of an evenly lit strip, scaled for reading; empty if there is none."""
    ink = strip < min(180, (255 + int(strip.min())) // 2)
    rows = np.flatnonzero(np.diff(ink.sum(1) > 1, prepend=False, append=False)).reshape(-1, 2)
    for top, bottom in rows:
        if bottom - top >= SMALLEST_TEXT:
            left, right = np.flatnonzero(ink[top:bottom].any(0))[[0, -1]]
            band = strip[max(0, top - 3) : bottom + 3, max(0, left - 4) : right + 5]
            scale = TEXT_HEIGHT / (bottom - top)
            band = cv2.resize(
                band, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
            )
            return np.asarray(
                np.clip((band.astype(np.float32) - band.min()) * 255 / max(1, 230 - int(band.min())), 0, 255),
                np.uint8,
            )
    return np.zeros((0, 0), np.uint8)

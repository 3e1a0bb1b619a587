"""A few words on the picture itself, beside their grid."""

from __future__ import annotations

import numpy as np

from vision.draw.shapes import BACKING, Colour, Label, Shape, Stroke
from vision.mesh import Mesh

LETTER_WIDTH, BOX_HEIGHT = 0.78, 1.9  # of the height of the type
TYPE_SHARE = 0.045  # of the grid's width: the height of the type, unless the words are too long for that
CLEARANCE = 0.12  # cells between the frame and the box
THIN = 0.13  # cells; the height of type that can lie on the frame and hide little


def banner(size: tuple[int, int], mesh: Mesh, text: str, colour: Colour) -> list[Shape]:
    """A box above the grid, else below it, else on its lower frame, whichever lies in a picture of (height, width)."""
    letters = LETTER_WIDTH * (len(text) + 2)
    height = mesh.cols * min(TYPE_SHARE, 1 / letters)
    away = CLEARANCE + height * BOX_HEIGHT / 2
    thin = min(height, THIN)
    for down, tall in ((-away, height), (mesh.rows + away, height), (mesh.rows - thin * BOX_HEIGHT / 2, thin)):
        middle = mesh.cols / 2, down
        box = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) * [letters, BOX_HEIGHT] * tall / 2 + middle
        if ((pixels := mesh.place(box)) >= 0).all() and (pixels < size[::-1]).all():
            break
    corners = tuple((x, y) for x, y in box.tolist())
    return [
        Stroke(corners, (255, 255, 255), role=BACKING),
        Stroke(corners, colour, tall / 8, role="verdict"),
        Label(text, middle, tall, colour, "verdict"),
    ]

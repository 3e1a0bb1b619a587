"""Pages that someone has worked on, drawn for a test."""

import json

import numpy as np

from tests.support import label, printed
from training.samples import HAND
from training.simulator.canvas import resized, stamp_centred
from vision.draw.shapes import Label, Stroke

BLUE = np.array([0.65, 0.25, 0.15])  # blue, green, red; the other colours are red, green, blue
BIRO, RED, GREY = (35, 55, 160), (205, 30, 35), (140, 140, 140)


def _circle(radius):
    return [[(radius * np.cos(angle), radius * np.sin(angle)) for angle in np.linspace(0, 6.4, 24)]]


def _cross(reach):
    return [[(-reach, -reach), (reach, reach)], [(-reach, reach), (reach, -reach)]]


# Pen paths as (across, down) in cells from the middle.
SIGNS = {
    "scribble": [[(x, 0.32 * (-1) ** step) for step, x in enumerate(np.linspace(-0.3, 0.3, 19))]],
    "slash": _cross(0.36)[1:],
    "cross": _cross(0.32),
    "ring": _circle(0.32),
    "star": [[(0.38 * np.sin(angle), -0.38 * np.cos(angle)) for angle in np.arange(6) * 0.8 * np.pi]],
    "crown": [[(-0.28, 0.25), (-0.34, -0.25), (-0.15, 0), (0, -0.3), (0.15, 0), (0.34, -0.25), (0.28, 0.25)]],
    "bars": [[(-0.3, level), (0.3, level - 0.04)] for level in (-0.1, 0.02, 0.14)],
    "large cross": _cross(0.48),
    "zed": [[(-0.28, -0.3), (0.28, -0.3), (-0.28, 0.3), (0.28, 0.3)]],
    "box": [[(-0.28, -0.28), (0.28, -0.28), (0.28, 0.28), (-0.28, 0.28), (-0.28, -0.28)]],
    "caret": [[(-0.13, 0.1), (0, -0.12), (0.13, 0.1)]],
    "dot": _circle(0.035),
    "dash": [[(-0.2, 0), (0.2, 0)]],
    "small cross": _cross(0.12),
}


def cells_of(name, value):
    """The cells with a value in a sample's solution."""
    return [(r, c) for r, c in np.argwhere(np.array(label(name)["solution"]) == value).tolist()]


def open_cells(original):
    return [cell for room in original.room_cells for cell in room if cell not in original.clue_cells]


def signs(sign, cells, colour=BIRO):
    """Shapes of one sign, by a slightly unsteady hand."""
    rng = np.random.default_rng(0)
    for r, c in cells:
        middle = np.array([c, r]) + 0.5 + rng.normal(0, 0.015, 2)
        for path in SIGNS[sign]:
            yield Stroke(tuple(map(tuple, np.array(path) * rng.uniform(0.95, 1.05) + middle)), colour, 0.06)


def fills(cells, colour, inset=0.0):
    for r, c in cells:
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (1 - 2 * inset) + inset + [c, r]
        yield Stroke(tuple(map(tuple, corners)), colour)


def digits(values, colour, height=0.5, place=(0.5, 0.5)):
    return [Label(str(value), (c + place[0], r + place[1]), height, colour) for (r, c), value in values.items()]


def handwritten(original, marks, seed=0, colour=BLUE, scale=0.72, place=(0, 0)):
    """The printed puzzle with digits written in, `place` cells from their cells' middles."""
    rng = np.random.default_rng(seed)
    page = printed(original, 64)[0].astype(np.float32) / 255
    for (r, c), digit in marks.items():
        stamp_centred(page, resized(HAND.write(rng, digit), scale), *64 * (np.array([c, r]) + 1 + place), colour)
    return (page * 255).astype(np.uint8)


def as_json(name, marks, **more):
    """A sample with an answer, as text."""
    return json.dumps(label(name) | {"marks": marks} | more).encode()


def marked(result, value):
    return [(r, c) for r, row in enumerate(result.marks) for c, mark in enumerate(row) if mark == value]

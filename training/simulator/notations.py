"""The ways in which people mark black and white cells. Paths are (x, y) in cells from the cell's middle."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from training.simulator.canvas import Rng, chance, clouds, stamp, strokes, tint
from training.simulator.hands import FORMS, rounded
from training.simulator.layouts import Cell, Layout
from training.simulator.marking import Pen, random_pen, shade_cells
from training.simulator.printing import Print, Style
from training.simulator.strikes import cancel_mark
from vision.arrays import Array

BLACKS = {
    "shading": 0.1,
    "fill": 0.1,
    "scribble": 0.14,
    "highlighter": 0.13,
    "slash": 0.12,
    "cross": 0.16,
    "ring": 0.1,
    "blob": 0.07,
    "star": 0.08,
}
WHITES = {"none": 0.2, "dot": 0.22, "dash": 0.12, "ring": 0.14, "small ring": 0.07, "small cross": 0.1, "lines": 0.15}
HIGHLIGHTERS = (0.2, 0.95, 1), (0.35, 0.95, 0.5), (0.8, 0.55, 1), (0.3, 0.7, 1), (1, 0.8, 0.5)
DOODLES = "cross", "cross", "star", "square", "framed", "strokes"
RED_PEN = np.array([0.18, 0.15, 0.75])


@dataclass(frozen=True)
class Notation:
    black: str
    white: str


HELD_OUT = Notation("triangle", "dot"), Notation("spiral", "tick")  # no network sees a triangle, a spiral or a tick
# No network sees these six either, and nothing was tuned on them. Each is a list of pen paths.
UNSEEN_SIGNS: dict[str, list[Any]] = {
    "heart": [[(0, 0.33), (0.33 * x, -0.08), (0.27 * x, -0.28), (0.1 * x, -0.3), (0, -0.12)] for x in (-1, 1)],
    "hourglass": [[(-0.27, -0.32), (0.27, -0.32), (-0.27, 0.32), (0.27, 0.32), (-0.27, -0.32)]],
    "arrow": [[(0, 0.35), (0, -0.35)], [(-0.24, -0.08), (0, -0.35), (0.24, -0.08)]],
    "bolt": [[(0.15, -0.37), (-0.2, 0.03), (0.2, -0.03), (-0.15, 0.37)]],
    "wave": [[(x, 0.16 * np.sin(x * 14)) for x in np.linspace(-0.36, 0.36, 25)]],
    "letter B": [
        [(-0.2, 0.33), (-0.2, -0.33), (0.1, -0.3), (0.17, -0.15), (-0.1, 0), (0.2, 0.1), (0.17, 0.3), (-0.2, 0.33)]
    ],
}


def random_notation(rng: Rng) -> Notation:
    black, white = (str(rng.choice(list(kinds), p=list(kinds.values()))) for kinds in (BLACKS, WHITES))
    return Notation(black, "dot" if white.endswith(black) else white)


def mark_cells(rng: Rng, grid: Print, layout: Layout, style: Style, notation: Notation, messy: bool = False) -> None:
    """Mark the black and white cells. A `messy` solver also cancels a mark, rubs one out or doodles."""
    pen = Pen(RED_PEN * rng.uniform(0.7, 1.2), 0.1) if chance(rng, 0.15) else random_pen(rng)
    nib = rng.uniform(0.025, 0.07)
    blacks, whites = ([cell for cell, mark in layout.marks.items() if mark == value] for value in (1, 0))
    if notation.black in ("shading", "fill"):
        only_blacks = replace(layout, marks=dict.fromkeys(blacks, 1))
        shade_cells(rng, grid, only_blacks, style, notation.black == "fill", ("scribble", "hatch", "solid"))
    elif notation.black == "highlighter":
        _highlight(rng, grid, blacks)
    elif notation.black == "tint":
        _tint(rng, grid, blacks, layout.rooms)
    else:
        spare = [cell for cell in _unused(layout) if chance(rng, 0.12)] if messy else []
        habit = _draw(rng, grid, blacks + spare[::2], notation.black, pen, nib)
        for cell in spare[::2]:
            cancel_mark(rng, grid, cell, pen, shaded=notation.black in ("scribble", "blob"))
        if spare[1::2]:
            rubbed_out = Pen(1 - (1 - pen.colour) * rng.uniform(0.08, 0.28), pen.grain)
            _draw(rng, grid, spare[1::2], notation.black, rubbed_out, nib, habit=habit)
    if messy and len(blacks) > 5 and notation.black in ("shading", "scribble", "highlighter", "slash"):
        doodle(rng, grid, layout, pen, ("square", "framed", "star"))
    if notation.white == "lines":
        _ink(rng, grid, _lines(rng, whites), pen, nib)
    elif notation.white != "none":
        beside = notation.white != "ring" and style.clue_place is not None and chance(rng, 0.6)
        _draw(rng, grid, whites, notation.white, pen, nib, frozenset(layout.clues if beside else ()))


def doodle(rng: Rng, grid: Print, layout: Layout, pen: Pen, kinds: tuple[str, ...] = DOODLES) -> None:
    """Draw a large sign of no meaning in one or two cells that hold nothing."""
    free = [cell for cell in _unused(layout) if cell not in grid.extras]
    for index in rng.permutation(len(free))[: rng.integers(1, 3)]:
        _draw(rng, grid, [free[index]], str(rng.choice(kinds)), pen, rng.uniform(0.03, 0.07))
        grid.extras[free[index]] = "foreign"


def _unused(layout: Layout) -> list[Cell]:
    return [(r, c) for r, c in np.ndindex(layout.rooms.shape) if (r, c) not in layout.marks | layout.clues]


def _tint(rng: Rng, grid: Print, cells: list[Cell], rooms: Array) -> None:
    """Even, pale fills as in a printed answer: in one colour, or in one for each room, as tetrominoes are."""
    palette = [tint(rng, rng.uniform(0.15, 0.6)) * rng.uniform(0.75, 1) for _ in range(rng.choice([1, 4, 4]))]
    for r, c in cells:
        area = grid.canvas[int(grid.ys[r]) : int(grid.ys[r + 1]), int(grid.xs[c]) : int(grid.xs[c + 1])]
        area *= palette[rooms[r, c] % len(palette)].astype(np.float32)


def _draw(
    rng: Rng,
    grid: Print,
    cells: list[Cell],
    kind: str,
    pen: Pen,
    nib: float,
    aside: frozenset[Cell] = frozenset(),
    habit: int | None = None,
) -> int:
    """One kind of mark, alike in all `cells` but for the hand's unsteadiness. In those `aside` it avoids the middle.

    Returns the `habit`, which gives the same shape again.
    """
    habit, size, shake = habit or int(rng.integers(1 << 30)), rng.uniform(0.8, 1.15), rng.uniform(0.01, 0.05)
    if kind == "dot":
        nib = rng.uniform(0.07, 0.2)
    elif kind in ("scribble", "blob"):
        nib = rng.uniform(0.06, 0.13)
    paths = []
    for r, c in cells:
        warp = np.eye(2) * size + rng.normal(0, shake * 1.6, (2, 2))
        middle = np.array([c, r]) + (0.78 if (r, c) in aside else 0.5) + rng.normal(0, shake, 2)
        for path in _shape(np.random.default_rng(habit), kind):
            paths.append(path @ warp + middle + rng.normal(0, shake / 3, path.shape))
    _ink(rng, grid, paths, pen, nib)
    return habit


def _shape(habit: Rng, kind: str) -> list[Array]:
    """A mark as one writer makes it: the same `habit` gives the same shape."""
    rising = np.array([[-1.0, 1], [0, 0], [1, -1]])
    match kind:
        case "slash":
            stroke = rising * [habit.choice([1, 1, -1]), 1] * habit.uniform(0.3, 0.44)
            return [stroke] if chance(habit, 0.8) else [stroke * 0.8 + [shift, 0] for shift in (-0.13, 0.13)]
        case "cross" | "small cross":
            reach = habit.uniform(0.26, 0.42) if kind == "cross" else habit.uniform(0.09, 0.17)
            return [rising * reach, rising * [-reach, reach]]
        case "ring" | "small ring":
            radius = habit.uniform(0.25, 0.38) if kind == "ring" else habit.uniform(0.09, 0.17)
            return [_round(np.linspace(0, habit.uniform(5.9, 7.2), 20) + habit.uniform(0, 6), radius)]
        case "blob":
            return [_round(np.linspace(0, 38, 90), np.linspace(0, habit.uniform(0.2, 0.34), 90))]
        case "scribble":
            count, long, wide = int(habit.integers(7, 16)), habit.uniform(0.25, 0.4), habit.uniform(0.14, 0.33)
            zigzag = np.column_stack([np.linspace(-wide, wide, count), np.resize([-long, long], count)])
            return [zigzag @ cv2.getRotationMatrix2D((0, 0), habit.uniform(-90, 90), 1)[:, :2]]
        case "star":
            return _star(habit)
        case "dot":
            return [np.zeros((2, 2))]
        case "dash":
            return [np.array([[-1.0, 0], [1, 0]]) * habit.uniform(0.12, 0.28)]
        case "square":
            return [_round(np.arange(5) * np.pi / 2 + habit.choice([0, np.pi / 4]), habit.uniform(0.3, 0.45))]
        case "doodle" | "small doodle":
            reach = 0.38 if kind == "doodle" else 0.2
            return [_doodle(habit) * reach for _ in range(habit.integers(1, 3))]
        case "framed":  # as a crossed ring or box, which must not pass for a clue with a ring around it
            inner = _shape(habit, str(habit.choice(["doodle", "doodle", "cross", "slash", "ring", "star", "dash"])))
            scale = habit.uniform(0.45, 0.85)
            return [*_shape(habit, str(habit.choice(["ring", "ring", "square"]))), *(path * scale for path in inner)]
        case "strokes":  # a few side by side, at times crossed by as many
            places, long = np.linspace(-1, 1, habit.integers(2, 5)) * habit.uniform(0.1, 0.3), habit.uniform(0.25, 0.4)
            angles = habit.uniform(0, 180) + np.array([0, habit.uniform(60, 120)])[: habit.integers(1, 3)]
            turns = [cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2] for angle in angles]
            return [np.array([[place, -long], [place, long]]) @ turn for turn in turns for place in places]
        case "letter" | "small letter":
            reach = habit.uniform(0.26, 0.4) if kind == "letter" else habit.uniform(0.11, 0.2)
            size = np.array([habit.uniform(0.5, 1), 1]) * reach
            return [path * size for path in _letter(habit)]
        case "crown":
            peaks = np.linspace(-1, 1, 2 * habit.integers(3, 5) - 1)
            top = np.column_stack([peaks, np.resize([-0.8, habit.uniform(-0.2, 0.2)], len(peaks))])
            return [np.vstack([top, [[0.8, 0.7], [-0.8, 0.7]], top[:1]]) * habit.uniform(0.28, 0.38)]
        case "triangle":
            return [np.array([[0, -0.34], [0.33, 0.28], [-0.33, 0.28], [0, -0.34]])]
        case "spiral":
            return [_round(np.linspace(0, 15, 50), np.linspace(0.03, 0.37, 50))]
        case "tick":
            return [np.array([[-0.14, 0], [-0.04, 0.12], [0.16, -0.16]])]
    return [np.array(path, float) for path in UNSEEN_SIGNS[kind]]


def _round(angles: Array, radius: Array | float) -> Array:
    return np.column_stack([np.sin(angles) * radius, -np.cos(angles) * radius])


def _doodle(habit: Rng) -> Array:
    """A shape that has no name, angular or round, within -1 to 1."""
    path = habit.uniform(-1, 1, (habit.integers(4, 8), 2))
    if chance(habit, 0.6):
        path = np.asarray(cv2.resize(path, (2, 40), interpolation=cv2.INTER_CUBIC), float)
    return np.asarray((path - path.min(0)) / np.ptp(path, axis=0) * 2 - 1)


def _letter(habit: Rng) -> list[Array]:
    """A sign that may pass for a digit, within -1 to 1: a closed curve, a few straight strokes, or a digit itself."""
    draw = habit.random()
    if draw < 0.25:
        waves = np.linspace(0, 2 * np.pi, 40)[:, None] * np.arange(1, 4)
        weights = habit.normal(0, 1, (6, 2)) * np.tile([1, 0.7, 0.3], 2)[:, None]
        paths = [np.hstack([np.sin(waves), np.cos(waves)]) @ weights]
    elif draw < 0.6:
        corners = (habit.choice(9, habit.integers(3, 6), replace=False) for _ in range(habit.integers(1, 3)))
        paths = [np.column_stack(np.divmod(points, 3)).astype(float) for points in corners]
    else:
        form = str(habit.choice(FORMS[int(habit.integers(2, 10))]))
        paths = [np.array([list(map(float, word)) for word in stroke.split()]) for stroke in form.split("/")]
        axes, signs = habit.permutation(2) if chance(habit, 0.3) else [0, 1], habit.choice([1, 1, -1], 2)
        paths = [rounded(path)[:, axes] * signs for path in paths]
    points = np.vstack(paths)
    return [(path - points.min(0)) / np.maximum(np.ptp(points, axis=0), 1e-6) * 2 - 1 for path in paths]


def _star(habit: Rng) -> list[Array]:
    """An asterisk, a pentagram, or a star in outline or filled."""
    radius, form = habit.uniform(0.3, 0.42), habit.integers(4)
    if form == 0:
        return [_round(np.array([angle, angle + np.pi]), radius) for angle in np.arange(3) * np.pi / 3]
    if form == 1:
        return [_round(np.arange(6) * 0.8 * np.pi, radius)]
    outline = _round(np.arange(11) * 0.2 * np.pi, np.resize([radius, radius * 0.42], 11))
    return [outline] if form == 2 else [outline * share for share in np.linspace(0.05, 1, 12)]


def _lines(rng: Rng, cells: list[Cell]) -> list[Array]:
    """Strokes from each white cell to some of its white neighbours; a dash in one that none reaches."""
    middles = {(r, c): np.array([c, r]) + 0.5 + rng.normal(0, 0.05, 2) for r, c in cells}
    share, joined, paths = rng.uniform(0.4, 0.9), set(), []
    for r, c in cells:
        for other in ((r + 1, c), (r, c + 1)):
            if other in middles and chance(rng, share):
                paths.append(np.array([middles[r, c], middles[other]]))
                joined |= {(r, c), other}
    return paths + [middles[cell] + [[-0.2, 0], [0.2, 0]] for cell in cells if cell not in joined]


def _coverage(grid: Print, paths: list[Array], nib: float) -> Array:
    origin, cell = np.array([grid.xs[0], grid.ys[0]]), np.array([grid.xs[1] - grid.xs[0], grid.ys[1] - grid.ys[0]])
    return strokes([origin + path * cell for path in paths], grid.canvas.shape[:2], nib * cell[1])


def _ink(rng: Rng, grid: Print, paths: list[Array], pen: Pen, nib: float) -> None:
    height, width = grid.canvas.shape[:2]
    pressure = 1 - 0.12 * np.abs(clouds(rng, (height, width), grid.ys[1] - grid.ys[0]))
    pen.put(rng, grid, _coverage(grid, paths, nib) * pressure, width / 2, height / 2)


def _highlight(rng: Rng, grid: Print, cells: list[Cell]) -> None:
    """Broad strokes side by side, darker where they overlap."""
    colour = np.array(HIGHLIGHTERS[rng.integers(len(HIGHLIGHTERS))]) if chance(rng, 0.7) else tint(rng, 0.65) * 0.95
    reach, shake, strength = rng.uniform(0.3, 0.45), rng.uniform(0.005, 0.04), rng.uniform(0.55, 1)
    axes = slice(None, None, int(rng.choice([1, -1])))
    for band in (-0.6, 0, 0.6):
        mask = np.zeros(grid.canvas.shape[:2], np.float32)
        for r, c in cells:
            corners = (np.array([[-1, -0.4], [1, -0.4], [1, 0.4], [-1, 0.4]]) + np.array([0, band]))[:, axes] * reach
            corners += np.array([c, r]) + 0.5 + rng.normal(0, shake, (4, 2))
            pixels = corners * [grid.xs[1] - grid.xs[0], grid.ys[1] - grid.ys[0]] + [grid.xs[0], grid.ys[0]]
            cv2.fillConvexPoly(mask, pixels.astype(np.int32), (strength * rng.uniform(0.85, 1),))
        stamp(grid.canvas, cv2.blur(mask, (3, 3)), 0, 0, colour)

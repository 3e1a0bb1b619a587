"""Fill in a printed grid as people do: digits, notes, rubbings out, shading and dots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.simulator.canvas import Rng, bar, chance, clouds, resized, stamp, stamp_centred, strokes, tint
from training.simulator.hands import HEIGHT, Hand
from training.simulator.layouts import Layout
from training.simulator.printing import Print, Style, print_text
from vision.arrays import Array


@dataclass(frozen=True, eq=False)
class Pen:
    colour: Array
    grain: float  # how unevenly it covers the paper

    def put(self, rng: Rng, grid: Print, mask: Array, x: float, y: float, pressure: float = 1.0) -> None:
        cover = 1 - self.grain * np.abs(clouds(rng, mask.shape, 3))
        stamp_centred(grid.canvas, mask * np.clip(cover * pressure * rng.uniform(0.85, 1.1), 0, 1), x, y, self.colour)


def random_pen(rng: Rng) -> Pen:
    draw = rng.random()
    if draw < 0.5:
        return Pen(np.full(3, rng.uniform(0.15, 0.6)), rng.uniform(0.05, 0.3))
    if draw < 0.8:
        return Pen(np.array([rng.uniform(0.45, 0.8), rng.uniform(0.15, 0.35), rng.uniform(0.05, 0.25)]), 0.1)
    return Pen(np.full(3, rng.uniform(0.05, 0.2)) if draw < 0.92 else tint(rng, 0.8) * 0.7, 0.08)


def write_digits(
    rng: Rng, grid: Print, layout: Layout, hand: Hand, notes: bool, overwriting: float = 0.0, like: Style | None = None
) -> Pen:
    """Write the answers, on some pages among a few `notes`, and a share of them over another digit. Returns the pen.

    A neat writer makes them `like` the print in colour, size and place.
    """
    pen = random_pen(rng)
    cell = min(grid.ys[1] - grid.ys[0], grid.xs[1] - grid.xs[0])
    size, stray = rng.uniform(0.42, 0.86), rng.uniform(0.015, 0.07)
    noting, rubbing, crossing = (rng.choice([0, rate]) for rate in (0.6, 0.35, 0.05))
    noting = noting if notes else 0
    if like:
        pen, size, stray = Pen(like.clue_colour, 0.03), like.clue_height * rng.uniform(0.9, 1.2), 0.015

    def write(number: int, height: float, x: float, y: float, pressure: float = 1.0) -> None:
        ink = hand.write(rng, number)
        scale = height * cell / HEIGHT
        pen.put(rng, grid, resized(ink, scale, min(1, 0.88 * cell / (ink.shape[1] * scale))), x, y, pressure)

    def note(x: float, y: float, pressure: float) -> None:
        count, height = int(rng.choice([1, 2, 2, 2, 3, 4])), rng.uniform(0.17, 0.36)
        spacing = rng.uniform(0.6, 0.85)
        left = rng.uniform(-0.33, max(-0.3, 0.35 - count * height * 0.7))
        top = rng.uniform(-0.32, -0.18) if chance(rng, 0.8) else rng.uniform(-0.2, 0.32)
        if count == 2 and chance(rng, 0.55):  # a large, neat pair tucked into the top left
            height = rng.uniform(0.3, 0.45)
            left, top = rng.uniform(-0.3, -0.2), height / 2 - rng.uniform(0.36, 0.45)
        for i, digit in enumerate(sorted(rng.choice(9, count, replace=False) + 1)):
            across = min(left + i * height * spacing, 0.38)
            write(digit, height * (1 if count < 3 else 0.8), x + across * cell, y + top * cell, pressure)

    for r, c in np.ndindex(layout.rooms.shape):
        if (r, c) in layout.clues:
            continue
        x, y = grid.xs[c : c + 2].mean(), grid.ys[r : r + 2].mean()
        mark = layout.marks.get((r, c))
        if chance(rng, rubbing):
            smudge = cv2.GaussianBlur(np.pad(np.ones((int(cell / 3), int(cell / 2)), np.float32), 12), (0, 0), 5)
            pen.put(rng, grid, smudge, x + rng.normal(0, 0.15) * cell, y - rng.uniform(0, 0.3) * cell, 0.12)
            if chance(rng, 0.5):
                note(x, y, rng.uniform(0.08, 0.3))
            else:
                write(int(rng.integers(1, 10)), size, x, y, rng.uniform(0.05, 0.17))
        height = float(np.clip(size * rng.normal(1, 0.07), 0.38, 1.0))
        if chance(rng, crossing) and (mark or 0) < 10:
            side = rng.choice([-1, 1]) * 0.22 * cell
            write(int(rng.integers(1, 10)), 0.5, x - side, y)
            scrawl = np.column_stack([np.resize([0.1, 0.45], 7), np.linspace(0.05, 0.6, 7)])
            scrawl += rng.normal(0, 0.03, scrawl.shape)
            pen.put(
                rng,
                grid,
                strokes([scrawl * cell], (int(cell * 0.65), int(cell * 0.55)), cell * 0.05),
                x - side,
                y,
            )
            x, height = x + side, min(height, 0.6)
            grid.extras[r, c] = "cancelled" if mark is None else "corrected"
        elif chance(rng, noting if mark is None else noting / 8):
            note(x, y, 1.0 if mark is None else 0.7)
            grid.extras[r, c] = "note"
        if mark is not None and overwriting and chance(rng, overwriting):
            write(int(rng.integers(1, 10)), height * rng.uniform(0.8, 1), x, y, rng.uniform(0.5, 1))
        if mark is not None:
            write(mark, height, x + rng.normal(0, stray) * cell, y + rng.normal(0, stray) * cell)
    return pen


def shade_cells(
    rng: Rng, grid: Print, layout: Layout, style: Style, printed: bool, manners: Sequence[str] = ()
) -> None:
    """Shade in one of `manners`, by default in any, and dot the white cells."""
    pen = random_pen(rng)
    width, cell = int(grid.xs[1] - grid.xs[0]), int(grid.ys[1] - grid.ys[0])
    manner = str(rng.choice(["scribble", "hatch", "solid", "screen"], p=[0.5, 0.15, 0.15, 0.2]))
    if manners:
        manner = str(rng.choice(manners))
    manner = "screen" if printed else manner
    fill = np.full(3, rng.uniform(0, 0.7)) * (tint(rng, 0.5) if chance(rng, 0.2) else 1)
    crosses, rings, dot = chance(rng, 0.3), chance(rng, 0.1), rng.uniform(0.06, 0.17)
    nib, reach, angle = rng.uniform(0.035, 0.11), rng.uniform(0.28, 0.47), rng.uniform(0, np.pi)
    for (r, c), mark in layout.marks.items():
        x, y = grid.xs[c : c + 2].mean(), grid.ys[r : r + 2].mean()
        if mark and manner == "screen":
            area = grid.canvas[int(grid.ys[r]) : int(grid.ys[r + 1]), int(grid.xs[c]) : int(grid.xs[c + 1])]
            np.minimum(area, fill.astype(np.float32), out=area)
            if (r, c) in layout.clues:
                print_text(grid, r, c, str(layout.clues[r, c]), style, np.full(3, float(fill.mean() < 0.48)))
            continue
        if mark:
            paths = _shading(rng, manner, nib, reach, angle + rng.normal(0, 0.3))
        elif crosses:
            paths = [np.array(arm) * dot * 1.2 + rng.normal(0, 0.02, (2, 2)) for arm in _CROSS]
        elif rings:
            angles = np.linspace(0, 6.5, 12)
            paths = [np.column_stack([np.cos(angles), np.sin(angles)]) * dot * 0.7]
        else:
            paths = [rng.normal(0, 0.012, (2, 2))]
        if not mark and (r, c) in layout.clues:
            x, y = x + 0.3 * width, y + 0.3 * cell
        weight = nib if mark else 0.045 if crosses or rings else dot
        mask = strokes([(path + 0.6) * [width, cell] for path in paths], (cell * 6 // 5, width * 6 // 5), weight * cell)
        if mark:
            bounds = np.zeros_like(mask)
            side = min(reach + 0.1, 0.5) + rng.normal(0, 0.025, 4)
            bar(bounds, *((0.6 + side * [-1, -1, 1, 1]) * [width, cell, width, cell]))
            mask *= cv2.blur(bounds, (3, 3))
        pen.put(rng, grid, mask, *(np.array([x, y]) + rng.normal(0, 0.04, 2) * cell))


_CROSS = [[-1, -1], [1, 1]], [[-1, 1], [1, -1]]


def _shading(rng: Rng, manner: str, nib: float, reach: float, angle: float) -> list[Array]:
    """Pen paths about the cell's middle, in cells."""
    if manner != "scribble":
        reach = 0.6  # covers the whole cell, to be trimmed at its lines
    count = int(2 * reach / nib * (2.4 if manner == "solid" else rng.uniform(0.55, 1.6))) + 3
    if manner == "hatch":
        count = 2 * int(rng.integers(5, 10))
    long = 0.7 if manner != "scribble" else rng.uniform(reach * 0.8, 0.55)
    path = np.column_stack([np.linspace(-reach, reach, count), np.resize([-long, long], count)])
    path += rng.normal(0, [0.015, 0.05], path.shape)
    path = path @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    if manner == "hatch":
        return [
            *path.reshape(-1, 2, 2),
            *(path[:, ::-1] * [-1, 1]).reshape(-1, 2, 2)[: count * chance(rng, 0.4)],
        ]
    return [path]


def type_digits(rng: Rng, grid: Print, layout: Layout, style: Style) -> None:
    """Answers entered on a screen: the clues' own type in a second colour."""
    colour = np.array([[0.85, 0.35, 0.1], [0.15, 0.55, 0.1], [0.15, 0.15, 0.8]])[rng.integers(3)]
    for (r, c), mark in layout.marks.items():
        print_text(grid, r, c, str(mark), style, colour)


def type_entries(rng: Rng, grid: Print, layout: Layout, style: Style, font: str) -> None:
    """Answers in a form or a printed solution: set alike, and unlike the clues in colour, size or ground."""
    colour, height = style.clue_colour, style.clue_height
    if style.backing != "none":
        for (r, c), mark in layout.marks.items():
            print_text(grid, r, c, str(mark), style, colour)
        return
    if recoloured := chance(rng, 0.8):
        while np.abs(colour - style.clue_colour).max() < 0.28:
            colour = tint(rng, rng.choice([0, 0.9])) * rng.uniform(0, 0.65)
    if not recoloured or chance(rng, 0.5):
        height = max(height * rng.uniform(0.62, 0.8), 0.3) if height > 0.48 else height * rng.uniform(1.3, 1.6)
    place = tuple(rng.uniform(-1, 1, 2) * (0.8 - height) * 0.4) if chance(rng, 0.4) else style.clue_place
    entries = replace(style, font=font if chance(rng, 0.5) else style.font, clue_height=height, clue_place=place)
    for (r, c), mark in layout.marks.items():
        print_text(grid, r, c, str(mark), entries, colour)


def type_notes(rng: Rng, grid: Print, layout: Layout, style: Style) -> None:
    """Single candidates in the clues' own type, about half as tall, all in one corner or in the middle."""
    place = rng.uniform(0.2, 0.3) * np.array([(-1, -1), (-1, -1), (1, -1), (0, 0), (-1, 1)])[rng.integers(5)]
    notes = replace(style, clue_height=style.clue_height * rng.uniform(0.36, 0.57), clue_place=tuple(place))
    colour, share = style.clue_colour if chance(rng, 0.6) else tint(rng, 0.8) * 0.6, rng.uniform(0.1, 1)
    for r, c in np.ndindex(layout.rooms.shape):
        if (r, c) not in layout.clues | layout.marks and chance(rng, share):
            print_text(grid, r, c, str(rng.integers(1, 7)), notes, colour)
            grid.extras[r, c] = "note"


def add_flaws(rng: Rng, grid: Print) -> None:
    """Specks smaller than any dot, and now and then a crease or a stain."""
    height, width = grid.canvas.shape[:2]
    cell = grid.ys[1] - grid.ys[0]
    if chance(rng, 0.12):
        ends = np.array([[0, 0], [1, 0]]) + np.array([0, 1]) * (rng.random() + rng.normal(0, 0.05, (2, 1)))
        crease = strokes(
            [ends[:, :: rng.choice([1, -1])] * [width, height]],
            (height, width),
            cell * rng.uniform(0.02, 0.1),
        )
        stamp(
            grid.canvas,
            cv2.GaussianBlur(crease, (0, 0), cell * 0.03),
            0,
            0,
            np.full(3, rng.uniform(0.55, 0.9)),
        )
    for _ in range(rng.choice([0, 0, 0, 6])):
        stain = cv2.GaussianBlur(np.pad(np.ones(rng.integers(2, cell / 4 + 3, 2), np.float32), 9), (0, 0), 3)
        stamp(
            grid.canvas,
            stain,
            rng.uniform(0, width),
            rng.uniform(0, height),
            np.full(3, rng.uniform(0.65, 0.9)),
        )
    for _ in range(rng.integers(0, 25)):
        speck = np.full(rng.integers(1, 3, 2), rng.uniform(0.2, 0.8), np.float32)
        stamp(grid.canvas, speck, rng.uniform(0, width), rng.uniform(0, height), np.zeros(3))

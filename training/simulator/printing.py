"""Print a layout in one of many publishers' styles."""

from __future__ import annotations

from dataclasses import dataclass, field

import cv2
import numpy as np

from training.simulator import fonts
from training.simulator.canvas import Rng, bar, chance, clouds, log_uniform, resized, stamp, tint
from training.simulator.layouts import BLOCKED, Cell, Extra, Layout
from vision.arrays import Array

MARGIN = 0.5  # cells of canvas around the frame
FAINTEST_LINE = 0.005  # the ink of a thin line, as the width in cells of a solid black one


@dataclass(frozen=True, eq=False)
class Style:
    """Lengths are shares of a cell's height, colours are BGR from 0 to 1."""

    font: str
    aspect: float  # a cell's width over its height
    thin: float
    bold: float
    frame: float
    thin_strength: float
    dashes: tuple[int, float] | None  # how many to an edge, and the share that is inked
    line_colour: Array
    clue_colour: Array
    clue_height: float
    clue_stretch: float
    clue_slant: float
    clue_place: tuple[float, float] | None  # offset from the middle; None for a corner
    clue_corner: tuple[int, int]  # (0, 0) is the top left and (1, 0) the top right
    fading: float  # the share of clues that are printed much fainter than the rest
    ground: str
    wear: float
    pixels: int = 0  # the size of a bitmap font; 0 for smooth type
    second_colour: Array | None = None  # of about half of the clues
    backing: str = "none"  # what each clue stands on: "cell", "square", "disc", or in a "ring"
    backing_colour: Array | None = None


def plain_style(font: str, shading: bool) -> Style:
    black = np.full(3, 0.08)
    return Style(
        font,
        aspect=1.0,
        thin=0.025,
        bold=0.085,
        frame=0.11,
        thin_strength=0.5,
        dashes=None,
        line_colour=black,
        clue_colour=black,
        clue_height=0.38 if shading else 0.52,
        clue_stretch=1.0,
        clue_slant=0.0,
        clue_place=None if shading else (0.0, 0.0),
        clue_corner=(0, 0),
        fading=0.0,
        ground="none",
        wear=0.0,
    )


def random_style(rng: Rng, font: str, shading: bool, cell: float, harsh: bool) -> Style:
    """A style that can be read at `cell` pixels a cell. `harsh` goes past that, for training."""
    thin = max(log_uniform(rng, 0.012, 0.05), 0.6 / cell)
    strength = 1.0 if chance(rng, 0.45) else rng.uniform(0.15 if harsh else 0.25, 0.8)
    dashes = (int(rng.integers(3, 11)), rng.uniform(0.3, 0.7)) if chance(rng, 0.3) else None
    strength = min(1.0, max(strength, FAINTEST_LINE / thin / (dashes[1] if dashes else 1)))
    least = 1.4 if harsh and chance(rng, 0.4) else 2.0
    ratio = log_uniform(rng, max(1.0, least * strength), 5.0)
    bold = float(np.clip(thin * ratio, 0.03, 0.17))
    ink = np.full(3, rng.uniform(0, 0.18) if chance(rng, 0.88) else rng.uniform(0.3, 0.55))
    line_colour = tint(rng, 0.8) * rng.uniform(0.25, 0.6) if chance(rng, 0.15) else ink
    clue_colour = tint(rng, 0.85) * np.array([0.95, 0.5, 0.95]) * rng.uniform(0.4, 1)
    ground = str(rng.choice(["none", "flat", "rooms", "cells"], p=[0.58, 0.2, 0.14, 0.08]))
    corner = shading and chance(rng, 0.55)
    height = rng.uniform(0.24, 0.45) if corner else rng.uniform(0.33, 0.72)
    slack = (0.8 - height) * 0.13
    return Style(
        font=font,
        aspect=log_uniform(rng, 0.72, 1.4) if chance(rng, 0.12) else 1.0,
        thin=thin,
        bold=bold,
        frame=min(0.2, bold * float(rng.choice([1, 1, 1, 1.4, 1.8, 0.6]))),
        thin_strength=strength,
        dashes=dashes,
        line_colour=line_colour,
        clue_colour=clue_colour if chance(rng, 0.18) else line_colour,
        clue_height=max(height, min(0.5, (6.5 if harsh else 8) / cell)),
        clue_stretch=log_uniform(rng, 0.8, 1.2) if chance(rng, 0.5) else 1.0,
        clue_place=None if corner else (rng.normal(0, slack * 0.7), rng.normal(0, slack)),
        clue_slant=rng.uniform(0.12, 0.22) * chance(rng, 0.03),
        clue_corner=(0, 0) if chance(rng, 0.88) else (1, 0) if chance(rng, 0.7) else (int(rng.integers(2)), 1),
        fading=0.15 * (harsh and chance(rng, 0.1)),
        ground=ground if ink[0] < 0.3 else "none",
        wear=rng.uniform(0, 0.22) if chance(rng, 0.5) else 0.0,
    )


@dataclass(frozen=True, eq=False)
class Print:
    """A printed grid. Lines run along `xs` and `ys`, measured from the canvas's corner in pixels."""

    canvas: Array
    xs: Array
    ys: Array
    extras: dict[Cell, Extra] = field(default_factory=dict)  # filled in by whoever draws one

    def middle(self, cell: Cell) -> Array:
        """The (x, y) of a cell's middle."""
        r, c = cell
        return np.array([self.xs[c : c + 2].mean(), self.ys[r : r + 2].mean()])


def print_grid(rng: Rng, layout: Layout, style: Style, cell: int) -> Print:
    rows, cols = layout.rooms.shape
    pad, width = round(MARGIN * cell), round(cell * style.aspect)
    canvas = np.ones((rows * cell + 2 * pad, cols * width + 2 * pad, 3), np.float32)
    grid = Print(canvas, pad + np.arange(cols + 1) * width + 0.5, pad + np.arange(rows + 1) * cell + 0.5)
    ground = _ground(rng, layout, style).astype(np.float32)
    if style.ground == "vivid cells":
        for r, c in np.argwhere(ground.min(2) < 1).tolist():
            grid.extras[r, c] = "tinted"
    canvas[pad:-pad, pad:-pad] = ground.repeat(cell, 0).repeat(width, 1)
    if style.ground != "none" and cell >= 40 and chance(rng, 0.15):  # tints printed as a screen of dots
        screen = np.outer(*(np.sin(np.arange(n) * 2 * np.pi / (cell / 11)) for n in canvas.shape[:2]))
        canvas -= (1 - canvas) * canvas * screen[..., None].astype(np.float32) * 1.6
    lines = _lines(rng, layout.rooms, style, grid)
    if style.wear:
        lines *= np.clip(1 - style.wear * np.abs(clouds(rng, lines.shape, cell * rng.uniform(0.1, 1))), 0.3, 1)
    if style.backing_colour is not None:
        backing = _backing(rng, style.backing, width, cell)
        for r, c in layout.clues:
            stamp(canvas, backing, grid.xs[c] - 0.5, grid.ys[r] - 0.5, style.backing_colour, opaque=True)
    stamp(canvas, lines, 0, 0, style.line_colour, opaque=True)
    for (r, c), clue in layout.clues.items():
        colour = style.clue_colour
        if style.second_colour is not None and chance(rng, 0.5):
            colour, grid.extras[r, c] = style.second_colour, "recoloured"
        strength = rng.uniform(0.22, 0.6) if chance(rng, style.fading) else 1
        print_text(grid, r, c, str(clue), style, colour, strength)
    return grid


def _backing(rng: Rng, shape: str, width: int, height: int) -> Array:
    """The coverage, over one cell, of what a clue stands on."""
    across, down = np.meshgrid(*((np.arange(n, dtype=np.float32) + 0.5) / n - 0.5 for n in (width, height)))
    reach = 0.6 if shape == "cell" else rng.uniform(0.37, 0.46)
    distance = np.hypot(across, down) if shape in ("disc", "ring") else np.maximum(abs(across), abs(down))
    inside = reach - distance
    if shape == "ring":
        inside = rng.uniform(0.01, 0.025) - abs(inside)
    return np.asarray(np.clip(inside * height + 0.5, 0, 1))


def print_text(grid: Print, r: int, c: int, text: str, style: Style, colour: Array, strength: float = 1.0) -> None:
    width, cell = grid.xs[1] - grid.xs[0], grid.ys[1] - grid.ys[0]
    glyph = fonts.pixel_glyph(style.font, text, style.pixels) if style.pixels else fonts.glyph(style.font, text)
    if lean := round(style.clue_slant * len(glyph)):
        shear = np.array([[1, -style.clue_slant, lean], [0, 1, 0]])
        glyph = cv2.warpAffine(glyph, shear, (glyph.shape[1] + lean, len(glyph)))
    scale = style.clue_height * cell / fonts.HEIGHT
    mask = resized(glyph, scale, min(style.clue_stretch, 0.76 * width / (glyph.shape[1] * scale)))
    if style.clue_place is None:
        inset = (max(style.bold, style.frame) / 2 + 0.04 + style.clue_stretch % 0.06) * cell
        x, y = inset + np.array(style.clue_corner) * (np.array([width, cell]) - mask.shape[::-1] - 2 * inset)
    else:
        x = (width - mask.shape[1]) / 2 + style.clue_place[0] * cell / len(text)
        y = (cell - mask.shape[0]) / 2 + style.clue_place[1] * cell
    stamp(grid.canvas, mask * strength, grid.xs[c] + x, grid.ys[r] + y, colour, opaque=True)


def _ground(rng: Rng, layout: Layout, style: Style) -> Array:
    palette = np.array([tint(rng, rng.uniform(0.1, 0.38)) * rng.uniform(0.9, 1) for _ in range(4)])
    if chance(rng, 0.4):
        palette[0], palette[1] = rng.uniform(0.72, 0.92), 1
    ground = np.ones((*layout.rooms.shape, 3))
    if style.ground == "flat":
        ground[:] = palette[0]
    elif style.ground == "rooms":
        ground = palette[rng.integers(4, size=layout.rooms.max() + 1)[layout.rooms]]
    elif style.ground == "cells" and not layout.shading:
        # Highlighted givens or a highlighted band; kept light, since a dark single cell is shading.
        for cell in layout.clues:
            ground[cell] = 0.5 + palette[0] / 2
        r, c = (rng.integers(n - 1) for n in layout.rooms.shape)
        ground[r : r + rng.integers(1, 4), c : c + 3] = palette[2]
    elif style.ground in ("vivid rooms", "vivid cells"):
        vivid = np.array([tint(rng, rng.choice([0, 0.3, 0.55])) * rng.uniform(0.65, 0.95) for _ in range(5)])
        if style.ground == "vivid rooms":
            ground = vivid[rng.integers(5, size=layout.rooms.max() + 1)[layout.rooms]]
        else:
            tinted = rng.random(layout.rooms.shape) < rng.uniform(0.1, 0.5)
            ground[tinted] = vivid[rng.integers(rng.choice([1, 1, 5]), size=tinted.sum())]
    ground[layout.rooms == BLOCKED] = style.line_colour
    return ground


def _lines(rng: Rng, rooms: Array, style: Style, grid: Print) -> Array:
    cell = grid.ys[1] - grid.ys[0]
    layers = []
    for ids, xs, ys, shape in (
        (rooms, grid.xs, grid.ys, grid.canvas.shape[:2]),
        (rooms.T, grid.ys, grid.xs, grid.canvas.shape[1::-1]),
    ):
        mask = np.zeros(shape, np.float32)
        for x in xs[1:-1]:
            half = style.thin * cell / 2 * (1 + rng.normal(0, style.wear * 0.7))
            bar(mask, x - half, ys[0], x + half, ys[-1])
        mask *= style.thin_strength
        if style.dashes:
            count, share = style.dashes
            phase = (np.arange(shape[0]) - ys[0]) / (ys[1] - ys[0]) * (count + (style.wear > 0.1) * 0.3)
            mask *= ((phase + share / 2) % 1 < share)[:, None]
        half = style.bold * cell / 2
        for r, c in np.argwhere(ids[:, 1:] != ids[:, :-1]):
            bar(mask, xs[c + 1] - half, ys[r] - half, xs[c + 1] + half, ys[r + 1] + half)
        half = style.frame * cell / 2
        for x in xs[[0, -1]]:
            bar(mask, x - half, ys[0] - half, x + half, ys[-1] + half)
        layers.append(mask)
    return cv2.max(layers[0], cv2.transpose(layers[1]))

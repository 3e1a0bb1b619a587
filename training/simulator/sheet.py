"""Set printed grids on a page, among captions, text, tables, crosswords and print from the other side."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from training.simulator import fonts
from training.simulator.canvas import Rng, bar, chance, resized, stamp, tint
from training.simulator.layouts import BLOCKED, Cell, Extra, Layout
from training.simulator.printing import Print, Style, print_grid
from vision.arrays import Array
from vision.mesh import Mesh

WORDS = "each room holds numbers from 1 to its size and equal ones keep apart Shade 25 cells Easy Hard by 2014 HILL"


@dataclass(frozen=True, eq=False)
class Sheet:
    canvas: Array
    meshes: list[Mesh]  # of the grids that were given, then of other lattices on the page
    detail: float = 1.0  # the smallest print's height in cells
    smooth: bool = True  # whether a screenshot is resampled; if not, it has the canvas's own pixels
    extras: dict[Cell, Extra] = field(default_factory=dict)  # of the first grid


def set_page(rng: Rng, grids: list[Print], captions: list[str], style: Style, margin: float, clutter: bool) -> Sheet:
    """Lay the grids out in reading order with `margin` cells of page around them."""
    cell = grids[0].ys[1] - grids[0].ys[0]
    across = int(np.ceil(np.sqrt(len(grids))))
    slot = np.max([grid.canvas.shape[1::-1] for grid in grids], 0) + np.array([rng.uniform(0, 1), 1.3]) * cell
    size = slot * [across, -(-len(grids) // across)] + np.array([2 * margin, 2 * margin]) * cell
    canvas = np.ones((int(size[1]), int(size[0]), 3), np.float32)
    meshes = []
    for index, (grid, caption) in enumerate(zip(grids, captions, strict=True)):
        x, y = slot * [index % across, index // across] + np.array([margin, margin + 1.1]) * cell
        meshes.append(_paste(canvas, grid, x, y))
        if caption:
            text = resized(fonts.glyph(style.font, caption), rng.uniform(0.3, 0.6) * cell / fonts.HEIGHT)
            lift = 0.0 if clutter and chance(rng, 0.2) else rng.uniform(0.2, 0.5)
            stamp(canvas, text, x + grid.xs[0], y + grid.ys[0] - lift * cell - len(text), style.line_colour)
    if clutter:
        low = np.min([mesh.points[0, 0] for mesh in meshes], 0)
        high = np.max([mesh.points[-1, -1] for mesh in meshes], 0)
        gaps = rng.uniform(0.3, 1.2, 3) * cell
        for x0, y0, x1, y1 in (
            (0, high[1] + gaps[0], size[0], size[1]),
            (high[0] + gaps[1], 0, size[0], high[1]),
            (0, 0, low[0] - gaps[2], high[1]),
            (low[0], 0, high[0], low[1] - 1.2 * cell),
        ):
            if min(x1 - x0, y1 - y0) > 0.5 * cell:
                meshes += _fill(rng, canvas[int(y0) : int(y1), int(x0) : int(x1)], style, cell, (int(x0), int(y0)))
    return Sheet(canvas, meshes, extras=grids[0].extras)


def show_through(rng: Rng, sheet: Sheet, font: str) -> None:
    """Add the faint mirror image of what is printed overleaf."""
    cell = sheet.meshes[0].cell_size
    back = np.roll(sheet.canvas[:, ::-1], rng.integers(0, int(3 * cell), 2), (0, 1))
    if chance(rng, 0.5):
        back = np.ones_like(back)
        _write_text(rng, back, font, cell * rng.uniform(0.15, 0.5))
        back = back[:, ::-1]
    ghost = cv2.GaussianBlur(np.ascontiguousarray(back[..., 1]), (0, 0), cell * rng.uniform(0.015, 0.05))
    sheet.canvas[:] *= (1 - rng.uniform(0.03, 0.17) * (1 - ghost))[..., None]


def _paste(canvas: Array, grid: Print, x: float, y: float) -> Mesh:
    left, top = int(x), int(y)
    x0, y0 = max(left, 0), max(top, 0)
    part = grid.canvas[y0 - top : canvas.shape[0] - top, x0 - left : canvas.shape[1] - left]
    canvas[y0 : y0 + part.shape[0], x0 : x0 + part.shape[1]] *= part
    return Mesh(np.dstack(np.meshgrid(grid.xs + left - 0.5, grid.ys + top - 0.5)))


def _fill(rng: Rng, area: Array, style: Style, cell: float, origin: tuple[int, int]) -> list[Mesh]:
    """Fill a strip of the margin with something that is no whole puzzle."""
    kind = rng.choice(["blank", "text", "table", "banner", "lattice"], p=[0.15, 0.35, 0.12, 0.13, 0.25])
    if kind in ("text", "table", "banner"):
        _write_text(rng, area, style.font, cell * rng.uniform(0.15, 0.6))
    if kind == "banner":
        area[:] = (1 - area * 0.8 if chance(rng, 0.5) else area) * tint(rng, 0.8)
    elif kind == "table":
        rules = np.zeros(area.shape[:2], np.float32)
        step = cell * rng.uniform(0.4, 1)
        for y in np.arange(0, area.shape[0], step):
            bar(rules, 0, y, area.shape[1], y + style.thin * cell)
        for x in np.cumsum(rng.uniform(2.4, 6, 12) * step) - 2.4 * step:
            bar(rules, x, 0, x + style.thin * cell, area.shape[0])
        stamp(area, rules, 0, 0, style.line_colour)
    elif kind == "lattice":
        small = int(cell if chance(rng, 0.5) else cell * rng.uniform(0.4, 1))
        shape = tuple(int(np.clip(side / small + 1, 3, 10)) for side in area.shape[:2])
        crossword = chance(rng, 0.5)
        rooms = np.where(rng.random(shape) < 0.2, BLOCKED, 0) if crossword else rng.integers(2, size=shape)
        clues: dict[tuple[int, int], int | str] = {
            (r, c): int(rng.integers(1, 10)) for r, c in np.argwhere(rng.random(shape) < (0 if crossword else 0.6))
        }
        grid = print_grid(rng, Layout(rooms, clues, False), replace(style, ground="none"), small)
        x = area.shape[1] - grid.xs[-1] - 3 if origin[0] == 0 and area.shape[0] > area.shape[1] else 3 - grid.xs[0]
        mesh = _paste(area, grid, x, 3 - grid.ys[0])
        inside = (mesh.points > -small / 2) & (mesh.points < np.array(area.shape[1::-1]) + small / 2)
        points = mesh.points[inside[:, 0, 1]][:, inside[0, :, 0]]
        return [Mesh(points + origin)] if min(points.shape[:2]) > 1 else []
    return []


def _write_text(rng: Rng, area: Array, font: str, height: float) -> None:
    words = [resized(fonts.glyph(font, word), height / fonts.HEIGHT) for word in WORDS.split()]
    tallest = max(map(len, words))
    line = np.hstack([np.pad(word, ((tallest - len(word), 0), (0, int(height / 2) + 1))) for word in words])
    line = np.tile(line, area.shape[1] // line.shape[1] + 2)
    for y in np.arange(0, area.shape[0], height * rng.uniform(1.6, 2.4)):
        stamp(area, line, -rng.uniform(0, line.shape[1] - area.shape[1]), y, np.full(3, 0.1))

"""The page simulator: layouts in, a picture and the true place of every grid out."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from training.simulator import camera, fonts, marking
from training.simulator.canvas import Rng, chance
from training.simulator.hands import Hand, pick_hand
from training.simulator.layouts import Layout
from training.simulator.printing import plain_style, print_grid, random_style
from training.simulator.sheet import set_page, show_through
from vision.arrays import Array
from vision.mesh import Mesh


@dataclass(frozen=True)
class Conditions:
    cell: float  # pixels a cell, before foreshortening
    medium: str = "photo"  # or "scan", "screen", or "desk" for a photo in good light
    margin: float = 2.0  # cells of page around the grids
    clutter: bool = True
    training: bool = False  # training fonts and writers, and pictures a little past legible
    plain: bool = False  # black on white, as in a puzzle magazine
    hand: Hand | None = None  # who writes the digits; by default, anyone
    printed_answers: bool = False  # black cells are solid, as a publisher prints them


def random_medium(rng: Rng) -> str:
    return str(rng.choice(["photo", "scan", "screen"], p=[0.7, 0.14, 0.16]))


def simulate(rng: Rng, layouts: list[Layout], conditions: Conditions) -> tuple[Array, list[Mesh]]:
    """A BGR picture, and the meshes of the layouts followed by those of other lattices on the page."""
    screen, training = conditions.medium == "screen", conditions.training
    native = screen and chance(rng, 0.6)
    cell = round(conditions.cell if native else max(40, conditions.cell * 1.15))
    font = fonts.pick_font(rng, f"{fonts.TRAINING} {fonts.COMMON}" if training else fonts.HELD_OUT)
    grids, detail = [], 1.0
    for layout in layouts:
        style = random_style(rng, font, layout.shading, conditions.cell, training)
        style = plain_style(font, layout.shading) if conditions.plain else style
        detail = min(detail, style.clue_height)
        grid = print_grid(rng, layout, style, cell)
        if layout.marks and layout.shading:
            marking.shade_cells(rng, grid, layout, style, conditions.printed_answers)
        elif layout.marks and screen and not training and np.ptp(style.clue_colour) == 0:
            marking.type_digits(rng, grid, layout, style)
        elif layout.marks:
            marking.write_digits(rng, grid, layout, conditions.hand or pick_hand(rng, held_out=not training))
        if not screen and not conditions.plain:
            marking.add_flaws(rng, grid)
        grids.append(grid)
    captions = [layout.caption for layout in layouts]
    sheet = set_page(rng, grids, captions, style, conditions.margin, conditions.clutter)
    if screen:
        return camera.screenshot(rng, sheet, 1 if native else conditions.cell / cell)
    if chance(rng, 0.45):
        show_through(rng, sheet, font)
    return camera.photograph(rng, sheet, conditions.cell / cell, conditions.medium, detail, training)


def crop_to_frame(rng: Rng, picture: Array, meshes: list[Mesh]) -> tuple[Array, list[Mesh]]:
    """Cut the picture so that the first grid's frame lies near, on or just past its edge."""
    slack = rng.uniform(-0.08, 0.2, (2, 2)) * meshes[0].cell_size
    low = np.maximum(meshes[0].outline.min(0) - slack[0], 0).astype(int)
    high = (meshes[0].outline.max(0) + slack[1]).astype(int) + 1
    return picture[low[1] : high[1], low[0] : high[0]].copy(), [Mesh(mesh.points - low) for mesh in meshes]

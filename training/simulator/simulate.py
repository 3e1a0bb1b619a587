"""The page simulator: layouts in, a picture and the true place of every grid out."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from training.simulator import camera, fonts, marking
from training.simulator.candidates import pencil_candidates
from training.simulator.canvas import Rng, chance, tint
from training.simulator.hands import Hand, pick_hand
from training.simulator.layouts import Layout
from training.simulator.notations import Notation, doodle, mark_cells
from training.simulator.printing import Print, Style, plain_style, print_grid, random_style
from training.simulator.sheet import Sheet, set_page, show_through
from training.simulator.strikes import strike_digit
from training.simulator.unusual import unusual_style
from vision.arrays import Array
from vision.mesh import Mesh

LEAST_CELL = 40  # pixels; a page is drawn at least this fine, and the camera reduces it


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
    unusual: bool = False  # print that few publishers use: tiny, bitmap, in two colours, on tints or on black
    notation: Notation | None = None  # how black and white cells are marked; by default, shading and dots
    candidates: bool = False  # small digits in most open cells, and beside some answers
    overwriting: float = 0.0  # the share of answers written over another digit, which was not rubbed out
    striking: float = 0.0  # the share of open cells with a digit struck through, beside which any answer stands
    messy: bool = False  # a few doodles, and marks that are cancelled or rubbed out
    neat: bool = False  # the handwriting imitates the print
    typed: bool = False  # the answers are in type
    colourful: bool = False  # each room has a strong colour
    backed: bool = False  # the clues stand on a tint, which alone tells them from typed answers


def random_medium(rng: Rng) -> str:
    return str(rng.choice(["photo", "scan", "screen"], p=[0.7, 0.14, 0.16]))


def simulate(rng: Rng, layouts: list[Layout], conditions: Conditions) -> tuple[Array, list[Mesh]]:
    """A BGR picture, and the meshes of the layouts followed by those of other lattices on the page."""
    return shoot(rng, typeset(rng, layouts, conditions), conditions)


def typeset(rng: Rng, layouts: list[Layout], conditions: Conditions) -> Sheet:
    """The flat page, printed and filled in."""
    screen, training = conditions.medium == "screen", conditions.training
    native = screen and chance(rng, 0.6)
    cell = round(conditions.cell if native else max(LEAST_CELL, conditions.cell * 1.15))
    font = fonts.pick_font(rng, f"{fonts.TRAINING} {fonts.COMMON}" if training else fonts.HELD_OUT)
    grids, detail = [], 1.0
    for layout in layouts:
        style = random_style(rng, font, layout.shading, conditions.cell, training)
        if conditions.plain:
            style = plain_style(font, layout.shading)
        elif conditions.unusual:
            style = unusual_style(rng, style, layout, conditions.cell)
        if conditions.colourful and style.backing == "none" and style.line_colour.mean() < 0.3:
            style = replace(style, ground="vivid rooms", clue_colour=style.line_colour)
        if conditions.backed:
            ground = tint(rng, rng.choice([0, 0.2])) * rng.uniform(0.75, 0.92)
            style = replace(style, ground="none", backing="cell", backing_colour=ground)
        detail = min(detail, style.clue_height)
        grid = print_grid(rng, layout, style, cell)
        if layout.marks or conditions.typed:
            _fill_in(rng, grid, layout, style, conditions)
        if not screen and not conditions.plain:
            marking.add_flaws(rng, grid)
        grids.append(grid)
    captions = [layout.caption for layout in layouts]
    sheet = set_page(rng, grids, captions, style, conditions.margin, conditions.clutter)
    if not screen and chance(rng, 0.45):
        show_through(rng, sheet, font)
    return replace(sheet, detail=detail, smooth=not native)


def shoot(rng: Rng, sheet: Sheet, conditions: Conditions) -> tuple[Array, list[Mesh]]:
    """The picture of a page, and where its grids lie in it."""
    scale = conditions.cell / sheet.meshes[0].cell_shape[0] if sheet.smooth else 1
    if conditions.medium == "screen":
        return camera.screenshot(rng, sheet, scale)
    return camera.photograph(rng, sheet, scale, conditions.medium, sheet.detail, conditions.training)


def _fill_in(rng: Rng, grid: Print, layout: Layout, style: Style, conditions: Conditions) -> None:
    if conditions.notation and layout.shading:
        mark_cells(rng, grid, layout, style, conditions.notation, conditions.messy)
    elif layout.shading:
        marking.shade_cells(rng, grid, layout, style, conditions.printed_answers)
    elif conditions.typed:
        marking.type_entries(rng, grid, layout, style, fonts.pick_font(rng, fonts.COMMON))
        if conditions.candidates and style.clue_height > 0.42 and len(layout.clues) > 2:  # else they are the clues
            marking.type_notes(rng, grid, layout, style)
    elif conditions.medium == "screen" and not conditions.training and np.ptp(style.clue_colour) == 0:
        marking.type_digits(rng, grid, layout, style)
    else:
        _write_in(rng, grid, layout, style, conditions)


def _write_in(rng: Rng, grid: Print, layout: Layout, style: Style, conditions: Conditions) -> None:
    hand = conditions.hand or pick_hand(rng, held_out=not conditions.training)
    cells = [(r, c) for r, c in np.ndindex(layout.rooms.shape) if (r, c) not in layout.clues]
    struck = [cell for cell in cells if conditions.striking and chance(rng, conditions.striking)]
    rest = replace(layout, clues=layout.clues | dict.fromkeys(struck, 0))  # the other writing leaves those cells alone
    like = style if conditions.neat else None
    pen = marking.write_digits(rng, grid, rest, hand, not conditions.candidates, conditions.overwriting, like)
    for cell in struck:
        strike_digit(rng, grid, cell, hand, pen, rng.uniform(0.48, 0.72), layout.marks.get(cell))
    if conditions.candidates:
        pencil_candidates(rng, grid, rest, hand, pen)
    if conditions.messy:
        doodle(rng, grid, layout, pen)


def crop_to_frame(rng: Rng, picture: Array, meshes: list[Mesh]) -> tuple[Array, list[Mesh]]:
    """Cut the picture so that the first grid's frame lies near, on or just past its edge."""
    slack = rng.uniform(-0.08, 0.2, (2, 2)) * meshes[0].cell_size
    low = np.maximum(meshes[0].outline.min(0) - slack[0], 0).astype(int)
    high = (meshes[0].outline.max(0) + slack[1]).astype(int) + 1
    return picture[low[1] : high[1], low[0] : high[0]].copy(), [Mesh(mesh.points - low) for mesh in meshes]

"""Print that few publishers use, as changes to an ordinary style."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from training.simulator.canvas import Rng, chance, tint
from training.simulator.layouts import Layout
from training.simulator.printing import Style

SMALLEST_PRINT = 6.5  # pixels of a digit's height, under which a person cannot read it either


def unusual_style(rng: Rng, style: Style, layout: Layout, cell: float) -> Style:
    """The style with one or two oddities, still legible at `cell` pixels a cell."""
    if chance(rng, 0.25):
        style = replace(style, pixels=int(rng.integers(11, 22)), clue_slant=0.0)
    if chance(rng, 0.15):
        style = replace(style, second_colour=tint(rng, 0.85) * rng.uniform(0.5, 0.9))
    if chance(rng, 0.15):
        style = replace(style, thin_strength=style.thin_strength * rng.uniform(0.3, 0.7))
    draw = rng.random()
    if draw < 0.25:
        height = max(rng.uniform(0.19, 0.32), SMALLEST_PRINT / cell)
        style = replace(style, clue_height=height if layout.shading or style.clue_place else style.clue_height)
    elif draw < 0.42 and style.line_colour.mean() < 0.3:
        style = replace(style, ground=str(rng.choice(["vivid rooms", "vivid cells"])), clue_colour=style.line_colour)
    elif draw < 0.85 and not (layout.shading and layout.marks):
        style = _backed(rng, style, dark=chance(rng, 0.5) and not layout.marks)
    return style


def _backed(rng: Rng, style: Style, dark: bool) -> Style:
    """Dark clues on a tint, or light ones on black."""
    shape = "cell" if style.clue_place is None else str(rng.choice(["cell", "square", "disc"], p=[0.65, 0.1, 0.25]))
    if shape != "cell":
        style = replace(style, clue_place=(0.0, 0.0), clue_height=min(style.clue_height, 0.5))
    if dark:
        ground = style.line_colour if chance(rng, 0.6) else tint(rng, 0.9) * rng.uniform(0.1, 0.6)
        return replace(style, backing=shape, backing_colour=ground, clue_colour=np.ones(3), second_colour=None)
    if shape == "disc" and chance(rng, 0.5):
        return replace(style, backing="ring", backing_colour=style.line_colour)
    ground = tint(rng, rng.uniform(0.3, 0.85)) if chance(rng, 0.7) else np.full(3, rng.uniform(0.5, 0.85))
    ink = np.full(3, rng.uniform(0, 0.15))
    return replace(style, backing=shape, backing_colour=ground, clue_colour=ink, second_colour=None)

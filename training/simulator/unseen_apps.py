"""Three looks of a puzzle app that are kept out of training, to measure how the reader meets a new one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from training.simulator import fonts
from training.simulator.canvas import Rng
from training.simulator.layouts import Layout
from training.simulator.notations import Notation
from training.simulator.screens import Game, borders, box, text_at


@dataclass(frozen=True)
class Look:
    """CSS, apart from the border's colour and the two signs."""

    page: str
    tile: str
    border: str
    clue: str
    entry: str
    black: str  # of a shaded tile
    clue_on_black: str
    white_sign: str
    star_sign: str


LOOKS = {
    "glossy": Look(
        page="background:#c9d3e0",
        tile="background:linear-gradient(#fff,#e4ebf5);border-radius:18%;box-shadow:0 1px 2px #678",
        border="#24406b",
        clue="color:#7a1f3d;font-weight:700",
        entry="color:#222",
        black="background:radial-gradient(#56627a,#1d2433);border-radius:18%",
        clue_on_black="color:#ffd9e4;font-weight:700",
        white_sign="∘",
        star_sign="✦",
    ),
    "chalkboard": Look(
        page="background:#5d7a68",
        tile="background:repeating-linear-gradient(35deg,#24402f 0 3px,#284634 3px 7px)",
        border="#f3f0e2",
        clue="color:#fff",
        entry="color:#ffe27a;font-style:italic",
        black="background:repeating-linear-gradient(120deg,#e8e6da 0 3px,#b9c2b4 3px 5px)",
        clue_on_black="color:#14261b",
        white_sign="\N{EN DASH}",
        star_sign="✱",
    ),
    "parchment": Look(
        page="background:#a8895c",
        tile="background:#f1e2c0;box-shadow:inset 0 0 6px #c9ae7c",
        border="#4a2c12",
        clue="color:#6d6d6d;font-weight:700",
        entry="color:#000;text-shadow:1px 1px 1px #b59a6a",
        black="background:#8a3b1e;box-shadow:inset 0 0 0 3px #f1e2c0",
        clue_on_black="color:#fff;font-weight:700",
        white_sign="✓",
        star_sign="♜",
    ),
}


def unseen_game(rng: Rng, layout: Layout, look: Look, cell: int, stars: bool) -> Game:
    """A game in one of `LOOKS`. With `stars` a black cell has a sign and no fill."""
    rows, cols = layout.rooms.shape
    parts = []
    for r, c in np.ndindex(rows, cols):
        clue, mark = layout.clues.get((r, c)), layout.marks.get((r, c))
        filled = layout.shading and mark == 1 and not stars
        parts.append(box(c * cell + 1, r * cell + 1, cell - 2, cell - 2, look.black if filled else look.tile))
        x, y = (c + 0.5) * cell, (r + 0.5) * cell
        if clue is not None:
            parts.append(text_at(clue, x, y, 0.48 * cell, look.clue_on_black if filled else look.clue))
        elif mark is not None and not filled:
            sign = (look.star_sign if mark else look.white_sign) if layout.shading else mark
            parts.append(text_at(sign, x, y, (0.48 if mark else 0.3) * cell, look.entry))
    parts += borders(layout.rooms, cell, max(4, cell // 10), look.border)
    font = f"font-family:'{fonts.family(fonts.pick_font(rng, fonts.HELD_OUT))}','DejaVu Sans'"
    side = (max(rows, cols) + 2) * cell
    html = box(0, 0, side, side, look.page, box(cell, cell, cols * cell, rows * cell, font, "".join(parts)))
    return Game(layout, Notation("star" if stars else "fill", "small doodle"), html)

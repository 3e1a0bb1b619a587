"""A class's answer sheets: one clean page, and photographs of it as each of many people filled it in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from solver import Puzzle
from solver.genres import GENRES
from solver.model import BLACK, Grid
from training.simulator import camera, fonts
from training.simulator.canvas import Rng, chance, log_uniform, resized, stamp
from training.simulator.corrections import HELD_OUT_STRIKES, Writer
from training.simulator.hands import HEIGHT, Hand, pick_hand
from training.simulator.marking import Pen, random_pen, shade_cells
from training.simulator.notations import mark_cells, random_notation
from training.simulator.printing import Print, Style, print_grid, random_style
from training.simulator.sheet import Sheet, set_page, show_through
from training.simulator.staging import answer_marks, layout_of
from vision.arrays import Array

CELL = 52  # pixels on the flat page
MARGIN = 1.6  # cells of page around the grids, with the line for a name in the top one
# What can happen to an answer, and how often. Each but "blank" touches one cell.
IN_DIGITS = {
    "right": 0.4,
    "corrected": 0.16,
    "written over": 0.03,
    "rubbed out": 0.05,
    "miscorrected": 0.08,
    "struck": 0.06,
    "slip": 0.11,
    "gap": 0.08,
    "blank": 0.03,
}
IN_SHADING = {"right": 0.62, "slip": 0.2, "gap": 0.14, "blank": 0.04}
EARNING = "right", "corrected", "written over", "rubbed out"
UNSEEN_STRIKES, CUT_OFF = 0.2, 0.04  # the shares of the crossings out, and of the sheets


@dataclass(frozen=True, eq=False)
class Exam:
    """A printed page of puzzles."""

    puzzles: Sequence[tuple[Puzzle, Grid]]
    captions: Sequence[str]
    styles: Sequence[Style]
    prints: Sequence[Print]
    seed: int  # of the page's layout

    @classmethod
    def of(cls, rng: Rng, puzzles: Sequence[tuple[Puzzle, Grid]], captions: Sequence[str]) -> Exam:
        font = fonts.pick_font(rng, fonts.HELD_OUT)
        layouts = [layout_of(puzzle) for puzzle, _ in puzzles]
        styles = [random_style(rng, font, layout.shading, 36, harsh=False) for layout in layouts]
        prints = [print_grid(rng, layout, style, CELL) for layout, style in zip(layouts, styles, strict=True)]
        return cls(puzzles, captions, styles, prints, int(rng.integers(1 << 30)))

    def clean(self) -> Array:
        return np.asarray(self._page(self.prints).canvas * 255, np.uint8)

    def answered(self, rng: Rng) -> tuple[Array, list[str]]:
        """A picture of one person's sheet, any way up, and the kind of each answer or else "cut off"."""
        hand, pen = pick_hand(rng, held_out=True), random_pen(rng)
        prints = [replace(one, canvas=one.canvas.copy()) for one in self.prints]
        kinds = [
            _shade(rng, grid, puzzle, solution, style)
            if GENRES[puzzle.genre].shading
            else _write(Writer.at(rng, grid, hand, pen), puzzle, solution)
            for grid, (puzzle, solution), style in zip(prints, self.puzzles, self.styles, strict=True)
        ]
        page = self._page(prints)
        _sign(rng, page, hand, pen)
        if chance(rng, 0.3):
            show_through(rng, page, self.styles[0].font)
        medium = "photo" if chance(rng, 0.65) else "scan"
        picture, meshes = camera.photograph(rng, page, log_uniform(rng, 38, 60) / CELL, medium, 0.45, harsh=False)
        if chance(rng, CUT_OFF):
            edge = int(max(mesh.outline[:, 0].max() for mesh in meshes) - rng.uniform(1, 4) * meshes[0].cell_size)
            picture = picture[:, :edge]
            kinds = [
                "cut off" if mesh.outline[:, 0].max() > edge else kind for mesh, kind in zip(meshes, kinds, strict=True)
            ]
        return np.ascontiguousarray(np.rot90(picture, int(rng.choice([0, 0, 0, 1, 2, 3])))), kinds

    def _page(self, prints: Sequence[Print]) -> Sheet:
        style = self.styles[0]
        page = set_page(np.random.default_rng(self.seed), [*prints], [*self.captions], style, MARGIN, clutter=False)
        words = resized(fonts.glyph(style.font, "Name:"), 0.45 * CELL / fonts.HEIGHT)
        stamp(page.canvas, words, CELL, 1.2 * CELL - len(words), style.line_colour)
        cv2.line(page.canvas, (4 * CELL, int(1.2 * CELL)), (10 * CELL, int(1.2 * CELL)), (0.1, 0.1, 0.1), 2)
        return page


def _sign(rng: Rng, page: Sheet, hand: Hand, pen: Pen) -> None:
    """A candidate's number stands for the name."""
    ink = resized(hand.write(rng, int(rng.integers(10_000, 100_000))), rng.uniform(0.45, 0.7) * CELL / HEIGHT)
    stamp(page.canvas, ink, rng.uniform(4.2, 6) * CELL, 1.15 * CELL - len(ink), pen.colour)


def _write(writer: Writer, puzzle: Puzzle, solution: Grid) -> str:
    rng = writer.rng
    kind = str(rng.choice(list(IN_DIGITS), p=list(IN_DIGITS.values())))
    marks = answer_marks(rng, puzzle, solution)
    cell = list(marks)[rng.integers(len(marks))]
    due = marks.pop(cell)
    wrong, other = rng.permutation([digit for digit in range(1, 7) if digit != due])[:2].tolist()
    strike = str(rng.choice(HELD_OUT_STRIKES)) if chance(rng, UNSEEN_STRIKES) else None
    for place, digit in marks.items() if kind != "blank" else ():
        writer.write(place, digit)
    match kind:
        case "right" | "slip":
            writer.write(cell, due if kind == "right" else wrong)
        case "corrected":
            writer.cross_out(cell, wrong, due, strike)
        case "miscorrected" | "struck":
            writer.cross_out(
                cell, due if chance(rng, 0.7) else other, wrong if kind == "miscorrected" else None, strike
            )
        case "written over":
            writer.write_over(cell, wrong, due)
        case "rubbed out":
            writer.rub_out(cell, wrong)
            writer.write(cell, due)
    return kind


def _shade(rng: Rng, grid: Print, puzzle: Puzzle, solution: Grid, style: Style) -> str:
    kind = str(rng.choice(list(IN_SHADING), p=list(IN_SHADING.values())))
    notation = random_notation(rng) if chance(rng, 0.4) else None
    marks = answer_marks(
        rng, puzzle, solution, 1.0, int(kind == "slip"), notation.white != "none" if notation else None
    )
    if kind == "gap":
        blacks = [cell for cell, mark in marks.items() if mark == BLACK]
        del marks[blacks[rng.integers(len(blacks))]]
    layout = layout_of(puzzle, marks={} if kind == "blank" else marks)
    if notation:
        mark_cells(rng, grid, layout, style, notation)
    else:
        shade_cells(rng, grid, layout, style, False, ("scribble", "scribble", "hatch", "solid"))
    return kind

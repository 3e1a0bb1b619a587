"""Simulated scans of puzzle books."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from solver import Puzzle, solve
from solver.model import BLACK
from training.simulator.layouts import Layout
from training.simulator.simulate import Conditions, simulate
from training.simulator.staging import layout_of
from vision.arrays import Array

PER_PAGE = 4
DPI = 150


def book_page(puzzles: Sequence[Puzzle], first: int, seed: int, answers: bool = False) -> Array:
    """A scanned page of puzzles numbered from `first`, or of their printed answers."""
    layouts = [layout_of(puzzle, f"No. {number}") for number, puzzle in enumerate(puzzles, first)]
    if answers:
        layouts = [_answered(layout, puzzle) for layout, puzzle in zip(layouts, puzzles, strict=True)]
    conditions = Conditions(34 if answers else 46, "scan", 1.0, clutter=False, plain=True, printed_answers=True)
    return simulate(np.random.default_rng([4, seed, first, answers]), layouts, conditions)[0]


def with_show_through(page: Array, overleaf: Array, strength: float) -> Array:
    """A page twice as tall, in whose empty lower half the print `overleaf` shows, mirrored and faint."""
    back = cv2.GaussianBlur(cv2.resize(overleaf[:, ::-1], page.shape[1::-1]), (0, 0), 1.2)
    paper = np.median(page)
    return np.vstack([page, (paper * (1 - strength * (1 - back / back.max()))).astype(np.uint8)])


def write_pdf(path: Path, pages: Iterable[Array], cover: str | None = None) -> None:
    canvas = Canvas(str(path), invariant=True)
    if cover:
        canvas.setFont("Helvetica-Bold", 28)
        canvas.drawString(72, 600, cover)
        canvas.showPage()
    for page in pages:
        size = page.shape[1] * 72 / DPI, page.shape[0] * 72 / DPI
        data = cv2.imencode(".jpg", cv2.cvtColor(page, cv2.COLOR_BGR2GRAY), [cv2.IMWRITE_JPEG_QUALITY, 60])[1]
        canvas.setPageSize(size)
        canvas.drawImage(ImageReader(BytesIO(data.tobytes())), 0, 0, *size)
        canvas.showPage()
    canvas.save()


def _answered(layout: Layout, puzzle: Puzzle) -> Layout:
    solution = solve(puzzle).solution or ()
    values = {(r, c): value for r, row in enumerate(solution) for c, value in enumerate(row) if value is not None}
    if layout.shading:
        return replace(layout, marks={cell: value for cell, value in values.items() if value == BLACK})
    return replace(layout, clues=dict(values))

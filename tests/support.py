"""Samples, the real command, and pictures made for a test."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from roomscan import Puzzle
from roomscan.render.shapes import grid_shapes
from solver.formats import from_dict
from vision.draw.overlay import blank_page, draw
from vision.mesh import Mesh

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "samples"
COMMAND = [sys.executable, str(ROOT / "cli.py")]

needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract") and not os.environ.get("CI"), reason="Tesseract is not installed"
)


def _reads_japanese():
    fonts = Path("/usr/share/fonts").rglob("ipag*.ttf")
    if not (shutil.which("tesseract") and any(fonts)):
        return False
    return "jpn" in subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout.split()


needs_japanese = pytest.mark.skipif(
    not os.environ.get("CI") and not _reads_japanese(), reason="needs Tesseract with Japanese, and the IPA Gothic font"
)


def label(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def labels(name):
    return [json.loads(line) for line in (SAMPLES / f"{name}.jsonl").read_text().splitlines()]


def puzzle(name):
    return from_dict(label(name)).puzzle


def picture(name):
    return cv2.imread(str(SAMPLES / f"{name}.jpg"))


def lists(grid):
    return [list(row) for row in grid]


def run(*words, env=None, **options):
    options = {"capture_output": "stdout" not in options, "text": True, "timeout": 120} | options
    return subprocess.run([*COMMAND, *map(str, words)], env=os.environ | (env or {}), check=False, **options)


def with_clues(original, changes):
    clues = lists(original.clues)
    for (r, c), clue in changes.items():
        clues[r][c] = clue
    return Puzzle(original.genre, original.rooms, clues, original.walls)


def printed(original, cell=48, extra=()):
    """A clean picture of a puzzle, and its mesh."""
    page, mesh = blank_page(original.rows, original.cols, cell)
    draw(page, mesh, [*extra, *grid_shapes(original)])
    return page, mesh


def padded(page, mesh, margin):
    return np.pad(page, ((margin, margin), (margin, margin), (0, 0)), constant_values=255), Mesh(mesh.points + margin)

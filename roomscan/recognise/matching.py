"""Line a given puzzle up with the grids of a picture."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from roomscan.notes import Note
from roomscan.request import Request
from roomscan.transcript import Transcript
from solver import Puzzle
from vision.arrays import Array
from vision.cells.glyphs import PRINTED, SHADED, SYMBOLS
from vision.mesh import TURNS, turn
from vision.reading import Reading, read_grid

MOST_MISMATCH = 0.15  # share of a given puzzle's edges and clues that may look otherwise in the picture
FILLED_IN = 0.05  # the mismatch that a filled-in copy is forgiven, where a page shows the puzzle twice


@dataclass(frozen=True)
class Match:
    reading: Reading
    way: int  # how to turn the reading
    mismatch: float


@dataclass(frozen=True)
class Pairing:
    """A given puzzle, with any doubt about the match, and its grid turned to lie as it does."""

    transcript: Transcript
    reading: Reading


def match_given(
    picture: Array, readings: list[Reading], given: tuple[Transcript, ...], request: Request
) -> list[Pairing | None]:
    """For each grid, the given puzzle that it shows."""
    found: dict[Reading, Pairing] = {}
    for one in given:
        match = best_match([grid for grid in readings if grid not in found], one.puzzle, request.command != "solve")
        if match is None or (match.mismatch > MOST_MISMATCH and not request.outline):
            continue
        reading = read_grid(picture, match.reading.mesh.turned(match.way), request.ocr) if match.way else match.reading
        if match.mismatch > MOST_MISMATCH / 2 and not request.outline:
            message = "the picture differs from the given puzzle in several places; check that it is the same"
            one = replace(one, doubts=(Note((), message), *one.doubts))
        found[match.reading] = Pairing(one, reading)
    return [found.get(reading) for reading in readings]


def best_match(readings: list[Reading], puzzle: Puzzle, prefer_filled: bool) -> Match | None:
    """The grid of the puzzle's size, in any of its turns, that differs least from it."""
    matches = [Match(reading, way, _mismatch(reading, way, puzzle)) for reading in readings for way in range(TURNS)]
    return min(
        (match for match in matches if np.isfinite(match.mismatch)),
        key=lambda match: match.mismatch - prefer_filled * FILLED_IN * _filled_in(match.reading),
        default=None,
    )


def _filled_in(reading: Reading) -> float:
    return float(np.mean((reading.glyphs.kind.argmax(2) > 0) | (reading.glyphs.shade.argmax(2) > 0)))


def _mismatch(reading: Reading, way: int, puzzle: Puzzle) -> float:
    """The share of edges and clues that differ when the reading is turned; infinite for another size."""
    rows, cols = reading.board.shape
    seen = np.zeros((2 * rows - 1, 2 * cols - 1), int)  # cells at even places, the edges between them at odd ones
    seen[::2, 1::2], seen[1::2, ::2] = reading.right > 0, reading.below > 0
    seen[::2, ::2] = (reading.glyphs.kind.argmax(2) == PRINTED) * (reading.glyphs.symbol.argmax(2) + 1)
    given = np.zeros((2 * puzzle.rows - 1, 2 * puzzle.cols - 1), int)
    for r, c, side in puzzle.borders:
        given[2 * r + (side == "below"), 2 * c + (side == "right")] = 1
    for (r, c), clue in puzzle.clue_cells.items():
        given[2 * r, 2 * c] = SYMBOLS.index(clue) + 1 if clue in SYMBOLS else -1
    shaded = np.zeros(seen.shape, np.uint8)
    shaded[::2, ::2] = reading.glyphs.shade.argmax(2) == SHADED
    hidden = cv2.dilate(shaded, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0  # a cell and its edges
    seen = turn(seen, way)
    if seen.shape != given.shape:
        return np.inf
    differs = (seen != given) & ~turn(hidden, way)
    differs[::2, ::2] &= given[::2, ::2] != 0  # print where the puzzle has none is the answer
    return float(differs.sum() / (2 * rows * cols + len(puzzle.clue_cells)))

"""From one page to its results: find the grids, read them, keep the puzzles and do the job on each."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from roomscan.errors import InputError, UsageError
from roomscan.jobs import do_job
from roomscan.recognise.doubts import list_doubts, list_repairs
from roomscan.recognise.marks import read_marks
from roomscan.recognise.matching import best_match
from roomscan.recognise.search import find_puzzle
from roomscan.render.picture import render
from roomscan.request import Request
from roomscan.result import Note, Place, Result
from roomscan.system.files import write_atomically
from solver import Outcome, Puzzle, solve
from vision.arrays import Array
from vision.cells.glyphs import PRINTED, WRITTEN
from vision.cells.ink import has_blue_ink
from vision.draw.debug import stage_pictures
from vision.draw.overlay import encode
from vision.grid.lattice import find_grids, snap_to_lines
from vision.load import Page
from vision.mesh import Mesh
from vision.reading import Reading, read_grid, read_grids

FULL = 0.9  # share of cells with print from which a grid is an answer or a table, not a puzzle
LARGEST_ROOM = 0.6  # share of an unsolvable grid in one room from which it has no rooms at all
SMALLEST_ROOMS = 0.75  # likewise, the share of cells that are a room of their own
MOST_BLOCKED = 0.12  # likewise, the share of black cells, as in a crossword
MOST_MISMATCH = 0.15  # share of a given puzzle's edges and clues that may look otherwise in the picture

Kind = Literal["cut-off", "filled", "no-rooms", "other-puzzle"]
REASONS: dict[Kind, str] = {
    "cut-off": "the grid is cut off by the edge of the picture; take it again with the whole grid in view",
    "other-puzzle": "no grid in the picture matches the given puzzle; check that it is the same one, whole and flat",
    "no-rooms": "a grid was found, but no rooms with bold borders; if it has them, take it closer and in focus",
    "filled": "the only grid is printed full, like an answer or a table; there is nothing to solve",
}
NO_GRID = "no puzzle grid was found; take the picture closer, flatter and in more light, with the whole grid in view"


@dataclass(frozen=True, eq=False)
class Scan:
    """All that was found on one page, in reading order."""

    picture: Array
    grids: list[tuple[Reading, Result | Kind]]  # each with its result, or why it is no puzzle

    @property
    def results(self) -> list[Result]:
        return [found for _, found in self.grids if isinstance(found, Result)]

    @property
    def skipped(self) -> list[Kind]:
        return [found for _, found in self.grids if not isinstance(found, Result)]

    @property
    def error(self) -> InputError | None:
        """Why the page gave no puzzle, if it gave none."""
        if self.results:
            return None
        kind = next((kind for kind in REASONS if kind in self.skipped), None)
        return InputError("cut-off" if kind == "cut-off" else "no-puzzle", REASONS[kind] if kind else NO_GRID)

    def save_stages(self, folder: Path, name: str) -> None:
        """Write a picture of each stage."""
        for stage, picture in stage_pictures(self.picture, [reading for reading, _ in self.grids]):
            write_atomically(folder / f"{name}.{stage}.png", encode(picture, ".png"))
        write_atomically(folder / f"{name}.7-overlay.png", render(self.results, ".png", self.picture.copy()))


def scan_page(page: Page, picture: Array, request: Request) -> Scan:
    """Do the job on every grid in `picture`, the pixels of `page`."""
    if outline := request.outline:
        size = np.array(picture.shape[1::-1])
        if (np.abs(np.array(outline.corners) - size / 2) > size).any():
            raise UsageError("usage", "a corner lies far outside the picture; put each on the grid's frame")
        rough = Mesh.from_corners(np.array(outline.corners), outline.rows, outline.cols)
        meshes = [snap_to_lines(picture, rough)]
    else:
        meshes = find_grids(picture)
    readings = read_grids(picture, meshes, request.ocr)
    if request.given:
        outcomes = _with_given(picture, readings, request)
    else:
        outcomes = [(reading, interpret(reading, request)) for reading in readings]
    grids = [
        (
            at,
            replace(found, _place=_place(page, at)) if isinstance(found, Result) else found,
        )
        for at, found in outcomes
    ]
    return Scan(picture, grids)


def _place(page: Page, reading: Reading) -> Place:
    written = tuple((r, c) for r, c in np.argwhere(reading.glyphs.kind.argmax(2) == WRITTEN).tolist())
    return Place(page, reading.mesh, has_blue_ink(reading.board), written)


def interpret(reading: Reading, request: Request) -> Result | Kind:
    """The job done on one grid, or why the grid is not a puzzle."""
    chosen_by_user = request.outline is not None
    if not chosen_by_user:
        if reading.framing.cut_through:
            return "cut-off"
        if np.mean(reading.glyphs.kind.argmax(2) == PRINTED) >= FULL:
            return "filled"
    request = request.started()
    finding = find_puzzle(reading, request)
    puzzle = finding.chosen.puzzle
    if finding.outcome.status != "unique" and not chosen_by_user:
        if not _has_rooms(puzzle) or len(finding.chosen.evidence.blocked) > MOST_BLOCKED * puzzle.rows * puzzle.cols:
            return "no-rooms"
        framing = reading.framing
        if framing.clipped.any() or framing.runs_out or (framing.open_side and not finding.chosen.evidence.covered):
            return "cut-off"
    result = _do_job(puzzle, finding.outcome, reading, request, finding.other_prints)
    doubts = *list_doubts(finding, reading, request, result.solution), *result.doubts
    return replace(
        result,
        doubts=doubts,
        repairs=list_repairs(finding),
        covered=finding.chosen.evidence.covered,
        _close_genres=finding.close_genres,
    )


def _do_job(
    puzzle: Puzzle, outcome: Outcome, reading: Reading, request: Request, others: tuple[Puzzle, ...] = ()
) -> Result:
    return do_job(puzzle, outcome, lambda: replace(read_marks(reading, puzzle), other_prints=others), request)


def _has_rooms(puzzle: Puzzle) -> bool:
    sizes = [len(room) for room in puzzle.room_cells]
    return max(sizes) < LARGEST_ROOM * sum(sizes) and sizes.count(1) < SMALLEST_ROOMS * sum(sizes)


def _with_given(picture: Array, readings: list[Reading], request: Request) -> list[tuple[Reading, Result | Kind]]:
    """Do the job on the grid that looks most like each given puzzle, turned to match it."""
    found: dict[Reading, tuple[Reading, Result | Kind]] = {}
    for puzzle in request.given:
        match = best_match([one for one in readings if one not in found], puzzle, request.command != "solve")
        if match is None or (match.mismatch > MOST_MISMATCH and not request.outline):
            continue
        reading = read_grid(picture, match.reading.mesh.turned(match.way), request.ocr) if match.way else match.reading
        timed = request.started()
        result = _do_job(puzzle, solve(puzzle, timed.seconds_left, request.engine), reading, timed)
        if match.mismatch > MOST_MISMATCH / 2 and not request.outline:
            doubt = Note((), "the picture differs from the given puzzle in several places; check that it is the same")
            result = replace(result, doubts=(doubt, *result.doubts))
        found[match.reading] = reading, result
    return [found.get(reading, (reading, "other-puzzle")) for reading in readings]

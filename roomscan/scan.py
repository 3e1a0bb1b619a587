"""From a page's pixels to its grids, each with its result or the reason why it has none."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from roomscan.deadline import Deadline
from roomscan.errors import InputError
from roomscan.jobs.check import speaks_against
from roomscan.jobs.run import run_job
from roomscan.recognise.corroboration import uncorroborated
from roomscan.recognise.doubts import list_doubts, list_repairs
from roomscan.recognise.finished import as_finished
from roomscan.recognise.marks import inked_cells, read_marks, written_digits
from roomscan.recognise.matching import match_given
from roomscan.recognise.roles import recognise_any_roles
from roomscan.recognise.screening import NOT_THE_GIVEN, refuse_on_sight, refuse_unsolved
from roomscan.recognise.unread_regions import explain_unread_region
from roomscan.render.picture import render
from roomscan.report import Report
from roomscan.request import Request
from roomscan.result import Place, Result, rounded
from roomscan.skipped import Skipped, SkipReason
from roomscan.system.files import write_atomically
from roomscan.transcript import Transcript
from solver import solve, with_stars
from vision.arrays import Array
from vision.cells.ink import has_blue_ink
from vision.draw.overlay import encode
from vision.grid.lattice import Detections
from vision.load import Page
from vision.reading import Reading, read_grids

NO_GRID = "no puzzle grid was found; take the picture closer, flatter and in more light, with the whole grid in view"
NO_GRID_ON_PAGE = "there is no puzzle grid on this page; choose another page"


@dataclass(frozen=True, eq=False)
class GridResult:
    """One grid of a page, and what came of it."""

    reading: Reading
    outcome: Result | Skipped
    close_genres: tuple[str, ...] = ()  # where the genre is in doubt: the candidates


@dataclass(frozen=True, eq=False)
class Scan:
    """All that was found on one page, in reading order."""

    page: Page
    picture: Array
    grid_results: list[GridResult]
    unread_regions: tuple[Skipped, ...] = ()  # what looks like a grid, but has no cells that can be read

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(one.outcome for one in self.grid_results if isinstance(one.outcome, Result))

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return tuple(one.outcome for one in self.grid_results if isinstance(one.outcome, Skipped)) + self.unread_regions

    @property
    def report(self) -> Report:
        return Report(self.results, self.skipped, () if self.results else (self._why_no_puzzle(),))

    def save_stages(self, folder: Path, name: str) -> None:
        """Write a picture of each stage."""
        from vision.debug import stage_pictures

        for stage, picture in stage_pictures(self.picture, [one.reading for one in self.grid_results]):
            write_atomically(folder / f"{name}.{stage}.png", encode(picture, ".png"))
        write_atomically(folder / f"{name}.7-overlay.png", render(self.results, ".png", self.picture.copy()))

    def _why_no_puzzle(self) -> InputError:
        if not self.skipped:
            return InputError("no-puzzle", NO_GRID_ON_PAGE if self.page.paged else NO_GRID)
        first = min(self.skipped, key=lambda one: get_args(SkipReason).index(one.reason))
        return InputError("cut-off" if first.reason == "cut-off" else "no-puzzle", first.message)


Interpreter = Callable[[Array, list[Reading]], list[GridResult]]  # from a picture and all its grids


def scan_page(
    page: Page,
    picture: Array,
    detections: Detections,
    request: Request,
    given: tuple[Transcript, ...] = (),
    interpreter: Interpreter | None = None,
) -> Scan:
    """Do the job on every grid in `picture`, the pixels of `page`."""
    readings = read_grids(picture, detections.grids, request.ocr)
    unread_regions = tuple(
        explain_unread_region(unread_region, page.number) for unread_region in detections.unread_regions
    )
    if interpreter:
        return Scan(page, picture, interpreter(picture, readings), unread_regions)
    if given:
        return Scan(page, picture, _with_given(page, readings, request, given), unread_regions)
    alone = len(readings) == 1 and not page.paged
    scan = Scan(page, picture, [interpret(page, reading, request, alone) for reading in readings], unread_regions)
    if request.command == "check" and not scan.results:  # beside a puzzle, a full grid is the publisher's answer
        return replace(
            scan, grid_results=[_checked_if_full(page, grid_result, request) for grid_result in scan.grid_results]
        )
    return scan


def interpret(page: Page, reading: Reading, request: Request, alone: bool = False) -> GridResult:
    """Do the job on one grid, unless it is no puzzle. A grid that the user has outlined is always one.

    So is a shaded grid that is to be checked, or is `alone` in its picture: that is a finished game, not an answer.
    """
    skips_answers = not alone and not request.reads_marks
    screened = request.outline is None
    if screened and (refusal := refuse_on_sight(reading, skips_answers)):
        return set_aside(page, reading, refusal)
    deadline = Deadline.after(request.timeout)
    reading, found = recognise_any_roles(reading, request, deadline)
    if screened and (refusal := refuse_unsolved(reading, found, request.genre is not None, skips_answers)):
        return set_aside(page, reading, refusal)
    puzzle = found.chosen.puzzle
    marks = None
    if request.reads_marks:
        marks = replace(read_marks(reading, puzzle, request.black), other_prints=found.other_prints)
    result = run_job(puzzle, found.outcome, marks, request, deadline)
    told = {cell for doubt in result.doubts if doubt.kind == "ink" for cell in doubt.cells}
    if request.command == "check" and found.chosen.genre.shading:
        found = replace(found, rivals=tuple(one for one in found.rivals if not speaks_against(result, one.puzzle)))
    doubts = list_doubts(found, reading, request, result.solution, deadline)
    if request.command == "check":
        doubts = tuple(uncorroborated(doubts, result, reading, found.chosen.covered))
    result = replace(
        result,
        doubts=(*(one for one in doubts if not (one.kind == "ink" and told.issuperset(one.cells))), *result.doubts),
        repairs=list_repairs(found),
        covered=found.chosen.covered,
        place=_place(page, reading),
    )
    return GridResult(reading, result, found.close_genres)


def _checked_if_full(page: Page, grid_result: GridResult, request: Request) -> GridResult:
    """A finished grid whose entries look like its clues is checked by the rules alone."""
    if not (isinstance(grid_result.outcome, Skipped) and grid_result.outcome.reason == "answer"):
        return grid_result
    reading, deadline = grid_result.reading, Deadline.after(request.timeout)
    if (transcript := as_finished(reading, request)) is None:
        return grid_result
    puzzle = transcript.puzzle
    outcome = solve(puzzle, deadline.seconds_left, request.engine)
    result = run_job(puzzle, outcome, read_marks(reading, puzzle), request, deadline, transcript.doubts)
    return GridResult(reading, replace(result, place=_place(page, reading)))


def _with_given(
    page: Page, readings: list[Reading], request: Request, given: tuple[Transcript, ...]
) -> list[GridResult]:
    grid_results = []
    for reading, match in zip(readings, match_given(readings, given, request), strict=True):
        if match is None:
            grid_results.append(set_aside(page, reading, NOT_THE_GIVEN))
            continue
        deadline = Deadline.after(request.timeout)
        puzzle = with_stars(match.transcript.puzzle, deadline.seconds_left)
        outcome = solve(puzzle, deadline.seconds_left, request.engine)
        marks = read_marks(match.reading, puzzle, request.black) if request.reads_marks else None
        result = run_job(puzzle, outcome, marks, request, deadline, match.transcript.doubts)
        grid_results.append(GridResult(match.reading, replace(result, place=_place(page, match.reading))))
    return grid_results


def set_aside(page: Page, reading: Reading, refusal: Skipped) -> GridResult:
    return GridResult(reading, replace(refusal, page=page.number, corners=rounded(reading.mesh.corners.tolist())))


def _place(page: Page, reading: Reading) -> Place:
    return Place(page, reading.mesh, has_blue_ink(reading.board), written_digits(reading), inked_cells(reading))

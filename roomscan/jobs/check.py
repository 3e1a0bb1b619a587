"""Judge an answer. An unclear mark is a doubt, never a mistake."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from roomscan.notes import Note
from roomscan.result import Result, Verdict
from roomscan.transcript import Transcript
from solver import Puzzle, nearest, violations
from solver.genres import GENRES
from solver.model import BLACK, WHITE, Cell, Grid, name_cell

ACCUSE = 0.999  # how sure it must be that a cell holds something wrong before it is called a mistake
LET_PASS = 0.75  # how sure that a cell holds what it seems to, when that is right: most marks are
LEFT_BLANK = 0.9  # how sure that a cell which needs a mark has none


@dataclass(frozen=True)
class Marks:
    """The likeliest mark per cell, and for marks read from a picture, the chance of each possible one."""

    grid: Grid
    chances: dict[Cell, dict[int | None, float]] = field(default_factory=dict)
    other_prints: tuple[Puzzle, ...] = ()  # close readings of the puzzle under the marks

    def chance(self, cell: Cell, *values: int | None) -> float:
        """How likely it is that the cell holds one of `values`."""
        chances = self.chances.get(cell, {self.grid[cell[0]][cell[1]]: 1.0})
        return sum(chances.get(value, 0.0) for value in set(values))


def typed_marks(transcript: Transcript) -> Marks:
    """The answer in a text, without the marks that its doubts call unclear."""
    puzzle = transcript.puzzle
    unclear = [cell for doubt in transcript.doubts if doubt.kind == "mark" for cell in doubt.cells]
    return Marks(without(transcript.marks or ((None,) * puzzle.cols,) * puzzle.rows, unclear))


def judge(result: Result, marks: Marks, timeout: float) -> Result:
    """The result with its marks, mistakes and verdict. Without a solution there is no verdict."""
    puzzle, shading = result.puzzle, GENRES[result.genre].shading
    solution = result.solution
    proved = True
    if result.status == "multiple":
        closest = _nearest(result, marks.grid, timeout)
        solution, proved = closest or solution, closest is not None
    result = replace(result, marks=marks.grid, solution=solution)
    if solution is None or result.status == "timeout":
        return result
    if not proved:  # a mark that differs from just any solution may still be right
        return replace(result, status="timeout")
    mistakes, unclear, missing, finished = [], [], [], True
    for cell in sorted(GENRES[result.genre].cells_to_fill(puzzle)):
        mark, due = marks.grid[cell[0]][cell[1]], solution[cell[0]][cell[1]]
        optional = due == WHITE if shading else isinstance(puzzle.clue_cells.get(cell), int)
        if mark == due or (mark is None and optional):
            clear = marks.chance(cell, due, None if optional else due) >= LET_PASS
        elif mark is None:
            finished, clear = False, marks.chance(cell, None) >= LEFT_BLANK
            if clear:
                missing.append(cell)
        else:
            finished, clear = False, 1 - marks.chance(cell, due, None) >= ACCUSE
            if clear:
                mistakes.append(cell)
        if not clear:
            unclear.append(cell)
    doubts = [
        Note((cell,), f"the mark at {name_cell(cell)} is unclear, so it was not judged", "mark") for cell in unclear
    ]
    if mistakes and _fits_another_print(puzzle, marks):
        reason = "was not judged, as the print may be misread; give a clean picture of the puzzle with --puzzle"
        doubts.append(Note(tuple(mistakes), f"the mark at {name_cell(mistakes[0])} {reason}", "mark"))
        mistakes = []
    verdict: Verdict = "mistakes" if mistakes else "correct" if finished else "unfinished"
    broken = [
        Note(tuple(violation.cells), violation.message, "rule")
        for violation in violations(puzzle, without(marks.grid, unclear))
        if not set(violation.cells).isdisjoint(mistakes)
    ]
    return replace(
        result,
        mistakes=tuple(mistakes),
        broken=tuple(broken),
        verdict=verdict,
        missing=tuple(missing),
        doubts=(*result.doubts, *doubts),
    )


def _fits_another_print(puzzle: Puzzle, marks: Marks) -> bool:
    broken = len(violations(puzzle, marks.grid)) if marks.other_prints else 0
    return any(len(violations(other, marks.grid)) < broken for other in marks.other_prints)


def without(grid: Grid, cells: list[Cell]) -> Grid:
    return tuple(tuple(None if (r, c) in cells else mark for c, mark in enumerate(row)) for r, row in enumerate(grid))


def _nearest(result: Result, marks: Grid, timeout: float) -> Grid | None:
    """Of several solutions, the answer itself if it keeps the rules, else the one nearest to it."""
    if GENRES[result.genre].shading:
        finished = tuple(
            tuple(None if room is None else BLACK if mark == BLACK else WHITE for mark, room in zip(*rows, strict=True))
            for rows in zip(marks, result.puzzle.rooms, strict=True)
        )
        if not violations(result.puzzle, finished):
            return finished
    return nearest(result.puzzle, marks, timeout)

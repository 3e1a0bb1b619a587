"""The next steps from an answer so far."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from roomscan.deadline import Deadline
from roomscan.errors import UsageError
from roomscan.jobs.check import without
from roomscan.result import Result
from solver.model import name_cell

if TYPE_CHECKING:
    from solver.hints import Step

GRADE_SECONDS = 10.0  # the grade only adds to a hint, so it does not take all the time


def add_hint(result: Result, deadline: Deadline) -> Result:
    """A mistake first; otherwise the next deductions from the marks that were clearly read."""
    from solver import hints

    assert result.marks is not None
    steps, status, request = [], result.status, result.request
    if request.cell and not (0 <= request.cell[0] < result.puzzle.rows and 0 <= request.cell[1] < result.puzzle.cols):
        size = f"{result.puzzle.rows} rows and {result.puzzle.cols} columns"
        raise UsageError("usage", f"there is no cell at {name_cell(request.cell)}; the puzzle has {size}")
    if result.mistakes:
        steps.append(_mistake(result))
    elif result.verdict != "correct":
        known = without(result.marks, [cell for doubt in result.doubts for cell in doubt.cells])
        try:
            steps.extend(islice(hints.steps(result.puzzle, known, deadline.seconds_left, request.cell), request.steps))
        except TimeoutError:
            status = "timeout"
    grade = None
    if status == "unique":
        grade = hints.difficulty(result.puzzle, min(deadline.seconds_left, GRADE_SECONDS), result.solution)
    return replace(result, steps=tuple(steps), status=status, difficulty=grade)


def _mistake(result: Result) -> Step:
    from solver.hints import Detail, Meaning, Nudge, Sketch, Step, where

    puzzle, (row, col) = result.puzzle, result.mistakes[0]
    rule = next((note for note in result.broken if (row, col) in note.cells), None)
    why, because = (rule.message, rule.cells) if rule else ("No solution has that mark.", ())
    # The block of three by three that holds the cell, so that the cell is not always the middle one.
    near = tuple((r, c) for room in puzzle.room_cells for r, c in room if (r // 3, c // 3) == (row // 3, col // 3))
    look = f"Look again at {name_cell((row, col))}."
    return Step(
        cells=((row, col),),
        values=(),
        excluded=(),
        rule="mistake",
        because=because,
        message=f"{look} {why}",
        technique="checking your marks",
        why=f"{look} {why}",
        answer=f"Erase the mark at {name_cell((row, col))}.",
        nudge=Nudge(near, f"Check your marks in {where(near)}: there is a mistake."),
        sketches=(Sketch((look, why), (Detail(Meaning.AREA, because or ((row, col),)),)),),
    )

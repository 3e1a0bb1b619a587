"""The next steps from an answer so far."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from roomscan.deadline import Deadline
from roomscan.jobs.check import without
from roomscan.result import Result
from solver.model import name_cell

GRADE_SECONDS = 10.0  # the grade only adds to a hint, so it does not take all the time


def add_hint(result: Result, deadline: Deadline) -> Result:
    """A mistake first; otherwise the next deductions from the marks that were clearly read."""
    from solver import hints

    assert result.marks is not None
    steps, status = [], result.status
    if result.mistakes:
        cell = result.mistakes[0]
        rule = next((note for note in result.broken if cell in note.cells), None)
        message = f"Look again at {name_cell(cell)}. {rule.message if rule else 'No solution has that mark.'}"
        steps.append(hints.Step((cell,), (), (), "mistake", rule.cells if rule else (), message, 0))
    elif result.verdict != "correct":
        known = without(result.marks, [cell for doubt in result.doubts for cell in doubt.cells])
        try:
            steps.extend(islice(hints.steps(result.puzzle, known, deadline.seconds_left), result.request.steps))
        except TimeoutError:
            status = "timeout"
    grade = hints.difficulty(result.puzzle, min(deadline.seconds_left, GRADE_SECONDS)) if status == "unique" else None
    return replace(result, steps=tuple(steps), status=status, difficulty=grade)

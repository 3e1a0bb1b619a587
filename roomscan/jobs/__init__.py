"""The jobs on one puzzle, wherever it came from: solve, check and hint."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from roomscan.errors import InputError
from roomscan.jobs.check import ABOUT_A_MARK, Marks, judge, without
from roomscan.request import Request
from roomscan.result import Note, Result, parse_notes
from solver import Outcome, Puzzle, clash, settled, solve
from solver.formats import Entry
from solver.model import Grid, name_cell

CLASH_EFFORT = 20.0  # about two seconds
SETTLE_SECONDS, GRADE_SECONDS = 5.0, 10.0  # these only add to an outcome, so they do not take all the time


def label_of(entry: Entry) -> str | None:
    label = entry.extra.get("label")
    return label.strip() or None if isinstance(label, str) else None


def solve_entry(entry: Entry, request: Request, keep_notes: bool) -> Result:
    """Do the job on a puzzle from a text. With `keep_notes` it is a reading, whose doubts and repairs still stand."""
    puzzle = request.given[0] if request.given else entry.puzzle
    if len(request.given) > 1 or (puzzle.rows, puzzle.cols) != (entry.puzzle.rows, entry.puzzle.cols):
        raise InputError("malformed", "give one puzzle, of the same size, for an answer that is not a picture")
    doubts, repairs = (parse_notes(entry.extra.get(key), puzzle) * keep_notes for key in ("doubts", "repairs"))
    unclear = [note for note in doubts if note.message.startswith(ABOUT_A_MARK)]
    marks = entry.marks and without(entry.marks, [cell for note in unclear for cell in note.cells])
    if request.command == "solve":
        doubts = tuple(note for note in doubts if note not in unclear)
    result = solve_typed(puzzle, marks, replace(request, given_doubts=request.given_doubts + doubts))
    return replace(result, repairs=repairs, label=label_of(entry))


def solve_typed(puzzle: Puzzle, marks: Grid | None, request: Request) -> Result:
    """Do the job on a puzzle that was given as data."""
    if request.command == "convert":
        return Result(puzzle, "timeout", marks=marks, _command="convert")
    request = request.started()
    outcome = solve(puzzle, request.seconds_left, request.engine)
    return do_job(puzzle, outcome, lambda: Marks(marks or ((None,) * puzzle.cols,) * puzzle.rows), request)


def do_job(puzzle: Puzzle, outcome: Outcome, marks: Callable[[], Marks], request: Request) -> Result:
    result = Result(
        puzzle,
        outcome.status,
        outcome.solution,
        request.given_doubts,
        _command=request.command,
        _reveal=request.reveal,
    )
    if outcome.status == "none":
        result = replace(result, clash=clash(puzzle, request.seconds_left, CLASH_EFFORT))
    elif outcome.status == "multiple" and request.command == "solve":
        result = _with_settled(result, min(request.seconds_left, SETTLE_SECONDS))
    if request.command in ("check", "hint"):
        result = judge(result, marks(), request.seconds_left)
    return _hint(result, request) if request.command == "hint" and result.verdict else result


def _with_settled(result: Result, seconds: float) -> Result:
    deadline = time.monotonic() + seconds
    result = replace(result, settled=settled(result.puzzle, seconds))
    if time.monotonic() < deadline:
        return result
    return replace(result, doubts=(*result.doubts, Note((), "time ran out, so some open cells may be settled too")))


def _hint(result: Result, request: Request) -> Result:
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
            steps.extend(islice(hints.steps(result.puzzle, known, request.seconds_left), request.steps))
        except TimeoutError:
            status = "timeout"
    grade = hints.difficulty(result.puzzle, min(request.seconds_left, GRADE_SECONDS)) if status == "unique" else None
    return replace(result, steps=tuple(steps), status=status, difficulty=grade)

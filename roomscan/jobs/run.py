"""Do the job that a request names on one puzzle."""

from __future__ import annotations

from dataclasses import replace

from roomscan.deadline import Deadline
from roomscan.jobs.check import Marks, judge, typed_marks
from roomscan.jobs.hint import add_hint
from roomscan.jobs.solve import explain_outcome
from roomscan.notes import Note
from roomscan.request import Request
from roomscan.result import Result
from roomscan.transcript import Transcript
from solver import Outcome, Puzzle, solve, with_stars


def run_on_transcript(transcript: Transcript, request: Request) -> Result:
    """Do the job on a puzzle that was given as data."""
    deadline = Deadline.after(request.timeout)
    puzzle = with_stars(transcript.puzzle, deadline.seconds_left)
    outcome = solve(puzzle, deadline.seconds_left, request.engine)
    marks = typed_marks(transcript) if request.reads_marks else None
    doubts = tuple(doubt for doubt in transcript.doubts if _still_stands(doubt, request))
    result = run_job(puzzle, outcome, marks, request, deadline, doubts)
    return replace(result, repairs=transcript.repairs, label=transcript.label)


def run_job(
    puzzle: Puzzle,
    outcome: Outcome,
    marks: Marks | None,
    request: Request,
    deadline: Deadline,
    doubts: tuple[Note, ...] = (),
) -> Result:
    """The result for a solved puzzle. `marks` is the answer, for a job that reads one."""
    if outcome.too_large:
        doubts += (Note((), "the search would fill the memory, so more time would not help", "size"),)
    result = explain_outcome(Result(puzzle, outcome.status, outcome.solution, doubts, request=request), deadline)
    if marks is not None:
        result = judge(result, marks, deadline.seconds_left)
    if request.command == "hint" and result.verdict:
        result = add_hint(result, deadline)
    return result


def _still_stands(doubt: Note, request: Request) -> bool:
    """Whether a stored doubt bears on this job, and is not answered by the request itself."""
    if doubt.kind in ("mark", "notation"):
        return request.reads_marks
    if doubt.kind == "genre":
        return request.genre is None
    return doubt.kind not in ("time", "size")

"""What else can be said of a puzzle that has no solution, or several."""

from __future__ import annotations

from dataclasses import replace

from roomscan.deadline import Deadline
from roomscan.notes import Note
from roomscan.result import Result
from solver import clash, settled

CLASH_EFFORT = 20.0  # about two seconds
SETTLE_SECONDS = 5.0  # this only adds to an outcome, so it does not take all the time


def explain_outcome(result: Result, deadline: Deadline) -> Result:
    """The result with the clues that clash, or for `solve` with the cells that all its solutions share."""
    if result.status == "none":
        return replace(result, clash=clash(result.puzzle, deadline.seconds_left, CLASH_EFFORT))
    if result.status != "multiple" or result.request.command != "solve":
        return result
    settling = Deadline.after(min(deadline.seconds_left, SETTLE_SECONDS))
    result = replace(result, settled=settled(result.puzzle, settling.seconds_left))
    if settling.seconds_left:
        return result
    doubt = Note((), "time ran out, so some open cells may be settled too", "time")
    return replace(result, doubts=(*result.doubts, doubt))

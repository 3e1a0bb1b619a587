"""The points of one answer, from `check`'s verdict and the marker's word on its unclear cells."""

from __future__ import annotations

from dataclasses import dataclass, replace

from roomscan.jobs.check import judge, typed_marks
from roomscan.pile.records import Absence, Points, Question, Sheet
from roomscan.request import Request
from roomscan.result import Result
from roomscan.transcript import Transcript
from solver.model import Cell

ABSENCES: dict[Absence, str] = {
    "cut-off": "it is cut off by the picture's edge",
    "missing": "it was not found",
    "unmatched": "what is in its place does not match the clean page",
    "twice": "the picture shows it twice; take one sheet at a time",
}
ABOUT_CELLS = "mark", "ink"  # the kinds of doubt that a marker settles by saying what a cell holds


@dataclass(frozen=True)
class Score:
    sheet: Sheet
    points: Points | None  # None while it waits for the marker
    reason: str
    checked: Result | None = None
    unclear: Cell | None = None  # the cell to ask about next
    is_solved: bool = False
    is_overridden: bool = False


def score(sheet: Sheet, index: int, question: Question, choices: dict[Cell, int | None]) -> Score:
    """Full points if complete and right; 0 with one clear fault, whatever else is unclear; otherwise it waits."""
    answer = sheet.answers.get(index)
    found = answer.checked if answer else "missing"
    if not isinstance(found, Result):
        return Score(sheet, None, ABSENCES[found])
    checked = _with_choices(found, question, choices) if choices else found
    unclear = [(cell, doubt) for doubt in checked.doubts if doubt.kind in ABOUT_CELLS for cell in doubt.cells]
    whole = [doubt for doubt in checked.doubts if doubt.kind not in ABOUT_CELLS]
    if checked.verdict == "correct" and not unclear:  # no wrong match or notation gives a right answer by chance
        return Score(sheet, question.points, "right", checked, is_solved=True)
    if whole or not checked.verdict:
        return Score(sheet, None, whole[0].message if whole else "it was not judged in the time allowed", checked)
    if checked.mistakes or checked.missing:
        return Score(sheet, 0, _faults(checked), checked)
    return Score(sheet, None, unclear[0][1].message, checked, unclear[0][0])


def _with_choices(checked: Result, question: Question, choices: dict[Cell, int | None]) -> Result:
    """Check it again as a typed answer: with the marker's values put in, and their doubts taken out."""
    marks = tuple(
        tuple(choices.get((r, c), mark) for c, mark in enumerate(row)) for r, row in enumerate(checked.marks or ())
    )
    doubts = []
    for doubt in checked.doubts:
        cells = tuple(cell for cell in doubt.cells if cell not in choices)
        if cells or doubt.kind not in ABOUT_CELLS:
            doubts.append(replace(doubt, cells=cells))
    transcript = Transcript(checked.puzzle, marks, doubts=tuple(doubts))
    return judge(replace(question.result, doubts=transcript.doubts), typed_marks(transcript), Request.timeout)


def _faults(checked: Result) -> str:
    if not any(mark is not None for row in checked.marks or () for mark in row):
        return "not attempted"
    counts = (len(checked.mistakes), "wrong"), (len(checked.missing), "missing")
    return ", ".join(f"{count} {'cell' if count == 1 else 'cells'} {word}" for count, word in counts if count)

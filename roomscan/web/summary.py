"""The headline of a result. The page words no verdict of its own, so that it cannot say more than was proved."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from roomscan.result import Result
from solver.genres import GENRES

Tone = Literal["good", "warn", "bad", "hint"]


@dataclass(frozen=True)
class Summary:
    tone: Tone
    headline: str
    detail: str = ""


NOT_UNIQUE = {
    "multiple": Summary("warn", "Several solutions", "A clue or a border may be missing."),
    "none": Summary("bad", "No solution", "A clue or a border may be wrong."),
    "timeout": Summary("warn", "Out of time", "The search reached the server's time limit."),
}
SEVERAL = "As read, the puzzle has several solutions"


def summarise(result: Result) -> Summary:
    """Only a result that is sure has the tone "good"."""
    if result.request.command == "hint" and result.steps:
        return _of_hint(result)
    if result.verdict is None or result.status == "timeout":
        return _of_solving(result)
    if result.request.command == "hint" and result.verdict != "correct":
        return Summary("warn", "No further step", f"{SEVERAL}." if result.status == "multiple" else "")
    return _of_check(result)


def _of_solving(result: Result) -> Summary:
    if result.too_large:
        return Summary("warn", "Too large to solve")
    if result.status != "unique":
        return NOT_UNIQUE[result.status]
    if result.doubts:
        return Summary("warn", f"Solved, with {_counted(len(result.doubts), 'doubt')}")
    return Summary("good", "Solved")


def _of_hint(result: Result) -> Summary:
    if result.mistakes:
        return Summary("bad", "A mistake")
    detail = f"{SEVERAL}." if result.status == "multiple" else ""
    return Summary("hint" if result.sure else "warn", f"Hint {len(result.steps)}", detail)


def _of_check(result: Result) -> Summary:
    genre = GENRES[result.genre]
    missing = _counted(len(result.missing), genre.symbol.noun if genre.shading else "cell")
    if result.mistakes:
        detail = f"{missing} missing." if result.missing else ""
        if result.status == "multiple":
            detail = f"{SEVERAL}; this is against the nearest."
        return Summary("bad", _counted(len(result.mistakes), "mistake"), detail)
    if result.status == "multiple":
        return Summary("warn", "Cannot tell", f"{SEVERAL}, so a clue may be hidden or missing.")
    if result.request.final and result.missing:
        return Summary("bad", "Incomplete", f"{missing} missing.")
    if result.doubts:
        return Summary(
            "warn", "Not sure yet", f"No mistake found, but see the {_counted(len(result.doubts), 'doubt')}."
        )
    if result.verdict == "correct":
        return Summary("good", "All correct")
    if all(mark is None for row in result.marks or () for mark in row):
        return Summary("warn", "No marks found", "There is no answer on this puzzle yet.")
    return Summary("hint", "Right so far", f"{missing} to go.")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

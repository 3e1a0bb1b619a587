"""The headline of a result. The page words no verdict of its own, so that it cannot say more than was proved."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from roomscan.result import Result
from solver.genres import GENRES

Tone = Literal["good", "warn", "bad", "hint"]


@dataclass(frozen=True)
class Headline:
    tone: Tone
    headline: str
    detail: str = ""


NOT_UNIQUE = {
    "multiple": Headline("warn", "Several solutions", "A clue or a border may be missing."),
    "none": Headline("bad", "No solution", "A clue or a border may be wrong."),
    "timeout": Headline("warn", "Out of time", "The search reached the server's time limit."),
}
SEVERAL = "As read, the puzzle has several solutions"


def summarise(result: Result) -> Headline:
    """Only a result that is sure has the tone "good"."""
    if result.request.command == "hint" and result.steps:
        return _of_hint(result)
    if result.verdict is None or result.status == "timeout":
        return _of_solving(result)
    if result.request.command == "hint" and result.verdict != "correct":
        return Headline("warn", "No further step", f"{SEVERAL}." if result.status == "multiple" else "")
    return _of_check(result)


def _of_solving(result: Result) -> Headline:
    if result.too_large:
        return Headline("warn", "Too large to solve")
    if result.status != "unique":
        return NOT_UNIQUE[result.status]
    if result.doubts:
        return Headline("warn", f"Solved, with {_counted(len(result.doubts), 'doubt')}")
    return Headline("good", "Solved")


def _of_hint(result: Result) -> Headline:
    if result.mistakes:
        return Headline("bad", "A mistake")
    detail = f"{SEVERAL}." if result.status == "multiple" else ""
    return Headline("hint" if result.sure else "warn", f"Hint {len(result.steps)}", detail)


def _of_check(result: Result) -> Headline:
    genre = GENRES[result.genre]
    missing = _counted(len(result.missing), genre.symbol.noun if genre.shading else "cell")
    if result.mistakes:
        detail = f"{missing} missing." if result.missing else ""
        if result.status == "multiple":
            detail = f"{SEVERAL}; this is against the nearest."
        return Headline("bad", _counted(len(result.mistakes), "mistake"), detail)
    if result.status == "multiple":
        return Headline("warn", "Cannot tell", f"{SEVERAL}, so a clue may be hidden or missing.")
    if result.request.final and result.missing:
        return Headline("bad", "Incomplete", f"{missing} missing.")
    if result.doubts:
        return Headline(
            "warn", "Not sure yet", f"No mistake found, but see the {_counted(len(result.doubts), 'doubt')}."
        )
    if result.verdict == "correct":
        return Headline("good", "All correct")
    if all(mark is None for row in result.marks or () for mark in row):
        return Headline("warn", "No marks found", "There is no answer on this puzzle yet.")
    return Headline("hint", "Right so far", f"{missing} to go.")


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

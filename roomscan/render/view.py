"""What may be shown of a result without spoiling the puzzle. Text, pictures and the web page all go by this."""

from __future__ import annotations

from dataclasses import dataclass

from roomscan.result import Result
from solver.genres import GENRES
from solver.model import Cell, Grid


@dataclass(frozen=True)
class Shown:
    solution: Grid | None
    settled: Grid | None
    mistakes: tuple[Cell, ...]
    missing: tuple[Cell, ...]
    hinted: dict[Cell, int]  # the values that a hint gives away


def view_of(result: Result) -> Shown:
    """Solving shows all. Checking and hinting show no right value until it is asked for, and a hint one mistake."""
    request = result.request
    told = request.command == "solve" or (request.reveal and result.verdict is not None)
    # An empty cell is plain to see, but to point at one that should be shaded gives it away.
    missing_is_secret = GENRES[result.genre].shading and not told
    hinted_mistakes = () if request.nudge else result.mistakes[:1]
    steps = () if request.nudge else result.steps
    return Shown(
        solution=result.solution if told else None,
        settled=result.settled if told else None,
        mistakes=hinted_mistakes if request.command == "hint" else result.mistakes,
        missing=() if missing_is_secret else result.missing,
        hinted={cell: value for step in steps for cell, value in step.placed.items()},
    )

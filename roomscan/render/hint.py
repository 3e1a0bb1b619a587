"""A hint, in words and as shapes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from roomscan.render.pens import MISTAKE, SMALL_DIGIT, Pen, value_shapes
from roomscan.result import Result
from solver.model import Cell
from vision.draw.shapes import Caption, Label, Shape

REASON = Pen("reason", (255, 200, 0))


def placed_by_steps(result: Result) -> dict[Cell, int]:
    return {cell: value for step in result.steps for cell, value in zip(step.cells, step.values, strict=False)}


def hint_lines(result: Result) -> Iterator[str]:
    if not result.verdict:
        return
    yield from (f"{number}. {step.message}" for number, step in enumerate(result.steps, 1))
    if not result.steps and result.verdict == "correct":
        yield "Nothing is left to do: the answer is correct."
    elif not result.steps:
        yield "No further step was found."
    if result.difficulty:
        yield f"Difficulty: {result.difficulty}."


def hint_caption(result: Result, pen: Pen) -> Caption:
    if not result.steps:
        return Caption()
    key = ((REASON.square((0, 0), 0.02, opacity=0.35),), "the reason"), ((pen.square((0, 0), 0.08, 0.045),), "the step")
    return Caption((result.steps[-1].message,), key)


def hint_shapes(result: Result, pen: Pen) -> Iterator[Shape]:
    """Every step's conclusion, and the cells that the last one rests on."""
    if not result.steps:
        return
    last = result.steps[-1]
    yield from (REASON.square(cell, 0.02, opacity=0.35) for cell in last.because if cell not in last.cells)
    placed = placed_by_steps(result)
    for cell, value in placed.items():
        yield from value_shapes(result.puzzle, cell, value, pen, dots=True)
    ruled_out: dict[Cell, list[int]] = {}
    for r, c, digit in (entry for step in result.steps for entry in step.excluded):
        if (r, c) not in placed:
            ruled_out.setdefault((r, c), []).append(digit)
    for (r, c), digits in ruled_out.items():
        text = " ".join(map(str, sorted(digits)))
        height = min(SMALL_DIGIT, 1.2 / len(text))
        reach = len(text) * height * 0.3 + 0.06
        yield Label(text, (c + 0.5, r + 0.3), height, MISTAKE.colour, "excluded")
        yield MISTAKE.line(((c + 0.5 - reach, r + 0.33), (c + 0.5 + reach, r + 0.27)), 0.02)
    if last.rule != "mistake":
        yield from (pen.square(cell, 0.08, 0.045) for cell in sorted({*last.cells, *(e[:2] for e in last.excluded)}))


@dataclass(frozen=True)
class Stage:
    """One picture of a hint: "nudge", "why" or "answer"."""

    name: str
    caption: Caption
    shapes: tuple[Shape, ...]
    focus: tuple[Cell, ...]


def hint_stages(result: Result, pen: Pen) -> tuple[Stage, ...]:
    last = result.steps[-1]
    area = tuple(REASON.square(cell, 0.02, opacity=0.35) for cell in last.nudge.cells)
    key = hint_caption(result, pen).key
    return (
        Stage("nudge", Caption((last.nudge.message,)), area, last.nudge.cells),
        Stage("why", Caption((last.why,), key), area, last.nudge.cells),
        Stage("answer", Caption((last.answer,), key), tuple(hint_shapes(result, pen)), last.cells),
    )

"""A hint in words, for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from roomscan.render.hint_ways import Way, ways_in
from roomscan.result import Result
from solver.model import Cell, name_cell

if TYPE_CHECKING:
    from solver.hints import Step

MAX_LISTED = 3  # letters whose cells are named; more are shown on a small map
LINE_LENGTH = 72  # characters for a row of ways, which is indented


def hint_lines(result: Result) -> Iterator[str]:
    if not result.verdict:
        return
    for number, step in enumerate(result.steps, 1):
        if result.request.nudge:
            yield f"{number}. {step.nudge.message}"
        elif step.rule == "mistake":
            yield f"{number}. {step.message}"
        else:
            yield f"{number}. {step.nudge.message}"
            indent = " " * len(f"{number}. ")
            yield from (indent + line for part in (*step.lead_up, step) for line in _deduction_lines(part))
    if not result.steps and result.verdict == "correct":
        yield "Nothing is left to do: the answer is correct."
    elif not result.steps:
        yield "No further step was found."
    if result.difficulty:
        yield f"Difficulty: {result.difficulty}."


def _deduction_lines(step: Step) -> Iterator[str]:
    yield step.message
    for sketch in step.sketches:
        yield from (f"  - {sentence}" for sentence in sketch.sentences if step.chain)
        yield from (f"    {line}" for line in _way_maps(ways_in(sketch)))
    unplaced = [(letter, cell) for letter, cell in step.labels if f"{letter} ({name_cell(cell)})" not in step.answer]
    if len(unplaced) > MAX_LISTED:
        yield from (f"  {line}" for line in _letter_map(step.labels))
    elif unplaced:
        yield f"  ({'; '.join(f'{letter} is at {name_cell(cell)}' for letter, cell in unplaced)}.)"


def _way_maps(ways: Sequence[Way]) -> Iterator[str]:
    """The ways side by side under their numbers, with # for a black cell or a star."""
    if not ways:
        return
    rows, cols = ways[0].size
    width = max(cols, len(f"way {len(ways)}")) + 2
    in_a_row = max(1, LINE_LENGTH // width)
    for first in range(0, len(ways), in_a_row):
        maps = [[f"way {way.number}", *(_way_row(way, row) for row in range(rows))] for way in ways[first:][:in_a_row]]
        yield from ("".join(part.ljust(width) for part in line).rstrip() for line in zip(*maps, strict=True))


def _way_row(way: Way, row: int) -> str:
    cells = ((row, col) for col in range(way.size[1]))
    return "".join("#" if cell in way.black else "." if cell in way.area else " " for cell in cells)


def _letter_map(labels: Sequence[tuple[str, Cell]]) -> Iterator[str]:
    """The letters in their places, under the numbers of their columns."""
    letters: dict[Cell, str] = {}
    for letter, cell in labels:
        letters[cell] = f"{letters[cell]}/{letter}" if cell in letters else letter
    rows, cols = (range(min(lines), max(lines) + 1) for lines in zip(*letters, strict=True))
    width = 1 + max(2, *map(len, letters.values()))
    yield "column " + "".join(f"{col + 1:>{width}}" for col in cols)
    for row in rows:
        yield f"row {row + 1:<3}" + "".join(f"{letters.get((row, col), '.'):>{width}}" for col in cols)

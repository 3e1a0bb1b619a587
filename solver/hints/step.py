"""A step as a person gets it: cells as (row, col), and letters for the cells that the words name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any, NamedTuple

from solver.constraints.shading import Count
from solver.deductions import Deduction, Position, Role
from solver.deductions.words import TOKEN, counted
from solver.hints.links import conclusion
from solver.model import BLACK, WHITE, Cell

MAX_MESSAGE = 220  # characters: what a phone shows under a grid
LEVEL_EFFORTS = (2, 7, 30)  # where levels 2, 3 and 4 begin: a pattern, a supposition, and cases
LETTERS = [letter for letter in ascii_uppercase if letter not in "IOS"]  # these would pass for 1, 0 and 5


@dataclass(frozen=True)
class Nudge:
    """Where to look and with which technique. It gives no value away."""

    cells: tuple[Cell, ...]
    message: str


class Detail(NamedTuple):
    """A `Sign`, with its cells as (row, col)."""

    role: Role
    cells: tuple[Cell, ...]
    value: int = 0


@dataclass(frozen=True)
class Step:
    """One move: `values[i]` goes in `cells[i]`; each `(row, col, number)` in `excluded` is out.

    These hold all that the step settles, with its `lead_up` and the white cells that follow at a glance.
    `message` is `why` and then `answer`. `chain` tells `why` in full where the message had no room for that.
    """

    cells: tuple[Cell, ...]
    values: tuple[int, ...]
    excluded: tuple[tuple[int, int, int], ...]
    rule: str
    because: tuple[Cell, ...]
    message: str
    level: int = 0  # how hard its hardest deduction is, from 1 to 4
    technique: str = ""
    why: str = ""
    answer: str = ""
    chain: tuple[str, ...] = ()
    labels: tuple[tuple[str, Cell], ...] = ()  # the letters in its words; a letter keeps its cell through the lead-up
    nudge: Nudge = Nudge((), "")
    lead_up: tuple[Step, ...] = ()
    area: tuple[Cell, ...] = ()  # of its last deduction
    details: tuple[Detail, ...] = ()  # of its last deduction

    def to_dict(self) -> dict[str, Any]:
        return {
            "cells": _lists(self.cells),
            "values": list(self.values),
            "excluded": _lists(self.excluded),
            "rule": self.rule,
            "because": _lists(self.because),
            "message": self.message,
            "technique": self.technique,
            "why": self.why,
            "answer": self.answer,
            "chain": list(self.chain),
            "labels": {letter: list(cell) for letter, cell in self.labels},
            "nudge": {"cells": _lists(self.nudge.cells), "message": self.nudge.message},
            "lead_up": [step.to_dict() for step in self.lead_up],
        }


def take_step(position: Position, deductions: Sequence[Deduction]) -> Step:
    """Apply a lead-up and its move, and tell them."""
    letters: dict[int, str] = {}
    *lead_up, move = [_told(position, deduction, letters) for deduction in deductions]
    settled = dict(zip(move.cells, move.values, strict=True))
    for step in lead_up:
        settled |= zip(step.cells, step.values, strict=True)
    excluded = [entry for step in (*lead_up, move) for entry in step.excluded]
    nudge = move.nudge
    if lead_up:
        between = f", after {counted(len(lead_up) - 1, 'more deduction')}," if len(lead_up) > 1 else ""
        message = f"{lead_up[0].nudge.message} That leads{between} to a move in {_where(move.area)}."
        nudge = Nudge(tuple(sorted({*lead_up[0].area, *move.area})), message)
    return replace(
        move,
        cells=tuple(settled),
        values=tuple(settled.values()),
        excluded=tuple(excluded),
        level=max(step.level for step in (*lead_up, move)),
        nudge=nudge,
        lead_up=tuple(lead_up),
    )


def the_rest(position: Position) -> Step:
    """The white cells that were plain all along, and that no step had a use for."""
    whites = position.blank(position.whites(position.cells))
    cols, word = position.puzzle.cols, position.word(WHITE)
    reasons = [position.glanced[cell, BLACK] for cell in whites]
    rule = "count-met" if all(isinstance(reason[0], Count) for reason in reasons) else "beside-black"
    cells = _cells(whites, cols)
    why = "Nothing more fits in the cells that a clue or a mark already rules out."
    answer = f"So {counted(len(cells), 'more cell')} can be left {word}."
    return Step(
        cells=cells,
        values=(WHITE,) * len(cells),
        excluded=(),
        rule=rule,
        because=_cells(sorted({cell for reason in reasons for cell in reason[1]}), cols) or cells,
        message=f"{why} {answer}",
        level=1,
        technique="at a glance",
        why=why,
        answer=answer,
        nudge=Nudge(cells, f"Look at the blank cells in {_where(cells)}."),
        area=cells,
    )


def _told(position: Position, deduction: Deduction, letters: dict[int, str]) -> Step:
    """Apply one deduction. It also settles the white cells that it rests on or makes plain."""
    cols = position.puzzle.cols
    placed = {cell: value for cell, value in deduction.placed.items() if cell not in position.written}
    excluded = [(cell, value) for cell, value in deduction.excluded if position.options[cell] >> value & 1]
    because = [cell for cell in deduction.premises if cell not in placed and not position.open([cell])]
    undecided = position.open(position.cells) if position.shading else []
    position.apply(deduction)
    moves = {cell: value for cell, value in placed.items() if position.is_move(value)}
    for cell in position.blank(position.whites([*because, *undecided])) if position.shading else ():
        position.write(cell, WHITE)
        placed[cell] = WHITE

    def lettered(text: str) -> str:
        return TOKEN.sub(letter, text)

    def letter(token: re.Match[str]) -> str:
        cell = int(token[1])
        if cell not in letters:
            turn, index = divmod(len(letters), len(LETTERS))
            letters[cell] = f"{LETTERS[index]}{turn + 1 if turn else ''}"
        named[letters[cell]] = divmod(cell, cols)
        return letters[cell]

    named: dict[str, Cell] = {}
    chain = tuple(map(lettered, deduction.chain))
    stated = moves or {cell: value for cell, value in placed.items() if cell in deduction.placed}
    why = " ".join(chain) or lettered(deduction.why)
    answer = lettered(f"So {conclusion(position, stated, excluded)}.")
    if chain and len(f"{why} {answer}") > MAX_MESSAGE:
        why = lettered(deduction.why)
    else:
        chain = ()
    area = _cells(sorted(deduction.area), cols)
    return Step(
        cells=_cells(placed, cols),
        values=tuple(placed.values()),
        excluded=tuple((*divmod(cell, cols), value) for cell, value in excluded),
        rule=deduction.pattern.rule,
        because=_cells(sorted(because or deduction.area), cols),
        message=f"{why} {answer}",
        level=1 + sum(deduction.pattern.effort >= effort for effort in LEVEL_EFFORTS),
        technique=deduction.pattern.title,
        why=why,
        answer=answer,
        chain=chain,
        labels=tuple(named.items()),
        nudge=Nudge(area, f"Look at {_where(area)}. Technique: {deduction.pattern.title}."),
        area=area,
        details=tuple(Detail(sign.role, _cells(sign.cells, cols), sign.value) for sign in deduction.signs),
    )


def _where(cells: Sequence[Cell]) -> str:
    """The box around some cells: "row 3, columns 2 to 6"."""

    def span(noun: str, lines: Sequence[int]) -> str:
        first, last = min(lines) + 1, max(lines) + 1
        return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"

    rows, cols = zip(*cells, strict=True)
    return f"{span('row', rows)}, {span('column', cols)}"


def _cells(cells: Iterable[int], cols: int) -> tuple[Cell, ...]:
    return tuple(divmod(cell, cols) for cell in cells)


def _lists(rows: Iterable[Sequence[int]]) -> list[list[int]]:
    return [list(row) for row in rows]

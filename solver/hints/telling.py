"""Apply deductions to a position, and tell them as a step."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_uppercase

from solver.constraints.shading import Count
from solver.deductions import Deduction, Meaning, Position, Scene, Sign
from solver.deductions.words import TOKEN, conclusion, label, labels
from solver.hints.ladder import repertoire_of
from solver.hints.step import Detail, Nudge, Sketch, Step
from solver.model import BLACK, WHITE, Cell, Puzzle, name_cell

MAX_MESSAGE = 220  # characters: what a phone shows under a grid
LEVEL_EFFORTS = (2, 7, 30)  # where levels 2, 3 and 4 begin: a pattern, a supposition, and cases
LETTERS = [letter for letter in ascii_uppercase if letter not in "IOS"]  # these would pass for 1, 0 and 5
MAX_NAMED = 6  # white cells that an answer lists, or twice as many black ones; more are only counted, and drawn


def take_step(position: Position, deductions: Sequence[Deduction]) -> Step:
    """Apply a lead-up and its move, and tell them."""
    *lead_up, move = [_told(position, deduction) for deduction in (*_merged(deductions[:-1]), deductions[-1])]
    settled = {cell: value for step in (move, *lead_up) for cell, value in step.placed.items()}
    nudge = move.nudge
    if lead_up:
        first = lead_up[0].nudge
        nudge = Nudge(first.cells, f"{first.message} It is the first of {len(lead_up) + 1} deductions.")
    return replace(
        move,
        cells=tuple(settled),
        values=tuple(settled.values()),
        excluded=tuple(entry for step in (*lead_up, move) for entry in step.excluded),
        level=max(step.level for step in (*lead_up, move)),
        nudge=nudge,
        lead_up=tuple(lead_up),
    )


def plain_whites(position: Position, whites: Sequence[int]) -> Step:
    """The step for blank cells that are white at a glance."""
    cols, plainly = position.puzzle.cols, repertoire_of(position.puzzle).plainly
    reasons = [position.glanced[cell, BLACK] for cell in whites]
    cells = _cells(whites, cols)
    which = "Some blank cells are" if position.open(position.cells) else "Each cell that is still blank is"
    answer = f"So {len(cells)} more cells can be left {position.word(WHITE)}."
    if len(cells) == 1:
        which, answer = f"The cell at {name_cell(cells[0])} is", f"So it can be left {position.word(WHITE)}."
    why = f"{which} {plainly or 'ruled out by a clue or a mark'}."
    return Step(
        cells=cells,
        values=(WHITE,) * len(cells),
        excluded=(),
        rule="count-met" if all(isinstance(reason[0], Count) for reason in reasons) else "beside-black",
        because=_cells(sorted({cell for reason in reasons for cell in reason[1]}), cols) or cells,
        message=f"{why} {answer}",
        level=1,
        technique="at a glance",
        why=why,
        answer=answer,
        stated=cells,
        nudge=Nudge(_box(position.puzzle, cells), f"Look at the blank cells in {where(cells)}."),
        sketches=(Sketch((why,), (Detail(Meaning.AREA, cells),)),),
    )


def where(cells: Sequence[Cell]) -> str:
    """The box around some cells: "row 3, columns 2 to 6"."""

    def span(noun: str, lines: Sequence[int]) -> str:
        first, last = min(lines) + 1, max(lines) + 1
        return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"

    rows, cols = zip(*cells, strict=True)
    return f"{span('row', rows)}, {span('column', cols)}"


def _box(puzzle: Puzzle, cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """All the cells that `where` names."""
    rows, cols = (range(min(lines), max(lines) + 1) for lines in zip(*cells, strict=True))
    return tuple((r, c) for r in rows for c in cols if puzzle.rooms[r][c] is not None)


def _nudge(puzzle: Puzzle, area: Sequence[Cell], technique: str) -> Nudge:
    """Its cells are exactly those that its words name: a room, or else a box."""
    box = _box(puzzle, area)
    if len(area) < len(box) and any(set(room) == set(area) for room in puzzle.room_cells):
        return Nudge(tuple(area), f"Look at the room that spans {where(area)}. Technique: {technique}.")
    return Nudge(box, f"Look at {where(area)}. Technique: {technique}.")


class _Letters:
    """Gives each cell that the words name a letter."""

    def __init__(self) -> None:
        self.current: dict[int, str] = {}
        self.given: dict[str, int] = {}  # a cell takes a new letter in each of several cases

    def give(self, cell: int) -> str:
        turn, index = divmod(len(self.given), len(LETTERS))
        letter = self.current[cell] = f"{LETTERS[index]}{turn + 1 if turn else ''}"
        self.given[letter] = cell
        return letter

    def fill(self, text: str) -> str:
        def letter(token: re.Match[str]) -> str:
            return self.current.get(int(token[1])) or self.give(int(token[1]))

        return TOKEN.sub(letter, text)


def _merged(deductions: Sequence[Deduction]) -> Iterable[Deduction]:
    """Deductions in a row that can be told together become one."""
    for together, group in groupby(deductions, key=lambda deduction: deduction.pattern.together):
        parts = list(group)
        if not together or len(parts) == 1:
            yield from parts
            continue
        placed = {cell: value for part in parts for cell, value in part.placed.items()}
        yield parts[0]._replace(
            why=together.format(labels(placed, "or")),
            area=sorted({cell for part in parts for cell in part.area}),
            premises={cell: mask for part in parts for cell, mask in part.premises.items()},
            placed=placed,
            signs=[sign for part in parts for sign in part.signs],
        )


def _told(position: Position, deduction: Deduction) -> Step:
    """Apply one deduction. It also settles the white cells that it rests on or makes plain."""
    cols = position.puzzle.cols
    stated = {cell: value for cell, value in deduction.placed.items() if cell not in position.written}
    excluded = [(cell, value) for cell, value in deduction.excluded if position.options[cell] >> value & 1]
    because = [cell for cell in deduction.premises if cell not in stated and not position.open([cell])]
    known = position.blank(position.whites(because)) if position.shading else []
    undecided = position.open(position.cells) if position.shading else []
    position.apply(deduction)
    placed = dict(stated)
    for cell in (*known, *position.blank(position.whites(undecided))):
        position.write(cell, WHITE)
        placed[cell] = WHITE

    letters = _Letters()
    answer = _answer(position, stated, excluded)
    sketches = [_sketch(scene, known, letters, cols) for scene in deduction.in_full()]
    lettered = letters.fill(answer)
    named = [(letters.current[cell], divmod(cell, cols)) for cell in map(int, TOKEN.findall(answer))]
    sketches[-1] = sketches[-1]._replace(labels=tuple(dict.fromkeys([*sketches[-1].labels, *named])))
    chain = tuple(sentence for sketch in sketches for sentence in sketch.sentences)
    why = " ".join(chain)
    if len(f"{why} {lettered}") > MAX_MESSAGE:
        why = letters.fill(deduction.why)
    if len(f"{why} {lettered}") > MAX_MESSAGE:
        why = f"The technique is {deduction.pattern.title}."
    area = _cells(sorted(deduction.area), cols)
    return Step(
        cells=_cells(placed, cols),
        values=tuple(placed.values()),
        excluded=tuple((*divmod(cell, cols), value) for cell, value in excluded),
        rule=deduction.pattern.rule,
        because=_cells(sorted(because or deduction.area), cols),
        message=f"{why} {lettered}",
        level=1 + sum(deduction.pattern.effort >= effort for effort in LEVEL_EFFORTS),
        technique=deduction.pattern.title,
        why=why,
        answer=lettered,
        chain=() if why == " ".join(chain) else chain,
        labels=tuple((letter, divmod(cell, cols)) for letter, cell in letters.given.items()),
        stated=_cells(dict.fromkeys([*stated, *(cell for cell, _ in excluded)]), cols),
        nudge=_nudge(position.puzzle, area, deduction.pattern.title),
        sketches=tuple(sketches),
    )


def _answer(position: Position, placed: dict[int, int], excluded: Sequence[tuple[int, int]]) -> str:
    values = set(placed.values())
    if len(values) == 1 and not excluded and len(placed) > MAX_NAMED * (2 if position.is_move(*values) else 1):
        return f"So {len(placed)} cells are {position.word(*values)}."
    stated = conclusion(position.word, placed, excluded)
    if len(placed) == 1 and position.is_move(*values):
        (cell,) = placed
        stated = stated.replace(label(cell), f"{label(cell)} ({name_cell(divmod(cell, position.puzzle.cols))})", 1)
    return f"So {stated}."


def _sketch(scene: Scene, known: Sequence[int], letters: _Letters, cols: int) -> Sketch:
    for cell in scene.order:
        letters.give(cell)
    sentences = tuple(map(letters.fill, scene.sentences))
    named = [int(cell) for sentence in scene.sentences for cell in TOKEN.findall(sentence)]
    named += [sign.cells[0] for sign in scene.signs if sign.meaning in (Meaning.SUPPOSED, Meaning.FORCED)]
    signs = [*scene.signs, Sign(Meaning.KNOWN, known, WHITE)]
    return Sketch(
        sentences,
        tuple(Detail(sign.meaning, _cells(sign.cells, cols), sign.value) for sign in signs if sign.cells),
        tuple((letters.current[cell], divmod(cell, cols)) for cell in dict.fromkeys(named)),
    )


def _cells(cells: Iterable[int], cols: int) -> tuple[Cell, ...]:
    return tuple(divmod(cell, cols) for cell in cells)

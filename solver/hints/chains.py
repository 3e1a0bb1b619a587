"""From the trail of a false supposition to the chain of links that it needed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from solver.constraints.numbers import EachOnce
from solver.deductions import Deduction, Meaning, Position, Scene, Sign
from solver.deductions.links import Broken, Forced, Told, breach, link
from solver.deductions.numbers import option_signs
from solver.deductions.words import conclusion
from solver.masks import ANY, members
from solver.model import WHITE
from solver.state import Constraint, Contradiction, Narrowing

LINK_EFFORT = 1.5
PLAIN_EFFORT = 0.2  # for each option that is lost at a glance
NOTES_EFFORT = 0.8  # for each cell whose numbers have to be worked out first
LINKS_A_SCENE = 5  # the lines of more would cross too often


class Nested(Constraint):
    """A deduction made under a supposition, standing on the trail as the reason for what it narrows."""

    def __init__(self, deduction: Deduction, seen: int) -> None:
        self.deduction = deduction
        self.seen = seen  # the length of the trail when it was found; it rests on nothing later


class Chain(NamedTuple):
    scenes: list[Scene]
    forced: list[int]  # the cells of the links, in order
    end: str  # completes "but then ..."
    premises: dict[int, int]
    effort: float


def chain(position: Position, trail: Sequence[Narrowing], failure: Contradiction, opening: str) -> Chain:
    """`trail` starts with the supposition, which `opening` tells. The position is as it was before that."""
    needed, premises = _needed(trail, failure)
    supposed, value = trail[0][0], trail[0][2].bit_length() - 1
    story = _Story(position, opening, Sign(Meaning.SUPPOSED, [supposed], value))
    if not position.shading:
        noted = position.open(sorted({supposed, *premises}))
        story.lasting += option_signs(position, noted)
        story.effort += NOTES_EFFORT * len(noted)
    for _, group in groupby(needed, key=lambda narrowing: id(narrowing[3])):
        story.add(list(group))
    rule, sources, mask = failure.reason
    assert rule is not None, "a supposition is always one of the cell's options"
    if isinstance(rule, Nested):
        end = "no way is left"
        story.nest(rule.deduction)
        told = Told(end, [Sign(Meaning.BROKEN, rule.deduction.area)])
    else:
        cells = list(dict.fromkeys([*sources] if failure.cell is None else [*sources, failure.cell])) or [supposed]
        anchor = next((cell for cell in reversed([supposed, *story.forced]) if cell in cells), cells[0])
        options = list(position.options)
        for cell, _, after, _ in trail:
            options[cell] = after
        told = breach(rule, position, Broken(cells, anchor, mask, failure.cell, options))
    story.sentences.append(f"But then {told.clause}.")
    story.signs += told.signs
    story.cut()
    return Chain(story.scenes, story.forced, told.clause, premises, story.effort)


class _Story:
    """A chain as it is told, link by link."""

    def __init__(self, position: Position, opening: str, supposed: Sign) -> None:
        self.position = position
        self.scenes: list[Scene] = []
        self.forced: list[int] = []
        self.effort = 0.0
        self.lasting = [supposed]  # signs that stay in every later scene
        self.sentences = [opening]
        self.signs: list[Sign] = []  # of this scene alone
        self.links = 0  # in this scene
        self.latest: tuple[str, dict[int, int]] = ("", {})  # the reason and the cells of the last sentence

    def add(self, narrowings: list[Narrowing]) -> None:
        """Tell narrowings that have one reason."""
        position = self.position
        rule, sources, mask = narrowings[0][3]
        placed = {cell: after.bit_length() - 1 for cell, _, after, _ in narrowings if after.bit_count() == 1}
        lost = [(cell, value) for cell, before, after, _ in narrowings for value in members(before ^ after)]
        if rule is None or isinstance(rule, Nested):
            stated = conclusion(position.word, placed, [pair for pair in lost if pair[0] not in placed])
            if rule:
                retold = rule.deduction.retold
                self.nest(retold(list(placed)) if retold else rule.deduction)
            self.sentences.append(f"Then {stated}." if rule else f"Take the case that {stated}.")
            self.latest = ("", {})
            self._force(placed, Meaning.FORCED if rule else Meaning.SUPPOSED)
        else:
            self.effort += PLAIN_EFFORT * (len(narrowings) - len(placed))
            for value in sorted(set(placed.values())):
                cells = [cell for cell in placed if placed[cell] == value]
                is_plain = position.shading and value == WHITE and isinstance(rule, position.glance)
                if told := None if is_plain else link(rule, position, Forced(cells, value, sources, mask)):
                    self._link(told, dict.fromkeys(cells, value))
                else:
                    self.lasting.append(Sign(Meaning.IMPLIED, cells, value))
                    self.effort += PLAIN_EFFORT * len(cells)
        if not position.shading:
            self.lasting += [Sign(Meaning.OUT, [cell], value) for cell, value in lost]

    def nest(self, deduction: Deduction) -> None:
        """A deduction within a chain has a scene to itself."""
        if self.links:
            self.cut()
        for scene in deduction.in_full():
            self.sentences += scene.sentences
            self.signs += scene.signs
        self.links = LINKS_A_SCENE
        self.effort += deduction.effort

    def cut(self) -> None:
        self.scenes.append(Scene(self.sentences, [*self.lasting, *self.signs]))
        self.sentences, self.signs, self.links, self.latest = [], [], 0, ("", {})

    def _link(self, told: Told, placed: dict[int, int]) -> None:
        if self.links >= LINKS_A_SCENE:
            self.cut()
        clause, cells = self.latest
        if self.position.shading and clause == told.clause and set(cells.values()) == set(placed.values()):
            self.sentences.pop()
            self.latest = (clause, cells | placed)
        else:
            self.latest = (told.clause, placed)
        self.sentences.append(f"Then {conclusion(self.position.word, self.latest[1])}, {told.clause}.")
        self.signs += told.signs
        self.links += 1
        self.effort += LINK_EFFORT
        self._force(placed, Meaning.FORCED)

    def _force(self, placed: dict[int, int], meaning: Meaning) -> None:
        self.lasting += [Sign(meaning, [cell], value) for cell, value in placed.items()]
        self.forced += placed


def _needed(trail: Sequence[Narrowing], failure: Contradiction) -> tuple[list[Narrowing], dict[int, int]]:
    """Walk back from the broken rule: the narrowings that it rests on, and the options whose loss matters."""
    lost: dict[int, int] = {}
    waiting: list[Nested] = []

    def add(premises: Mapping[int, int]) -> None:
        for cell, options in premises.items():
            lost[cell] = lost.get(cell, 0) | options

    def rest_on(constraint: Constraint | None, cells: Sequence[int], mask: int) -> None:
        if isinstance(constraint, Nested):
            waiting.append(constraint)
        else:
            add(dict.fromkeys(cells, mask))

    rest_on(*failure.reason)
    if failure.cell is not None:
        lost[failure.cell] = ANY
    needed = []
    for index in reversed(range(len(trail))):
        while waiting and index < waiting[0].seen:
            add(waiting.pop(0).deduction.premises)
        cell, before, after, reason = narrowing = trail[index]
        if index and lost.get(cell, 0) & (before ^ after):
            if isinstance(reason[0], EachOnce) and reason[2] != ANY:
                del lost[cell]  # the last place for a number, whatever other options the cell had
            rest_on(*reason)
            needed.append(narrowing)
    lost.pop(trail[0][0], None)
    return needed[::-1], lost

"""List the ways to place a few black cells, strike out those with a flaw, and keep what the rest share.

Each shading genre brings its own ways, flaws and effects.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from solver.deductions.deduction import Deduction, Meaning, Pattern, Scene, Sign, resting_on
from solver.deductions.sets import Sets, Unit, as_set
from solver.deductions.words import counted, label, labels, listed
from solver.masks import members
from solver.model import BLACK, WHITE

FLAW_EFFORT = 1.0  # for each different ground on which ways are struck out
FEW_WAYS = 6  # with more, the grounds for striking some out would cover the picture
MAX_GROUNDS = 5  # more cannot be told apart in one picture
MAX_EXAMPLES = 2  # grounds that are drawn where the ways are not few

SetsT = TypeVar("SetsT", bound=Sets)


class Flaw(NamedTuple):
    """Why a way will not do."""

    would: str  # completes "this way would ..."
    ground: Sign
    further: Sequence[Sign] = ()  # what the ground rests on in turn


class Effect(NamedTuple, Generic[SetsT]):
    """How a way makes cells white."""

    would: str  # completes "a black cell there would ..."
    whitens: Callable[[SetsT, int], int]
    ground: Callable[[SetsT, int, int], Sign] | None = None  # of a way and one such cell, if more is involved


class Choice(NamedTuple):
    """Ways of which one is right. The unit's other open cells are then white."""

    unit: Unit
    ways: Sequence[int]
    opening: str = ""  # what is to be placed, if that is not just the unit's count; {} stands for one of its cells
    signs: Sequence[Sign] = ()
    premises: Sequence[int] = ()  # beyond the unit's cells


class Shared(NamedTuple):
    """What some ways agree on."""

    black: int
    white: int


@dataclass(frozen=True)
class Enumeration(Generic[SetsT]):
    """A technique of this kind. Its effects and tests come plainest first."""

    pattern: Pattern
    effects: Sequence[Effect[SetsT]]
    tests: Sequence[Callable[[SetsT, Unit, int], Flaw | None]]
    known_tests: int = 0  # so many are shared with an easier technique, which tells what follows from them alone
    way_effort: float = 0.5  # for each way to be listed

    @property
    def least_effort(self) -> float:
        return self.pattern.effort + self.way_effort

    def deductions(self, view: SetsT, choice: Choice) -> Iterator[Deduction]:
        """Apply the tests one after another, and yield whatever follows anew after each."""
        view.position.budget.spend(0)
        unit, left = choice.unit, choice.ways
        flaws: dict[int, Flaw] = {}
        whitened: dict[tuple[int, int], int] = {}
        known = Shared(0, 0)
        for stage, test in enumerate([None, *self.tests]):
            if test:
                if not (found := {way: flaw for way in left if (flaw := test(view, unit, way))}):
                    continue
                flaws |= found
                left = [way for way in left if way not in found]
            is_new = stage > self.known_tests or not self.known_tests
            if not left:
                if is_new:
                    yield self._told(view, choice, flaws, Shared(0, 0), ())
                return
            black = unit.open
            for way in left:
                black &= way
            if black & ~known.black and is_new:
                yield self._told(view, choice, flaws, Shared(black, 0), ())
            known = known._replace(black=black)
            for depth in () if black else range(1, len(self.effects) + 1):
                white = view.open & ~known.white
                for way in left:
                    white = white and white & self._whites(view, unit, way, depth, whitened)
                if white and is_new:
                    yield self._told(view, choice, flaws, Shared(0, white), self.effects[:depth])
                known = known._replace(white=known.white | white)

    def _whites(self, view: SetsT, unit: Unit, way: int, depth: int, cache: dict[tuple[int, int], int]) -> int:
        """The cells that a way makes white by the first `depth` effects."""
        if not depth:
            return unit.open & ~way
        if (way, depth) not in cache:
            more = self.effects[depth - 1].whitens(view, way) & ~way
            cache[way, depth] = self._whites(view, unit, way, depth - 1, cache) | more
        return cache[way, depth]

    def _told(
        self, view: SetsT, choice: Choice, flaws: dict[int, Flaw], agreed: Shared, effects: Sequence[Effect[SetsT]]
    ) -> Deduction:
        """The deduction that the ways without a flaw share `agreed`, or that there is no such way."""
        unit, ways = choice.unit, choice.ways
        if any(agreed):  # a way that agrees need not be struck out
            flaws = {
                way: flaw
                for way, flaw in flaws.items()
                if agreed.black & ~way or agreed.white & ~self._whites(view, unit, way, len(effects), {})
            }
        left = [way for way in ways if way not in flaws]
        placed = dict.fromkeys(members(agreed.black), BLACK) | dict.fromkeys(members(agreed.white), WHITE)
        is_whole = list(ways) == [agreed.black]
        by_flaw: dict[str, list[int]] = {}
        for way, flaw in flaws.items():
            by_flaw.setdefault(flaw.would, []).append(way)
        shown = [] if is_whole else [*(way for alike in by_flaw.values() for way in alike), *left]
        opening = _opening(view, choice, next((cell for cell in placed if cell in unit.cells), None))
        sentences = [opening, *_struck_out(by_flaw, len(ways))]
        grounds = [sign for flaw in flaws.values() for sign in (flaw.ground, *flaw.further)]
        which = "the way that is left" if len(left) == 1 else "each of the others" if flaws else "each"
        if len(ways) == 1:
            which = "it"
        if agreed.black and not is_whole:
            sentences.append(f"{which.capitalize()} uses {labels(placed)}.")
        elif agreed.white:
            woulds, more = _whitening(view, unit, left, agreed.white, effects)
            grounds += more
            there = f"a {view.position.noun} at {labels(placed, 'or')}"
            unused = f"{which.capitalize()} leaves out {labels(placed)}."
            sentences.append(f"With {which}, {there} would {listed(woulds, 'or')}." if woulds else unused)
        grounds = list({(sign.meaning, frozenset(sign.cells)): sign for sign in grounds}.values())
        drawn = grounds[: MAX_GROUNDS if len(ways) <= FEW_WAYS else MAX_EXAMPLES]
        signs = [Sign(Meaning.AREA, unit.cells), *choice.signs, *way_signs(shown, flaws), *drawn]
        premises = resting_on([*unit.cells, *choice.premises, *(cell for sign in grounds for cell in sign.cells)])
        effort = self.way_effort * len(ways) + FLAW_EFFORT * len(grounds)
        gist = f"{opening} Compare those that break no rule."

        def retold(cells: Sequence[int]) -> Deduction:
            wanted = as_set(cells)
            return self._told(view, choice, flaws, Shared(agreed.black & wanted, agreed.white & wanted), effects)

        scenes = [Scene(sentences, signs)]
        return Deduction(self.pattern, gist, unit.cells, premises, placed, (), (), effort, scenes, retold)


def way_signs(ways: Sequence[int], flawed: Container[int]) -> list[Sign]:
    return [
        Sign(Meaning.FLAWED_WAY if way in flawed else Meaning.WAY, members(way), number)
        for number, way in enumerate(ways, 1)
    ]


def _opening(view: Sets, choice: Choice, anchor: int | None) -> str:
    unit, count = choice.unit, len(choice.ways)
    need = choice.opening or f"The {unit.kind} of {{}} needs {counted(unit.needed, f'more {view.position.noun}')}"
    ways = f"there are {count} ways" if count > 1 else f"there is {'just one' if count else 'no'} way"
    return f"{need.format(label(members(unit.open)[0] if anchor is None else anchor))}, and {ways}."


def _struck_out(by_flaw: dict[str, list[int]], count: int) -> Iterator[str]:
    """A sentence for each flaw. The flawed ways are numbered first, in this order."""
    first = 1
    for would, ways in by_flaw.items():
        last = first + len(ways) - 1
        which = f"Way {first}" if first == last else f"Ways {first} {'and' if len(ways) == 2 else 'to'} {last}"
        yield f"{which if count > 1 else 'It'} would {would}."
        first = last + 1


def _whitening(
    view: SetsT, unit: Unit, ways: Sequence[int], whites: int, effects: Sequence[Effect[SetsT]]
) -> tuple[list[str], list[Sign]]:
    """What a black cell among `whites` would do, beyond being left out, and the grounds for saying so."""
    woulds: dict[str, None] = {}
    grounds = []
    for way in ways if whites & ~unit.open else ():
        rest = whites & ~unit.open
        for effect in effects:
            hit = rest & effect.whitens(view, way)
            rest &= ~hit
            if hit:
                woulds[effect.would] = None
                grounds += [effect.ground(view, way, cell) for cell in members(hit) if effect.ground]
    return (["be one too many"] if woulds and whites & unit.open else []) + list(woulds), grounds

"""The techniques that serve every genre: one rule by itself, and suppositions that end in a broken rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice

from solver.deductions import Deduction, Pattern, Position, Role, Sign, Technique
from solver.deductions.deduction import resting_on
from solver.deductions.numbers import option_signs
from solver.deductions.words import label, labels, listed
from solver.engines.backtrack import Search
from solver.hints.chains import Chain, Nested, chain
from solver.masks import ANY, members
from solver.state import Contradiction

ONE_RULE = Pattern("one-rule", "one rule by itself", 6)
WHAT_IF = Pattern("what-if", "what if (try a value and follow it)", 7)
CASES = Pattern("cases", "trying every case", 30)
MAX_TOLD_CASES = 4  # more than these are only counted
MAX_NESTED_ROUNDS = 6  # a supposition that survives so many rounds of patterns would be too long to follow


def one_rule(position: Position) -> Iterator[Deduction]:
    """What a single constraint gives, where the genre has no technique that says it better."""
    state, options = position.state, position.options
    for cell in () if position.shading else position.blank(position.cells):
        if options[cell].bit_count() == 1:
            placed = {cell: options[cell].bit_length() - 1}
            yield Deduction(ONE_RULE, f"One number is left for {label(cell)}.", [cell], resting_on([cell]), placed)
    for constraint in state.constraints:
        position.budget.spend(0)
        constraint.start(state)
        constraint.review(state)
        for cell in constraint.triggers:
            if not options[cell] & (options[cell] - 1):
                constraint.decided(state, cell)
        if trail := [narrowing for narrowing in position.take_trail() if narrowing[1] != narrowing[2]]:
            reason = trail[0][3]
            alike = [narrowing for narrowing in trail if narrowing[3] == reason]
            premises, placed, excluded = resting_on(reason[1], reason[2]), {}, []
            for cell, before, after, _ in alike:
                if after.bit_count() == 1:
                    placed[cell], premises[cell] = after.bit_length() - 1, ANY
                else:
                    excluded += [(cell, value) for value in members(before ^ after)]
            cells = [cell for cell, *_ in alike]
            why = f"The rule that {constraint.rule} bears on {labels(cells)}."
            yield Deduction(ONE_RULE, why, sorted({*cells, *reason[1]}), premises, placed, excluded)


def what_if(position: Position, nested: Sequence[Technique] = ()) -> Iterator[Deduction]:
    """One supposition, and a chain of forced cells from it. A link may be one of the `nested` techniques."""
    state = position.state
    for cell, value in _suppositions(position):
        state.keep(cell, 1 << value)
        try:
            state.propagate(position.budget)
            for _ in range(MAX_NESTED_ROUNDS):
                if not any(_narrow_by(position, technique) for technique in nested):
                    break
                state.propagate(position.budget)
        except Contradiction as failure:
            found = chain(position, position.take_trail(), failure)
            turn = f"That forces {labels(found.forced)} in turn. " if found.forced else ""
            gist = f"{turn}A rule then breaks, as the chain shows."
            yield _refuted(position, WHAT_IF, cell, value, gist, found)
        else:
            state.undo(0)


def cases(position: Position) -> Iterator[Deduction]:
    """One supposition, after which every way to go on breaks a rule. Few cases are tried before many."""
    search, most = Search(position.state), 2
    while any(_suppositions(position)):
        for cell, value in _suppositions(position):
            if deduction := _refuted_in_cases(position, search, cell, value, most):
                yield deduction
                return
        most *= 2


def _suppositions(position: Position) -> Iterator[tuple[int, int]]:
    for cell in position.open(position.cells):
        for value in members(position.options[cell]):
            if not position.possible[cell] >> value & 1:
                yield cell, value


def _narrow_by(position: Position, technique: Technique) -> bool:
    """Put a technique's deductions on the trail, easiest first, and say whether there were any."""
    state, start = position.state, len(position.state.trail)
    found = sorted(technique.find(position), key=lambda deduction: (bool(deduction.narrowings()), deduction.effort))
    for deduction in found:
        reason = (Nested(deduction), (), 0)
        if not deduction.narrowings():
            raise Contradiction(reason)
        # A clash with another deduction is left to the constraints, which can say what is wrong.
        for cell, mask in deduction.narrowings():
            if position.options[cell] & mask:
                state.keep(cell, mask, reason)
    return len(state.trail) > start


def _refuted_in_cases(position: Position, search: Search, cell: int, value: int, most: int) -> Deduction | None:
    state = position.state
    ends = []
    state.keep(cell, 1 << value)
    with closing(search.leaves(position.budget)) as leaves:
        for branched, failure in islice(leaves, most + 1):
            if failure is None:
                position.note_solution(state.values())
                break
            ends.append((list(state.trail), failure, list(branched)))
    state.undo(0)
    if len(ends) > most or position.possible[cell] >> value & 1:
        return None
    chains = [chain(position, trail, failure) for trail, failure, _ in ends]
    splits = list(dict.fromkeys(split for *_, branched in ends for split in branched))
    premises = resting_on([*splits, *(premise for each in chains for premise in each.premises)])
    gist = f"All {len(ends)} cases that follow from it break a rule; no shorter way was found."
    sentences, signs = [gist], []
    if len(ends) <= MAX_TOLD_CASES:
        sentences = [f"Case {n}: {' '.join(each.sentences[:1])}" for n, each in enumerate(chains, 1)]
        sentences = [s for opening, each in zip(sentences, chains, strict=True) for s in (opening, *each.sentences[1:])]
        signs = [sign for each in chains for sign in each.signs if sign.role in (Role.RUN, Role.BROKEN)]
    return _refuted(position, CASES, cell, value, gist, Chain(sentences, [], signs, premises, len(ends)))


def _refuted(position: Position, pattern: Pattern, cell: int, value: int, gist: str, found: Chain) -> Deduction:
    opening = f"Suppose {label(cell)} is {position.word(value)}."
    signs, premises = [Sign(Role.SUPPOSED, [cell], value), *found.signs], found.premises
    rest = members(position.options[cell] & ~(1 << value))
    placed, excluded = ({cell: rest[0]}, []) if len(rest) == 1 else ({}, [(cell, value)])
    if placed and not position.shading:
        opening = f"{label(cell)} can be only {listed(members(position.options[cell]), 'or')}. Suppose it is {value}."
        signs, premises = [*signs, *option_signs(position, [cell])], premises | resting_on([cell])
    area = _around(position, cell)
    sentences = [opening, *found.sentences]
    return Deduction(pattern, f"{opening} {gist}", area, premises, placed, excluded, signs, found.effort, sentences)


def _around(position: Position, cell: int) -> list[int]:
    puzzle = position.puzzle
    row, col = divmod(cell, puzzle.cols)
    rows, cols = range(max(0, row - 1), min(puzzle.rows, row + 2)), range(max(0, col - 1), min(puzzle.cols, col + 2))
    return [r * puzzle.cols + c for r in rows for c in cols if puzzle.rooms[r][c] is not None]

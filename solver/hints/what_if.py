"""The techniques that serve every genre: one rule by itself, and suppositions that end in a broken rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice

from solver.deductions import Deduction, Meaning, Pattern, Position, Scene, Sign, Technique
from solver.deductions.deduction import resting_on
from solver.deductions.words import label, labels, listed
from solver.engines import auto
from solver.engines.backtrack import Backtracker
from solver.hints.chains import Nested, chain
from solver.masks import ANY, members
from solver.state import Contradiction

ONE_RULE = Pattern("one-rule", "one rule by itself", 6)
WHAT_IF = Pattern("what-if", "what if (try a value and follow it)", 7)
CASES = Pattern("cases", "trying every case", 30)
MAX_TOLD_CASES = 4  # more than these are only counted
MAX_CASES = 32  # beyond this the engines, which are far faster, give the proof
MAX_NAMED = 3  # forced cells that a summary lists one by one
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
            why = f"The rule that {constraint.rule} leaves no choice at {label(cells[0])}."
            area = sorted({*cells, *reason[1]})
            yield Deduction(ONE_RULE, why, area, premises, placed, excluded, [Sign(Meaning.AREA, area)])


def what_if(position: Position, only: Sequence[int] = (), nested: Sequence[Technique] = ()) -> Iterator[Deduction]:
    """One supposition, and a chain of forced cells from it. A link may be one of the `nested` techniques.

    With `only`, nothing is supposed of other cells.
    """
    state = position.state
    for cell, value in _suppositions(position, only):
        state.keep(cell, 1 << value)
        try:
            state.propagate(position.budget)
            for _ in range(MAX_NESTED_ROUNDS):
                if not any(_narrow_by(position, technique) for technique in nested):
                    break
                state.propagate(position.budget)
        except Contradiction as failure:
            trail = position.take_trail()
            opening = _opening(position, cell, value)
            found = chain(position, trail, failure, opening)
            gist = f"{opening} {_in_turn(found.forced)} {found.end}."
            scenes = [found.scenes[0]._replace(order=[cell, *found.forced]), *found.scenes[1:]]
            yield _refuted(position, WHAT_IF, cell, value, gist, scenes, found.premises, found.effort)
        else:
            state.undo(0)


def cases(position: Position) -> Iterator[Deduction]:
    """One supposition, after which every way to go on breaks a rule. Few cases are tried before many."""
    search, most = Backtracker(position.state), 2
    while most <= MAX_CASES:
        for cell, value in _suppositions(position):
            if deduction := _refuted_in_cases(position, search, cell, value, most):
                yield deduction
                return
        most *= 4
    for cell, value in sorted(_suppositions(position), key=lambda pair: position.is_move(pair[1])):
        if not position.possible[cell] >> value & 1 and not _has_solution(position, cell, value):
            why = (
                f"{_opening(position, cell, value)} A search through all that follows finds no solution. "
                "No argument short enough to tell was found."
            )
            scenes = [Scene([why], [Sign(Meaning.SUPPOSED, [cell], value)])]
            yield _refuted(position, CASES, cell, value, why, scenes, resting_on(position.cells), MAX_CASES)
            return


def _suppositions(position: Position, only: Sequence[int] = ()) -> Iterator[tuple[int, int]]:
    for cell in position.open(only or position.cells):
        for value in members(position.options[cell]):
            if not position.possible[cell] >> value & 1:
                yield cell, value


def _narrow_by(position: Position, technique: Technique) -> bool:
    """Put a technique's deductions on the trail, easiest first, and say whether there were any."""
    state, start = position.state, len(position.state.trail)
    found = sorted(technique.find(position), key=lambda deduction: (bool(deduction.narrowings()), deduction.effort))
    for deduction in found:
        reason = (Nested(deduction, start), (), 0)
        if not deduction.narrowings():
            raise Contradiction(reason)
        # A clash with another deduction is left to the constraints, which can say what is wrong.
        for cell, mask in deduction.narrowings():
            if position.options[cell] & mask:
                state.keep(cell, mask, reason)
    return len(state.trail) > start


def _refuted_in_cases(position: Position, search: Backtracker, cell: int, value: int, most: int) -> Deduction | None:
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
    opening = _opening(position, cell, value)
    chains = [
        chain(position, trail, failure, f"Case {number} of {len(ends)}: {label(cell)} is {position.word(value)}.")
        for number, (trail, failure, _) in enumerate(ends, 1)
    ]
    splits = [split for *_, branched in ends for split in branched]
    premises = resting_on([*splits, *(premise for each in chains for premise in each.premises)])
    gist = f"{opening} Each of the {len(ends)} cases that follow breaks a rule. No shorter argument was found."
    scenes = [Scene([gist], [Sign(Meaning.SUPPOSED, [cell], value), Sign(Meaning.AREA, sorted(set(splits)))])]
    for each in chains if len(ends) <= MAX_TOLD_CASES else ():
        scenes += [each.scenes[0]._replace(order=each.forced), *each.scenes[1:]]
    return _refuted(position, CASES, cell, value, gist, scenes, premises, len(ends))


def _has_solution(position: Position, cell: int, value: int) -> bool:
    state, solution = position.state, None
    with suppress(Contradiction):
        state.keep(cell, 1 << value)
        state.propagate(position.budget)
        solution = next(auto(state, position.budget), None)
    state.undo(0)
    if solution:
        position.note_solution(solution)
    return solution is not None


def _opening(position: Position, cell: int, value: int) -> str:
    options = members(position.options[cell])
    if len(options) == 2 and not position.shading:
        return f"{label(cell)} can be only {listed(options, 'or')}. Suppose it is {value}."
    return f"Suppose {label(cell)} is {position.word(value)}."


def _in_turn(forced: Sequence[int]) -> str:
    if not forced:
        return "Then"
    cells = labels(forced) if len(forced) <= MAX_NAMED else f"{label(forced[0])} to {label(forced[-1])}"
    return f"That forces {cells}{' in turn' if len(forced) > 1 else ''}, but then"


def _refuted(
    position: Position,
    pattern: Pattern,
    cell: int,
    value: int,
    gist: str,
    scenes: Sequence[Scene],
    premises: dict[int, int],
    effort: float,
) -> Deduction:
    rest = members(position.options[cell] & ~(1 << value))
    placed, excluded = ({cell: rest[0]}, []) if len(rest) == 1 else ({}, [(cell, value)])
    if placed and not position.shading:
        premises = premises | resting_on([cell])
    return Deduction(pattern, gist, _around(position, cell), premises, placed, excluded, (), effort, scenes)


def _around(position: Position, cell: int) -> list[int]:
    puzzle = position.puzzle
    row, col = divmod(cell, puzzle.cols)
    rows, cols = range(max(0, row - 1), min(puzzle.rows, row + 2)), range(max(0, col - 1), min(puzzle.cols, col + 2))
    return [r * puzzle.cols + c for r in rows for c in cols if puzzle.rooms[r][c] is not None]

"""Deductions that suppose a value and follow it until a rule breaks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice

from solver.board import ANY, Change, Contradiction, members
from solver.engines.backtrack import Search
from solver.hints.position import Finding, Position, listed

NAMED_CELLS = 4  # of those that a case analysis splits on


def what_if(position: Position) -> Iterator[Finding]:
    """One supposition, and a chain of forced cells from it."""
    board = position.board
    for cell, value in _suppositions(position):
        board.keep(cell, 1 << value)
        try:
            board.propagate(position.budget)
        except Contradiction as failure:
            changes = board.trail[1:]
            board.undo(0)
            yield _chain(position, cell, value, changes, failure)
        else:
            board.undo(0)


def cases(position: Position) -> Iterator[Finding]:
    """One supposition, after which every way to go on breaks a rule. Few cases are tried before many."""
    search, most = Search(position.board), 2
    while any(_suppositions(position)):
        for cell, value in _suppositions(position):
            if finding := _refuted_in_cases(position, search, cell, value, most):
                yield finding
        most *= 2


def _suppositions(position: Position) -> Iterator[tuple[int, int]]:
    options = position.options
    for cell in position.board.open_cells():
        for value in members(options[cell]):
            if (options[cell] & ~position.possible[cell]) >> value & 1:
                yield cell, value


def _chain(position: Position, cell: int, value: int, changes: Sequence[Change], failure: Contradiction) -> Finding:
    """Walk back from the broken rule, keeping only the changes that it rests on."""
    _, cells, mask = failure.reason
    lost = dict.fromkeys(cells, mask)  # for each cell, the options whose loss matters
    if failure.cell is not None:
        lost[failure.cell] = ANY
    forced = []
    for other, before, after, (_, cells, mask) in reversed(changes):
        if lost.get(other, 0) & (before ^ after):
            for premise in cells:
                lost[premise] = lost.get(premise, 0) | mask
            if after.bit_count() == 1:
                forced.append((other, after.bit_length() - 1))
    forced.reverse()
    links = "; ".join(f"{position.name(other)} would be {position.word(v)}" for other, v in forced)
    where = position.name(failure.cell if failure.cell is not None else next(iter(lost), cell))
    story = f"{f'then {links}; and ' if links else ''}at {where} that breaks the rule that {_rule(failure)}"
    known = [other for other in lost if other in position.written and lost[other] & ~position.options[other]]
    because = [*(other for other, _ in forced), *failure.reason[1], *known]
    return _ruled_out(position, "what-if", cell, value, story, because or [cell], len(forced))


def _refuted_in_cases(position: Position, search: Search, cell: int, value: int, most: int) -> Finding | None:
    board = position.board
    splits: dict[int, None] = {}
    rules: list[str] = []
    board.keep(cell, 1 << value)
    with closing(search.leaves(position.budget)) as leaves:
        for branched, failure in islice(leaves, most + 1):
            if failure is None:
                position.note_solution(board.values())
                break
            splits.update(dict.fromkeys(branched))
            rules.append(_rule(failure))
    board.undo(0)
    if len(rules) > most or position.possible[cell] >> value & 1:
        return None
    named = [position.name(split) for split in list(splits)[:NAMED_CELLS] or [cell]]
    if len(splits) > NAMED_CELLS:
        named.append(f"{len(splits) - NAMED_CELLS} more")
    story = (
        f"then each of the {len(rules)} ways to go on at {listed(named, '; ')} "
        f"would break the rule that {', or that '.join(dict.fromkeys(rules))}"
    )
    return _ruled_out(position, "cases", cell, value, story, splits or [cell], len(rules))


def _rule(failure: Contradiction) -> str:
    constraint = failure.reason[0]
    assert constraint is not None, "a supposition is always one of the cell's options"
    return constraint.rule


def _ruled_out(
    position: Position, rule: str, cell: int, value: int, story: str, because: Iterable[int], length: int
) -> Finding:
    message = f"If {position.name(cell)} were {position.word(value)}, {story}."
    rest = members(position.options[cell] & ~(1 << value))
    if len(rest) == 1:
        message += f" So it is {position.word(rest[0])}."
        return Finding(rule, message, because, {cell: rest[0]}, length=length)
    return Finding(rule, f"{message} So it is not {value}.", because, excluded=[(cell, value)], length=length)

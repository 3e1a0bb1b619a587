"""Choose the next move: the one whose whole explanation takes the least effort, near the last one.

This is a shortest-path search over facts. Deductions that make no move are applied on trial, those with the
cheapest proofs first, until a move turns up that is cheaper than any fact still waiting.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from solver.deductions import Deduction, Position, Technique
from solver.hints.ladder import Ladder
from solver.hints.what_if import CASES, WHAT_IF

FIRST_LIMIT = 1.5  # effort
LIMIT_GROWTH = 1.5
DISTANCE_EFFORT = 0.08  # for each cell between a move and the last one, so that it mostly settles ties
MAX_DISTANCE = 10  # cells
PATIENCE = 2  # scans for suppositions, which are slow, that may still be spent on bettering a move

Goal = Callable[[Deduction], bool]


@dataclass(eq=False)
class Proof:
    """A deduction with all the deductions on trial that it rests on."""

    deduction: Deduction
    technique: Technique
    lead_up: set[Proof]
    effort: float


def next_move(position: Position, ladder: Ladder, goal: Goal, last: int | None) -> list[Deduction]:
    """The lead-up in order and then the move; nothing if no deduction meets `goal`. The position is kept."""
    start = position.snapshot()
    search = _Search(position, ladder, goal, last)
    best = search.run()
    proofs = [proof for proof in search.applied if proof in best.lead_up] + [best] if best else []
    for spare in reversed(proofs[:-1]):
        position.restore(start)
        rest = [proof for proof in proofs if proof is not spare]
        if (deductions := _replayed(position, rest, spare, goal)) is not None:
            proofs = rest
            for proof, deduction in zip(proofs, deductions, strict=True):
                proof.deduction = deduction
    position.restore(start)
    return [proof.deduction for proof in proofs]


class _Search:
    def __init__(self, position: Position, ladder: Ladder, goal: Goal, last: int | None) -> None:
        self.position, self.ladder, self.goal, self.last = position, ladder, goal, last
        self.proved: dict[int, list[tuple[int, Proof]]] = {}  # by cell: options removed on trial, and by what
        self.applied: list[Proof] = []
        self.waiting: list[Proof] = []
        self.scanned: set[Technique] = set()  # since the last fact was applied
        self.best: Proof | None = None
        self.patience = PATIENCE

    def run(self) -> Proof | None:
        limit = FIRST_LIMIT
        while not (self.best and self.best.effort <= limit):
            if self._apply_within(limit - 1):
                continue
            technique = next((each for each in self.ladder.usual if each not in self.scanned), None)
            if technique and technique.effort <= limit:
                self._scan(technique)
            elif technique or self.waiting or self.best:
                limit *= LIMIT_GROWTH
            elif technique := next((each for each in self.ladder.last_resorts if each not in self.scanned), None):
                self._scan(technique)
            else:
                return None
        return self.best

    def _scan(self, technique: Technique) -> None:
        self.position.budget.spend(0)
        self.scanned.add(technique)
        if self.best and technique.effort >= WHAT_IF.effort:
            self.patience -= 1
            if self.patience < 0:
                return
        for deduction in list(technique.find(self.position)):
            lead_up = set()
            for cell, mask in deduction.premises.items():
                for removed, proof in self.proved.get(cell, ()):
                    if removed & mask:
                        lead_up |= {proof, *proof.lead_up}
            effort = deduction.effort + sum(sorted(proof.deduction.effort for proof in lead_up))
            if not self.goal(deduction):
                self.waiting.append(Proof(deduction, technique, lead_up, effort))
                continue
            effort += DISTANCE_EFFORT * self._distance(deduction)
            if not self.best or effort < self.best.effort:
                self.best = Proof(deduction, technique, lead_up, effort)

    def _apply_within(self, limit: float) -> bool:
        options, count = self.position.options, len(self.applied)
        due = sorted((proof for proof in self.waiting if proof.effort <= limit), key=lambda proof: proof.effort)
        self.waiting = [proof for proof in self.waiting if proof.effort > limit]
        for proof in due:
            removals = [(cell, options[cell] & ~mask) for cell, mask in proof.deduction.narrowings()]
            if any(removed for _, removed in removals):
                for cell, removed in removals:
                    self.proved.setdefault(cell, []).append((removed, proof))
                self.position.apply(proof.deduction)
                self.applied.append(proof)
                self.scanned.clear()
        return len(self.applied) > count

    def _distance(self, deduction: Deduction) -> int:
        if self.last is None:
            return 0
        cols = self.position.puzzle.cols
        row, col = divmod(self.last, cols)
        return min(MAX_DISTANCE, *(abs(cell // cols - row) + abs(cell % cols - col) for cell in deduction.placed))


def _replayed(position: Position, proofs: list[Proof], spare: Proof, goal: Goal) -> list[Deduction] | None:
    """The same conclusions without `spare`, if they still follow with less effort.

    A technique may rest on every known cell of a room though it needs only some.
    """
    deductions, saved = [], spare.deduction.effort
    for proof in proofs:
        deduction = proof.deduction
        if spare in proof.lead_up:
            if deduction.pattern is CASES:
                return None
            wanted, is_move = set(deduction.narrowings()), goal(deduction)
            find, find_at = proof.technique.find, proof.technique.find_at
            found = find_at(position, [cell for cell, _ in wanted]) if find_at else find(position)
            alike = [each for each in found if wanted.issubset(each.narrowings()) and goal(each) == is_move]
            if not alike:
                return None
            deduction = min(alike, key=lambda each: each.effort)
            saved -= deduction.effort - proof.deduction.effort
        deductions.append(deduction)
        if not goal(deduction):
            position.apply(deduction)
    return deductions if saved >= 0 else None

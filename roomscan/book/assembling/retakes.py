"""Several pictures of one page are one set of puzzles: keep each from its best picture, and let the others settle it.

Two pictures show one page if their puzzles are the same and their captions do not say otherwise. The grids that
they have in common then tell where the rest of one picture lies in the other.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product, repeat

import numpy as np

from roomscan.book.assembling.context import PlacedGrid, by_page
from roomscan.book.storing.captions import Wording
from roomscan.book.storing.outlines import overlap
from roomscan.book.storing.parts import cells_of, differing_parts, size_of
from roomscan.book.storing.records import Comparisons
from roomscan.notes import Note
from roomscan.result import Result, rounded
from solver import Puzzle
from vision.arrays import Array

SAME_BORDERS, SAME_CLUES = 0.75, 0.6  # shares of either reading's, on which an unsure one agrees with another
NEXT_STILLS = 5  # page numbers, of which each still of a film has two

Pair = tuple[PlacedGrid, PlacedGrid]


@dataclass(frozen=True)
class Retakes:
    links: dict[tuple[str, str], list[Pair]]  # by the names of two pages: the grids that both show
    groups: list[list[PlacedGrid]]  # the readings of each puzzle that has several
    outdone: set[str]  # the ids of grids that gave no puzzle, and of which another picture has more to say


def find_retakes(grids: Sequence[PlacedGrid], comparisons: Comparisons, listed: Container[str]) -> Retakes:
    """Two puzzles that have both been `listed` stay two, since a person may have worked on either."""
    pages, by_id = {page[0].page.name: page for page in by_page(grids)}, {one.grid.id: one for one in grids}
    likeness = _Likeness(grids)
    seen = {pair for pairs in comparisons.alike.values() for a, b in pairs for pair in ((a, b), (b, a))}
    suspects = likeness.suspects | {
        (by_id[a].page.name, by_id[b].page.name) for a, b in seen if a in by_id and b in by_id
    }
    links = {}
    for first, second in sorted(pair for pair in suspects if pair[0] < pair[1]):
        pairs: list[Pair] = []
        for a, b in product(pages[first], pages[second]):
            is_alike = (a.grid.id, b.grid.id) in seen or likeness.is_near(a, b)
            if is_alike and all(a is not one and b is not other for one, other in pairs):
                pairs.append((a, b))
        if _is_one_page(pages[first], pages[second], [pair for pair in pairs if not _may_be_variation(*pair)]):
            links[first, second] = pairs
    groups: dict[str, list[PlacedGrid]] = {}
    outdone = set()
    for (first, second), pairs in links.items():
        for a, b in (*pairs, *_in_same_place(pages[first], pages[second], pairs)):
            if isinstance(a.grid.outcome, Result) and isinstance(b.grid.outcome, Result):
                both = {one.grid.id: one for end in (a, b) for one in groups.get(end.grid.id, [end])}
                if len({one.page.name for one in both.values()}) == len(both) and sum(n in listed for n in both) < 2:
                    groups.update(zip(both, repeat(list(both.values()))))
            elif not ((worse := min(b, a, key=_worth)).grid.contents or worse.grid.id in listed):
                outdone.add(worse.grid.id)
    order = {name: index for index, name in enumerate(by_id)}
    distinct = {id(group): sorted(group, key=lambda one: order[one.grid.id]) for group in groups.values()}
    return Retakes(links, list(distinct.values()), outdone - groups.keys())


def without_retakes(
    grids: Sequence[PlacedGrid], retakes: Retakes, comparisons: Comparisons, listed: Container[str]
) -> list[PlacedGrid]:
    """Each puzzle once, under the id by which it is known already."""
    standing: dict[str, PlacedGrid | None] = dict.fromkeys(retakes.outdone)
    by_id = {one.grid.id: one for one in grids}
    for group in ([by_id[one.grid.id] for one in group] for group in retakes.groups):
        ranked = sorted(group, key=lambda one: (*_quality(one), -comparisons.sharpness.get(one.grid.id, 0)))
        best, name = ranked[0], next((one.grid.id for one in group if one.grid.id in listed), group[0].grid.id)
        grid = replace(best.grid, id=name, outcome=_settled(ranked), wording=_fullest_wording(ranked))
        guess = None if grid.wording.caption else next(filter(None, (one.grid.guess for one in ranked)), None)
        standing |= {one.grid.id: None for one in group} | {
            best.grid.id: replace(best, grid=replace(grid, guess=guess))
        }
    return [kept for one in grids if (kept := standing.get(one.grid.id, one))]


class _Likeness:
    """How near the readings of each two puzzles are. It is done in arrays, since a book may have thousands."""

    def __init__(self, grids: Sequence[PlacedGrid]) -> None:
        self.suspects: set[tuple[str, str]] = set()  # the names of two pages that may be one, in both orders
        self._near: dict[PlacedGrid, tuple[Array, int]] = {}  # a table for its size, and its index there
        by_size: dict[tuple[int, int], dict[PlacedGrid, Puzzle]] = defaultdict(dict)
        for one in grids:
            if isinstance(one.grid.outcome, Result):
                by_size[size_of(one.grid.outcome.puzzle)][one] = one.grid.outcome.puzzle
        for puzzles in by_size.values():
            self._compare(list(puzzles), list(puzzles.values()))

    def is_near(self, a: PlacedGrid, b: PlacedGrid) -> bool:
        if a not in self._near or b not in self._near:
            return False
        (table, first), (other, second) = self._near[a], self._near[b]
        return table is other and bool(table[first, second])

    def _compare(self, grids: list[PlacedGrid], puzzles: list[Puzzle]) -> None:
        borders = _shares([puzzle.borders for puzzle in puzzles])
        clues = _shares([frozenset(puzzle.clue_cells.items()) for puzzle in puzzles])
        near = (borders >= SAME_BORDERS) & (clues >= SAME_CLUES)
        self._near |= {one: (near, index) for index, one in enumerate(grids)}
        numbers = np.array([[np.nan if one.number is None else one.number] for one in grids])
        sure = np.array([[one.grid.is_sure] for one in grids])
        may_be_same = ((borders == 1) & (clues == 1)) | ~(sure & sure.T)
        suspects = near & ((numbers == numbers.T) | (np.isnan(numbers + numbers.T) & may_be_same))
        self.suspects |= {(grids[a].page.name, grids[b].page.name) for a, b in np.argwhere(suspects).tolist()}


def _may_be_variation(a: PlacedGrid, b: PlacedGrid) -> bool:
    """Whether two readings differ where neither is in doubt, as two puzzles on one pattern do."""
    first, second = a.grid.outcome, b.grid.outcome
    if not (isinstance(first, Result) and isinstance(second, Result) and a.grid.is_solved and b.grid.is_solved):
        return False
    if first.puzzle == second.puzzle or (a.number is not None and a.number == b.number):
        return False
    if size_of(first.puzzle) != size_of(second.puzzle):
        return bool(first.sure and second.sure)
    parts = differing_parts(first.puzzle, second.puzzle)
    return not set(cells_of(parts)) <= {cell for doubt in (*first.doubts, *second.doubts) for cell in doubt.cells}


def _shares(sets: Sequence[frozenset[object]]) -> Array:
    """The Jaccard index of each two sets; 1 for two empty ones."""
    columns = {member: index for index, member in enumerate(frozenset().union(*sets))}
    table = np.zeros((len(sets), len(columns)), np.float32)
    for row, members in zip(table, sets, strict=True):
        row[[columns[member] for member in members]] = 1
    common = table @ table.T
    either = table.sum(1)[:, None] + table.sum(1) - common
    return np.asarray(np.divide(common, either, out=np.ones_like(common), where=either > 0))


def _is_one_page(first: Sequence[PlacedGrid], second: Sequence[PlacedGrid], pairs: Sequence[Pair]) -> bool:
    """Otherwise the book prints these puzzles twice."""
    a, b = first[0].page, second[0].page
    numbers = [(one.number, other.number) for one, other in pairs if None not in (one.number, other.number)]
    agreeing = sum(one == other for one, other in numbers)
    if a.source == b.source and a.record.text == b.record.text == "layer":
        return False  # a typeset book has each page once
    if numbers and 2 * agreeing < len(numbers):
        return False
    if len(pairs) != 1:
        return bool(pairs)
    one, other = pairs[0]
    apart = abs(a.record.page - b.record.page) if a.source == b.source else None
    if (
        apart
        and a.record.seconds is not None
        and apart <= NEXT_STILLS
        and overlap(one.grid.corners, other.grid.corners)
    ):
        return True  # a page that is held half-turned shares one page with each of its neighbours
    if agreeing and (not apart or a.record.seconds is not None):
        return True
    labels = one.grid.wording.label, other.grid.wording.label
    has_others = all(any(own.grid.is_sure and own not in pairs[0] for own in page) for page in (first, second))
    is_far = a.record.seconds is None and (apart or 0) > 1
    return not has_others and bool(agreeing or not (is_far or (all(labels) and labels[0] != labels[1])))


def _in_same_place(first: Sequence[PlacedGrid], second: Sequence[PlacedGrid], pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Further grids that lie on each other, under the affine map that the known `pairs` give."""
    known = [(a.grid.corners, b.grid.corners) for a, b in pairs if a.grid.corners and b.grid.corners]
    if not known:
        return
    sources, targets = (np.concatenate(corners) for corners in zip(*known, strict=True))
    matrix = np.linalg.lstsq(np.column_stack([sources, np.ones(len(sources))]), targets, rcond=None)[0]
    for a, b in product(first, second):
        is_one_number = None in (a.number, b.number) or a.number == b.number
        if a.grid.corners and is_one_number and not (a.grid.is_solved and b.grid.is_solved):
            moved = rounded((np.array(a.grid.corners) @ matrix[:2] + matrix[2]).tolist())
            if overlap(moved, b.grid.corners):
                yield a, b


def _worth(one: PlacedGrid) -> tuple[bool, ...]:
    """How much its picture has made of a grid."""
    grid = one.grid
    is_puzzle = isinstance(grid.outcome, Result)
    is_explained = not is_puzzle and (grid.contents is not None or (grid.titled and grid.size is not None))
    is_loss = not isinstance(grid.outcome, Result) and grid.outcome.reason in ("unreadable", "cut-off")
    return grid.is_sure, is_explained and not is_loss, is_puzzle, grid.size is not None, one.number is not None


def _quality(one: PlacedGrid) -> tuple[bool, int, int]:
    """The lower, the better."""
    result = one.grid.outcome
    assert isinstance(result, Result)
    return result.status != "unique", len(result.doubts), len(result.repairs)


def _settled(ranked: Sequence[PlacedGrid]) -> Result:
    """The best reading, without the doubts that an equal one does not share, and doubted where a sure one differs."""
    results = [(one.page, one.grid.outcome) for one in ranked if isinstance(one.grid.outcome, Result)]
    best = results[0][1]
    equal = [result for _, result in results if result.puzzle == best.puzzle]
    doubts = [doubt for doubt in best.doubts if all(_shares_doubt(result, doubt) for result in equal)]
    for page, result in results:
        if result.sure and result.puzzle != best.puzzle:
            is_same_size = size_of(result.puzzle) == size_of(best.puzzle)
            cells = cells_of(differing_parts(best.puzzle, result.puzzle)) if is_same_size else []
            doubts.append(Note(tuple(cells), f"another picture of it ({page.where}) reads otherwise", "picture"))
    return replace(best, doubts=tuple(doubts))


def _shares_doubt(result: Result, doubt: Note) -> bool:
    """A doubt without cells is about the whole grid."""
    return any(set(other.cells) & set(doubt.cells) or not (other.cells and doubt.cells) for other in result.doubts)


def _fullest_wording(ranked: Sequence[PlacedGrid]) -> Wording:
    """Each part from the best picture in which it is legible. A number goes before a bare title."""
    wordings = [one.grid.wording for one in sorted(ranked, key=lambda one: one.number is None)]
    return Wording(**{key: next(filter(None, (vars(one)[key] for one in wordings)), None) for key in vars(wordings[0])})

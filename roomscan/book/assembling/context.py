"""What the rest of the book says of a grid: its chapter, its neighbours' genre, and their captions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from roomscan.book.storing.captions import Topic, Wording, label_number, set_apart
from roomscan.book.storing.records import GridRecord, Leaf
from roomscan.result import Result

NEIGHBOURS, MAJORITY = 4, 0.75  # so many puzzles around one settle its genre, if this share of them agree


@dataclass(frozen=True)
class PlacedGrid:
    """A grid on its page."""

    leaf: Leaf
    grid: GridRecord
    by_hand: bool = False  # a person placed it, so it is a puzzle whatever the titles say

    @property
    def number(self) -> int | None:
        return label_number(self.grid.wording.label)


def in_context(spots: Sequence[PlacedGrid], leaves: Sequence[Leaf]) -> list[PlacedGrid]:
    return _with_sure_guesses(_with_neighbours_genre(list(_in_chapters(spots, leaves))))


def _in_chapters(spots: Sequence[PlacedGrid], leaves: Sequence[Leaf]) -> Iterator[PlacedGrid]:
    """A title holds on the next pages too, until another title or a puzzle of ours ends its chapter."""
    pages: dict[str, list[PlacedGrid]] = {leaf.name: [] for leaf in leaves}
    for spot in spots:
        pages[spot.leaf.name].append(spot)
    chapter = None
    for leaf in leaves:
        grids = [spot.grid for spot in pages[leaf.name] if not spot.grid.titled and not spot.by_hand]
        has_puzzle = any(isinstance(grid.outcome, Result) and grid.outcome.sure and not grid.filling for grid in grids)
        if leaf.record.chapter or (has_puzzle and chapter and chapter.kind != "genre"):
            chapter = None
        for spot in pages[leaf.name]:
            yield replace(spot, grid=_under(chapter, spot.grid)) if chapter and spot.grid in grids else spot
        chapter = leaf.record.chapter or chapter


def _under(chapter: Topic, grid: GridRecord) -> GridRecord:
    outcome = grid.outcome
    if chapter.kind == "genre":
        return replace(grid, outcome=grid.choices.get(chapter.name, outcome), titled=chapter.name in grid.choices)
    is_solved = isinstance(outcome, Result) and outcome.status == "unique"
    is_filled = grid.filling is not None or grid.size is None
    if (chapter.kind == "other-genre" and not is_solved and not grid.put_off) or (
        chapter.kind in ("answers", "hints") and is_filled
    ):
        return replace(
            grid, outcome=replace(set_apart(chapter), corners=grid.corners), titled=True, put_off=False, choices={}
        )
    return grid


def _with_neighbours_genre(spots: list[PlacedGrid]) -> list[PlacedGrid]:
    genres = [(at, spot.grid.outcome.genre) for at, spot in enumerate(spots) if isinstance(spot.grid.outcome, Result)]
    for index, (at, _) in enumerate(genres):
        around = range(max(0, index - NEIGHBOURS), min(len(genres), index + NEIGHBOURS + 1))
        votes = Counter(genres[other][1] for other in sorted(around, key=lambda i: abs(i - index))[1 : NEIGHBOURS + 1])
        for genre, choice in spots[at].grid.choices.items():
            if not spots[at].grid.titled and votes[genre] >= max(2, MAJORITY * votes.total()):
                spots[at] = replace(spots[at], grid=replace(spots[at].grid, outcome=choice))
    return spots


def _with_sure_guesses(spots: list[PlacedGrid]) -> list[PlacedGrid]:
    """An unsure word stands if the book bears it out: a number in sequence, or a name that is sure elsewhere."""
    authors = {spot.grid.wording.author for spot in spots}
    grades = {spot.grid.wording.printed_grade for spot in spots}
    numbers = [None, *(spot.number for spot in spots), None]
    for index, spot in enumerate(spots):
        if (guess := spot.grid.guess) is None:
            continue
        sure, number = spot.grid.wording, label_number(guess.label)
        in_sequence = number is not None and (numbers[index] == number - 1 or numbers[index + 2] == number + 1)
        wording = Wording(
            sure.label if spot.number is not None or not in_sequence else guess.label,
            sure.caption,
            sure.author or (guess.author if guess.author in authors else None),
            sure.printed_grade or (guess.printed_grade if guess.printed_grade in grades else None),
        )
        is_borne_out = wording != sure and replace(wording, caption=guess.caption) == guess
        grid = replace(spot.grid, wording=guess, guess=None) if is_borne_out else replace(spot.grid, wording=wording)
        spots[index] = replace(spot, grid=grid)
        numbers[index + 1] = spots[index].number
    return spots

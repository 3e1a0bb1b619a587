"""What the rest of the book says of a grid: its chapter, its neighbours' genre, and their captions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from roomscan.book.storing.captions import Topic, Wording, label_number, set_apart
from roomscan.book.storing.records import BookPage, GridRecord
from roomscan.result import Result

NEIGHBOURS, MAJORITY = 4, 0.75  # so many puzzles around one settle its genre, if this share of them agree


@dataclass(frozen=True, eq=False)
class PlacedGrid:
    """A grid on its page."""

    page: BookPage
    grid: GridRecord
    by_hand: bool = False  # a person placed it, so it is a puzzle whatever the titles say
    spread: int | None = None  # the place of its spread in a film

    @property
    def page_number(self) -> int:
        return self.spread or self.page.record.page

    @property
    def number(self) -> int | None:
        return label_number(self.grid.wording.label)


def grids_of(pages: Sequence[BookPage]) -> list[PlacedGrid]:
    return [PlacedGrid(page, grid) for page in pages for grid in page.record.grids]


def by_page(grids: Sequence[PlacedGrid]) -> list[list[PlacedGrid]]:
    return [list(page) for _, page in groupby(grids, key=lambda one: one.page.name)]


def in_context(grids: Sequence[PlacedGrid], pages: Sequence[BookPage]) -> list[PlacedGrid]:
    return _with_sure_guesses(_with_neighbours_genre(list(_in_chapters(grids, pages))))


def _in_chapters(grids: Sequence[PlacedGrid], pages: Sequence[BookPage]) -> Iterator[PlacedGrid]:
    """A title holds on the next pages too, until another title or a puzzle of ours ends its chapter."""
    on_page = {own[0].page.name: own for own in by_page(grids)}
    chapter = None
    for page in pages:
        own = on_page.get(page.name, [])
        untitled = [one for one in own if not one.grid.titled and not one.by_hand]
        has_puzzle = any(one.grid.is_sure and not one.grid.contents for one in untitled)
        if page.record.chapter or (has_puzzle and chapter and chapter.kind != "genre"):
            chapter = None
        for one in own:
            yield replace(one, grid=_under(chapter, one.grid)) if chapter and one in untitled else one
        chapter = page.record.chapter or chapter


def _under(chapter: Topic, grid: GridRecord) -> GridRecord:
    outcome = grid.outcome
    if chapter.kind == "genre":
        return replace(grid, outcome=grid.choices.get(chapter.name, outcome), titled=chapter.name in grid.choices)
    is_solved = isinstance(outcome, Result) and outcome.status == "unique"
    is_filled = grid.contents is not None or grid.size is None
    if (chapter.kind == "other-genre" and not is_solved and not grid.put_off) or (
        chapter.kind in ("answers", "hints") and is_filled
    ):
        return replace(
            grid, outcome=replace(set_apart(chapter), corners=grid.corners), titled=True, put_off=False, choices={}
        )
    return grid


def _with_neighbours_genre(grids: list[PlacedGrid]) -> list[PlacedGrid]:
    genres = [(at, one.grid.outcome.genre) for at, one in enumerate(grids) if isinstance(one.grid.outcome, Result)]
    for index, (at, _) in enumerate(genres):
        around = range(max(0, index - NEIGHBOURS), min(len(genres), index + NEIGHBOURS + 1))
        votes = Counter(genres[other][1] for other in sorted(around, key=lambda i: abs(i - index))[1 : NEIGHBOURS + 1])
        for genre, choice in grids[at].grid.choices.items():
            if not grids[at].grid.titled and votes[genre] >= max(2, MAJORITY * votes.total()):
                grids[at] = replace(grids[at], grid=replace(grids[at].grid, outcome=choice))
    return grids


def _with_sure_guesses(grids: list[PlacedGrid]) -> list[PlacedGrid]:
    """An unsure word stands if the book bears it out: a number in sequence, or a name that is sure elsewhere."""
    authors = {one.grid.wording.author for one in grids}
    grades = {one.grid.wording.printed_grade for one in grids}
    numbers = [None, *(one.number for one in grids), None]
    for index, one in enumerate(grids):
        if (guess := one.grid.guess) is None:
            continue
        sure, number = one.grid.wording, label_number(guess.label)
        in_sequence = number is not None and (numbers[index] == number - 1 or numbers[index + 2] == number + 1)
        wording = Wording(
            sure.label if one.number is not None or not in_sequence else guess.label,
            sure.caption,
            sure.author or (guess.author if guess.author in authors else None),
            sure.printed_grade or (guess.printed_grade if guess.printed_grade in grades else None),
        )
        is_borne_out = wording != sure and replace(wording, caption=guess.caption) == guess
        grid = replace(one.grid, wording=guess, guess=None) if is_borne_out else replace(one.grid, wording=wording)
        grids[index] = replace(one, grid=grid)
        numbers[index + 1] = grids[index].number
    return grids

"""What the rest of the book says of a grid: its chapter, its neighbours' genre, and their captions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from roomscan.book.storing.captions import Title, Topic, Wording, label_number, set_apart
from roomscan.book.storing.records import BookPage, GridRecord
from roomscan.result import Result
from roomscan.skipped import Skipped

FEWEST_RUNNING, RUNNING_SHARE = 3, 0.5  # a title on more pages than these, and than this share, is a running head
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
    grids = _without_foreign(list(_in_chapters(grids, pages)), pages)
    return _with_sure_guesses(_with_neighbours_genre(grids))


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
    is_filled = grid.contents is not None or grid.size is None
    if (chapter.kind == "other-genre" and not grid.is_solved and not grid.put_off) or (
        chapter.kind in ("answers", "hints") and is_filled
    ):
        return replace(
            grid, outcome=replace(set_apart(chapter), corners=grid.corners), titled=True, put_off=False, choices={}
        )
    return grid


def _without_foreign(grids: list[PlacedGrid], pages: Sequence[BookPage]) -> list[PlacedGrid]:
    """Under a title that names no genre of ours, a grid without a single solution is of another genre.

    A title over a sure puzzle, such as "Weekend", is no genre's name; the grids beside that may be misread ones.
    """
    titles = _titles_over(grids, pages)
    ours = {title.words for one, title in titles.items() if one.grid.is_sure and not one.grid.contents}
    for index, one in enumerate(grids):
        title, grid = titles.get(one), one.grid
        if not title or not title.is_foreign or one.by_hand or (grid.titled and not title.section):
            continue
        if title.section and title.kind == "other-genre" and _may_be_listed(grid) and not grid.is_sure:
            outcome = set_apart(Topic(title.kind, title.words))  # one solution, with doubts, is then luck
        elif title.words not in ours and _may_be_listed(grid) and _is_unsolved(one):
            message = f'it stands under the title "{title.words}", and has no single solution in a genre of ours'
            outcome = Skipped("other-genre", message)
        else:
            continue
        outcome = replace(outcome, corners=grid.corners)
        grids[index] = replace(one, grid=replace(grid, outcome=outcome, titled=True, put_off=False, choices={}))
    return grids


def _may_be_listed(grid: GridRecord) -> bool:
    """As a puzzle, or for review."""
    return isinstance(grid.outcome, Result) or grid.outcome.reason in ("unreadable", "other-genre")


def _is_unsolved(one: PlacedGrid) -> bool:
    """For no fault of its picture, which a typeset page cannot have."""
    if not isinstance(result := one.grid.outcome, Result):
        return True
    is_unclear = one.page.record.text != "layer" and any(doubt.kind == "picture" for doubt in result.doubts)
    return result.status != "unique" and not is_unclear


def _titles_over(grids: Sequence[PlacedGrid], pages: Sequence[BookPage]) -> dict[PlacedGrid, Title]:
    """The last title before each grid; but for subsections, and a head that runs through the book."""
    on_page = {own[0].page.name: own for own in by_page(grids)}
    counts = Counter(words for page in pages for words in {title.words for title in page.record.titles})
    running = {words for words, count in counts.items() if count > max(FEWEST_RUNNING, RUNNING_SHARE * len(pages))}
    over: dict[PlacedGrid, Title] = {}
    current: Title | None = None
    for before, page in pairwise([*pages[:1], *pages]):
        if before.source != page.source and before.record.page > 1:  # another document, and not the next photo
            current = None
        after = [current]
        for title in page.record.titles:
            if title.words not in running and not (current and _is_within(title, current)):
                current = title
            after.append(current)
        over |= {
            one: found
            for one in on_page.get(page.name, ())
            if (found := after[min(one.grid.titles_above, len(after) - 1)])
        }
    return over


def _is_within(title: Title, outer: Title) -> bool:
    """Whether it only divides a numbered section, as "3.6.1 Example" does, or "Skyline Sudoku" under "Skyline"."""
    return (
        bool(outer.section) and title.section.startswith(f"{outer.section}.") and (outer.is_foreign or title.is_foreign)
    )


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

"""The one list of what a person should look at, for the terminal, index.html and the web page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePath
from typing import Literal

from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.storing.changes import point_key
from roomscan.book.storing.folder import digest_of
from roomscan.book.storing.listing import Listing
from roomscan.book.storing.records import BookPage
from roomscan.skipped import Corners, Skipped

Subject = Literal["puzzle", "grid", "page", "file", "numbering", "captions"]

UNSOLVED = {"multiple": "it has several solutions", "none": "it has no solution", "timeout": "the search gave up"}


@dataclass(frozen=True)
class Concern:
    """One thing to check. Once dismissed it stays so, unless its subject or what is said of that changes."""

    key: str
    message: str


@dataclass(frozen=True)
class Item:
    kind: Subject
    title: str
    where: str
    points: tuple[Concern, ...]
    id: str | None = None  # of its puzzle or grid
    crop: str | None = None
    page_name: str | None = None  # of the page to look at
    corners: Corners | None = None

    @property
    def key(self) -> str:
        return digest_of([point.key for point in self.points])

    def points_but(self, dismissed: Container[str]) -> tuple[Concern, ...]:
        return tuple(point for point in self.points if point.key not in dismissed)

    def __str__(self) -> str:
        name = f"{self.title} ({self.where})" if self.where else self.title
        return f"{name}: {'; '.join(point.message for point in self.points)}"


@dataclass(frozen=True)
class Numbered:
    """A grid that takes part in the book's numbering."""

    number: int | None
    page: BookPage


def may_be_puzzle(placed: PlacedGrid, why: Skipped) -> bool:
    """Whether a person should check a skipped grid. Only a title settles that it is of another genre."""
    return why.reason in ("unreadable", "cut-off") or (why.reason == "other-genre" and not placed.grid.titled)


def point(subject: object, message: str) -> Concern:
    return Concern(digest_of([subject, message]), message)


def puzzle_item(listing: Listing, original: Listing | None, page_is_gone: bool) -> Item:
    """`original` is an earlier scan of the same puzzle."""
    result = listing.result
    messages = [UNSOLVED[result.status]] if result.status in UNSOLVED else []
    if page_is_gone:
        messages.append("it is no longer found on its page, and is kept at the end")
    for size in listing.misfits:
        messages.append(f"a correction that was made when it was {size} does not fit it now")
    points = [Concern(point_key(listing.id, result.puzzle, message), message) for message in messages]
    points += [Concern(listing.doubt_key(doubt), doubt.message) for doubt in result.doubts]
    if original:
        points.append(
            Concern(
                digest_of([listing.id, original.id]),
                f"it repeats {original.wording.label or 'a puzzle'} ({original.where})",
            )
        )
    title = listing.wording.label or "A puzzle"
    return Item(
        "puzzle", title, listing.where, tuple(points), listing.id, listing.crop, listing.page_name, listing.corners
    )


def grid_item(placed: PlacedGrid, skipped: Skipped) -> Item:
    grid, points = placed.grid, (point(placed.grid.id, skipped.message),)
    title = grid.wording.label or "A grid that was not read"
    return Item("grid", title, placed.page.where, points, grid.id, grid.crop, placed.page.name, grid.corners)


def other_item(placed: PlacedGrid, why: Skipped) -> Item:
    wording = placed.grid.wording
    return replace(grid_item(placed, why), title=wording.caption or wording.label or "A grid")


def missed_item(page: BookPage) -> Item:
    points = (point(page.name, "it went by too fast to be read; film or photograph it again, and add that"),)
    return Item("page", "A spread in the film", page.where, points, page_name=page.name)


def misnumbered_answer_items(listings: Sequence[Listing]) -> Iterator[Item]:
    """Printed answers that carry another puzzle's number. One that two answers carry is more likely misread."""
    answered = [(one, one.answer) for one in listings if one.answer and one.number is not None]
    carried = Counter(answer.number for _, answer in answered)
    wrong = {one.number: (one, answer) for one, answer in answered if answer.number not in (None, one.number)}
    numbers = {one.number for one in listings}
    for number, (one, answer) in wrong.items():
        other = wrong.get(answer.number)
        if other and other[1].number == number:
            if (number or 0) > (answer.number or 0):
                continue
            message = f"the answers to {number} and {answer.number} carry each other's numbers"
        elif answer.number in numbers and carried[answer.number] == 1:
            message = f"the answer to {number} carries the number {answer.number}"
        else:
            continue
        points = (point(one.id, message),)
        yield Item(
            "numbering", "A misnumbered answer", answer.where, points, crop=answer.crop, page_name=answer.page_name
        )


def page_item(page: BookPage, error: str) -> Item:
    return Item("page", "A page that could not be read", page.where, (Concern(failure_key(page.name), error),))


def file_item(name: str, why: str) -> Item:
    return Item("file", "A file that was left out", name, (Concern(failure_key(name), why),))


def failure_key(name: str) -> str:
    """Of the point about a page or a file, by its name. The cause may be another on each try."""
    return digest_of(["failure", PurePath(name).name])


def captions_item(pages: Sequence[BookPage]) -> Iterator[Item]:
    if failed := [page for page in pages if page.record.text_error]:
        where = failed[0].where + (f" and {len(failed) - 1} more" if len(failed) > 1 else "")
        message = f"{failed[0].record.text_error}; the next run reads them again"
        yield Item("captions", "Captions that were not read", where, (point("captions", message),))


def numbering_items(grids: Sequence[Numbered]) -> Iterator[Item]:
    """Numbers that are skipped or repeated. A count may start again, as in a new chapter."""
    numbered = [(grid.number, index) for index, grid in enumerate(grids) if grid.number is not None]
    present = {number for number, _ in numbered}
    for (before, first), (after, second) in pairwise(numbered):
        unlabelled, page = second - first - 1, grids[second].page
        if before + 1 < after and before + 1 not in present and after - before - 1 != unlabelled:
            last = min(number for number in present if number > before) - 1
            span = f"{before + 1} to {last}" if last > before + 1 else f"{before + 1}"
            message = f"the numbering goes from {before} to {after}: {span} is missing"
            if unlabelled:
                message += "; a puzzle in between has no number that could be read"
            yield Item(
                "numbering", "A gap in the numbering", page.where, (point(page.name, message),), page_name=page.name
            )
        elif before == after:
            points = (point(page.name, f"the number {after} stands on two puzzles"),)
            yield Item("numbering", "A repeated number", page.where, points, page_name=page.name)

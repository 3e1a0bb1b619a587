"""The one list of what a person should look at, for the terminal, index.html and the web page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePath
from typing import Literal

from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.storing.book_folder import digest_of
from roomscan.book.storing.listing import Listing
from roomscan.book.storing.records import Leaf
from roomscan.notes import Note
from roomscan.skipped import Corners, Skipped
from solver import Puzzle
from solver.formats import to_dict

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
    leaf: str | None = None  # the name of the page to look at
    corners: Corners | None = None

    @property
    def key(self) -> str:
        return digest_of([point.key for point in self.points])

    def __str__(self) -> str:
        name = f"{self.title} ({self.where})" if self.where else self.title
        return f"{name}: {'; '.join(point.message for point in self.points)}"


@dataclass(frozen=True)
class Numbered:
    """A grid that takes part in the book's numbering."""

    number: int | None
    leaf: Leaf


def may_be_puzzle(spot: PlacedGrid, why: Skipped) -> bool:
    """Whether a person should check a skipped grid. Only a title settles that it is of another genre."""
    return why.reason in ("unreadable", "cut-off") or (why.reason == "other-genre" and not spot.grid.titled)


def point(subject: object, message: str) -> Concern:
    return Concern(digest_of([subject, message]), message)


def doubt_point(name: str, puzzle: Puzzle, doubt: Note) -> Concern:
    return point([name, to_dict(puzzle)], doubt.message)


def puzzle_item(listing: Listing, original: Listing | None, page_is_gone: bool) -> Item:
    """`original` is an earlier scan of the same puzzle."""
    result = listing.result
    messages = [UNSOLVED[result.status]] if result.status in UNSOLVED else []
    if page_is_gone:
        messages.append("it was changed by hand, and is no longer found on its page; it is kept at the end")
    points = [point([listing.id, to_dict(result.puzzle)], message) for message in messages]
    points += [doubt_point(listing.id, result.puzzle, doubt) for doubt in result.doubts]
    if original:
        points.append(
            Concern(
                digest_of([listing.id, original.id]),
                f"it repeats {original.wording.label or 'a puzzle'} ({original.where})",
            )
        )
    title = listing.wording.label or "A puzzle"
    return Item("puzzle", title, listing.where, tuple(points), listing.id, listing.crop, listing.leaf, listing.corners)


def grid_item(spot: PlacedGrid, skipped: Skipped) -> Item:
    grid, points = spot.grid, (point(spot.grid.id, skipped.message),)
    title = grid.wording.label or "A grid that was not read"
    return Item("grid", title, spot.leaf.where, points, grid.id, grid.crop, spot.leaf.name, grid.corners)


def page_item(leaf: Leaf, error: str) -> Item:
    return Item("page", "A page that could not be read", leaf.where, (Concern(failure_key(leaf.name), error),))


def file_item(name: str, why: str) -> Item:
    return Item("file", "A file that was left out", name, (Concern(failure_key(name), why),))


def failure_key(name: str) -> str:
    """Of the point about a page or a file, by its name. The cause may be another on each try."""
    return digest_of(["failure", PurePath(name).name])


def captions_item(leaves: Sequence[Leaf]) -> Iterator[Item]:
    if failed := [leaf for leaf in leaves if leaf.record.text_error]:
        where = failed[0].where + (f" and {len(failed) - 1} more" if len(failed) > 1 else "")
        message = f"{failed[0].record.text_error}; the next run reads them again"
        yield Item("captions", "Captions that were not read", where, (point("captions", message),))


def numbering_items(grids: Sequence[Numbered]) -> Iterator[Item]:
    """Numbers that are skipped or repeated. A count may start again, as in a new chapter."""
    numbered = [(grid.number, index) for index, grid in enumerate(grids) if grid.number is not None]
    present = {number for number, _ in numbered}
    for (before, first), (after, second) in pairwise(numbered):
        unlabelled, leaf = second - first - 1, grids[second].leaf
        if before + 1 < after and before + 1 not in present and after - before - 1 != unlabelled:
            last = min(number for number in present if number > before) - 1
            span = f"{before + 1} to {last}" if last > before + 1 else f"{before + 1}"
            message = f"the numbering goes from {before} to {after}: {span} is missing"
            if unlabelled:
                message += "; a puzzle in between has no number that could be read"
            yield Item("numbering", "A gap in the numbering", leaf.where, (point(leaf.name, message),), leaf=leaf.name)
        elif before == after:
            points = (point(leaf.name, f"the number {after} stands on two puzzles"),)
            yield Item("numbering", "A repeated number", leaf.where, points, leaf=leaf.name)

"""Put a book together from what was read on its pages and what a person has changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from roomscan.book.assembling import items as review
from roomscan.book.assembling.answers import Print, compared, match_answers
from roomscan.book.assembling.context import PlacedGrid, in_context
from roomscan.book.assembling.duplicates import with_duplicates
from roomscan.book.assembling.halves import with_joins
from roomscan.book.assembling.items import Item, Numbered, may_be_puzzle
from roomscan.book.assembling.places import with_placed
from roomscan.book.storing.captions import label_number
from roomscan.book.storing.changes import Amendments, edited
from roomscan.book.storing.listing import Listing, PrintedAnswer
from roomscan.book.storing.records import GridRecord, Leaf
from roomscan.result import Result
from roomscan.skipped import Skipped

PRINTED_ANSWER = "a grid is a puzzle's printed answer"


@dataclass(frozen=True)
class Pages:
    """All that was read."""

    leaves: tuple[Leaf, ...]
    joins: dict[str, GridRecord | None]
    unread: dict[str, str]  # the inputs that were left out, and why


@dataclass(frozen=True)
class Book:
    listings: tuple[Listing, ...]
    items: tuple[Item, ...]  # to review, in the book's order
    apart: tuple[Item, ...]  # other genres, hints, tables, and answers to no puzzle here
    skipped: tuple[tuple[str, Skipped], ...]  # every grid that gave no puzzle, with its input
    leaves: tuple[Leaf, ...]
    spots: tuple[PlacedGrid, ...]
    removed: dict[str, Listing]
    dismissed: frozenset[str]

    @cached_property
    def by_id(self) -> dict[str, Listing]:
        return {listing.id: listing for listing in self.listings}


def assemble(pages: Pages, amendments: Amendments) -> Book:
    spots = with_joins([PlacedGrid(leaf, grid) for leaf in pages.leaves for grid in leaf.record.grids], pages.joins)
    spots = in_context(with_placed(spots, pages.leaves, amendments.placed), pages.leaves)
    every = _listings(spots, amendments)
    answers = match_answers([_print(spot, every.get(spot.grid.id), amendments) for spot in spots])
    for spot in spots:
        if (name := answers.get(spot.grid.id)) and spot.grid.filling:
            every[name] = compared(every[name], spot.grid.filling, PrintedAnswer(spot.leaf.where, spot.grid.crop))
    puzzles = {name: _undoubted(one, amendments.dismissed) for name, one in every.items() if name not in answers}
    listings = with_duplicates([one for name, one in puzzles.items() if name not in amendments.removed])
    skipped = {spot.grid.id: why for spot in spots if (why := _why_skipped(spot, spot.grid.id in answers))}
    unlisted = skipped.keys() - answers.keys() - puzzles.keys()
    unmatched = [(spot, skipped[spot.grid.id]) for spot in spots if spot.grid.id in unlisted]
    items = [
        *(review.file_item(name, why) for name, why in pages.unread.items()),
        *review.captions_item(pages.leaves),
        *_in_book_order(pages.leaves, spots, listings, unmatched, puzzles),
    ]
    return Book(
        tuple(listings),
        tuple(_still_open(items, amendments.dismissed)),
        tuple(_apart(spot, why) for spot, why in unmatched if not may_be_puzzle(spot, why)),
        tuple((spot.leaf.input, skipped[spot.grid.id]) for spot in spots if spot.grid.id in skipped),
        pages.leaves,
        tuple(spots),
        {name: one for name, one in puzzles.items() if name in amendments.removed},
        frozenset(amendments.dismissed),
    )


def _listings(spots: Sequence[PlacedGrid], amendments: Amendments) -> dict[str, Listing]:
    """Each puzzle with its edits. One that a person worked on, and that no page holds, comes last."""
    found = {}
    for spot in spots:
        grid, leaf, edits = spot.grid, spot.leaf, amendments.edits.get(spot.grid.id)
        result = grid.outcome if isinstance(grid.outcome, Result) else None
        if result := result or (Listing.of_line(edits[-1].line).result if edits else None):
            place = leaf.input, leaf.record.page, leaf.name, grid.corners, grid.crop, leaf.where
            found[grid.id] = Listing(grid.id, result, grid.wording, *place, corrected=spot.by_hand)
    read = {spot.leaf.name for spot in spots}
    for name, (page, grid) in amendments.placed.items():
        if page not in read and isinstance(grid.outcome, Result):
            found[name] = Listing(name, grid.outcome, grid.wording, crop=grid.crop, corrected=True)
    for name, edits in amendments.edits.items():
        if edits:
            listing = found.get(name) or Listing.of_line(edits[0].line)
            found[name] = reduce(edited, edits, listing)
    return found


def _print(spot: PlacedGrid, listing: Listing | None, amendments: Amendments) -> Print:
    grid = spot.grid
    if listing is None:
        return Print(grid.id, spot.number, (), grid.filling)
    results = [listing.result]
    if isinstance(grid.outcome, Result) and grid.outcome.puzzle != listing.result.puzzle:
        results.append(grid.outcome)
    filling = None if listing.corrected else grid.filling
    return Print(grid.id, label_number(listing.wording.label), tuple(results), filling, grid.id in amendments.removed)


def _undoubted(listing: Listing, dismissed: set[str]) -> Listing:
    result = listing.result
    doubts = (one for one in result.doubts if review.doubt_point(listing.id, result.puzzle, one).key not in dismissed)
    return replace(listing, result=replace(result, doubts=tuple(doubts)))


def _why_skipped(spot: PlacedGrid, is_answer: bool) -> Skipped | None:
    page, grid = spot.leaf.record.page, spot.grid
    if is_answer:
        return Skipped("answer", PRINTED_ANSWER, page, grid.corners)
    return replace(grid.outcome, page=page) if isinstance(grid.outcome, Skipped) else None


def _apart(spot: PlacedGrid, why: Skipped) -> Item:
    return replace(review.grid_item(spot, why), title=spot.grid.wording.caption or spot.grid.wording.label or "A grid")


def _in_book_order(
    leaves: Sequence[Leaf],
    spots: Sequence[PlacedGrid],
    listings: Sequence[Listing],
    unmatched: Sequence[tuple[PlacedGrid, Skipped]],
    puzzles: dict[str, Listing],
) -> list[Item]:
    listed = {listing.id: listing for listing in listings}
    counted = {spot.grid.id for spot, why in unmatched if why.reason == "other-genre" or may_be_puzzle(spot, why)}
    items = [review.page_item(leaf, leaf.record.error) for leaf in leaves if leaf.record.error]
    items += review.numbering_items(list(_numbered(spots, listed, puzzles, counted)))
    items += [review.grid_item(spot, why) for spot, why in unmatched if may_be_puzzle(spot, why)]
    items += [
        review.puzzle_item(one, _scanned_before(one, listed), bool(leaves and one.crop and not one.leaf))
        for one in listings
        if not one.result.sure or one.duplicate_of or not one.leaf
    ]
    pages = {leaf.where: index for index, leaf in enumerate(leaves)}
    grids = {spot.grid.id: index for index, spot in enumerate(spots)}
    return sorted(items, key=lambda item: (pages.get(item.where, len(pages)), grids.get(item.id or "", -1)))


def _scanned_before(listing: Listing, listed: dict[str, Listing]) -> Listing | None:
    """The puzzle that this one repeats, unless their numbers show that the book itself prints it twice."""
    original = listed.get(listing.duplicate_of or "")
    if original is None:
        return None
    numbers = {label_number(one.wording.label) for one in (listing, original)}
    return original if len(numbers - {None}) < 2 else None


def _numbered(
    spots: Sequence[PlacedGrid], listed: dict[str, Listing], puzzles: dict[str, Listing], counted: set[str]
) -> Iterator[Numbered]:
    """Another genre has a number too, as have the other `counted` grids and a removed puzzle."""
    numbers = {label_number(listing.wording.label) for listing in listed.values()}
    for spot in spots:
        name = spot.grid.id
        if name in puzzles:
            number = label_number(puzzles[name].wording.label)
            if (name in listed and not _scanned_before(listed[name], listed)) or (
                number is not None and number not in numbers
            ):
                yield Numbered(number, spot.leaf)
        elif name in counted and (spot.number is None or spot.number not in numbers):
            yield Numbered(spot.number, spot.leaf)


def _still_open(items: Sequence[Item], dismissed: set[str]) -> Iterator[Item]:
    for item in items:
        if points := tuple(point for point in item.points if point.key not in dismissed):
            yield replace(item, points=points)

"""Put a book together from what was read on its pages and what a person has changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from roomscan.book.assembling import items as review
from roomscan.book.assembling.amendments import Amendments, edited, restoring
from roomscan.book.assembling.answers import Answers, compared, match_answers
from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.assembling.duplicates import essence
from roomscan.book.assembling.items import Item, Numbered, may_be_puzzle
from roomscan.book.assembling.survey import Survey, listing_at
from roomscan.book.storing.archive import Archive
from roomscan.book.storing.changes import Edit
from roomscan.book.storing.folder import Json
from roomscan.book.storing.listing import Listing
from roomscan.book.storing.memo import Memo
from roomscan.book.storing.records import BookPage
from roomscan.errors import InputError
from roomscan.result import Result
from roomscan.skipped import Skipped

PRINTED_ANSWER = "a grid is a puzzle's printed answer"


@dataclass(frozen=True, eq=False)
class Book:
    survey: Survey
    by_id: dict[str, Listing]  # in the book's order
    removed: dict[str, Listing]
    answers: frozenset[str]  # the ids of the grids that are a puzzle's printed answer
    dismissed: frozenset[str]

    @property
    def listings(self) -> list[Listing]:
        return list(self.by_id.values())

    @property
    def pages(self) -> tuple[BookPage, ...]:
        return self.survey.readings.pages

    @property
    def grids(self) -> list[PlacedGrid]:
        return list(self.survey.grids.values())

    def page(self, name: str) -> BookPage:
        for page in self.pages:
            if page.name == name:
                return page
        raise InputError("not-found", "the collection has no such page; reload the list")

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """To review, in the book's order."""
        readings = self.survey.readings
        items = [
            *(review.file_item(name, why) for name, why in readings.unread.items()),
            *review.captions_item(self.pages),
            *self._in_book_order(),
        ]
        still_open = (replace(item, points=item.points_but(self.dismissed)) for item in items)
        return tuple(item for item in still_open if item.points)

    @cached_property
    def apart(self) -> tuple[Item, ...]:
        """Other genres, hints, tables, and answers to no puzzle here."""
        return tuple(review.other_item(one, why) for one, why in self._unlisted if not may_be_puzzle(one, why))

    @property
    def skipped(self) -> Iterator[tuple[str, Skipped]]:
        """Every grid that gave no puzzle, with its input."""
        for name, one in self.survey.grids.items():
            if name in self.answers:
                yield one.page.input, Skipped("answer", PRINTED_ANSWER, one.page_number, one.grid.corners)
            elif isinstance(one.grid.outcome, Skipped):
                yield one.page.input, replace(one.grid.outcome, page=one.page_number)

    @cached_property
    def _unlisted(self) -> list[tuple[PlacedGrid, Skipped]]:
        names = self.survey.grids.keys() - self.by_id.keys() - self.removed.keys() - self.answers
        grids = (self.survey.grids[name] for name in sorted(names, key=self.survey.places.__getitem__))
        return [(one, one.grid.outcome) for one in grids if isinstance(one.grid.outcome, Skipped)]

    def _in_book_order(self) -> list[Item]:
        items = [review.page_item(page, page.record.error) for page in self.pages if page.record.error]
        items += map(review.missed_item, self.survey.missed)
        items += review.numbering_items(list(self._numbered()))
        items += review.misnumbered_answer_items(self.listings)
        items += [review.grid_item(one, why) for one, why in self._unlisted if may_be_puzzle(one, why)]
        items += [
            review.puzzle_item(one, self._scanned_before(one), one.id in self._stray)
            for one in self.by_id.values()
            if not one.result.sure or one.duplicate_of or one.misfits or one.id in self._stray
        ]
        pages = {page.where: index for index, page in enumerate(self.pages)}
        places = self.survey.places
        return sorted(items, key=lambda item: (pages.get(item.where, len(pages)), places.get(item.id or "", -1)))

    @cached_property
    def _stray(self) -> set[str]:
        """The puzzles that were read on a page, and that none holds now."""
        pending = self.survey.readings.recovering
        strays = (one for one in self.by_id.values() if one.crop and not one.page_name)
        return {one.id for one in strays if self.pages and one.id.rpartition("-")[0] not in pending}

    def _scanned_before(self, listing: Listing) -> Listing | None:
        """The puzzle that this one repeats, unless their numbers show that the book itself prints it twice."""
        original = self.by_id.get(listing.duplicate_of or "")
        return original if original and len({listing.number, original.number} - {None}) < 2 else None

    def _numbered(self) -> Iterator[Numbered]:
        """Another genre has a number too, as have a grid that may be a puzzle and a removed puzzle."""
        numbers = {listing.number for listing in self.by_id.values()}
        counted = {one for one, why in self._unlisted if why.reason == "other-genre" or may_be_puzzle(one, why)}
        for name, one in self.survey.grids.items():
            if listing := self.by_id.get(name) or self.removed.get(name):
                is_first = name in self.by_id and not self._scanned_before(listing)
                if is_first or (listing.number is not None and listing.number not in numbers):
                    yield Numbered(listing.number, one.page)
            elif one in counted and (one.number is None or one.number not in numbers):
                yield Numbered(one.number, one.page)


class Assembler:
    """It remembers its work on each puzzle, so that a second book that differs in one costs little."""

    def __init__(self) -> None:
        self._memo = Memo()
        self._archive: Archive

    def assemble(self, survey: Survey, amendments: Amendments, archive: Archive) -> Book:
        self._archive, memo, dismissed = archive, self._memo, frozenset(amendments.dismissed)
        every = {name: self._graded(one) for name, one in self._with_edits(survey, amendments)}
        fits = {name: memo(name, Answers.fits, survey.answers, one) for name, one in every.items()}
        no_answers = amendments.kept | {name for name, one in every.items() if one.corrected}
        matches = match_answers(survey.places, survey.answers, fits, no_answers, amendments.removed)
        answers = frozenset(answer.grid.id for own in matches.values() for answer in own)
        listed, removed, first = {}, {}, dict[str, str]()
        for name, one in every.items():
            if name in matches:
                one = memo(name, compared, one, matches[name])
            if one.result.doubts:
                one = memo(name, _without_doubts, one, dismissed)
            if name in answers:
                continue
            if name in amendments.removed:
                removed[name] = one
            else:
                original = first.setdefault(memo(name, essence, one.result.puzzle), name)
                listed[name] = one if original == name else memo(name, _as_duplicate, one, original)
        return Book(survey, listed, removed, answers, dismissed)

    def _with_edits(self, survey: Survey, amendments: Amendments) -> Iterator[tuple[str, Listing]]:
        """Each puzzle with its edits. One that no page holds comes last."""
        others = [*amendments.added, *(name for name, edits in amendments.edits.items() if edits)]
        places = survey.places
        for name in sorted(dict.fromkeys([*survey.listings, *others]), key=lambda name: places.get(name, len(places))):
            read, edits, added = survey.listings.get(name), amendments.edits.get(name), amendments.added.get(name)
            if read and not edits and not added:
                yield name, read
            elif read or added or name in survey.grids or name not in amendments.unmade:
                grid = survey.grids.get(name)
                if listing := self._memo(name, self._edited, name, read, grid, added, edits or []):
                    yield name, listing

    def _edited(
        self,
        name: str,
        read: Listing | None,
        grid: PlacedGrid | None,
        added: tuple[Json, Json] | None,
        edits: Sequence[Edit],
    ) -> Listing | None:
        """Without a reading, the edits lie over the line that was added, or else over the one first listed."""
        line = added[0] if added else None
        if line or (not read and (line := self._archive.first_line(name))):
            own = Listing.of_line(line)
            if added:
                edits = [*restoring(own, added[1]), *edits]
            read = read or (replace(listing_at(grid, own.result), wording=own.wording) if grid else own)
        return edited(read, edits, self._archive.result) if read and edits else read

    def _graded(self, listing: Listing) -> Listing:
        """With the grade that a later run found, if the first ran out of time."""
        if listing.result.status != "unique" or listing.result.difficulty:
            return listing
        return self._memo(listing.id, _with_grade, listing, self._archive.known_result(listing.result.puzzle))


def _with_grade(listing: Listing, known: Result | None) -> Listing:
    return replace(listing, result=replace(listing.result, difficulty=known.difficulty)) if known else listing


def _without_doubts(listing: Listing, dismissed: frozenset[str]) -> Listing:
    doubts = tuple(doubt for doubt in listing.result.doubts if listing.doubt_key(doubt) not in dismissed)
    return replace(listing, result=replace(listing.result, doubts=doubts))


def _as_duplicate(listing: Listing, original: str) -> Listing:
    return replace(listing, duplicate_of=original)

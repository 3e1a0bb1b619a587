"""From the sheets and the marker's decisions to a row for each person, and the list of what still waits."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Literal

from roomscan.book.storing.folder import Json, digest_of
from roomscan.errors import RoomscanError
from roomscan.pile.decisions import Decided
from roomscan.pile.records import Points, Question, Sheet
from roomscan.pile.scores import Score, score
from roomscan.render.table import to_csv
from roomscan.result import FORMAT

ItemKind = Literal["warning", "sheet", "twin", "name", "answer"]
PRINT_IN_DOUBT = "the puzzle itself is in doubt"


@dataclass(frozen=True)
class Item:
    """Something that waits for the marker."""

    kind: ItemKind
    message: str
    sheets: tuple[Sheet, ...] = ()
    puzzle: int | None = None  # the index of the question

    @property
    def key(self) -> str:
        return digest_of([self.kind, [sheet.id for sheet in self.sheets] or self.message, self.puzzle])

    def __str__(self) -> str:
        return f"{self.sheets[0].where}: {self.message}" if self.sheets else self.message


@dataclass(frozen=True)
class Row:
    """One person."""

    name: str
    sheets: tuple[Sheet, ...]
    scores: tuple[Score, ...]
    items: tuple[Item, ...]

    @property
    def points(self) -> tuple[Points | None, ...]:
        """For each puzzle; None while it waits for the marker."""
        return tuple(one.points for one in self.scores)

    @property
    def total(self) -> Points:
        """Of the answers that do not wait."""
        return added([points or 0 for points in self.points])

    @property
    def to_review(self) -> int:
        return len(self.items)


@dataclass(frozen=True)
class Marking:
    """A pile's table as it stands."""

    folder: Path
    questions: tuple[Question, ...]
    rows: tuple[Row, ...]
    review: tuple[Item, ...]
    passed_over: tuple[str, ...] = ()  # the files of this run that were not marked
    notices: tuple[str, ...] = ()
    failures: tuple[RoomscanError, ...] = ()  # files of this run that could not be read or written

    @property
    def points(self) -> tuple[Points, ...]:
        """What each puzzle is worth."""
        return tuple(question.points for question in self.questions)

    @property
    def solved(self) -> tuple[int, ...]:
        """How many people solved each puzzle."""
        return tuple(sum(row.scores[index].is_solved for row in self.rows) for index in range(len(self.questions)))

    @property
    def to_review(self) -> int:
        return len(self.review)

    def to_csv(self) -> bytes:
        puzzles = [f"puzzle {number}" for number in range(1, len(self.questions) + 1)]
        rows = ([*_origin(row), row.name, *row.points, row.total, row.to_review] for row in self.rows)
        return to_csv(["input", "page", "name", *puzzles, "total", "to_review"], rows)

    def to_dict(self) -> Json:
        return {
            "format": FORMAT,
            "points": self.points,
            "solved": self.solved,
            "rows": [
                {"sheets": [{"input": sheet.input, "page": sheet.page} for sheet in row.sheets]}
                | {key: getattr(row, key) for key in ("name", "points", "total", "to_review")}
                for row in self.rows
            ],
            "review": list(map(str, self.review)),
            "passed_over": self.passed_over,
        }

    def __str__(self) -> str:
        lines = [f"{len(self.rows)} {'row' if len(self.rows) == 1 else 'rows'} in {self.folder / 'marks.csv'}"]
        for index, (worth, solved) in enumerate(zip(self.points, self.solved, strict=True)):
            waiting = sum(row.points[index] is None for row in self.rows)
            tally = f"solved by {solved} of {len(self.rows)}" + (f"; {waiting} waiting" if waiting else "")
            lines.append(f"Puzzle {index + 1} ({worth} {'point' if worth == 1 else 'points'}): {tally}")
        return "\n".join([*lines, f"To review: {self.to_review}" if self.review else "Nothing is left to review."])


def added(points: Sequence[Points]) -> Points:
    total = round(sum(points), 6)  # or 0.1 and 0.2 would make 0.30000000000000004
    return int(total) if total == int(total) else total


def _origin(row: Row) -> tuple[str, int | str]:
    inputs = "; ".join(dict.fromkeys(sheet.input for sheet in row.sheets))
    return inputs, row.sheets[0].page if len(row.sheets) == 1 else "; ".join(str(sheet.page) for sheet in row.sheets)


@dataclass
class Tabulator:
    questions: Sequence[Question]
    sheets: Sequence[Sheet]
    twins: Sequence[Sequence[str]]  # pairs of ids that look like one sheet
    warnings: Sequence[str]
    decided: Decided

    def marking(self, folder: Path) -> Marking:
        sheets = [one for one in self.sheets if one.id not in self.decided.excluded and not one.is_blank]
        people = self._people(sheets)
        scores = [[self._best(person, index) for index in range(len(self.questions))] for person in people]
        general = [*(Item("warning", warning) for warning in self.warnings), *self._doubted_prints(scores)]
        general = [item for item in general if item.key not in self.decided.accepted]
        for index in (item.puzzle for item in general if item.puzzle is not None):
            for own in scores:
                if own[index].points == 0 and not own[index].is_overridden:
                    own[index] = replace(own[index], points=None, reason=PRINT_IN_DOUBT)
        twins = list(self._twins(people))
        rows = [self._row(person, own, twins, general) for person, own in zip(people, scores, strict=True)]
        listed = {item.key: item for item in (*general, *twins, *(item for row in rows for item in row.items))}
        review = sorted(listed.values(), key=lambda item: item.kind == "answer")  # the others may settle answers
        return Marking(folder, tuple(self.questions), tuple(rows), tuple(review))

    def _people(self, sheets: list[Sheet]) -> list[list[Sheet]]:
        """The sheets in groups: those of one name, and those that the marker has called the same."""
        groups = {sheet.id: {sheet.id} for sheet in sheets}
        links = [pair for pair, same in self.decided.same.items() if same]
        first_named: dict[str, str] = {}
        for sheet in sheets:
            if name := unicodedata.normalize("NFKC", self.decided.names.get(sheet.id, "")).casefold():
                links.append(frozenset((first_named.setdefault(name, sheet.id), sheet.id)))
        for link in links:
            joined = {other for one in link for other in groups.get(one, ())}
            groups |= dict.fromkeys(joined, joined)
        people: dict[str, list[Sheet]] = {}
        for sheet in sheets:
            people.setdefault(min(groups[sheet.id]), []).append(sheet)
        return list(people.values())

    def _best(self, person: list[Sheet], index: int) -> Score:
        """Of a person's pictures, one that settles the puzzle stands for those that do not."""
        question, ids = self.questions[index], {sheet.id for sheet in person}
        scores = [score(one, index, question, self.decided.cells.get((one.id, index), {})) for one in person]
        best = max(
            scores, key=lambda one: (one.points is not None, one.checked is not None, index in one.sheet.answers)
        )
        if awards := [award for (one, at), award in self.decided.overrides.items() if at == index and one in ids]:
            points = question.points if isinstance(awards[-1], str) else awards[-1]
            is_solved = awards[-1] == "full" or points >= question.points > 0
            return replace(best, points=points, reason="by the marker", is_solved=is_solved, is_overridden=True)
        if other := next((one for one in scores if one.points is not None and one.is_solved != best.is_solved), None):
            reason = f"it is {best.reason} here, but {other.reason} in {other.sheet.where}"
            return replace(best, points=None, reason=reason, is_solved=False)
        return best

    def _doubted_prints(self, scores: list[list[Score]]) -> Iterator[Item]:
        """One right answer bears out the reading of a clean puzzle. Without one, nobody is given 0 by it."""
        for index, question in enumerate(self.questions):
            result = question.result
            if result.status == "multiple":
                doubt = "it has several solutions"
            elif result.doubts and not any(own[index].is_solved and not own[index].is_overridden for own in scores):
                doubt = result.doubts[0].message
            else:
                continue
            yield Item("warning", f"puzzle {index + 1} of the clean page may be misread: {doubt}", puzzle=index)

    def _twins(self, people: list[list[Sheet]]) -> Iterator[Item]:
        """Pictures of one sheet in two rows, and different sheets of the same puzzles in one."""
        places = {sheet.id: (sheet, at) for at, person in enumerate(people) for sheet in person}
        alike = set(map(frozenset, self.twins))
        for pair in self.twins:
            if frozenset(pair) not in self.decided.same and all(name in places for name in pair):
                (first, row), (second, other_row) = (places[name] for name in pair)
                if row != other_row:
                    yield Item("twin", f"it looks like the same sheet as {first.where}", (second, first))
        for first, second in (pair for person in people for pair in combinations(person, 2)):
            ids = frozenset((first.id, second.id))
            if first.judged & second.judged and ids not in alike and not self.decided.same.get(ids):
                message = f"it has the name and the puzzles of {first.where}, but is another sheet"
                yield Item("name", message, (second, first))

    def _row(self, person: list[Sheet], scores: list[Score], twins: list[Item], general: list[Item]) -> Row:
        name = next(filter(None, (self.decided.names.get(sheet.id) for sheet in person)), "")
        items = [item for item in twins if any(one.id == sheet.id for one in item.sheets for sheet in person)]
        unread = [
            Item("sheet", sheet.error or "none of the puzzles was found on it", (sheet,))
            for sheet in person
            if not sheet.answers
        ]
        items += [item for item in unread if item.key not in self.decided.accepted]
        needs_name = not name and any(sheet.answers for sheet in person)
        for index, one in enumerate(scores):
            if one.points is not None or any(item.kind == "sheet" for item in items):
                continue
            if one.reason == PRINT_IN_DOUBT:
                items += [item for item in general if item.puzzle == index]
            elif needs_name and index not in one.sheet.answers:
                items.append(Item("name", "give it a name, which joins it to that person's other pages", (person[0],)))
            else:
                items.append(Item("answer", f"puzzle {index + 1}: {one.reason}", (one.sheet,), index))
        return Row(name, tuple(person), tuple(scores), tuple({item.key: item for item in items}.values()))

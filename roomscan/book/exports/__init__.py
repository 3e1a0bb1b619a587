"""The files that are made from a collection's list of puzzles."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator

from roomscan.book.assemble import Book
from roomscan.book.entries import Entry, puzzle_of
from roomscan.book.exports.reprint import reprint
from roomscan.book.exports.review import review_page
from solver.formats import to_pzprv3

COLUMNS = (
    "id",
    "input",
    "page",
    "label",
    "genre",
    "rows",
    "cols",
    "status",
    "difficulty",
    "confirmed",
    "doubts",
    "url",
)


def files(book: Book) -> Iterator[tuple[str, bytes]]:
    """Each export's path in the collection, and its content."""
    for entry in book.entries:
        if data := pzprv3_file(entry):
            yield pzprv3_path(entry), data
    yield "index.csv", _table(book.entries)
    yield "index.html", review_page(book)
    yield "reprint.pdf", reprint(book.entries)


def pzprv3_path(entry: Entry) -> str:
    return f"pzprv3/{entry['id']}.pzprv3"


def pzprv3_file(entry: Entry) -> bytes | None:
    text = to_pzprv3(puzzle_of(entry))
    return text.encode() if text else None


def _table(entries: list[Entry]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for entry in entries:
        row = entry | {"doubts": "; ".join(doubt["message"] for doubt in entry["doubts"])}
        writer.writerow(_as_text(row[column]) for column in COLUMNS)
    return text.getvalue().encode("utf-8-sig", "replace")  # the mark tells a spreadsheet that it is UTF-8


def _as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula, a number or a date."""
    return f"'{value}" if isinstance(value, str) and value and not value[0].isalpha() else value

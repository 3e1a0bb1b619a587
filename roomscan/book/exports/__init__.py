"""The files that are made from a collection's list of puzzles."""

from __future__ import annotations

from collections.abc import Iterator

from roomscan.book.assemble import Book
from roomscan.book.entries import Entry, puzzle_of
from roomscan.book.exports.reprint import reprint
from roomscan.book.exports.review import review_page
from roomscan.render.table import to_csv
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
    rows = (entry | {"doubts": "; ".join(doubt["message"] for doubt in entry["doubts"])} for entry in entries)
    return to_csv(COLUMNS, ([row[column] for column in COLUMNS] for row in rows))

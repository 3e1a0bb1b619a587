"""The files that are made from a collection's list of puzzles."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from roomscan.book.assembling.assemble import Book
from roomscan.book.exports.index import index_page
from roomscan.book.exports.reprint import reprint
from roomscan.book.storing.book_folder import Manifest
from roomscan.book.storing.listing import Listing
from roomscan.render.table import to_csv

COLUMNS = (
    *("id", "input", "page", "label", "genre", "rows", "cols", "status", "difficulty", "confirmed", "doubts", "url"),
    *("caption", "author", "printed_grade", "duplicate_of", "penpa"),
)


def files(book: Book, state: Manifest) -> dict[str, bytes]:
    """The content of each export that shows the whole book, by its name."""
    title = state.title or _default_title([Path(file.input) for file in state.files if not file.replaced])
    return {
        "index.csv": _table(book.listings),
        "index.html": index_page(book, title),
        "reprint.pdf": reprint(book.listings, title, state.paper),
    }


def _default_title(inputs: Sequence[Path]) -> str:
    """The name of the one file, or of the one folder of pages."""
    names = {path.stem if len(inputs) == 1 else path.parent.name for path in inputs}
    name = names.pop().replace("_", " ") if len(names) == 1 else ""
    return name if name[:1].isalnum() else "Puzzle collection"


def _table(listings: Sequence[Listing]) -> bytes:
    rows = (one.line | {"doubts": "; ".join(doubt.message for doubt in one.result.doubts)} for one in listings)
    return to_csv(COLUMNS, ([row[column] for column in COLUMNS] for row in rows))

"""A collection under review, as plain JSON for the page."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from roomscan.book.assembling.items import Item
from roomscan.book.collection import Collection, Command, Edition
from roomscan.book.review import commands
from roomscan.book.storing.book_folder import BookFolder
from roomscan.book.storing.folder import Json
from roomscan.book.storing.inputs import load_scan
from roomscan.book.storing.listing import WORDING_KEYS
from roomscan.book.storing.records import BookPage, GridRecord
from roomscan.errors import InputError
from roomscan.notes import parse_notes
from roomscan.web.pictures import data_url, picture_view
from roomscan.web.work import one_entry

LISTED = ("id", "label", "page", "genre", "rows", "cols", "status", "doubts", "difficulty", "corrected", "caption")


def overview(collection: Collection) -> Json:
    """Of the puzzles, those that need a look come first; otherwise the order is the book's."""
    edition = collection.look()
    book, open_ids = edition.book, {item.id for item in edition.book.items}
    puzzles = [
        {key: one.line[key] for key in LISTED}
        | {"needs_look": one.id in open_ids, "leaf": one.page_name, "heading": one.heading}
        for one in book.listings
    ]
    return {
        "puzzles": sorted(puzzles, key=lambda puzzle: not puzzle["needs_look"]),
        "items": [_item(item) for item in book.items],
        "apart": [_item(item) for item in book.apart],
        "pages": [{"name": page.name, "where": page.where} for page in book.pages],
        "changes": edition.history.rows(),
        "notices": edition.notices,
    }


def fetch_puzzle(collection: Collection, name: str) -> Json:
    """Its line, with the crops themselves for their paths, and the cells in which its printed answer differs."""
    listing = commands.listed(collection.look().book, name)
    crops = {key: _picture(collection.folder, listing.line[key]) for key in ("crop", "answer_crop")}
    differing = listing.answer.cells if listing.answer else ()
    return listing.line | crops | {"differing": differing, "heading": listing.heading}


def fetch_page(collection: Collection, name: str) -> tuple[BookPage, Json]:
    """A page, and its grids."""
    book = collection.look().book
    page = book.page(name)
    grids = [_grid(one.grid, one.grid.id in book.by_id) for one in book.grids if one.page.name == name]
    return page, {"name": name, "where": page.where, "grids": grids}


def page_picture(folder: BookFolder, page: BookPage) -> Json:
    """Without the picture, `missing` says why."""
    try:
        return {"picture": picture_view(load_scan(folder, page))}
    except InputError as error:
        return {"picture": None, "missing": error.message}


def save_puzzle(collection: Collection, name: str, text: bytes, seal: str | None, checked: bool) -> Json:
    """A key such as `label` that is left out stays as it is."""
    entry = one_entry(text)
    given = {key: entry.extra[key] for key in WORDING_KEYS if key in entry.extra}
    keys = {key: (value.strip() or None) if isinstance(value, str) else None for key, value in given.items()}
    standing = () if checked else parse_notes(entry.extra["doubts"], entry.puzzle) if "doubts" in entry.extra else None
    book = _publish(collection, partial(commands.save, name, commands.Saving(entry.puzzle, keys, seal, standing))).book
    return commands.listed(book, name).line


def act(collection: Collection, command: Command) -> Json:
    return {"changes": [change.number for change in _publish(collection, command).changes]}


def export(folder: Path) -> list[str]:
    """What a person should know of the exports."""
    written = Collection(folder).export()
    return [*written.notices, *(f"the changes are saved, but {error.message}" for error in written.failures)]


def _publish(collection: Collection, command: Command) -> Edition:
    edition = collection.publish(command)
    if edition.unwritten:
        raise edition.unwritten[0].reworded(f"the change is saved, but {edition.unwritten[0].message}")
    return edition


def _item(item: Item) -> Json:
    shown = {key: getattr(item, key) for key in ("key", "kind", "title", "where", "id")}
    return shown | {"leaf": item.page_name, "messages": [point.message for point in item.points]}


def _grid(grid: GridRecord, is_puzzle: bool) -> Json:
    rows, cols = grid.size or (None, None)
    return {"id": grid.id, "corners": grid.corners, "rows": rows, "cols": cols, "is_puzzle": is_puzzle}


def _picture(folder: BookFolder, name: str | None) -> str | None:
    data = folder.content(name) if name else None
    return data_url(data) if data else None

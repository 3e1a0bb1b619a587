"""What a worker does with a collection under review. Plain JSON comes out."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from roomscan.book.assembling.assemble import Book
from roomscan.book.assembling.context import PlacedGrid
from roomscan.book.assembling.items import Item
from roomscan.book.collection import Collection, Command, Edition
from roomscan.book.review import commands
from roomscan.book.storing.book_folder import Folder
from roomscan.book.storing.changes import Undoing, standing
from roomscan.book.storing.listing import WORDING_KEYS
from roomscan.book.storing.records import Json
from roomscan.errors import InputError
from roomscan.request import Outline, Request
from roomscan.web.views import data_url, picture_view
from roomscan.web.work import one_entry

LISTED = ("id", "label", "page", "genre", "rows", "cols", "status", "doubts", "difficulty", "corrected", "caption")


def overview(folder: Path) -> Json:
    """Of the puzzles, those that need a look come first; otherwise the order is the book's."""
    edition = Collection(folder).look()
    book, changes = edition.book, edition.history.changes
    open_ids, in_force = {item.id for item in book.items}, {change.number for change in standing(changes)}
    puzzles = [
        {key: listing.line[key] for key in LISTED} | {"needs_look": listing.id in open_ids, "leaf": listing.leaf}
        for listing in book.listings
    ]
    return {
        "puzzles": sorted(puzzles, key=lambda puzzle: not puzzle["needs_look"]),
        "items": [_item(item) for item in book.items],
        "apart": [_item(item) for item in book.apart],
        "pages": [{"name": leaf.name, "where": leaf.where} for leaf in book.leaves],
        "changes": [
            {key: getattr(change, key) for key in ("number", "summary", "origin", "time")}
            | {"undone": change.number not in in_force, "is_undoing": isinstance(change.action, Undoing)}
            for change in changes
        ],
        "notices": edition.notices,
    }


def fetch_puzzle(folder: Path, name: str) -> Json:
    """Its line, with the crops themselves for their paths, and the cells in which its printed answer differs."""
    collection = Collection(folder)
    listing = commands.listed(collection.look().book, name)
    crops = {key: _picture(collection.folder, listing.line[key]) for key in ("crop", "answer_crop")}
    return listing.line | crops | {"differing": listing.answer.cells if listing.answer else ()}


def fetch_page(folder: Path, name: str) -> Json:
    """A page's picture and its grids. Without the picture, `missing` says why."""
    from roomscan.book.review.placing import find_leaf
    from roomscan.book.storing.register import load_scan

    collection = Collection(folder)
    book = collection.look().book
    leaf = find_leaf(book, name)
    page = {"name": name, "where": leaf.where, "grids": [_grid(s, book) for s in book.spots if s.leaf is leaf]}
    try:
        return page | {"picture": picture_view(load_scan(collection.folder, leaf))}
    except InputError as error:
        return page | {"picture": None, "missing": error.message}


def save_puzzle(folder: Path, name: str, text: bytes, seal: str | None, checked: bool) -> Json:
    """A key such as `label` that is left out stays as it is."""
    entry = one_entry(text)
    given = {key: entry.extra[key] for key in WORDING_KEYS if key in entry.extra}
    keys = {key: (value.strip() or None) if isinstance(value, str) else None for key, value in given.items()}
    return _publish(folder, partial(commands.save, name, entry.puzzle, keys, seal, checked)).book.by_id[name].line


def place_grid(folder: Path, page: str, outline: Outline, request: Request) -> Json:
    from roomscan.book.review.placing import place, read_outline

    collection = Collection(folder)
    grid = read_outline(collection.folder, collection.look().book, page, outline, request)
    _publish(folder, partial(place, page, grid))
    return {"id": grid.id}


def act(folder: Path, command: Command) -> Json:
    return {"changes": [change.number for change in _publish(folder, command).changes]}


def _publish(folder: Path, command: Command) -> Edition:
    edition = Collection(folder).publish(command)
    if edition.unwritten:
        raise edition.unwritten[0].reworded(f"the change is saved, but {edition.unwritten[0].message}")
    return edition


def _item(item: Item) -> Json:
    shown = {key: getattr(item, key) for key in ("key", "kind", "title", "where", "id", "leaf")}
    return shown | {"messages": [point.message for point in item.points]}


def _grid(spot: PlacedGrid, book: Book) -> Json:
    grid = spot.grid
    rows, cols = grid.size or (None, None)
    return {"id": grid.id, "corners": grid.corners, "rows": rows, "cols": cols, "is_puzzle": grid.id in book.by_id}


def _picture(folder: Folder, name: str | None) -> str | None:
    data = folder.content(name) if name else None
    return data_url(data) if data else None

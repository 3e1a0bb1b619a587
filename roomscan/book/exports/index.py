"""index.html: the collection for a person to look through, with what needs a look first."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from roomscan.book.assembling.assemble import Book
from roomscan.book.assembling.items import Item
from roomscan.book.storing.captions import label_number
from roomscan.book.storing.listing import Listing
from roomscan.render.pens import answer_shapes
from roomscan.render.shapes import grid_shapes, note_shapes
from roomscan.render.svg import CELL, svg_elements
from roomscan.render.text import STATUS
from solver import Puzzle
from solver.genres import GENRES
from solver.hints.grading import GRADES

ORDERS = {"place": "Book order", "number": "Number", "cells": "Size", "rank": "Difficulty"}
ORDERS |= {"genre": "Genre", "author": "Author"}
LINKS = {"url": "Play on puzz.link", "penpa": "Play on Penpa+"}


def index_page(book: Book, title: str) -> bytes:
    page = io.BytesIO()
    page.writelines(f"{part}\n".encode(errors="replace") for part in _parts(book, escape(title)))
    return page.getvalue()


def _parts(book: Book, title: str) -> Iterator[str]:
    yield f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<style>{_asset('index.css')}</style><main>"
    yield f"<h1>{title}</h1><p>Puzzles: {len(book.listings)}. To review: {len(book.items)}."
    yield '<a href="reprint.pdf">Reprint</a> · <a href="index.csv">Table</a></p>'
    if book.items:
        yield "<h2>Needs a look</h2><p>To work through this list, run <code>roomscan serve</code> on this folder.</p>"
        yield '<ol id="review" class="cards">'
        yield from (_item(item, book.by_id.get(item.id or "")) for item in book.items)
        yield "</ol>"
    open_ids = {item.id for item in book.items}
    facets = [_facets(listing, listing.id in open_ids) for listing in book.listings]
    yield f'<h2>Puzzles</h2>{_controls(facets)}<section id="puzzles" class="cards">'
    for place, (listing, own) in enumerate(zip(book.listings, facets, strict=True)):
        yield _card(listing, own | _sort_keys(listing, place), book)
    yield "</section>"
    if book.apart:
        yield '<h2>Other grids</h2><p>These are neither puzzles nor work to review.</p><ul id="apart" class="cards">'
        yield from (_item(item, None) for item in book.apart)
        yield "</ul>"
    shown = {one.page.name for one in book.grids}
    if empty := [
        page.where for page in book.pages if not (page.name in shown or page.record.grids or page.record.error)
    ]:
        yield f"<h2>Pages without a grid</h2><p>{escape('; '.join(empty))}</p>"
    yield f'</main><script type="module">{_asset("index.js")}</script>'


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _facets(listing: Listing, needs_look: bool) -> dict[str, str]:
    """What the puzzles can be filtered by."""
    puzzle = listing.result.puzzle
    state = "Needs a look" if needs_look else "Confirmed" if listing.confirmed else "No doubt"
    if not needs_look and listing.result.status != "unique":
        state = "Not solved"
    return {
        "genre": GENRES[puzzle.genre].title,
        "size": f"{puzzle.rows} x {puzzle.cols}",
        "difficulty": str(listing.line["difficulty"] or ""),
        "grade": listing.wording.printed_grade or "",
        "author": listing.wording.author or "",
        "state": state,
    }


def _sort_keys(listing: Listing, place: int) -> dict[str, str]:
    puzzle, number = listing.result.puzzle, label_number(listing.wording.label)
    ranks = {grade: str(rank) for rank, grade in GRADES.items()}
    return {
        "place": str(place),
        "number": "" if number is None else str(number),
        "cells": str(puzzle.rows * puzzle.cols),
        "rank": ranks.get(str(listing.line["difficulty"]), ""),
    }


def _controls(facets: Sequence[dict[str, str]]) -> str:
    """They are shown once the script runs. A filter that could tell no puzzles apart is left out."""
    filters = []
    for name in facets[0] if facets else ():
        if len(values := {own[name] for own in facets}) > 1:
            options = _options([("", "All"), *((value, value) for value in sorted(values - {""}))])
            title = "Printed grade" if name == "grade" else name.capitalize()
            filters.append(f'<label>{title}<select data-filter="{name}">{options}</select></label>')
    return (
        '<form id="controls" role="search" hidden><label>Search<input id="search" type="search"></label>'
        f'{"".join(filters)}<label>Sort by<select id="order">{_options(ORDERS.items())}</select></label>'
        '<output id="shown"></output></form>'
    )


def _options(choices: Iterable[tuple[str, str]]) -> str:
    return "".join(f'<option value="{escape(value)}">{escape(text)}</option>' for value, text in choices)


def _item(item: Item, listing: Listing | None) -> str:
    title = f'<a href="#{escape(listing.id)}">{escape(item.title)}</a>' if listing else escape(item.title)
    notes = "".join(_note(f"{point.message[:1].upper()}{point.message[1:]}.") for point in item.points)
    figures = _figures(listing, solution=False) if listing else _crop(item.crop, "The grid on the page")
    return f'<li><h3>{title}</h3><p>{escape(item.where)}</p>{notes}<div class="figures">{figures}</div></li>'


def _card(listing: Listing, data: dict[str, str], book: Book) -> str:
    result, wording, line = listing.result, listing.wording, listing.line
    stars = result.puzzle.stars and f"stars: {result.puzzle.stars}"
    facts = [data["genre"], data["size"], stars, STATUS[result.status], data["difficulty"]]
    facts += [
        wording.author and f"by {wording.author}",
        wording.printed_grade and f"printed as {wording.printed_grade}",
    ]
    facts += ["confirmed by the printed answer" if listing.confirmed else None]
    facts += ["corrected" if listing.corrected else None, listing.where]
    notes = [f"Doubt: {note.message}." for note in result.doubts]
    notes += [f"Repaired: {note.message}." for note in result.repairs]
    if original := book.by_id.get(listing.duplicate_of or ""):
        notes.append(f"A duplicate of {original.wording.label or 'a puzzle'} ({original.where}).")
    actions = (
        ['<label><input type="checkbox" autocomplete="off"> Show the solution</label>']
        if result.status == "unique"
        else []
    )
    actions += [
        f'<a href="{escape(line[key])}" rel="noreferrer">{text}</a>'
        for key, text in LINKS.items()
        if str(line[key]).startswith(("https://", "http://"))  # a person may have written anything there
    ]
    attributes = "".join(f' data-{name}="{escape(value)}"' for name, value in data.items())
    return (
        f'<article id="{escape(listing.id)}"{attributes}><h3>{escape(listing.heading or listing.id)}</h3>'
        f"<p>{escape(' · '.join(str(fact) for fact in facts if fact))}</p>"
        f'<div class="figures">{_figures(listing, solution=True)}</div>{"".join(map(_note, notes))}'
        f"<footer>{''.join(actions)}</footer></article>"
    )


def _figures(listing: Listing, solution: bool) -> str:
    """The crop, our reading, and a printed answer that differs with those cells ringed."""
    result, puzzle = listing.result, listing.result.puzzle
    drawing = svg_elements([*grid_shapes(puzzle), *note_shapes(result.doubts, result.repairs, result.clash)])
    if solution and result.status == "unique" and result.solution:
        drawing = f'<g class="solution">{svg_elements(answer_shapes(puzzle, result.solution))}</g>{drawing}'
    figures = _crop(listing.crop, "The grid on the page") + _svg(puzzle, "Our reading", drawing)
    if listing.answer and listing.answer.cells and not solution:
        size = f'x="{-CELL // 2}" y="{-CELL // 2}" width="100%" height="100%"'
        rings = svg_elements(note_shapes((), (), listing.answer.cells))
        figures += _svg(puzzle, "The printed answer", f'<image href="{escape(listing.answer.crop)}" {size}/>{rings}')
    return figures


def _svg(puzzle: Puzzle, name: str, elements: str) -> str:
    box = f"{-CELL // 2} {-CELL // 2} {(puzzle.cols + 1) * CELL} {(puzzle.rows + 1) * CELL}"
    return f'<svg viewBox="{box}" role="img" aria-label="{name}">{elements}</svg>'


def _crop(path: str | None, name: str) -> str:
    return f'<img src="{escape(path)}" loading="lazy" alt="{name}">' if path else ""


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'

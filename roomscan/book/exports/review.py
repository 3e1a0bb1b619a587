"""index.html: the collection for a person to look through, with what needs a look first."""

from __future__ import annotations

import io
from collections.abc import Iterator
from html import escape
from pathlib import Path

from roomscan.book.assemble import Book, Problem
from roomscan.book.entries import Entry, needs_look, place, puzzle_of
from roomscan.notes import parse_notes
from roomscan.render.pens import answer_shapes
from roomscan.render.shapes import grid_shapes, note_shapes
from roomscan.render.svg import CELL, svg_elements
from roomscan.render.text import STATUS
from solver.genres import GENRES


def review_page(book: Book) -> bytes:
    page = io.BytesIO()
    page.writelines(f"{part}\n".encode(errors="replace") for part in _parts(book))
    return page.getvalue()


def _parts(book: Book) -> Iterator[str]:
    doubtful = [entry for entry in book.entries if needs_look(entry)]
    count = len(doubtful) + len(book.problems)
    yield '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Puzzle collection</title>'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<style>{Path(__file__).with_name('review.css').read_text('utf-8')}</style>"
    yield f"<h1>Puzzle collection</h1><p>Puzzles: {len(book.entries)}. To review: {count}."
    yield '<a href="reprint.pdf">Reprint</a> <a href="index.csv">Table</a></p>'
    if count:
        yield "<h2>Needs a look</h2>"
        yield "<p>To correct a puzzle, run <code>roomscan serve</code> on this folder.</p><section>"
        yield from map(_card, doubtful)
        yield from map(_problem, book.problems)
        yield "</section>"
    yield "<h2>Read without doubt</h2><section>"
    yield from (_card(entry) for entry in book.entries if not needs_look(entry))
    yield "</section>"
    if book.empty_pages:
        yield f"<h2>Pages without a grid</h2><p>{escape('; '.join(book.empty_pages))}</p>"


def _crop(path: str | None) -> str:
    return f'<img src="{escape(path)}" loading="lazy" alt="The grid on the page">' if path else ""


def _problem(problem: Problem) -> str:
    return (
        f'<article class="look"><h3>{escape(problem.where)}</h3><p>{escape(problem.message)}</p>'
        f'<div class="pair">{_crop(problem.crop)}</div></article>'
    )


def _card(entry: Entry) -> str:
    puzzle = puzzle_of(entry)
    doubts, repairs = (parse_notes(entry[key], puzzle) for key in ("doubts", "repairs"))
    facts = [
        GENRES[puzzle.genre].title,
        f"{puzzle.rows} x {puzzle.cols}",
        STATUS[entry["status"]],
        entry["difficulty"],
    ]
    facts += [
        "confirmed by the printed answer" * entry["confirmed"],
        "corrected" * entry["corrected"],
        place(entry),
    ]
    notes = [f"Doubt: {note.message}." for note in doubts] + [f"Repaired: {note.message}." for note in repairs]
    solved = entry["status"] == "unique"
    box = f"{-CELL // 2} {-CELL // 2} {(puzzle.cols + 1) * CELL} {(puzzle.rows + 1) * CELL}"
    return "".join([
        f'<article id="{escape(entry["id"])}"' + ' class="look"' * needs_look(entry) + ">",
        f"<h3>{escape(entry['label'] or entry['id'])}</h3><p>{escape(' · '.join(filter(None, facts)))}</p>",
        f'<div class="pair">{_crop(entry["crop"])}<svg viewBox="{box}" role="img" aria-label="Our reading">',
        f'<g class="solution">{svg_elements(answer_shapes(puzzle, entry["solution"]))}</g>' if solved else "",
        svg_elements([*grid_shapes(puzzle), *note_shapes(doubts, repairs, map(tuple, entry["clash"]))]),
        "</svg></div>",
        *(f'<p class="note">{escape(note)}</p>' for note in notes),
        "<footer>" + '<label><input type="checkbox"> Show the solution</label>' * solved,
        f'<a href="{escape(entry["url"])}" rel="noreferrer">Play on puzz.link</a>' if entry["url"] else "",
        "</footer></article>",
    ])  # fmt: skip

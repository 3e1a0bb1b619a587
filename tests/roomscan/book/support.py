"""Small books made for a test, and the files of a collection."""

import json
from functools import cache, partial

import cv2
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import roomscan
from roomscan.book.collection import Collection
from roomscan.book.exports.fonts import draw_text
from roomscan.book.review import commands
from roomscan.render.pens import INK, answer_shapes
from solver import solve
from solver.genres import GENRES
from tests.support import SAMPLES, printed
from training.simulator.generate import generate

BOOK = SAMPLES / "book.pdf"
PAGE, CELL = (520, 620), 26  # points
SPOTS = (30, 90), (280, 90), (30, 360), (280, 360)  # of each grid's top left, from the page's


@cache
def small(genre, seed=0):
    return generate(genre, 6, 6, seed)


def answered(puzzle):
    """A picture of the puzzle's answer, as a book prints it."""
    solution = solve(puzzle).solution
    if GENRES[puzzle.genre].shading:
        return printed(puzzle, extra=answer_shapes(puzzle, solution, INK))[0]
    return printed(roomscan.Puzzle(puzzle.genre, puzzle.rooms, solution))[0]


def typeset(path, *pages):
    """A PDF with a text layer. A page is a title, then up to four of (caption, puzzle or picture)."""
    canvas = Canvas(str(path), PAGE, invariant=True)
    for title, *grids in pages:
        draw_text(canvas, 30, PAGE[1] - 40, title, 20)
        for (left, top), (caption, grid) in zip(SPOTS, grids, strict=False):
            pixels = printed(grid)[0] if isinstance(grid, roomscan.Puzzle) else grid
            height, width = (side * CELL / 48 for side in pixels.shape[:2])
            canvas.drawImage(ImageReader(Image.fromarray(pixels)), left, PAGE[1] - top - height, width, height)
            draw_text(canvas, left + CELL / 2, PAGE[1] - top, caption, 10)
        canvas.showPage()
    canvas.save()
    return path


def photos(folder, grids):
    """A picture for each name, of a puzzle or as given."""
    folder.mkdir(exist_ok=True)
    for name, grid in grids.items():
        cv2.imwrite(str(folder / name), printed(grid)[0] if isinstance(grid, roomscan.Puzzle) else grid)
    return folder


def lines(folder):
    return [json.loads(line) for line in (folder / "puzzles.jsonl").read_text().splitlines()]


def rewrite(folder, entries, end="\n"):
    (folder / "puzzles.jsonl").write_bytes("".join(json.dumps(entry) + end for entry in entries).encode())


def save(folder, line, puzzle, **keys):
    """As the editor does, having opened `line`."""
    edition = Collection(folder).publish(partial(commands.save, line["id"], puzzle, keys, line["seal"], False))
    return edition.book.by_id[line["id"]].line


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name not in ("lock", "publishing"))
    return {path.relative_to(folder): path.read_bytes() for path in files}

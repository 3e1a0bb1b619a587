"""Small books made for a test, and the files of a collection."""

import json
from functools import cache, partial

import cv2
import numpy as np
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import roomscan
from roomscan.book.collection import Collection
from roomscan.book.exports.fonts import draw_text
from roomscan.book.review import commands
from roomscan.render.pens import INK, answer_shapes
from solver import solve
from solver.formats import from_dict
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


def spread(puzzles):
    """A picture of puzzles side by side."""
    return np.hstack([np.pad(printed(one)[0], ((40, 40), (40, 40), (0, 0)), constant_values=255) for one in puzzles])


def edit_records(folder, edit, pattern="*"):
    """Change the stored grids of each page whose name matches, as if they had been read so."""
    for path in folder.glob(f".roomscan/{pattern}-p[0-9].json"):
        record = json.loads(path.read_text())
        edit(record["grids"])
        path.write_text(json.dumps(record))


def puzzle_in(line):
    return from_dict(line).puzzle


def lines(folder):
    return [json.loads(line) for line in (folder / "puzzles.jsonl").read_text().splitlines()]


def rewrite(folder, entries, end="\n"):
    (folder / "puzzles.jsonl").write_bytes("".join(json.dumps(entry) + end for entry in entries).encode())


def save(folder, line, puzzle, doubts=None, **keys):
    """As the editor does, having opened `line`."""
    collection, saving = Collection(folder), commands.Saving(puzzle, keys, line["seal"], doubts)
    edition = collection.publish(partial(commands.save, line["id"], saving))
    collection.export()
    return edition.book.by_id[line["id"]].line


def contents(folder):
    files = (
        path for path in folder.rglob("*") if path.is_file() and path.name not in ("lock", "publishing", "exporting")
    )
    return {path.relative_to(folder): path.read_bytes() for path in files}

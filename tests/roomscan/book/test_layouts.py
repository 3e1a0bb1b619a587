"""Finding a page's captions and titles, however they are laid out, in a PDF's text layer and in a scan of it."""

import cv2
import numpy as np
import pytest
from reportlab.pdfgen.canvas import Canvas

from roomscan.book.reading.legends import read_legends
from tests.support import needs_tesseract
from vision.load import list_pages
from vision.mesh import Mesh
from vision.page.captions import scanned_lettering, typeset_lettering

WIDTH, HEIGHT, SIDE = 595, 842, 170  # points
GRIDS = (60, 140), (330, 140), (60, 420), (330, 420), (90, 650)
RULES = "Fill every room with the numbers 1 to n, where n is its size. Equal numbers stay apart."
EXPECTED = [
    ("Puzzle 12", "Kit Fox", "Easy", "Shimaguni"),
    ("13", "Red Kite", "Hard", "Shimaguni"),
    ("#14", "Ann Marten", None, "suguru"),
    ("No. 15", "Tom Stoat", "Expert", "Nanro"),
    ("16", None, None, "suguru"),
]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    path = tmp_path_factory.mktemp("layouts") / "page.pdf"
    canvas = Canvas(str(path), (WIDTH, HEIGHT))

    def write(x, y, text, size=10, font="Helvetica", grey=0):
        canvas.setFillGray(grey)
        canvas.setFont(font, size)
        canvas.drawString(x, HEIGHT - y, text)

    for x, y in GRIDS:
        canvas.rect(x, HEIGHT - y - SIDE, SIDE, SIDE)
    canvas.rect(40, HEIGHT - 62, 515, 40, fill=True)
    write(50, 50, "SHIMAGUNI", 22, "Helvetica-Bold", grey=1)  # on a banner
    write(60, 80, RULES, 9)
    write(60, 91, RULES, 9)
    write(80, 328, "Puzzle 12 - Easy - by Kit Fox", font="Times-Roman")  # below its grid
    write(330, 134, "13", 18, "Helvetica-Bold")  # in three pieces
    write(370, 134, "Hard", 9)
    write(440, 134, "Author: Red Kite", 8)
    write(60, 386, "Suguru", 18, "Times-Bold")  # a title for each column
    write(330, 386, "Nanro", 18, "Times-Bold")
    write(60, 401, "#14 (20 points)", 9)  # on two lines
    write(60, 413, "By Ann Marten", 9, "Times-Italic")
    canvas.rect(330, HEIGHT - 414, SIDE, 18)  # in a box
    write(336, 409, "No. 15 Expert by Tom Stoat")
    write(66, 663, "16", 14, "Helvetica-Bold")  # at the side
    canvas.save()
    (page,) = list_pages(path, "PDF")
    picture = page.load()
    square = np.array([[0, 0], [SIDE, 0], [SIDE, SIDE], [0, SIDE]])
    return page, picture, [Mesh.from_corners((square + at) * len(picture) / HEIGHT, 8, 8) for at in GRIDS]


def gist(lettering):
    legends = read_legends(lettering)
    return [(one.wording.label, one.wording.author, one.wording.printed_grade, one.genre.name) for one in legends]


def test_in_the_text_layer(page):
    assert gist(typeset_lettering(*page)) == EXPECTED


@needs_tesseract
def test_in_a_scan_that_lies_askew_on_its_side(page):
    _, picture, meshes = page
    side = len(picture)
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), 91.2, 1)
    scan = cv2.warpAffine(cv2.GaussianBlur(picture, (0, 0), 0.8), matrix, (side, side), borderValue=(255, 255, 255))
    moved = [Mesh(mesh.points @ matrix[:, :2].T + matrix[:, 2]) for mesh in meshes]
    assert gist(scanned_lettering(scan, moved, "eng")) == EXPECTED

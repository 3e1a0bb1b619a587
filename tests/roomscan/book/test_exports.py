"""reprint.pdf, index.csv and the pzprv3 files. index.html is tested in a browser, with the review."""

import csv
import re

import pypdfium2

import roomscan
from solver.formats import from_dict
from solver.genres import GENRES
from tests.roomscan.book.support import BOOK, lines, rewrite
from tests.support import labels


def texts(folder):
    pages = pypdfium2.PdfDocument(folder / "reprint.pdf")
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pages]


def test_the_reprint_has_a_title_and_rules_and_vectors_that_read_back(finished):
    reprint, pages = finished.folder / "reprint.pdf", texts(finished.folder)
    assert b"/Subtype /Image" not in reprint.read_bytes()
    assert ("Answers" in pages[0], "Answers" in pages[-1]) == (False, True)
    assert pages[0].startswith("book")
    assert all(GENRES[truth["genre"]].statement in pages[0] for truth in labels("book"))
    first = [result.puzzle for result in roomscan.read(pypdfium2.PdfDocument(reprint)[0].render(scale=2).to_numpy())]
    assert len(first) >= 4
    assert first == [from_dict(truth).puzzle for truth in labels("book")][: len(first)]


def test_the_reprint_embeds_its_fonts_and_loses_no_letter(copy):
    name = "Şirin Dvořák, Nguyễn, Жуков, 青鷺"
    rewrite(copy, [lines(copy)[0] | {"author": f"{name} \U0010fffd"}, *lines(copy)[1:]])
    roomscan.digitise(BOOK, copy)
    assert f"{name} [U+10FFFD]".replace(" ", "") in texts(copy)[0].replace(" ", "")
    data = (copy / "reprint.pdf").read_bytes()
    assert data.count(b"/BaseFont") == data.count(b"/FontFile2") > 0


def test_what_the_page_says_is_in_every_export_and_stays_text(copy):
    entries = lines(copy)
    entries[0] |= {
        "label": "第2問",
        "caption": "第2問 おてごろ 作\uff1a青鷺",
        "author": "青鷺",
        "printed_grade": "おてごろ",
    }
    entries[1] |= {"label": "No. 2"}
    entries[2] |= {"label": "=1+1 <b>", "url": "javascript:play()"}
    rewrite(copy, entries)
    roomscan.digitise(BOOK, copy, title="ニコリ & Co", paper="letter")
    roomscan.digitise(BOOK, copy)
    rows = list(csv.DictReader((copy / "index.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["author"], rows[0]["printed_grade"], rows[2]["label"]) == ("青鷺", "おてごろ", "'=1+1 <b>")
    assert '"author": "青鷺"' in (copy / "pzprv3" / f"{entries[0]['id']}.pzprv3").read_text("utf-8")
    page = (copy / "index.html").read_text("utf-8")
    assert [text in page for text in (entries[0]["caption"], "<b>", "javascript:")] == [True, False, False]
    pages = texts(copy)
    assert pypdfium2.PdfDocument(copy / "reprint.pdf")[0].get_size() == (612, 792)
    assert pages[0].startswith("ニコリ & Co") and entries[0]["caption"] in pages[0]
    codes = re.findall(r"\[P(\d)\]", " ".join(pages))  # two puzzles have the number 2
    assert codes == list("12345678") * 2

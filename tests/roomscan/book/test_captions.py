"""What a page says of its grids."""

import os
from dataclasses import astuple

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

import roomscan
from roomscan.book.reading.titles import named_genre, named_section
from roomscan.book.reading.wording import parse_caption
from solver.formats import from_dict
from tests.roomscan.book import support
from tests.roomscan.book.support import lines, photos, small, typeset
from tests.support import labels, needs_japanese, needs_tesseract, printed, with_clues

CAPTIONS = {
    "No.18 Hard by Night Owl": ("No. 18", "Night Owl", "Hard"),
    "第9問 おてごろ 作\uff1aきつね": ("第9問", "きつね", "おてごろ"),
    "問題12 難易度\uff1a★★☆ 青鷺作": ("問題12", "青鷺", "★★☆"),
    "Jigsaw Sudoku #3": ("Jigsaw Sudoku #3", None, None),
    "10 x 10 Puzzle 7 (Very Hard), by Agent 99": ("Puzzle 7", "Agent 99", "Very Hard"),
    "24. By Hard Rock - Level 3": ("24", "Hard Rock", "Level 3"),
    "Author: J. R. Heron Difficulty: 4/5 No. 6": ("No. 6", "J. R. Heron", "4/5"),
    "Easy 5 by Kit": ("5", "Kit", "Easy"),
    "#8 by Kit Medium": ("#8", "Kit", "Medium"),
    "Twin Peaks by Kit": ("Twin Peaks", "Kit", None),
    "No. 4 Hard by \ufffd Zorro": ("No. 4", None, "Hard"),
    "No. \ufffd Hard": (None, None, "Hard"),
    "Fill each room with the numbers 1 to 5 by logic alone": (None, None, None),
    "3.6 Four Winds": (None, None, None),
    "3.6 Hard": ("3.6", None, "Hard"),
    "2 1 3 2": (None, None, None),
    "© 2012 Somebody": (None, None, None),
}
TITLES = {
    "Ripple Effect Puzzles": ("ripple", True),
    "No. 3 HEYAWAKE (Hard) by Sudoku Fan": ("heyawake", True),
    "Symmetry Heyawake": ("symmetry-heyawake", True),
    "第2章 波及効果": ("ripple", True),
    "ヘヤワケ": ("heyawake", True),
    "Agre": ("aqre", True),
    "Killer Sudoku 4": ("Killer Sudoku", True),
    "島国": ("Shimaguni", True),
    "No. 5 Snake": ("Snake", False),
    "The Big Summer Book of Kakuro": ("Kakuro", False),
    "Sudoku and Kakuro": None,
    "Banana Splits": None,
}


@pytest.mark.parametrize("caption", CAPTIONS)
def test_a_caption_is_taken_apart(caption):
    number, whole, author, grade = astuple(parse_caption([caption]))
    assert (number, author, grade) == CAPTIONS[caption]
    assert whole == (caption if number and "\ufffd" not in caption else None)


def test_a_caption_may_stand_on_two_sides():
    wording = parse_caption(["No. 2"], ["by Kit"])
    assert astuple(wording) == ("No. 2", "No. 2 by Kit", "Kit", None)


def test_a_title_names_a_genre_or_a_section():
    assert {title: (topic := named_genre(title)) and (topic.name, topic.firm) for title in TITLES} == TITLES
    sections = map(named_section, ["Solutions 1-4", "解答", "Hints", "Answers on page 40"])
    assert [topic and topic.kind for topic in sections] == ["answers", "answers", "hints", None]


def test_titles_settle_genres_and_set_grids_apart(tmp_path):
    loose = with_clues(small("suguru"), dict.fromkeys(small("suguru").clue_cells))
    book = typeset(
        tmp_path / "book.pdf",
        ("Chocona", ("No. 1", small("ripple", 1)), ("No. 2 Ayeheya by Señor Zorro", small("ayeheya", 1))),
        ("", ("No. 3", loose)),
        ("のりのり", ("第4問 らくらく 作\uff1a青鷺", small("norinori")), ("Suguru 5", small("ripple"))),
    )
    summary = roomscan.digitise(book, tmp_path / "out")
    ayeheya, norinori, misplaced = summary.entries()
    assert (ayeheya["genre"], ayeheya["doubts"], ayeheya["author"]) == ("ayeheya", [], "Señor Zorro")
    assert (from_dict(norinori).puzzle, norinori["caption"]) == (small("norinori"), "第4問 らくらく 作\uff1a青鷺")
    assert [(one.page, one.reason, "Chocona" in one.message) for _, one in summary.skipped] == [
        (1, "other-genre", True),
        (2, "other-genre", True),
    ]
    assert (summary.apart, summary.to_review, misplaced["genre"]) == (2, 1, "ripple")
    assert "the title says Suguru" in summary.review[0]
    assert (tmp_path / "out" / "index.html").read_text("utf-8").split('id="apart"')[1].count("<img") == 2


def test_under_an_unknown_title_only_a_grid_with_one_solution_is_a_puzzle(tmp_path):
    loose = [with_clues(one := small("suguru", seed), dict.fromkeys(one.clue_cells)) for seed in range(3)]
    book = typeset(
        tmp_path / "book.pdf",
        ("3.6 Four Winds", ("3.6.1 Example", loose[0])),
        ("3.6.2 Options", ("", loose[1])),
        ("Weekend Treats", ("No. 1", small("ripple")), ("No. 2", loose[2])),
    )
    summary = roomscan.digitise(book, tmp_path / "out")
    assert [entry["label"] for entry in summary.entries()] == ["No. 1", "No. 2"]
    assert [(one.page, "Four Winds" in one.message) for _, one in summary.skipped] == [(1, True), (2, True)]
    assert (summary.apart, summary.to_review) == (2, 1)


def page_with(path, draw):
    """A PDF with a Suguru of 26 points a cell whose top left is at (113, 287), and whatever `draw` adds."""
    canvas = Canvas(str(path), (400, 400))
    canvas.drawImage(ImageReader(Image.fromarray(printed(small("suguru"))[0])), 100, 118, 182, 182)
    draw(canvas)
    canvas.save()
    return path


def hidden_by_a_patch(canvas):
    canvas.drawString(113, 294, "No. 71 proof by the printer")
    canvas.setFillGray(1)
    canvas.rect(110, 290, 200, 16, stroke=0, fill=1)
    canvas.setFillGray(0)
    canvas.drawString(113, 294, "No. 5 by Ann")


def outside_the_crop_box(canvas):
    canvas.setCropBox((50, 50, 350, 292))
    canvas.drawString(113, 296, "No. 99 Kakuro")
    canvas.drawString(113, 115, "No. 5 by Ann")


def printed_twice_for_bold(canvas):
    for left in (113, 113.4):
        canvas.drawString(left, 294, "No. 5 by Ann")


def with_clues_outside(canvas):
    for column, clue in (0, "3"), (4, "2"):
        canvas.drawCentredString(126 + 26 * column, 294, clue)
    canvas.drawString(113, 115, "5 by Ann")


@pytest.mark.parametrize("draw", [hidden_by_a_patch, outside_the_crop_box, printed_twice_for_bold, with_clues_outside])
def test_only_the_caption_that_shows_counts(tmp_path, draw):
    (entry,) = roomscan.digitise(page_with(tmp_path / "a.pdf", draw), tmp_path / "out").entries()
    assert (entry["caption"].removeprefix("No. "), entry["author"]) == ("5 by Ann", "Ann")


@needs_tesseract
def test_a_stamp_does_not_keep_a_scanned_caption_from_being_read(tmp_path):
    typed = page_with(tmp_path / "a.pdf", lambda canvas: canvas.drawString(113, 294, "No. 5 by Ann"))
    canvas = Canvas(str(tmp_path / "scan.pdf"), (400, 400))
    canvas.drawImage(ImageReader(pypdfium2.PdfDocument(typed)[0].render(scale=3).to_pil()), 0, 0, 400, 400)
    canvas.drawString(113, 115, "Copy 12 scanned by Library")
    canvas.save()
    assert roomscan.digitise(tmp_path / "scan.pdf", tmp_path / "out").entries()[0]["caption"] == "No. 5 by Ann"


@needs_tesseract
def test_a_scanned_name_keeps_its_tilde_and_umlaut(tmp_path):
    pages = scanned(tmp_path, "", ("No. 3 by Ana Muñoz", small("ripple")), ("No. 4 by Jan Köhler", small("suguru")))
    assert [entry["author"] for entry in roomscan.digitise(pages, tmp_path / "out").entries()] == [
        "Ana Muñoz",
        "Jan Köhler",
    ]


@pytest.mark.slow
def test_the_captions_of_the_faulty_pdfs(shared, tmp_path):
    names = [shared / "faults" / f"{name}.pdf" for name in ("cropped", "overprinted", "accents")]
    assert [entry["caption"] for entry in roomscan.digitise(names, tmp_path).entries()] == [
        *("No. 5 by Ann", "No. 6 by Ann", "No. 18 by Ann", "No. 19 by Bob", "No. 20 by Bob"),
        *("No. 21 Easy by Mary Smith-Jones", "No. 1 by Şirin Dvořák"),
    ]


def test_the_text_layer_is_found_on_a_turned_page(tmp_path):
    document = pypdfium2.PdfDocument(typeset(tmp_path / "a.pdf", ("", ("No. 7 Hard by Kit", small("suguru")))))
    document[0].set_cropbox(10, 200, 400, 600)
    document[0].set_rotation(90)
    document.save(tmp_path / "turned.pdf")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        summary = roomscan.digitise(tmp_path / "turned.pdf", tmp_path / "out")
    assert (summary.entries()[0]["caption"], summary.notices) == ("No. 7 Hard by Kit", ())


@needs_tesseract
def test_scanned_captions_become_labels(finished):
    assert [entry["label"] for entry in lines(finished.folder)] == [truth["label"] for truth in labels("book")]


def scanned(tmp_path, *page):
    picture = pypdfium2.PdfDocument(typeset(tmp_path / "page.pdf", page))[0].render(scale=2.5, crop=(0, 300, 0, 0))
    return photos(tmp_path / "scans", {"1.png": np.array(picture.to_numpy())})


@needs_japanese
def test_japanese_is_read_in_its_language_and_left_out_in_another(tmp_path, monkeypatch):
    def in_gothic(canvas, x, y, text, size):
        pdfmetrics.registerFont(UnicodeCIDFont("HeiseiKakuGo-W5"))
        canvas.setFont("HeiseiKakuGo-W5", size)
        canvas.drawString(x, y, text)

    monkeypatch.setattr(support, "draw_text", in_gothic)
    pages = scanned(tmp_path, "波及効果", ("第9問 おてごろ 作\uff1aきつね", small("ripple")))
    (entry,) = roomscan.digitise(pages, tmp_path / "out").entries()
    assert (entry["caption"], entry["author"]) == (None, None)
    (entry,) = roomscan.digitise(pages, tmp_path / "out", lang="jpn").entries()
    assert (entry["label"], entry["printed_grade"], entry["author"]) == ("第9問", "おてごろ", "きつね")
    with pytest.raises(roomscan.UsageError, match="language data for 'xyz'"):
        roomscan.digitise(pages, tmp_path / "out", lang="xyz")


@needs_tesseract
@pytest.mark.skipif(os.name != "posix", reason="the stand-in is a shell script")
def test_a_broken_tesseract_is_reported_and_the_captions_are_read_once_it_works(tmp_path):
    pages = scanned(tmp_path, "", ("No. 3 Easy by Night Owl", small("ripple")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(tmp_path / "bin"))
        assert "not installed" in roomscan.digitise(pages, tmp_path / "out").notices[0]
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin" / "tesseract").write_text("#!/bin/sh\necho 'liblept.so.5: cannot open' >&2; exit 127\n")
        (tmp_path / "bin" / "tesseract").chmod(0o755)
        summary = roomscan.digitise(pages, tmp_path / "out")
    assert (summary.puzzles, summary.failures, summary.to_review) == (1, (), 1)
    assert "liblept" in summary.review[0]
    summary = roomscan.digitise(pages, tmp_path / "out")
    assert (summary.entries()[0]["author"], summary.to_review) == ("Night Owl", 0)

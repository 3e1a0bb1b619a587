"""From a pile of sheets to a table, a PDF, and the marker's decisions."""

import json
import shutil

import cv2
import numpy as np
import pypdfium2
import pytest

import cli
import roomscan
from roomscan.pile import review
from roomscan.pile.decisions import Acceptance, CellChoice, Comparison, Exclusion, Naming, Override
from roomscan.pile.store import Pile
from roomscan.render.binding import to_pdf
from tests.roomscan.pile.sheets import CELL_IN_PLAY, PUZZLES, clean_page, photographed, save, sheet, table
from tests.support import label, needs_tesseract
from vision.draw.overlay import encode

POINTS = 20, 5


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """a is right, upside down; b has a slip; c is cut off, and has a covered cell; d is a again; e is no sheet."""
    top = tmp_path_factory.mktemp("pile")
    right, table_top = sheet(1), np.full((600, 800, 3), 60, np.uint8)
    pictures = photographed(right, turns=2), sheet(2, "slip", signed=False), sheet(3, "covered")[:, :900]
    sheets = save(top / "sheets", **dict(zip("abcde", (*pictures, photographed(right, 10), table_top), strict=True)))
    save(sheets, clean=clean_page(), back=np.full((780, 1100, 3), 250, np.uint8))
    save(sheets / "last year", old=right)
    (sheets / "notes.txt").write_text("room 12")
    return top, roomscan.mark(sheets, top / "marks", puzzle=sheets / "clean.png", points=POINTS)


@pytest.fixture
def pile(marked, tmp_path):
    return Pile(shutil.copytree(marked[0] / "marks", tmp_path / "marks"))


def ids(marking):
    return [row.sheets[0].id for row in marking.rows]


def points(marking):
    return [row.points for row in marking.rows]


def pdf_texts(path):
    document = pypdfium2.PdfDocument(path)
    return [page.get_textpage().get_text_range() for page in document]


def test_every_answer_has_its_points_or_waits(marked):
    top, marking = marked
    assert [row[1:] for row in table(top / "marks")] == [
        ["page", "name", "puzzle 1", "puzzle 2", "total", "to_review"],
        ["1", "", "20", "5", "25", "1"],
        ["1", "", "0", "5", "5", "0"],
        ["1", "", "", "", "0", "2"],
        ["1", "", "20", "5", "25", "1"],
        ["1", "", "", "", "0", "1"],
    ]
    assert marking.solved == (2, 3)
    assert [item.kind for item in marking.review] == ["twin", "sheet", "answer", "answer"]
    assert str(marking.review[0]) == "d.png: it looks like the same sheet as a.png"
    assert "cut off" in marking.review[-1].message


def test_what_is_passed_over_is_counted(marked):
    _, marking = marked
    assert sorted(name.rsplit("/", 1)[1] for name in marking.passed_over) == ["clean.png", "notes.txt", "old.png"]
    assert [notice.split(":")[0] for notice in marking.notices] == [
        "3 files were passed over",
        "blank pages, which have no row",
    ]


def test_the_crop_shows_the_name_and_only_where_one_was_written(marked):
    top, marking = marked
    assert [row.sheets[0].has_writing for row in marking.rows] == [True, False, True, True, False]
    crop = cv2.imread(str(top / "marks" / ".roomscan" / f"{ids(marking)[0]}-writing.jpg")).astype(int)
    assert crop.shape[1] > 1.5 * crop.shape[0]
    assert crop.shape[0] < 160
    assert np.mean(crop[..., 0] - crop[..., 2] > 40) > 0.01  # blue ink


def test_the_pdf_has_each_total_and_labels_on_bare_paper(marked):
    top, marking = marked
    texts = pdf_texts(top / "marks" / "marked.pdf")
    assert [text.splitlines()[0] for text in texts[:3]] == [
        "a.png: 25 of 25",
        "b.png: 5 of 25",
        "c.png: 0 of 25 so far",
    ]
    assert "Puzzle 1: 0 of 20 (1 cell wrong)" in texts[1]
    first = marking.rows[0].sheets[0]
    scan = cv2.imread(str(top / "marks" / ".roomscan" / f"{first.id}.jpg"))
    for answer in first.answers.values():
        left, upper, right, lower = answer.label_box
        assert scan[upper:lower, left:right].min() > 190
        assert (answer.mesh.corners[0] < answer.mesh.corners[2]).all()  # it was turned upright


def test_decisions_finish_the_table_and_are_undone_in_any_order(pile):
    marking = start = pile.marking()
    a, b, c, d, e = ids(start)
    while cell := marking.rows[2].scores[0].unclear:
        marking = review.decide(pile, CellChoice(c, 0, *cell, label("ripple")["solution"][cell[0]][cell[1]]))
    for decision in Comparison(d, a, True), Override(c, 1, 2.5), Exclusion(e), Naming([b], "=1+1"):
        marking = review.decide(pile, decision)
    assert marking.to_review == 0
    assert [row[1:] for row in table(pile.folder.path)[1:]] == [
        ["'1; 1", "", "20", "5", "25", "0"],
        ["1", "'=1+1", "0", "5", "5", "0"],
        ["1", "", "20", "2.5", "22.5", "0"],
    ]
    for number in np.random.default_rng(0).permutation(len(pile.history().changes)).tolist():
        marking = review.undo(pile, number + 1)
    assert marking.to_csv() == start.to_csv()


def test_one_wrong_cell_is_0_whatever_else_is_unclear(pile):
    marking = review.decide(pile, CellChoice(ids(pile.marking())[2], 0, *CELL_IN_PLAY, 2))
    assert marking.rows[2].points[0] == 0


def test_two_people_of_one_name_are_not_joined_in_silence(pile):
    a, b, *_ = ids(pile.marking())
    review.decide(pile, Naming([a], "Zoë Ng"))
    row = review.decide(pile, Naming([b], " ZOË  ng")).rows[0]
    assert (row.name, row.points) == ("Zoë Ng", (None, 5))
    assert "name" in [item.kind for item in row.items]


def test_a_picture_without_puzzles_can_be_marked_by_hand(pile):
    marking = review.decide(pile, Acceptance(pile.marking().rows[4].items[0].key))
    assert [item.puzzle for item in marking.rows[4].items] == [0, 1]
    assert review.decide(pile, Override(ids(marking)[4], 0, "full")).rows[4].points == (20, None)


@pytest.mark.parametrize("wrong", [Override("nobody", 0, 1), Override("", 7, 1), Acceptance("gone"), Naming([], "A")])
def test_a_decision_about_nothing_is_refused(pile, wrong):
    with pytest.raises(roomscan.RoomscanError):
        review.decide(pile, wrong)
    assert not pile.history().changes


def test_a_late_sheet_keeps_the_decisions_the_points_and_an_edited_table(marked, pile, tmp_path, capsys):
    review.decide(pile, Override(ids(pile.marking())[1], 0, 7))
    (pile.folder.path / "marks.csv").write_text("my own notes")
    late = save(tmp_path / "late", f=sheet(6, "gap"))
    (late / "g.jpg").write_bytes(b"")
    words = ["mark", str(late), "--puzzle", str(marked[0] / "sheets" / "clean.png"), "-o", str(pile.folder.path)]
    assert cli.main([*words, "--jobs", "1", "--json"]) == 3
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert [row["points"] for row in (rows[1], *rows[5:])] == [[7, 5], [0, 5], [None, None]]
    assert (pile.folder.path / "marks.edited.csv").read_text() == "my own notes"


def test_wrong_use_is_refused_before_anything_is_written(marked, pile, tmp_path):
    sheets, typed = marked[0] / "sheets", [label(name) for name in PUZZLES]
    before = table(pile.folder.path)
    with pytest.raises(roomscan.UsageError, match="marks of other puzzles"):
        roomscan.mark(sheets / "a.png", pile.folder.path, puzzle=typed[::-1])
    with pytest.raises(roomscan.UsageError, match="8 x 8 ripple, 10 x 10 heyawake"):
        roomscan.mark(sheets, tmp_path / "new", puzzle=typed, points=[1])
    with pytest.raises(roomscan.InputError, match="no such file"):
        roomscan.mark([sheets, tmp_path / "absent"], tmp_path / "new", puzzle=typed)
    assert table(pile.folder.path) == before
    assert not (tmp_path / "new").exists()


@pytest.mark.slow
def test_a_crossed_out_digit_counts_as_the_one_beside_it(tmp_path):
    faults = "corrected", "miscorrected", "struck"
    sheets = save(tmp_path, **{fault: photographed(sheet(seed, fault)) for seed, fault in enumerate(faults)})
    marking = roomscan.mark(sheets, tmp_path / "marks", puzzle=clean_page(), points=POINTS)
    assert points(marking) == [(20, 5), (0, 5), (0, 5)]


@pytest.mark.slow
@needs_tesseract
def test_points_come_from_the_captions_and_a_finished_pile_exits_0(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(save(tmp_path, clean=clean_page(), one=sheet(1)))
    assert cli.main(["mark", "one.png", "--puzzle", "clean.png", "-o", "marks", "--jobs", "2"]) == 0
    assert "Puzzle 1 (20 points): solved by 1 of 1" in capsys.readouterr().out
    assert table(tmp_path / "marks")[1] == ["one.png", "1", "", "20", "5", "25", "0"]


@pytest.mark.slow
def test_typed_puzzles_take_their_points_from_a_label_and_ask_about_the_rest(tmp_path):
    typed = [label("ripple") | {"label": "Easy, 12 pts"}, label("heyawake")]
    marking = roomscan.mark(photographed(sheet(1), turns=1), tmp_path, puzzle=typed)
    assert points(marking) == [(12, 1)]
    assert marking.rows[0].sheets[0].has_writing
    assert [item.kind for item in marking.review] == ["warning"]


@pytest.mark.slow
def test_the_pages_of_a_scanned_test_are_joined_by_name_and_the_scan_may_grow(tmp_path):
    def pdf(name, *pages):
        (tmp_path / name).write_bytes(to_pdf(encode(page, ".jpg") for page in pages))
        return tmp_path / name

    clean = pdf("clean.pdf", *(clean_page([name]) for name in PUZZLES))
    pages = [sheet(1, names=["heyawake"]), np.rot90(sheet(2, names=["ripple"]), 2).copy()]
    marking = roomscan.mark(pdf("scan.pdf", *pages), tmp_path / "marks", puzzle=clean, points=POINTS)
    assert points(marking) == [(None, 5), (20, None)]
    assert [item.kind for item in marking.review] == ["name", "name"]
    for name in ids(marking):
        review.decide(Pile(tmp_path / "marks"), Naming([name], "Ann"))
    marking = roomscan.mark(pdf("scan.pdf", *pages, sheet(3, "slip", ["ripple"])), tmp_path / "marks", puzzle=clean)
    assert [(row.name, row.points) for row in marking.rows] == [("Ann", (20, 5)), ("", (0, None))]
    assert [text.splitlines()[0] for text in pdf_texts(tmp_path / "marks" / "marked.pdf")[:2]] == ["Ann: 25 of 25"] * 2


@pytest.mark.slow
def test_the_labelled_pile(shared, tmp_path):
    folder = shared / "simulated" / "pile"
    labels = json.loads((folder / "points.json").read_text())["sheets"]
    marking = roomscan.mark(folder / "sheets", tmp_path, puzzle=folder / "clean.png", points=(20, 10, 30))
    pairs = [
        pair for row in marking.rows for pair in zip(row.points, labels[row.sheets[0].where]["points"], strict=True)
    ]
    assert len(pairs) == 72
    assert [pair for pair in pairs if pair[0] not in (None, pair[1])] == []
    assert marking.to_review <= 0.08 * len(pairs)

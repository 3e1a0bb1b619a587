"""Nothing that a person did is lost, and each run says what it took."""

import json
import shutil
from functools import partial

import pytest

import roomscan
from roomscan.book.collection import Collection
from roomscan.book.review import commands
from roomscan.book.storing.archive import Archive
from solver.formats import to_dict, to_pzprv3, to_url
from tests.roomscan.book.support import BOOK, contents, lines, puzzle_in, rewrite, save
from tests.support import SAMPLES, label, puzzle, run, with_clues


def again(folder, **options):
    return roomscan.digitise(BOOK, folder, **options)


def taken(summary):
    return [change for _, change in summary.changes]


@pytest.fixture(scope="module")
def doubted_once(tmp_path_factory):
    return roomscan.digitise(SAMPLES / "ayeheya.jpg", tmp_path_factory.mktemp("doubted")).folder


@pytest.fixture
def doubted(doubted_once, tmp_path):
    """A collection of one puzzle with a doubt, and a function that runs `digitise` on it again."""
    folder = shutil.copytree(doubted_once, tmp_path / "doubted")
    return folder, partial(roomscan.digitise, SAMPLES / "ayeheya.jpg", folder)


def test_corrections_outlive_another_run_and_are_told_once(copy):
    save(copy, lines(copy)[0], puzzle("suguru"))
    entries = lines(copy)
    entries[1] |= to_dict(puzzle("sudoku")) | {"label": "Two"}
    (copy / "pzprv3" / f"{entries[2]['id']}.pzprv3").write_text(to_pzprv3(puzzle("ripple")))
    gone = entries.pop(3)
    rewrite(copy, [*entries, to_dict(puzzle("heyawacky")) | {"label": "Mine"}], "\r\n")
    (copy / "index.csv").write_text("my notes")
    first = again(copy)
    assert [change.split()[0] for change in taken(first)] == ["corrected", "added", "removed", "corrected"]
    assert "index.csv was edited, and is kept as index.edited.csv" in first.notices
    assert (copy / "index.edited.csv").read_text() == "my notes"
    assert again(copy, timeout=29, pages="2").changes == ()  # which reads that page again
    after = lines(copy)
    solutions = [label(name)["solution"] for name in ("suguru", "sudoku", "ripple", "heyawacky")]
    assert [entry["solution"] for entry in (*after[:3], after[-1])] == solutions
    assert [entry["id"] for entry in after[:-1]] == [entry["id"] for entry in entries]

    done = run("digitise", BOOK, "-o", copy, "--pages", 3, "--undo", first.changes[2][0])
    assert "undid change" in done.stderr
    assert lines(copy)[3] == gone


def test_a_list_broken_by_hand_is_not_replaced(copy):
    (copy / "puzzles.jsonl").write_text((copy / "puzzles.jsonl").read_text()[:-20])
    before = contents(copy)
    with pytest.raises(roomscan.InputError, match="line 8"):
        again(copy)
    assert contents(copy) == before


def test_edits_saved_while_the_list_is_made_are_kept(copy, monkeypatch):
    entries, make = lines(copy), Archive.save
    file = copy / "pzprv3" / f"{entries[1]['id']}.pzprv3"
    saves = [lambda: file.write_text(to_pzprv3(puzzle("suguru"))), lambda: rewrite(copy, entries)]
    entries[0]["note"] = "just in time"

    def make_slowly(*arguments):
        if saves:
            saves.pop()()
        return make(*arguments)

    monkeypatch.setattr(Archive, "save", make_slowly)
    assert again(copy, title="Mine").entries()[0]["note"] == lines(copy)[0]["note"] == "just in time"
    again(copy)
    assert puzzle_in(lines(copy)[1]) == puzzle("suguru")


def test_a_second_tab_does_not_undo_the_first(copy):
    opened = lines(copy)[0]
    save(copy, opened, puzzle("suguru"))
    merged = save(copy, opened, puzzle_in(opened), label="From the second tab")
    assert (puzzle_in(merged), merged["label"]) == (puzzle("suguru"), "From the second tab")
    with pytest.raises(roomscan.InputError, match="changed elsewhere"):
        save(copy, opened, puzzle("sudoku"))
    assert lines(copy)[0] == merged


def test_a_saved_puzzle_is_compared_with_the_printed_answer_again(copy):
    line = lines(copy)[0]
    original = puzzle_in(line)
    line = save(copy, line, original, author="Kit")
    assert (line["confirmed"], line["author"]) == (True, "Kit")
    cell, clue = next(iter(original.clue_cells.items()))
    line = save(copy, line, with_clues(original, {cell: clue + 1}))
    assert not line["confirmed"]
    assert list(cell) in line["doubts"][0]["cells"]
    assert "the printed answer" in again(copy).review[0]
    assert save(copy, line, original)["confirmed"]


def test_other_line_ends_and_a_note_change_nothing_of_the_reading(doubted):
    folder, digitise = doubted
    (before,), (file,) = lines(folder), folder.glob("pzprv3/*")
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert (digitise().changes, lines(folder)) == ((), [before])
    assert list(folder.glob("pzprv3/*")) == [file]
    rewrite(folder, [before | {"note": "mine"}])
    (after,) = digitise().entries()
    assert (after["note"], after["doubts"]) == ("mine", before["doubts"])
    assert before["doubts"]


def test_a_doubt_taken_out_of_its_line_is_dismissed(doubted):
    folder, digitise = doubted
    rewrite(folder, [lines(folder)[0] | {"doubts": []}])
    assert (digitise().to_review, lines(folder)[0]["doubts"]) == (0, [])
    assert digitise(undo=[1]).to_review == 1


def test_an_empty_list_removes_nothing(copy):
    before = lines(copy)
    (copy / "puzzles.jsonl").write_text("")
    summary = again(copy)
    assert (lines(copy), summary.changes) == (before, ())
    assert "was empty" in summary.notices[0]


def test_a_stale_list_brings_its_own_edit_and_undoes_no_other(copy):
    stale = lines(copy)
    added = roomscan.digitise(SAMPLES / "suguru.jpg", copy, append=True).entries()[-1]
    save(copy, stale[0], puzzle("sudoku"))
    Collection(copy).publish(partial(commands.remove, stale[1]["id"]))
    stale[0]["note"] = "from the old window"
    rewrite(copy, stale)
    summary = again(copy)
    after = lines(copy)
    assert (puzzle_in(after[0]), after[0]["note"]) == (puzzle("sudoku"), "from the old window")
    assert [entry["id"] for entry in after] == [entry["id"] for entry in (stale[0], *stale[2:], added)]
    assert len(summary.changes) == 1
    assert ["stays removed" in summary.notices[0], "older copy" in summary.notices[1]] == [True, True]
    rewrite(copy, after[:-1])
    assert taken(again(copy))[0].startswith("removed")


def test_a_deleted_line_can_be_pasted_back(copy):
    before = lines(copy)
    rewrite(copy, before[1:])
    assert again(copy).puzzles == 7
    rewrite(copy, before)
    assert taken(again(copy))[0].endswith("back")
    assert lines(copy) == before


def test_an_edited_url_is_a_correction_or_else_is_kept(copy):
    entries = lines(copy)
    entries[0]["url"], entries[1]["url"] = to_url(puzzle("suguru")), "https://example.com/my-page"
    entries[2]["status"] = "none"
    rewrite(copy, entries)
    summary = again(copy)
    after = lines(copy)
    assert [entry["url"] for entry in after] == [entry["url"] for entry in entries]
    assert (puzzle_in(after[0]), after[2]["status"]) == (puzzle("suguru"), "unique")
    assert "status" in summary.notices[0]
    assert json.loads((copy / "puzzles.edited.jsonl").read_text().splitlines()[2])["status"] == "none"


@pytest.mark.parametrize("words", [{}, dict.fromkeys(["label", "caption", "author", "printed_grade"])])
def test_edits_to_the_file_and_then_the_list_each_take_effect(copy, words):
    """Without words, the file that is saved is the very one that roomscan would write."""
    rewrite(copy, [lines(copy)[0] | words, *lines(copy)[1:]])
    again(copy)
    path = copy / "pzprv3" / f"{lines(copy)[0]['id']}.pzprv3"
    original, first = path.read_text(), puzzle_in(lines(copy)[0])
    path.write_text(to_pzprv3(puzzle("ripple")))
    again(copy)
    rewrite(copy, [lines(copy)[0] | to_dict(puzzle("suguru")), *lines(copy)[1:]])
    assert puzzle_in(again(copy).entries()[0]) == puzzle("suguru")
    path.write_text(original)
    assert puzzle_in(again(copy).entries()[0]) == first


def test_lines_in_another_order_are_kept_as_a_copy(copy):
    before, usual = lines(copy), again(copy).notices  # such as that Tesseract is missing
    rewrite(copy, before[::-1])
    assert "book's order" in again(copy).notices[0]
    assert (lines(copy), (copy / "puzzles.edited.jsonl").exists(), again(copy).notices) == (before, True, usual)


def test_the_list_alone_is_a_collection(copy):
    rewrite(copy, [lines(copy)[0] | {"note": "mine"}, *lines(copy)[1:]])
    again(copy)
    before = lines(copy)
    shutil.rmtree(copy / ".roomscan")
    Collection(copy).publish()
    kept = "id", "rooms", "clues", "solution", "label", "caption", "confirmed", "corrected", "crop", "note"
    assert [[line.get(key) for key in kept] for line in lines(copy)] == [
        [line.get(key) for key in kept] for line in before
    ]

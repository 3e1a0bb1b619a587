"""Changes hold only what they changed, so they merge, and can be undone in any order."""

import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest

import roomscan
from roomscan.book.collection import Collection
from roomscan.book.review import commands, placing
from roomscan.book.storing import history, listing
from roomscan.notes import Note, parse_notes
from roomscan.request import Outline, Request
from tests.roomscan.book.support import BOOK, edit_records, lines, puzzle_in, rewrite, save, small, typeset
from tests.support import with_clues


def blanks(line):
    """Cells without a clue, each with its value in the solution."""
    puzzle = puzzle_in(line)
    cells = ((r, c) for r in range(puzzle.rows) for c in range(puzzle.cols) if puzzle.clues[r][c] is None)
    return [((r, c), line["solution"][r][c]) for r, c in cells]


def undo(folder, number):
    Collection(folder).publish(partial(commands.undo, number, "review"))


def summaries(folder):
    return [change.summary for change in Collection(folder).look().history.changes]


@pytest.fixture(scope="module")
def pair_once(tmp_path_factory):
    root = tmp_path_factory.mktemp("pair")
    page = "", ("No.1 Easy by Ann", small("ripple")), ("No. 2 Hard by Bob", small("suguru"))
    return typeset(root / "pair.pdf", page), roomscan.digitise(root / "pair.pdf", root / "out").folder


@pytest.fixture
def pair(pair_once, tmp_path):
    """A collection of two small puzzles."""
    return shutil.copytree(pair_once[1], tmp_path / "pair")


@pytest.mark.parametrize("seed", range(4))
def test_any_changes_undone_in_any_order_give_the_collection_without_them(pair, seed):
    """The model is a plain table of what each change set, of which the last that stands wins."""
    rng, collection, read = random.Random(seed), Collection(pair), lines(pair)
    made = {}  # by number: the puzzle's index, what was set, and to what

    def expected():
        clues, keys, removed = [{}, {}], [{}, {}], set()
        for index, target, value in made.values():
            if target == "removed":
                removed.add(index)
            else:
                (keys if isinstance(target, str) else clues)[index][target] = value
        return [
            (with_clues(puzzle_in(line), clues[i]), *(keys[i].get(key, line[key]) for key in ("label", "author")))
            for i, line in enumerate(read)
            if i not in removed
        ]

    def check():
        assert [(puzzle_in(line), line["label"], line["author"]) for line in lines(pair)] == expected()

    def take_back():
        number = rng.choice(list(made))
        collection.publish(partial(commands.undo, number, "review"))
        del made[number]

    for _ in range(10):
        if not lines(pair) or (made and rng.random() < 0.2):
            take_back()
            check()
            continue
        line = rng.choice(lines(pair))
        index = [one["id"] for one in read].index(line["id"])
        target = rng.choice(["removed", "label", "author", *[cell for cell, _ in blanks(read[index])[:3]] * 2])
        value = f"No. {rng.randrange(3, 99)}" if isinstance(target, str) else rng.choice([None, 1, 2, 3])
        puzzle = puzzle_in(line) if isinstance(target, str) else with_clues(puzzle_in(line), {target: value})
        saving = commands.Saving(puzzle, {target: value} if isinstance(target, str) else {}, line["seal"])
        command = (
            partial(commands.remove, line["id"]) if target == "removed" else partial(commands.save, line["id"], saving)
        )
        for change in collection.publish(command).changes:
            made[change.number] = index, target, value
        check()
    while made:
        take_back()
        check()
    assert lines(pair) == read


def test_undoing_the_first_of_two_corrections_leaves_the_second(pair):
    line = lines(pair)[0]
    read, (first, second) = puzzle_in(line), blanks(line)[:2]
    walled = roomscan.Puzzle.from_borders("ripple", read.clues, read.borders ^ {(2, 2, "right")})
    line = save(pair, line, with_clues(walled, dict([first])))
    save(pair, line, with_clues(puzzle_in(line), dict([second])))
    undo(pair, 1)
    assert (puzzle_in(lines(pair)[0]), lines(pair)[0]["status"]) == (with_clues(read, dict([second])), "unique")
    cell = f"row {second[0][0] + 1}, column {second[0][1] + 1}"
    assert summaries(pair)[1] == f"corrected No. 1: the clue at {cell}"
    assert "the border right of row 3, column 3" in summaries(pair)[0]


def test_two_tabs_save_different_cells_but_not_the_same(pair):
    opened = lines(pair)[0]
    read, (first, second) = puzzle_in(opened), blanks(opened)[:2]
    save(pair, opened, with_clues(read, dict([first])))
    assert puzzle_in(save(pair, opened, with_clues(read, dict([second])))) == with_clues(read, dict([first, second]))
    with pytest.raises(roomscan.InputError, match="changed elsewhere"):
        save(pair, opened, with_clues(read, {first[0]: first[1] + 1}))


def test_ticking_one_doubt_of_three_leaves_two(pair):
    notes = [Note(((0, c),), f"look at column {c + 1}", "edge").to_dict() for c in range(3)]
    edit_records(pair, lambda grids: grids[0]["puzzle"].update(doubts=notes))
    line = Collection(pair).publish().book.listings[0].line
    doubts = parse_notes(line["doubts"], puzzle_in(line))
    line = save(pair, line, puzzle_in(line), doubts[1:])
    assert (line["doubts"], summaries(pair)) == (notes[1:], ["checked No. 1 at row 1, column 1"])
    assert save(pair, line, with_clues(puzzle_in(line), dict(blanks(line)[:1])), doubts[2:])["doubts"] == notes[2:]
    undo(pair, 1)
    assert lines(pair)[0]["doubts"] == [notes[0], notes[2]]


def test_a_command_that_is_sent_twice_is_one_change_and_no_failure(pair):
    collection, (first, second) = Collection(pair), lines(pair)
    broken = commands.Saving(with_clues(puzzle_in(first), {blanks(first)[0][0]: 9}), {"author": "Kit"}, first["seal"])

    def twice(command):
        return [len(collection.publish(command).changes) for _ in range(2)]

    assert twice(partial(commands.save, first["id"], broken)) == [1, 0]
    assert twice(partial(commands.dismiss, collection.look().book.items[0].key)) == [1, 0]
    assert twice(partial(commands.remove, second["id"])) == twice(partial(commands.undo, 3, "review")) == [1, 0]
    collection.export()
    assert 'data-state="Not solved"' in (pair / "index.html").read_text("utf-8")


def test_a_corrected_number_author_or_grade_replaces_the_old_one_in_the_headings(pair):
    line = lines(pair)[0]
    save(pair, line, puzzle_in(line), label="No. 7", author="Kit", printed_grade="Tough")
    page, file = (pair / "index.html").read_text("utf-8"), (pair / "pzprv3" / f"{line['id']}.pzprv3").read_text()
    assert "<h3>No. 7 Tough by Kit</h3>" in page and "No. 7 Tough by Kit" in file
    assert "Ann" not in page + file
    assert summaries(pair) == [
        'changed No. 1: its number to "No. 7", its author to "Kit", its printed grade to "Tough"'
    ]


def place(folder, corners, rows, cols, name):
    collection = Collection(folder)
    book = collection.look().book
    target = placing.find_target(book, book.pages[0].name, Outline(tuple(map(tuple, corners)), rows, cols), name)
    grid = placing.read_outline(collection.folder, target, Request("read", timeout=2))
    collection.publish(partial(placing.place, book.pages[0].name, grid))


def test_a_grid_that_is_added_over_puzzles_deletes_none(pair):
    before = lines(pair)
    corners = before[0]["corners"][0], *before[1]["corners"][1:3], before[0]["corners"][3]
    place(pair, corners, 4, 4, None)
    place(pair, before[0]["corners"], 6, 6, placing.NEW)
    kept = {line["id"]: puzzle_in(line) for line in lines(pair)}
    assert [kept[line["id"]] for line in before] == [puzzle_in(line) for line in before]


@pytest.mark.slow
def test_corrections_outlive_another_size_where_the_cells_are_the_same(pair):
    line = lines(pair)[0]
    (r, c), value = next(blank for blank in blanks(line) if blank[0][1] > 1)
    corrected = puzzle_in(save(pair, line, with_clues(puzzle_in(line), {(r, c): value})))
    place(pair, line["corners"], 6, 6, line["id"])
    assert puzzle_in(lines(pair)[0]) == corrected
    (left, top), (right, _), (_, bottom), _ = line["corners"]
    left += (right - left) / 6
    place(pair, [(left, top), (right, top), (right, bottom), (left, bottom)], 6, 5, line["id"])
    assert lines(pair)[0]["clues"][r][c - 1] == value
    place(pair, line["corners"], 5, 4, line["id"])
    assert "do not fit" in summaries(pair)[-1]
    for number in (4, 3):
        undo(pair, number)
    assert puzzle_in(lines(pair)[0]) == corrected


@pytest.mark.parametrize("loss", ["all", "history", "empty history", "all, and served first"])
def test_a_copy_without_its_working_files_keeps_corrections_and_removals(pair, pair_once, loss):
    first, second = lines(pair)
    save(pair, first, with_clues(puzzle_in(first), dict(blanks(first)[:1])), label="No. 7", author="Kit")
    Collection(pair).publish(partial(commands.remove, second["id"]))
    (before,) = lines(pair)
    if loss.startswith("all"):
        shutil.rmtree(pair / ".roomscan")
    else:
        (pair / ".roomscan" / history.FILE).unlink()
    if loss == "empty history":
        (pair / ".roomscan" / history.FILE).touch()
    if loss.endswith("first"):
        Collection(pair).publish()
    summary = roomscan.digitise(pair_once[0], pair)
    assert (lines(pair), summary.review) == ([before], ())
    (removal,) = (number for number, text in summary.changes if text == "removed No. 2")
    assert roomscan.digitise(pair_once[0], pair, undo=[removal]).entries() == [before, second]


def test_a_locked_history_is_not_called_damaged(pair, pair_once, monkeypatch):
    monkeypatch.setattr(history, "BUSY_WAIT", 0)
    with closing(sqlite3.connect(pair / ".roomscan" / history.FILE)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(roomscan.OutputError, match=r"has locked .*; close it"):
            roomscan.digitise(pair_once[0], pair, title="Mine")


def test_a_puzzle_that_a_run_no_longer_finds_leaves_by_a_change_that_can_be_undone(pair, pair_once):
    before = lines(pair)

    def set_apart(grids):
        del grids[1]["puzzle"]
        grids[1]["skipped"] = {"reason": "not-a-puzzle", "message": "it is a table", "corners": None}

    edit_records(pair, set_apart)
    assert roomscan.digitise(pair_once[0], pair).changes == ((1, "left out No. 2: it is a table"),)
    assert lines(pair) == before[:1]
    assert roomscan.digitise(pair_once[0], pair, undo=[1]).entries() == before


def test_a_grade_that_timed_out_is_found_by_the_next_run(pair_once, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(listing, "difficulty", lambda *_: None)
        assert [line["difficulty"] for line in roomscan.digitise(pair_once[0], tmp_path).entries()] == [None, None]
    assert roomscan.digitise(pair_once[0], tmp_path).entries() == lines(pair_once[1])


def test_a_run_that_changes_nothing_tells_the_same_without_assembling_the_book(finished, copy, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(Collection, "take_edits")
        assert roomscan.digitise(BOOK, copy) == replace(finished, folder=copy)
    (copy / "reprint.pdf").unlink()
    roomscan.digitise(BOOK, copy)
    assert (copy / "reprint.pdf").exists()
    rewrite(copy, lines(copy)[1:])
    assert roomscan.digitise(BOOK, copy).puzzles == 7

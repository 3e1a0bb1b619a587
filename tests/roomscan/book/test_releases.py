"""A collection of each release opens whole. Both were made from four samples; their pictures are shrunk."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest

import roomscan
from roomscan.book.collection import Collection
from roomscan.book.review import commands
from tests.roomscan.book.support import contents, lines, puzzle_in
from tests.support import SAMPLES, puzzle, with_clues

NAMES = [f"samples/{name}.jpg" for name in ("ayeheya", "ripple", "sudoku", "suguru")]


@pytest.fixture
def made_by(tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLES.parent)
    return lambda release: shutil.copytree(Path(__file__).with_name(release), tmp_path / "collection")


def test_a_collection_of_the_first_release_opens_whole(made_by):
    """A key was added to the first puzzle, a clue to the second, and the third line was deleted."""
    folder = made_by("first-release")
    before, files = lines(folder), contents(folder)
    assert (before[0]["shelf"], puzzle_in(before[1]) == puzzle("ripple"), len(before)) == ("B 12", False, 3)

    def gist(entries):
        keys = "id", "input", "page", "label", "status", "solution", "url", "crop", "corrected", "shelf"
        return [(puzzle_in(one), len(one["doubts"]), *map(one.get, keys)) for one in entries]

    assert gist(listing.line for listing in Collection(folder).look().book.listings) == gist(before)
    assert contents(folder) == files
    assert gist(roomscan.digitise(NAMES, folder, pages="2-3").entries()) == gist(lines(folder)) == gist(before)
    assert not list(folder.rglob("*.edited*"))


def test_a_collection_of_the_second_release_opens_whole_and_its_corrections_come_apart(made_by):
    """Its history: two clues added to the Ripple Effect, the second with an author; the sudoku removed; a doubt
    dismissed; a label changed, and that undone; the Suguru placed again; a key added; and a puzzle typed in."""
    folder = made_by("second-release")
    before, files = lines(folder), contents(folder)
    edition = Collection(folder).look()
    assert json.loads(json.dumps([listing.line for listing in edition.book.listings])) == before
    assert [change.number for change in edition.history.in_force()] == [1, 2, 3, 4, 6, 7, 8, 9]
    assert contents(folder) == files
    summary = roomscan.digitise(NAMES, folder)
    assert (lines(folder), summary.changes, summary.review) == (before, (), ())
    assert not list(folder.rglob("*.edited*"))

    for number in (1, 3, 4, 9):
        Collection(folder).publish(partial(commands.undo, number, "review"))
    doubted, ripple, *others = lines(folder)
    assert puzzle_in(ripple) == with_clues(puzzle("ripple"), {(7, 6): ripple["solution"][7][6]})
    assert (ripple["author"], doubted["shelf"], len(doubted["doubts"])) == ("Kit", "B 12", 1)
    assert [line["genre"] for line in others] == ["sudoku", "suguru"]

import json
from dataclasses import replace
from urllib.parse import quote

import pytest

from solver import PuzzleError, solve
from solver.formats import Entry, read_text, to_penpa
from solver.formats.penpa.packing import pack, unpack
from solver.formats.penpa.writing import PREFIX
from tests.solver.boards import draw, grid

RIPPLE = draw("ripple", "aab", ".2.")  # its sheet is 7 points wide; cell 16 is its first
STARS = replace(draw("star-battle", "aabb accb ccdb cddd"), stars=1)


def only(link, genre=None):
    (item,) = read_text(link, genre)
    if isinstance(item, PuzzleError):
        raise item
    return item


def edited(puzzle, lines=(), **layer):
    """The puzzle's link, with some keys of its layer and some whole lines replaced."""
    text = dict(enumerate(unpack(to_penpa(puzzle, title="Untitled").removeprefix(PREFIX)).split("\n")))
    text[3] = json.dumps(json.loads(text[3]) | layer)
    return PREFIX + pack("\n".join((text | dict(lines)).values()))


def answer_check(link):
    return unpack(link.partition("&a=")[2])


def kinds_of_doubt(entry):
    return [doubt["kind"] for doubt in entry.extra.get("doubts", [])]


def test_the_vectors(shared):
    checks = 0
    for line in (shared / "penpa-vectors.jsonl").read_text().splitlines():
        vector = json.loads(line)
        puzzle = only(vector["puzzlink"]).puzzle
        assert only(vector["url"]).puzzle == puzzle
        if "solution" in vector:
            checks += 1
            assert answer_check(to_penpa(puzzle, solve(puzzle).solution)) == answer_check(vector["url"])
    assert checks == 3


@pytest.mark.parametrize(
    "puzzle",
    [
        draw("ripple", "aa# #bb", "1.. ..?"),
        draw("suguru", "aab acb", ".2. ..."),
        draw("sudoku", "aaab cabb ccdb cddd", "1... .... .... ...."),
        draw("symmetry-heyawake", "aab aab", "S1A ..."),
        draw("heyawacky", "aab a#b", "1.. ...", walls=[]),
        draw("heyawake", "aab aab", "1.. ...", walls=[(0, 0, "below")]),
        draw("norinori", "aab abb"),
        replace(STARS, stars=2),
    ],
)
def test_round_trips(puzzle):
    link = to_penpa(puzzle, title="Puzzle, 1\nof 2", author="zZ")
    for text in (link, f"Solve ({link.rstrip('=')})!", f"https://example.org/out?to={quote(link, safe='')}&x=1"):
        assert only(text) == Entry(puzzle)


def test_answer_checks_list_numbers_shades_and_stars():
    assert answer_check(to_penpa(RIPPLE, grid("121"))) == '[[],[],[],[],["16,1","18,1"],[]]'
    assert answer_check(to_penpa(draw("norinori", "aaa"), grid("o##"))) == '[["17","18"],[],[],[],[],[]]'
    assert answer_check(to_penpa(draw("star-battle", "a"), grid("#"))) == '[[],[],[],[],[],["12,1E"]]'


def test_the_answer_layer_gives_marks_but_not_its_candidates():
    layer = {"number": {"16": ["1", 2, "1"], "18": [[1, 0, 0], 2, "7"]}, "line": {"16,17": 3}}
    assert only(edited(RIPPLE, {4: json.dumps(layer)})).marks == grid("1..")


def test_without_a_tag_the_rules_tell_the_genre():
    assert only(edited(RIPPLE, {17: "[]"})).puzzle == RIPPLE
    loose = edited(draw("heyawake", "aaaa aaaa", "2... ...."), {17: "[]"})
    assert kinds_of_doubt(only(loose)) == ["genre"]
    assert only(loose, "aqre") == Entry(draw("aqre", "aaaa aaaa", "2... ...."))


def test_a_tag_of_another_genre_is_a_doubt():
    assert kinds_of_doubt(only(edited(RIPPLE, {17: '["nanro"]'}))) == ["genre"]


def test_given_shades_are_marks_and_a_doubt_unless_the_solution_has_them():
    entry = only(edited(draw("heyawake", "aaa", "1.."), surface={"16": 8}))
    assert (entry.marks, kinds_of_doubt(entry)) == (grid("#.."), ["clue"])
    assert not only(edited(draw("heyawake", "aaa", "2.."), surface={"16": 8})).extra


def test_a_room_clue_may_stand_in_a_corner():
    link = edited(draw("heyawake", "aaa"), numberS={str(4 * (35 + 16)): ["2", 1]})
    assert only(link).puzzle == draw("heyawake", "aaa", "2..")


def test_a_number_of_stars_in_the_margin():
    link = edited(STARS, number={"12": ["2", 1, "1"]}, symbol={"13": [2, "star", 2]})
    assert only(link).puzzle == replace(STARS, stars=2)


@pytest.mark.parametrize(
    ("link", "complaint"),
    [
        (edited(RIPPLE, thermo=[[16, 17]]), "thermometers"),
        (edited(RIPPLE, symbol={"16": [1, "circle_L", 1]}), "symbols"),
        (edited(RIPPLE, lineE={"43,51": 2}), "diagonals"),
        (edited(RIPPLE, lineE={"44,51": 12}), "dotted"),
        (edited(RIPPLE, deletelineE={"44,51": 1}), "merged"),
        (edited(RIPPLE, surface={"16": 5}), "coloured cells"),
        (edited(RIPPLE, number={"9": ["3", 1, "1"]}), "outside the cells"),
        (edited(RIPPLE, number={"16": ["3+", 1, "1"]}), "'3\\+'"),
        (edited(RIPPLE, number={"16": ["3", 1, "2"]}), "arrows"),
        (edited(RIPPLE, numberS={str(4 * (35 + 16)): ["2", 1]}), "corner numbers"),
        (edited(RIPPLE, {0: "hex,3,1"}), "square cells only"),
        (edited(RIPPLE, {0: "square,500,500", 5: "[1010,400]"}), "1 to 100"),
        (edited(RIPPLE, {3: "[1]"}), "damaged"),
        (to_penpa(RIPPLE)[:-40], "cut off"),
        (PREFIX + pack("3,1,38"), "version 1"),
        (PREFIX + pack("square" + " " * 6_000_000), "over 5 MB"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_what_is_not_understood_is_refused(link, complaint):
    with pytest.raises(PuzzleError, match=complaint):
        only(link)


@pytest.mark.parametrize("tag", ["starbattle", "star battle"])
def test_either_tag_names_a_star_battle(tag):
    entry = only(edited(STARS, {17: json.dumps([tag])}))
    assert (entry.puzzle.genre, kinds_of_doubt(entry)) == ("star-battle", [])


@pytest.mark.parametrize("flag", ["b", "v:"])
def test_a_link_made_from_a_variant_on_puzzlink_is_refused(flag):
    aqre = draw("aqre", "abb aaa", "1.. ...")
    header = unpack(to_penpa(aqre).removeprefix(PREFIX)).split("\n")[0].split(",")
    header[17] = f"https://puzz.link/p?aqre/{flag}/3/2/"
    with pytest.raises(PuzzleError, match="variant"):
        only(edited(aqre, {0: ",".join(header)}))

import json
from dataclasses import replace
from urllib.parse import quote

import pytest

from solver import Puzzle, PuzzleError
from solver.formats import Entry, from_dict, is_pasted, read_text, to_dict, to_pzprv3, to_text, to_url
from tests.solver.boards import draw, grid

RIPPLE = draw("ripple", "aab acb", ".3. ...")
RECORD = to_dict(RIPPLE)
LINE = json.dumps(RECORD)
URL = to_url(RIPPLE)
QUERY = URL.partition("?")[2]
CLUES_81 = {(0, 0): 1, (0, 2): 3, (8, 8): 9}


def only(data, genre=None):
    (item,) = read_text(data, genre)
    if isinstance(item, PuzzleError):
        raise item
    return item


@pytest.mark.parametrize("folder", [".", "family"])
def test_the_vectors_of_pzprjs(shared, folder):
    for line in (shared / folder / "puzzlink-vectors.jsonl").read_text().splitlines():
        vector = json.loads(line)
        puzzle = from_dict(vector).puzzle
        assert all(only(vector[form]) == Entry(puzzle) for form in ("url", "pzprv3", "pzprv3_old") if form in vector)
        assert to_url(puzzle).partition("?")[2] == vector["url"].partition("?")[2]
        assert to_pzprv3(puzzle) == vector.get("pzprv3_old", vector["pzprv3"])


@pytest.mark.parametrize(
    "puzzle",
    [
        draw("ripple", "aab acb", "?.. ..?"),
        draw("suguru", "aa# #bb", "1.. ..?"),
        draw("ripple", "aa aa", walls=[(0, 0, "right")]),
        draw("heyawake", "aab aab", "1.? ...", walls=[(0, 0, "below")]),
        draw("heyawacky", "abb aaa", "1.. ..."),
        draw("ayeheya", "a a b", "0 . 1"),
        draw("sudoku", "aabb aabb ccdd ccdd", "1... .... .... ...?"),
        draw("norinori", "aab abb"),
        draw("lits", "aaaa bbbb"),
        draw("aqre", "abb aaa", "1?. ..."),
        replace(draw("star-battle", "aab acb ccb"), stars=2),
        Puzzle("ripple", [[0] * 50], [[16, 300, *[None] * 47, 255]]),
    ],
)
def test_round_trips(puzzle):
    for text in (to_url(puzzle), to_pzprv3(puzzle), json.dumps(to_dict(puzzle))):
        assert only(text) == Entry(puzzle)


def test_the_newer_header_is_written_only_for_an_inner_wall():
    assert to_pzprv3(draw("heyawake", "aa aa")).startswith("pzprv3\n")
    assert to_pzprv3(draw("heyawake", "aa aa", walls=[(0, 0, "right")])).startswith("pzprv3.1\n")


@pytest.mark.parametrize(("puzzle", "marks"), [(RIPPLE, grid("1.2 2..")), (draw("heyawake", "ab ab"), grid("#o .."))])
def test_a_file_keeps_its_answer(puzzle, marks):
    assert only(to_pzprv3(puzzle, marks)) == Entry(puzzle, marks)


def test_pencil_marks_and_history_are_skipped():
    text = "pzprv3/ripple/1/2/0 /. . /.[1,2,,] 2 /history:{/ anything/"
    assert only(text) == Entry(draw("ripple", "aa"), grid(".2"))


@pytest.mark.parametrize(
    "puzzle",
    [
        draw("symmetry-heyawake", "aa", "S."),
        draw("sudoku", "aaab cabb ccdb cddd"),
        draw("heyawake", "a#"),
        draw("heyawake", "aaa", "1.2"),
    ],
)
def test_what_puzz_link_cannot_hold(puzzle):
    assert to_url(puzzle) is to_pzprv3(puzzle) is None


@pytest.mark.parametrize(
    "data",
    [
        f"  <{URL}>\r\n",
        f"({URL}).",
        f"{URL}.",
        f"{URL}/",
        f"{URL[:-2]} {URL[-2:]}",
        QUERY,
        f"Try {URL}! It is a good one.",
        f"これです{URL}。どうぞ",
        f"Hello,\rsee {URL[:-3]}\r{URL[-3:]} and https://example.org/rules\r",
        f"[{URL[:-4]}...]({URL})",
        f"**[12]({URL})**",
        f'<a href="{URL.replace("?", "?type=editor&amp;")}">{URL}</a>',
        f"<{URL}|ripple>",
        f"pzprxs.vercel.app/p?{QUERY}",
        f"it is {QUERY}, I think",
        f"https://example.org/out?to={quote(URL, safe='')}&from=mail",
        f"https://example.org/a?u={quote('https://example.com/b?q=' + quote(URL, safe=''), safe='')}",
        f"https://web.archive.org/web/2020/{URL}",
        f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={URL}",
        to_pzprv3(RIPPLE).replace("\n", "\r"),
        f"http://pzv.jp/p.html?type=editor&{QUERY.replace('ripple', 'hakyukoka_edit')}",
        "https://puzz.link/p?" + quote(to_pzprv3(RIPPLE).replace("\n", "/")),
        to_pzprv3(RIPPLE).replace("\n", "\r\n\r\n"),
        LINE.encode("utf-8-sig"),
        LINE.encode("utf-16"),
        json.dumps(RECORD, indent=1),
        f"[\n{LINE}\n]",
        f"```json\n{LINE}\n```\n",
        LINE.replace("3", '"3"').replace("2", "2.0"),
        json.dumps({"format": 1, "input": "a.jpg", "error": None, "puzzles": [RECORD]}),
    ],
)
def test_untidy_text_reads_the_same(data):
    assert only(data).puzzle == RIPPLE


def test_a_bad_line_is_named_and_the_rest_are_read():
    first, bad, last = read_text(f"{LINE}\n\n{LINE[:20]}\n{URL}\n")
    assert first == last == Entry(RIPPLE)
    assert str(bad).startswith("line 3: the JSON is malformed")


@pytest.mark.parametrize("between", ["", " ", ", or ", "\r", "\nand then\n"])
def test_a_second_link_after_a_first(between):
    second = draw("heyawake", "aab aab", "1.. ...")
    for link in (to_url(second), to_url(second).removeprefix("https://")):
        assert read_text(f"Here: {URL}{between}{link}") == [Entry(RIPPLE), Entry(second)]


def test_links_with_only_a_comma_between_them():
    assert read_text(f"{QUERY},{QUERY};example.org/p?{QUERY}") == [Entry(RIPPLE)] * 3


def test_words_after_a_short_link_are_not_read_as_its_clues():
    assert only(f"{URL[:-3]} is a bad idea").puzzle == draw("ripple", "aab acb")


def test_a_sudoku_as_81_characters():
    line = "1.3" + "0" * 77 + "9"
    puzzle = only(line).puzzle
    assert (puzzle.genre, puzzle.clue_cells, puzzle.rooms[4]) == ("sudoku", CLUES_81, (3, 3, 3, 4, 4, 4, 5, 5, 5))
    assert is_pasted(line) and not is_pasted(line[1:])
    assert read_text(f"{line}\n{line}\n") == [Entry(puzzle)] * 2
    assert only("\n".join(line[start : start + 9] for start in range(0, 81, 9))).puzzle == puzzle


@pytest.mark.parametrize(
    ("rule", "side", "empty"),
    [("------+-------+------", "|", "."), ("+=====+=====+=====+", "|", "-"), (":---- ---- ----:", "|", "0"),
     ("├───┼───┼───┤", "│", "·"), ("-" * 21, " ", "_")],
)  # fmt: skip
def test_a_sudoku_typed_with_its_frame(rule, side, empty):
    cells = ("1.3" + "." * 77 + "9").replace(".", empty)
    rows = [f" {side} ".join(" ".join(cells[at : at + 3]) for at in range(r, r + 9, 3)) for r in range(0, 81, 9)]
    text = "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule])
    assert only(text).puzzle.clue_cells == CLUES_81


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/sudoku.htm?bd={}",
        "Try example.org/play/{}.",
        "https://example.org/#{}&solution=" + "1" * 81,
    ],
)
def test_a_sudoku_inside_a_link(link):
    assert only(link.format("1.3" + "0" * 77 + "9")).puzzle.clue_cells == CLUES_81


@pytest.mark.parametrize("name", ["lits", "norinori", "starbattle"])
def test_the_newer_header_lists_walls_for_genres_without_clues(name):
    stars = "1\n" * (name == "starbattle")
    entry = only(f"pzprv3.1\n{name}\n2\n3\n{stars}0 1\n1 0\n0 1 0\n# . .\n. . +\n")
    assert entry.puzzle.rooms == ((0, 0, 1), (0, 1, 1))
    assert entry.marks == ((1, None, None), (None, None, 0))


def test_an_unknown_flag_is_a_doubt_and_that_of_the_current_form_is_none():
    assert only(URL.replace("ripple/", "ripple/c/")) == Entry(RIPPLE)
    for flagged in (URL.replace("ripple/", "ripple/x/"), to_pzprv3(RIPPLE).replace("2\n3\n", "2\n3\nx\n", 1)):
        entry = only(flagged)
        assert entry.puzzle == RIPPLE
        assert "'x' may add a rule" in entry.extra["doubts"][0]["message"]


def test_the_line_for_variant_rules_belongs_to_the_file_after_it():
    plain, variant = read_text(f"{to_pzprv3(RIPPLE)}v:\n{to_pzprv3(RIPPLE)}")
    assert plain == Entry(RIPPLE)
    assert "variant rules" in str(variant)


@pytest.mark.parametrize("name", ["ripple", "heyawake", "lits", "starbattle"])
def test_a_file_with_only_its_header_is_an_empty_board(name):
    assert only(f"pzprv3\n{name}\n2\n3\n").puzzle == draw(name, "aaa aaa")


def test_a_bad_file_among_several_is_named():
    good, bad = read_text(f"{to_pzprv3(RIPPLE)}pzprv3\nripple\n0\n0\n")
    assert good == Entry(RIPPLE)
    assert str(bad).startswith("file 2: ")


def test_reading_stops_when_nothing_is_a_puzzle():
    items = read_text("{}\n" * 1000)
    assert len(items) == 101
    assert "the rest was not read" in str(items[-1])


def test_other_keys_and_the_genre_option():
    entry = only(json.dumps({"rooms": [[0]], "clues": [[None]], "label": "No. 1", "marks": [[1]]}), "tectonic")
    assert entry == Entry(draw("suguru", "a"), ((1,),), {"label": "No. 1"})
    assert only(URL, "suguru").puzzle.genre == "suguru"


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (" \n", "empty"),
        (b"\xff\xd8\xff\xe0 JFIF", "not UTF-8"),
        ("hello\nworld", "not a puzz.link URL"),
        ("https://example.org/", "not a puzz.link URL"),
        ("https://puzz.link/p?nurikabe/5/5/", "'nurikabe'"),
        ("https://puzz.link/p?heyawake/v:/5/5/", "variant rules"),
        ("v:\npzprv3\nripple\n1\n1\n", "variant rules"),
        ("https://puzz.link/p?v:/pzprv3/ripple/1/1/", "variant rules"),
        ("https://puzz.link/p?aqre/b/2/2/00g", "variant of Aqre"),
        ("pzprv3.1\naqre\n1\n2\nb\n0\n. .\n", "variant of Aqre"),
        ("https://puzz.link/p?pzprv3.1/aqre/1/2/b/0%20/", "variant of Aqre"),
        ("https://puzz.link/p?ripple/99999/99999/", "1 to 100"),
        ("https://puzz.link/p?ripple/4/4/9n!", "damaged"),
        ("https://puzz.link/p?sudoku/7/7/", "no boxes"),
        ("pzprv3\nripple\n2\n2\n0\n", "line 2 of the walls"),
        ("http://www.kanpen.net/hakyukoka.html?problem=2/2/1/0_0_/0_0_/._._/._._/", "Kanpen"),
        ("https://puzz.link/p?lits/d/2/2/0011", "old form"),
        ("https://puzz.link/p?starbattle/4/4/9n8rig", "number of stars"),
        (f"{URL}abc", "runs on"),
        ("[]", "no puzzle"),
        ("[[1]]", "must be an object"),
        ('{"rooms": [[0]], "clues": [[1]]}', '"genre"'),
        (json.dumps(RECORD | {"rows": 5}), '"rows" is 5'),
        (json.dumps(RECORD | {"marks": [[1]]}), '"marks"'),
        (json.dumps(RECORD | {"format": 2}), "upgrade"),
        ('{"format": 2, "puzzles": []}', "upgrade"),
        pytest.param("[" * 100_000, "nested", id="very deep"),
        pytest.param("[" * 50 + "]" * 50, "nested", id="deep"),
        pytest.param("[" + "9" * 5000 + "]", "too long", id="long number"),
        pytest.param(json.dumps(RECORD | {"note": "x" * 5_000_000}), "5 MB", id="large"),
    ],
)
def test_bad_text_gets_one_line_with_the_cause(data, complaint):
    with pytest.raises(PuzzleError, match=complaint) as caught:
        only(data)
    assert "\n" not in str(caught.value)


def test_the_size_limit_is_for_each_line_of_a_collection():
    line = json.dumps(RECORD | {"note": "x" * 2_000_000})
    assert [entry.puzzle for entry in read_text("\n".join([line] * 3))] == [RIPPLE] * 3


def test_paths_are_not_urls():
    assert not any(map(is_pasted, ["photo.jpg", "scans/2024/12/a.jpg", "-", "C:\\a\\b.png", "a/b"]))


def test_the_terminal_drawing():
    assert to_text(RIPPLE, grid("1.. ..2")).splitlines() == [
        "┌───────┬───┐",
        "│ 1   3 │   │",
        "│   ┌───┤   │",
        "│   │   │ 2 │",
        "└───┴───┴───┘",
    ]
    shaded = to_text(draw("heyawake", "aaa#", "1..."), grid("#o.."), ascii_only=True)
    assert "*" in to_text(draw("star-battle", "a"), grid("#"), ascii_only=True)
    assert shaded.splitlines() == ["+-----------+---+", "|#1#  .     |///|", "+-----------+---+"]

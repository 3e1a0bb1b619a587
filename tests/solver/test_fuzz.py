"""Whatever the readers are given, they give puzzles or our own error. FUZZ_EXAMPLES lengthens the run."""

import json
import os
from dataclasses import replace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from solver import PuzzleError, solve
from solver.formats import from_dict, read_text, to_dict, to_penpa, to_pzprv3, to_text, to_url
from solver.formats.penpa.packing import pack, unpack
from solver.formats.penpa.writing import PREFIX
from tests.solver.boards import brute_force, draw, grid

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "100")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

BRUTE_FORCE_CELLS = 6
PUZZLES = [
    draw("ripple", "aab #cb", "?2. ..."),
    draw("heyawake", "aab aab", "1.0 ...", walls=[(0, 0, "below")]),
    draw("ayeheya", "aab aab", "2.. ..."),
    draw("lits", "aab aab"),
    replace(draw("star-battle", "ab ab"), stars=1),
    draw("sudoku", "aabb aabb ccdd ccdd", "1... ..2. .... ...?"),
]
RECORDS = [to_dict(puzzle) for puzzle in PUZZLES]
FILES = [*map(to_pzprv3, PUZZLES), to_pzprv3(PUZZLES[0], grid("1.2 .1."))]
DRAWINGS = [unpack(to_penpa(puzzle).removeprefix(PREFIX)) for puzzle in PUZZLES]
SNIPPETS = st.text('0123456789agvz.-+#/?&=%:,[]{}" \n', max_size=4) | st.text(max_size=3)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | SNIPPETS | st.sampled_from(["right", "S"])
KEYS = st.sampled_from([*RECORDS[1], "marks", "format", "puzzles"])
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8)
TABLES = st.lists(st.lists(SCALARS | st.integers(0, 2), min_size=3, max_size=3), min_size=2, max_size=2)


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(SNIPPETS) + text[start + draw(st.sampled_from([0, 1, 1, 2, 1000])) :]
    return text


def assert_puzzles_or_errors(data):
    items = read_text(data)
    assert items
    for item in items:
        if isinstance(item, PuzzleError):
            assert len(str(item).splitlines()) == 1
            continue
        puzzle = item.puzzle
        assert from_dict(to_dict(puzzle)).puzzle == puzzle
        assert len(to_text(puzzle, item.marks).splitlines()) == 2 * puzzle.rows + 1
        if sum(map(len, puzzle.room_cells)) <= BRUTE_FORCE_CELLS:
            expected, outcome = brute_force(puzzle), solve(puzzle)
            assert {outcome.solution, outcome.other} - {None} <= expected
            assert outcome.status == ("none", "unique", "multiple")[min(2, len(expected))]
        for text in filter(None, (to_url(puzzle), to_pzprv3(puzzle, item.marks))):
            assert read_text(text)[0].puzzle.rooms == puzzle.rooms
        if url := to_url(puzzle):
            assert read_text(url)[0].puzzle.borders == puzzle.borders


@fuzz
@given(damaged([to_url(puzzle) for puzzle in PUZZLES]))
def test_urls(text):
    assert_puzzles_or_errors(text)


@fuzz
@given(damaged(DRAWINGS))
def test_penpa_drawings(text):
    assert_puzzles_or_errors(PREFIX + pack(text))


@fuzz
@given(damaged(FILES))
def test_files(text):
    assert_puzzles_or_errors(text)


@fuzz
@given(damaged([*map(json.dumps, RECORDS), "\n".join(map(json.dumps, RECORDS))]) | st.binary())
def test_json_text(data):
    assert_puzzles_or_errors(data)


@fuzz
@given(st.sampled_from(RECORDS), KEYS, VALUES | TABLES)
def test_json_values(record, key, value):
    assert_puzzles_or_errors(json.dumps(record | {key: value}))

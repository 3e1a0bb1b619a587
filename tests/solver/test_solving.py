import math
import os
import signal
import threading
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from solver import Puzzle, clash, nearest, settled, solve, with_stars
from solver.budget import Budget
from solver.constraints import packing, tally
from solver.engines import ENGINES
from solver.formats import read_text
from solver.genres import GENRES
from solver.solving import solutions
from tests.solver.boards import agreed, brute_force, draw, grid, published, random_puzzle

BOARDS = 120


def one_room(genre, size):
    return Puzzle(genre, [[0] * size] * size, [[None] * size] * size)


def pigeonhole():
    """A sudoku whose first row has 12 cells for 11 numbers, which neither engine can see."""
    size = 25
    clues = [[None] * size for _ in range(size)]
    for r in range(1, 15):
        for c in range(12):
            clues[r][c] = (r + c) % 14 + 1
    return Puzzle("sudoku", [[r] * size for r in range(size)], clues)


def with_clues(puzzle, cells):
    cells = {*cells, *GENRES[puzzle.genre].unfilled(puzzle)}  # these shape the board
    rows = [[clue if (r, c) in cells else None for c, clue in enumerate(row)] for r, row in enumerate(puzzle.clues)]
    return replace(puzzle, clues=rows)


@pytest.mark.parametrize("genre", GENRES)
def test_everything_agrees_with_brute_force(genre):
    statuses = Counter()
    for seed in range(BOARDS):
        puzzle = random_puzzle(genre, seed)
        expected = brute_force(puzzle)
        for engine in ENGINES:
            assert sorted(solutions(puzzle, Budget(30), engine), key=str) == sorted(expected, key=str), puzzle
        outcome = solve(puzzle)
        statuses[outcome.status] += 1
        assert outcome.status == ("none", "unique", "multiple")[min(2, len(expected))]
        assert len({outcome.solution, outcome.other} & expected) == min(2, len(expected))
        assert settled(puzzle) == agreed(puzzle, expected)
        assert_nearest(puzzle, expected, Random(seed))
        assert_minimal_clash(puzzle, expected)
    assert min(statuses[status] for status in ("none", "unique", "multiple")) >= 5


def assert_nearest(puzzle, expected, rng):
    marks = tuple(tuple(rng.choice([None, 0, 1, 1, 2, 3]) for _ in row) for row in puzzle.rooms)

    def misses(solution):
        pairs = zip(sum(marks, ()), sum(solution, ()), strict=True)
        return sum(mark not in (None, value) for mark, value in pairs)

    best = nearest(puzzle, marks)
    assert (best in expected and misses(best) == min(map(misses, expected))) if expected else best is None


def assert_minimal_clash(puzzle, expected):
    cells = set(clash(puzzle))
    if expected:
        assert not cells
    else:
        assert solve(with_clues(puzzle, cells)).status == "none"
        assert all(solve(with_clues(puzzle, cells - {cell})).solution for cell in cells)


def test_the_packing_bound_loses_no_solution(monkeypatch):
    monkeypatch.setattr(packing, "MIN_CELLS", 1)
    monkeypatch.setattr(packing, "MIN_DENSITY", 0.01)
    puzzles = [random_puzzle("heyawacky", seed) for seed in range(400)]
    for rooms in (
        "aaaaa aaaaa aaaaa aaaaa aaaaa",
        "aaaaa aaaaa aa#aa aaaaa #aaab",
        "bbbbb baaab baaab bbbbb",
    ):
        blank = "." * 4 + " ....." * (len(rooms.split()) - 1)
        puzzles += [draw("heyawacky", rooms, f"{count}{blank}") for count in range(8, 10)]
    for puzzle in puzzles:
        assert set(solutions(puzzle, Budget(30), "sat")) == set(solutions(puzzle, Budget(30), "backtrack"))


def test_a_clash_leaves_out_the_innocent_clues():
    puzzle = draw("sudoku", "aabb aabb ccdd ccdd", "1..1 .2.. ..3. 4...")
    assert clash(puzzle) == ((0, 0), (0, 3))


def test_rooms_that_are_impossible_alone_name_no_clue():
    puzzle = draw("ripple", "abcc", "..2.")
    assert (solve(puzzle).status, clash(puzzle)) == ("none", ())


def test_a_question_mark_in_a_ripple_effect_stays_unfilled():
    assert solve(draw("ripple", "aaabb", "?3.??")).other is not None  # a 1 or a 2 may be left out
    assert solve(draw("ripple", "aaab", "?3..")).solution == grid(".321")
    body = "2gpr9dbqk5bqmcr9186cbi7sg3fuk1bsa26s....h......g1j...n..n.z.n..n...j6g......h..../"
    assert solve(read_text(f"ripple/10/10/{body}")[0].puzzle).status == "unique"


def test_blocked_cells_are_none_in_the_solution():
    assert solve(draw("ripple", "aa#b", ".2..")).solution == grid("12.1")


@pytest.mark.parametrize("engine", ENGINES)
def test_time_and_effort_both_stop_a_hopeless_search(engine):
    assert solve(pigeonhole(), timeout=0.2, engine=engine).status == "timeout"
    assert solve(pigeonhole(), timeout=math.inf, engine=engine, effort=1).status == "timeout"


@pytest.mark.skipif(os.name != "posix", reason="sends itself SIGINT")
@pytest.mark.parametrize("engine", ["backtrack", "sat", "sat"])
def test_ctrl_c_stops_a_search_and_still_works_afterwards(engine):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.4, os.kill, (os.getpid(), signal.SIGINT))
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            solve(pigeonhole(), timeout=20, engine=engine)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("genre", ["ripple", "suguru", "heyawake", "ayeheya"])
@pytest.mark.parametrize("size", [25, 100])
def test_an_empty_board_gives_up_or_finds_two_solutions_the_same_way_each_time(genre, size):
    outcome = solve(one_room(genre, size), timeout=math.inf, effort=1)
    assert outcome.status in ("multiple", "timeout")
    assert outcome == solve(one_room(genre, size), timeout=math.inf, effort=1)


@pytest.mark.parametrize(("name", "stride"), [("norinori", 20), ("lits", 25), ("star-battle", 20), ("aqre", 10)])
def test_published_puzzles_of_the_family_need_no_number_of_stars(shared, name, stride):
    for puzzle, solution in published(shared, name, stride):
        assert GENRES[name].fits(puzzle)
        assert with_stars(replace(puzzle, stars=None)) == puzzle
        outcome = solve(puzzle)
        assert (outcome.status, outcome.solution) == ("unique", solution)


def test_backtracking_sees_that_a_dense_aqre_room_runs_out_of_white_cells():
    clues = [[48, *[None] * 7], *[[None] * 8] * 7]
    rooms = [[{(3, 2): 1, (4, 4): 2}.get((r, c), 0) for c in range(8)] for r in range(8)]
    assert solve(Puzzle("aqre", rooms, clues), engine="backtrack", effort=5) == solve(Puzzle("aqre", rooms, clues))


def test_the_tally_loses_no_solution(monkeypatch):
    puzzles = [draw("aqre", "aaaaa aaaaa aaaab", f"{count}.... ..... .....") for count in range(3, 10, 2)]
    expected = [set(solutions(puzzle, Budget(30))) for puzzle in puzzles]
    monkeypatch.setattr(tally, "ROOM_SIZES", range(1, 100))
    for engine in ("backtrack", "sat"):
        assert [set(solutions(puzzle, Budget(30), engine)) for puzzle in puzzles] == expected


def test_an_unknown_engine_is_refused():
    with pytest.raises(ValueError, match="backtrack"):
        solve(draw("ripple", "a"), engine="guess")


@pytest.mark.parametrize(
    ("name", "stride"),
    [("ripple", 15), ("heyawake", 30), ("heyawacky", 4), ("suguru", 15), ("sudoku", 30), ("dense", 1)],
)
def test_published_puzzles(shared, name, stride):
    for puzzle, solution in published(shared, name, stride):
        assert GENRES[puzzle.genre].misfits(puzzle) == []
        for engine in ["auto", "backtrack"] if puzzle.rows * puzzle.cols <= 100 else ["auto"]:
            outcome = solve(puzzle, engine=engine)
            assert (outcome.status, outcome.solution) == ("unique", solution)

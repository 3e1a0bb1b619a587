import json
import re
from random import Random

import pytest

from solver import solve
from solver.checker import shading as check
from solver.checker.violation import Violation
from solver.constraints.shading import NotAll, blocks, room_counts
from solver.formats import from_dict
from solver.genres import GENRES, Genre, register
from solver.hints import GRADES, difficulty, steps
from solver.names import IDENTITIES
from tests.solver.boards import agreed, brute_force, draw, grid, random_puzzle


def parts(hints):
    return [part for step in hints for part in (*step.lead_up, step)]


def is_move(puzzle, step):
    return 1 in step.values if GENRES[puzzle.genre].shading else bool(step.values)


def worked(puzzle, hints, marks=None):
    """The grid that the givens, the marks and the steps fill in; no cell may be filled twice."""
    numbers = not GENRES[puzzle.genre].shading
    cells = [[clue if numbers and isinstance(clue, int) else None for clue in row] for row in puzzle.clues]
    cells = [list(row) for row in marks] if marks else cells
    for step in hints:
        assert step.cells and step.because and step.message.endswith(".")
        for (r, c), value in zip(step.cells, step.values, strict=True):
            assert cells[r][c] is None
            cells[r][c] = value
    return tuple(map(tuple, cells))


def assert_well_told(puzzle, hints):
    """Moves come first, each message is short, and each letter in the words is in the picture that goes with them."""
    moves = [is_move(puzzle, step) for step in hints]
    assert moves == sorted(moves, reverse=True)
    for part in parts(hints):
        assert len(part.message) <= 220 and "<" not in part.message
        for sketch in part.sketches:
            named = re.findall(r"\b[B-Z]\d?\b", " ".join(sketch.sentences))
            assert set(named) <= dict(sketch.labels).keys() <= dict(part.labels).keys()
    for step in hints:
        assert all(part.placed.items() <= step.placed.items() and not is_move(puzzle, part) for part in step.lead_up)


@pytest.mark.parametrize(
    ("rule", "rooms", "clues", "result"),
    [
        ("two-in-corner", "aabb aabb bbbb", "2... .... ....", "#o.. o#o. .o.."),
        ("three-on-edge", "baaac baaac ddddd ddddd", ".3... ..... ..... .....", ".o#o. o#o#o .o.o. ....."),
        ("alternating-strip", "aaaaa bbbbb bbbbb", "3.... ..... .....", "#o#o# o.o.o ....."),
        (
            "five-in-3x3",
            "bbbbbbb bbbbbbb ccaaadd ccaaadd ccaaadd eeeeeee eeeeeee",
            "....... ....... ..5.... ....... ....... ....... .......",
            "....... ..o.o.. .o#o#o. ..o#o.. .o#o#o. ..o.o.. .......",
        ),
    ],
)
def test_an_opening_is_one_named_step(rule, rooms, clues, result):
    puzzle = draw("heyawacky", rooms, clues)
    step = next(steps(puzzle))
    assert (step.rule, worked(puzzle, [step])) == (rule, grid(result))


@pytest.mark.parametrize(
    ("rule", "genre", "rooms", "clues", "marks", "result"),
    [
        ("beside-black", "heyawake", "aa", None, "#.", ".o"),
        ("count-met", "heyawake", "aab", "0..", "...", "oo."),
        ("count-needs-all", "heyawake", "aab", "1..", ".o.", "#.."),
        ("spanner", "heyawake", "abc", None, "oo.", "..#"),
        ("chain", "heyawake", "aaa aaa", None, "o#o .o.", "... o.."),
        ("loop", "heyawake", "aaaaa " * 5, None, "..o.. .o#o. o#o#o .o.o. .....", "..... " * 3 + "..o.. ....."),
        ("cut-off", "heyawake", "aa#b", None, "o...", "...#"),
        ("symmetry", "ayeheya", "aaa", None, "#o.", "..#"),
        ("symmetric-middle", "ayeheya", "aaa aaa aaa", "1.. ... ...", "... ... ...", "ooo o#o ooo"),
        ("asymmetry", "symmetry-heyawake", "aaa", "A..", "#o.", "..o"),
        ("two-on-edge", "heyawacky", "bbaabb bbaabb bbbbbb bbbbbb", "..2... " + "...... " * 3, None, ".o..o."),
        (
            "either-or",
            "heyawacky",
            "bbbb baab babb bbbb",
            ".... .1.. .... ....",
            ".... .o.. .... ....",
            ".... .... ..o. ....",
        ),
        ("last-number", "ripple", "aaa", "1.3", "...", ".2."),
        ("too-near", "ripple", "aab", "..1", "...", ".2."),
        ("too-near", "suguru", "aa# ##b", "... ..1", "... ...", ".2. ..."),
        ("last-cell", "ripple", "aaaabbbb", "......4.", ".3......", "4......."),
        ("partner", "norinori", "aaa aaa", None, "#.. o..", ".#o .oo"),
        ("fillings", "lits", "aaaaa", None, None, ".###."),
        ("only-exit", "aqre", "aaa", None, "#.#", ".#."),
        ("three-in-line", "aqre", "aaaa", None, "ooo.", "...#"),
    ],
)
def test_the_next_step(rule, genre, rooms, clues, marks, result):
    step = next(steps(draw(genre, rooms, clues), marks and grid(marks)))
    placed = {(r, c): v for r, row in enumerate(grid(result)) for c, v in enumerate(row) if v is not None}
    assert (step.rule, step.placed) == (rule, placed)


def test_a_message_gives_each_reason():
    step = next(steps(draw("ripple", "aaab", "3..1")))
    assert step.message == (
        "A takes a number from 1 to 3, but its room already has 3, and the 1 at B is too near to repeat."
        " So A (row 1, column 3) is 2."
    )
    assert step.labels == (("A", (0, 2)), ("B", (0, 3)))
    assert step.because == ((0, 0), (0, 3))
    assert step.nudge.message == "Look at row 1, columns 1 to 3. Technique: the last number for a cell."


def test_a_number_in_the_room_is_the_plainer_reason():
    puzzle = draw("ripple", "baa", "1..")
    assert [step.rule for step in steps(puzzle, grid("..1"))] == ["last-number"]


def test_a_move_brings_its_lead_up_and_skips_what_is_plain():
    """The black cells leave (1, 1) white, as it would cut (1, 0) off, and only then is the room down to one cell."""
    puzzle = draw("heyawake", "baac baac baac", ".1.. .... ....")
    step = next(steps(puzzle, grid("#.o. .... #.o.")))
    assert [(part.rule, part.placed) for part in step.lead_up] == [("chain", {(1, 1): 0})]
    assert (step.rule, step.stated, step.placed[1, 2], step.placed[1, 1]) == ("count-needs-all", ((1, 2),), 1, 0)
    assert step.to_dict()["lead_up"][0]["cells"] == [[1, 1]]


@pytest.mark.parametrize("genre", GENRES)
def test_steps_find_exactly_what_all_solutions_share(genre):
    """From the clues, and from some cells of one solution. A step that needed the solution would find more."""
    for seed in range(200, 240 if GENRES[genre].shading else 220):
        puzzle = random_puzzle(genre, seed)
        solutions, hints = sorted(brute_force(puzzle), key=str), list(steps(puzzle))
        assert (difficulty(puzzle) is not None) == (len(solutions) == 1)
        if not solutions:
            assert hints == []
            continue
        assert worked(puzzle, hints) == agreed(puzzle, solutions), puzzle
        assert all(s[r][c] != number for step in hints for r, c, number in step.excluded for s in solutions)
        assert_well_told(puzzle, hints)
        rng, givens = Random(seed), worked(puzzle, [])
        known = {
            (r, c): v for r, row in enumerate(rng.choice(solutions)) for c, v in enumerate(row) if rng.random() < 0.2
        }
        marks = [[known.get((r, c), given) for c, given in enumerate(row)] for r, row in enumerate(givens)]
        left = [s for s in solutions if all(s[r][c] == value for (r, c), value in known.items())]
        assert worked(puzzle, steps(puzzle, marks), marks) == agreed(puzzle, left), (puzzle, marks)


@pytest.mark.parametrize("genre", GENRES)
def test_steps_about_a_cell_end_there_and_hold_in_every_solution(genre):
    for seed in range(200, 210):
        puzzle = random_puzzle(genre, seed)
        solutions, givens = brute_force(puzzle), worked(puzzle, [])
        blank = [(r, c) for room in puzzle.room_cells for r, c in room if givens[r][c] is None]
        for r, c in Random(seed).sample(blank, min(2, len(blank))) if solutions else ():
            hints, shared = list(steps(puzzle, about=(r, c))), agreed(puzzle, solutions)
            assert all(shared[row][col] == value for step in hints for (row, col), value in step.placed.items())
            assert hints == [] if shared[r][c] is None else hints[-1].placed[r, c] == shared[r][c]


def test_steps_about_a_cell_leave_out_the_moves_that_it_does_not_rest_on():
    puzzle = draw("ripple", "aab#ccd", "..1...1")
    assert len(list(steps(puzzle))) == 4
    assert [step.placed for step in steps(puzzle, about=(0, 4))] == [{(0, 4): 1}]


def test_wrong_marks_give_no_steps():
    puzzle = draw("ripple", "aab")
    assert solve(puzzle).solution == grid("121")
    assert list(steps(puzzle, grid("2.."))) == list(steps(puzzle, grid("9.."))) == []


def test_the_time_limit():
    with pytest.raises(TimeoutError):
        list(steps(draw("ripple", "aab"), timeout=0))
    assert difficulty(draw("ripple", "aab"), timeout=0) is None


@pytest.fixture
def stripes():
    """A genre with no deductions: rooms have counts, and no three cells in a row have one colour."""

    def rule(puzzle):
        return (NotAll(line, value, "no three in a row are alike") for line in blocks(puzzle, 1, 3) for value in (0, 1))

    def no_three(puzzle, values):
        for (r, c), value in values.items():
            if values.get((r, c + 1)) == values.get((r, c + 2)) == value:
                yield Violation("run", ((r, c),), "Three are alike.")

    checks = check.counts_met, no_three
    register(
        Genre(name="stripes", title="Stripes", shading=True, clues="room", rules=(room_counts, rule), checks=checks)
    )
    yield "stripes"
    del GENRES["stripes"], IDENTITIES["stripes"]


def test_the_general_techniques_serve_a_genre_without_its_own(stripes):
    puzzle = draw(stripes, "aaaaa bbbbb", "1.... 4....")
    hints = list(steps(puzzle))
    assert worked(puzzle, hints) == grid("oo#oo ##o##")
    assert {part.rule for part in parts(hints)} == {"what-if", "one-rule"}
    assert "no three in a row are alike" in " ".join(part.message for part in parts(hints))
    assert_well_told(puzzle, hints)
    assert difficulty(puzzle) in GRADES.values()


def published(shared, name):
    for path in (*(shared / "puzzles").glob("*.jsonl"), *(shared / "family").glob("*.jsonl")):
        if path.stem.replace("-", "") == name.split("-")[0]:
            (record,) = (json.loads(line) for line in path.read_text().splitlines() if f'"{name}"' in line)
            return from_dict(record).puzzle, tuple(map(tuple, record["solution"]))
    raise LookupError(name)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("heyawake-264_10x10", {"zigzag", "checkered"}),
        ("heyawake-284_10x10", {"spanner-count", "linked-pairs"}),
        ("heyawake-205_10x10", {"neighbour-fillings"}),
        ("heyawake-51_10x10", {"fork", "either-way", "fillings"}),
        ("ripple-442_6x6", {"all-places", "what-if"}),
        ("sudoku-487_6x6", {"pair"}),
        ("norinori-136_10x10", {"partner", "no-partner", "partners"}),
        ("norinori-192_10x10", {"fillings"}),
        ("lits-1_6x7", {"fillings", "neighbour-fillings"}),
        ("starbattle-221_8x8", {"crowding", "confined"}),
        ("starbattle-85_9x9", {"fillings"}),
        ("aqre-76_10x10", {"line-count", "only-exit"}),
        ("aqre-60_10x10", {"cases"}),
    ],
)
def test_a_published_puzzle_is_finished_with_its_patterns(shared, name, rules):
    puzzle, solution = published(shared, name)
    hints = list(steps(puzzle))
    assert worked(puzzle, hints) == solution
    assert {part.rule for part in parts(hints)} >= rules
    assert_well_told(puzzle, hints)


def test_a_chain_runs_through_the_alphabet_and_gives_each_link_a_reason(shared):
    puzzle, _ = published(shared, "ripple-442_6x6")
    step = next(step for step in steps(puzzle) if step.rule == "what-if")
    opening, *links, end = step.chain
    assert opening == "A can be only 1 or 3. Suppose it is 3."
    assert [link.split()[1] for link in links] == list("BCDEFGHJK")
    assert all(re.search(r", the (last place for it|only number that)", link) for link in links)
    assert end == "But then K and L are both 1, too near each other."
    assert step.why.endswith("That forces B to L in turn, but then K and L are both 1, too near each other.")


def test_the_grade_follows_the_amount_of_hard_work(shared):
    """All three need a supposition, so their hardest step would not tell them apart."""
    puzzles = [published(shared, f"heyawake-{number}_10x10")[0] for number in (515, 403, 580)]
    assert [difficulty(puzzle) for puzzle in puzzles] == ["medium", "hard", "expert"]
    assert difficulty(published(shared, "heyawake-263_10x10")[0]) == "easy"

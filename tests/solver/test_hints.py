import pytest

from solver import solve
from solver.genres import GENRES
from solver.hints import difficulty, steps
from tests.solver.boards import agreed, brute_force, draw, grid, published, random_puzzle


def worked(puzzle, hints):
    """The grid that the givens and the steps fill in; no cell may be filled twice."""
    numbers = not GENRES[puzzle.genre].shading
    cells = [[clue if numbers and isinstance(clue, int) else None for clue in row] for row in puzzle.clues]
    for step in hints:
        assert (step.cells or step.excluded) and step.because and step.message.endswith(".")
        for (r, c), value in zip(step.cells, step.values, strict=True):
            assert cells[r][c] is None
            cells[r][c] = value
    return tuple(map(tuple, cells))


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
        (
            "loop",
            "heyawake",
            "aaaaa " * 5,
            None,
            "..o.. .o#o. o#o#o .o.o. .....",
            "..... " * 3 + "..o.. .....",
        ),
        ("cut-off", "heyawake", "aa#b", None, "o...", "...#"),
        ("symmetry", "ayeheya", "aaa", None, "#o.", "..#"),
        ("asymmetry", "symmetry-heyawake", "aaa", "A..", "#o.", "..o"),
        ("alternating-strip", "heyawake", "aaaa bbbb", "2... ....", "...o ....", "#o#. o.o."),
        ("last-number", "ripple", "aaa", "1.3", "...", ".2."),
        ("too-near", "ripple", "aab", "..1", "...", ".2."),
        ("too-near", "suguru", "aa# ##b", "... ..1", "... ...", ".2. ..."),
        ("last-cell", "ripple", "aaaabbbb", "......4.", ".3......", "4......."),
    ],
)
def test_the_next_step(rule, genre, rooms, clues, marks, result):
    step = next(steps(draw(genre, rooms, clues), grid(marks)))
    placed = {(r, c): v for r, row in enumerate(grid(result)) for c, v in enumerate(row) if v is not None}
    assert (step.rule, dict(zip(step.cells, step.values, strict=True))) == (rule, placed)


def test_a_message_gives_each_reason():
    step = next(steps(draw("ripple", "aaab", "3..1")))
    assert step.message == (
        "A takes a number from 1 to 3, but its room already has 3, and the 1 at B is too near to repeat."
        " So A (row 1, column 3) is 2."
    )
    assert step.labels == (("A", (0, 2)), ("B", (0, 3)))
    assert step.because == ((0, 0), (0, 3))


@pytest.mark.parametrize("genre", GENRES)
def test_steps_find_exactly_what_all_solutions_share(genre):
    for seed in range(200, 280):
        puzzle = random_puzzle(genre, seed)
        expected, hints = brute_force(puzzle), list(steps(puzzle))
        if expected:
            assert worked(puzzle, hints) == agreed(puzzle, expected), puzzle
            assert all(s[r][c] != number for step in hints for r, c, number in step.excluded for s in expected)
        else:
            assert hints == []
        assert (difficulty(puzzle) is not None) == (len(expected) == 1)


def test_wrong_marks_give_no_steps():
    puzzle = draw("ripple", "aab")
    assert solve(puzzle).solution == grid("121")
    assert list(steps(puzzle, grid("2.."))) == list(steps(puzzle, grid("9.."))) == []


def test_the_time_limit():
    with pytest.raises(TimeoutError):
        list(steps(draw("ripple", "aab"), timeout=0))
    assert difficulty(draw("ripple", "aab"), timeout=0) is None


def test_hints_finish_published_puzzles(shared):
    rules = set()
    for name, stride in (("ripple", 24), ("heyawake", 24), ("suguru", 24), ("sudoku", 12)):
        for puzzle, solution in published(shared, name, stride):
            if puzzle.rows * puzzle.cols <= 100:
                hints = list(steps(puzzle))
                assert worked(puzzle, hints) == solution
                rules.update(part.rule for step in hints for part in (*step.lead_up, step))
    assert rules >= {"checkered", "either-way", "fillings", "what-if"}

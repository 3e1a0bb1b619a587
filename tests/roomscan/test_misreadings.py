"""A mark is not called a mistake while a doubtful clue or edge could make it right."""

import pytest

import roomscan

# As read, the row is 1 2 3 and the written 2 is wrong. It is right if the second clue is a 3.
ROW = {"genre": "ripple-effect", "rooms": [[0, 0, 0]], "clues": [[1, 2, None]], "marks": [[None, None, 2]]}
# The black cell is in a room of 0, unless an edge parts it from that clue.
SQUARE = {
    "genre": "heyawake",
    "rooms": [[0, 1], [0, 1]],
    "clues": [[0, 0], [None, None]],
    "marks": [[None] * 2, [1, None]],
}


def check(puzzle, *doubts):
    (result,) = roomscan.check(puzzle | {"doubts": [{"message": "unclear"} | doubt for doubt in doubts]})
    return result


@pytest.mark.parametrize(
    ("puzzle", "doubt"),
    [
        (ROW, {"kind": "clue", "cells": [[0, 1]], "options": [2, 3]}),
        (ROW, {"kind": "clue", "cells": [[0, 1]]}),
        (SQUARE, {"kind": "edge", "cells": [[0, 0], [1, 0]]}),
    ],
)
def test_a_mark_waits_for_the_doubt_that_could_make_it_right(puzzle, doubt):
    mistakes = check(puzzle).mistakes
    result = check(puzzle, doubt)
    assert (len(mistakes), result.mistakes, result.doubts[-1].cells) == (1, (), mistakes)


def test_a_doubt_that_cannot_make_a_mark_right_does_not_hide_the_mistake():
    assert check(SQUARE, {"kind": "clue", "cells": [[0, 1]], "options": [0, 1]}).mistakes == ((1, 0),)


def test_an_unfinished_answer_that_breaks_no_rule_is_judged_by_both_solutions():
    puzzle = {"genre": "ripple-effect", "rooms": [[0, 0, 0], [1, 1, 1]], "clues": [[2, None, None], [1, None, 3]]}
    puzzle["marks"] = [[None, 1, None], [None] * 3]
    assert (check(puzzle).mistakes, check(puzzle).broken) == (((0, 1),), ())
    assert check(puzzle, {"kind": "clue", "cells": [[1, 2]], "options": [3, 2]}).mistakes == ()

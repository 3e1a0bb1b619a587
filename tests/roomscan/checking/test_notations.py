import json

import pytest

import roomscan
from roomscan.request import MARK_KINDS
from tests.roomscan.checking.pages import cells_of, fills, marked, signs
from tests.support import label, lists, printed, puzzle
from vision.cells.glyphs import FORMS

HEYAWAKE, BLACKS = puzzle("heyawake"), cells_of("heyawake", 1)
WHITES = [cell for cell in cells_of("heyawake", 0) if cell not in HEYAWAKE.clue_cells]
SLIP = WHITES[7]


def check(*shapes, original=HEYAWAKE, **options):
    page = printed(original, extra=[shape for some in shapes for shape in some])[0]
    (result,) = roomscan.check(page, puzzle=original, **options)
    return result


@pytest.mark.parametrize(
    ("black", "white", "names"),
    [
        ("slash", "dot", ("slash", "dot")),
        ("scribble", "dash", ("fill", "dash")),
        ("cross", "ring", ("cross", "ring")),
        ("ring", "cross", ("ring", "cross")),
    ],
)
def test_the_notation_is_learnt_from_the_page_and_a_slip_is_found(black, white, names):
    result = check(signs(black, [*BLACKS, SLIP]), signs(white, set(WHITES) - {SLIP}))
    assert (*result.notation.black, *result.notation.white) == names
    assert (marked(result, 1), result.mistakes) == (sorted([*BLACKS, SLIP]), (SLIP,))


def test_two_signs_that_nobody_listed_are_told_apart():
    result = check(signs("box", BLACKS), signs("zed", WHITES))
    in_doubt = {cell for doubt in result.doubts for cell in doubt.cells}
    assert set(marked(result, 1)) ^ set(BLACKS) <= in_doubt <= HEYAWAKE.clue_cells.keys()
    assert not result.mistakes
    assert "notation" not in [doubt.kind for doubt in result.doubts]


def test_the_puzzle_is_read_from_under_its_marks():
    (result,) = roomscan.check(printed(HEYAWAKE, extra=[*signs("slash", BLACKS), *signs("dot", WHITES)])[0])
    assert (result.puzzle, result.verdict, result.sure) == (HEYAWAKE, "correct", True)


def test_pale_highlighter_is_black_and_tinted_rooms_are_not():
    rooms = [cell for room in HEYAWAKE.room_cells[::2] for cell in room]
    assert marked(check(fills(BLACKS, (255, 250, 175), 0.08)), 1) == BLACKS
    assert "No marks" in str(check(fills(rooms, (255, 250, 175))))


def test_of_an_apps_two_fills_the_darker_is_black():
    result = check(fills(BLACKS, (70, 70, 70)), fills(WHITES, (160, 255, 160)))
    assert (marked(result, 1), result.verdict) == (BLACKS, "correct")


def test_a_rubbed_out_mark_is_none():
    result = check(signs("cross", BLACKS), signs("cross", [SLIP], (205, 208, 230)))
    assert (result.verdict, result.sure) == ("correct", True)


def test_an_open_notation_accuses_no_one_until_it_is_named():
    crosses = list(signs("cross", [cell for cell in WHITES if cell[0] == cell[1]][:2]))
    result = check(crosses)
    assert (result.doubts[0].kind, result.mistakes) == ("notation", ())
    assert not roomscan.check(json.dumps(result.to_dict()).encode())[0].mistakes
    told = check(crosses, black="x")
    assert (told.notation.black, len(marked(told, 1))) == (("cross",), 2)
    assert "notation" not in [doubt.kind for doubt in told.doubts]


def test_a_named_kind_that_is_not_on_the_page_is_a_doubt():
    assert [doubt.kind for doubt in check(signs("slash", BLACKS), black="ring").doubts] == ["notation"]


def test_every_form_can_be_named_and_no_other():
    assert {"none", *MARK_KINDS} == set(FORMS)
    with pytest.raises(roomscan.UsageError, match="use one of fill"):
        roomscan.check(HEYAWAKE, black="banana")


def test_ink_that_is_not_understood_never_gives_right_so_far():
    result = check(signs("scribble", BLACKS[:9]), signs("box", [SLIP]))
    assert [(doubt.kind, doubt.cells) for doubt in result.doubts] == [("ink", (SLIP,))]
    assert "right so far" not in str(result)


@pytest.mark.parametrize(("name", "black", "white"), [("lits", "cross", "ring"), ("star-battle", "star", "cross")])
def test_the_rules_of_any_shading_genre_tell_the_notation(name, black, white):
    result = check(signs(black, cells_of(name, 1)), signs(white, cells_of(name, 0)), original=puzzle(name))
    assert (result.notation.black, result.verdict, result.sure) == ((black,), "correct", True)


def test_solid_black_cells_that_touch_are_the_only_mistakes():
    """A border that the fills hide whole may stay unknown, as long as the solution is the same."""
    free = [cell for cell in BLACKS if cell not in HEYAWAKE.clue_cells]
    slips = [(r, c + 1) for r, c in free if (r, c + 1) in WHITES][::5]
    (result,) = roomscan.check(printed(HEYAWAKE, extra=fills([*free, *slips], (0, 0, 0)))[0], genre="heyawake")
    assert (lists(result.solution), result.mistakes) == (label("heyawake")["solution"], tuple(slips))


def test_a_sign_that_looks_like_a_letter_is_no_clue():
    page = printed(HEYAWAKE, extra=[*signs("slash", BLACKS), *signs("caret", WHITES)])[0]
    (result,) = roomscan.check(page)
    assert (result.puzzle, marked(result, 0)[:5]) == (HEYAWAKE, WHITES[:5])

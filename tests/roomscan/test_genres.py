"""Telling the genres apart in a picture, and adding one."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

import roomscan
from solver.checker import shading as check
from solver.checker.violation import Violation
from solver.constraints.area import Connected
from solver.constraints.shading import NotAll, blocks, room_counts
from solver.formats import read_text, to_dict, to_penpa, to_pzprv3, to_url
from solver.genres import GENRES, Genre, register
from solver.genres.genre import Link
from solver.model import BLACK, WHITE
from solver.names import IDENTITIES
from tests.solver.boards import brute_force, draw
from tests.support import label, lists, padded, printed, puzzle


def linked(query):
    return read_text(query)[0].puzzle


def photographed(original, **options):
    (result,) = roomscan.solve(printed(original)[0], **options)
    return result


def kinds(result):
    return [doubt.kind for doubt in result.doubts]


def captioned(original, light_on_dark=False):
    page, mesh = padded(*printed(original), 60)
    x, y = mesh.corners[0].astype(int).tolist()
    cv2.putText(page, "Number 12 Medium", (x, y - 14), cv2.FONT_HERSHEY_DUPLEX, 0.8, (0, 0, 0), 1, cv2.LINE_AA)
    return 255 - page if light_on_dark else page


def test_two_genres_with_one_solution_each_are_a_doubt_until_one_is_named():
    both = linked("heyawake/6/6/ddddcb0c00fv12g12g1h1")
    result = photographed(both)
    assert (result.puzzle, result.status, kinds(result)) == (both, "unique", ["genre"])
    assert "Aqre" in result.doubts[0].message
    assert photographed(both, genre="aqre").sure


def test_a_heyawake_with_a_wrong_clue_is_no_sure_aqre():
    result = photographed(linked("heyawake/4/4/rdg10o1221g"))  # it has no solution, and one as an Aqre
    assert result.genre == "aqre"
    assert any(doubt.kind == "genre" and "Heyawake" in doubt.message for doubt in result.doubts)


def test_a_clean_grid_that_no_genre_solves_may_be_of_an_unknown_one():
    result = photographed(draw("norinori", "aaabbb aaabbb accccb dccccc deeeee dddfff"))
    assert result.status == "multiple"
    assert any(doubt.kind == "genre" and "does not know" in doubt.message for doubt in result.doubts)


@pytest.mark.parametrize(("turns", "light_on_dark"), [(1, False), (2, False), (3, True)])
def test_a_grid_without_clues_is_held_upright_by_its_caption(turns, light_on_dark):
    (result,) = roomscan.solve(np.rot90(captioned(puzzle("norinori"), light_on_dark), turns).copy())
    assert (result.puzzle, result.sure) == (puzzle("norinori"), True)


def test_text_that_points_both_ways_is_a_doubt():
    page = captioned(puzzle("norinori"))
    top = round(padded(*printed(puzzle("norinori")), 60)[1].corners[0, 1]) - 5
    page[-top:] = page[:top][::-1, ::-1]
    (result,) = roomscan.solve(page)
    assert kinds(result) == ["frame"]


def test_stars_are_counted_by_the_rules_and_drawn_as_stars(tmp_path):
    (result,) = roomscan.solve(replace(puzzle("star-battle"), stars=None))
    assert (result.puzzle.stars, lists(result.solution)) == (1, label("star-battle")["solution"])
    result.save(tmp_path / "stars.svg")
    outlines = [line.split('"')[1] for line in (tmp_path / "stars.svg").read_text().splitlines() if "<path" in line]
    assert sum(len(outline.split()) == 11 for outline in outlines) == result.puzzle.rows


def no_white_square(puzzle, values):
    for r, c in values:
        square = ((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1))
        if all(values.get(cell) == WHITE for cell in square):
            yield Violation("square", square, "A 2 x 2 square is all white.")


def corridor_rules(puzzle):
    yield Connected(puzzle, WHITE)
    yield from (NotAll(square, WHITE, "no 2 x 2 square is all white") for square in blocks(puzzle, 2, 2))


CORRIDORS = Genre(
    name="corridors",
    title="Corridors",
    secondary=True,
    shading=True,
    clues="room",
    rules=(room_counts, corridor_rules),
    checks=(check.counts_met, no_white_square, check.whites_in_one_area),
    link=Link("corridor"),
    penpa_tags=("corridors",),
)


@pytest.fixture
def toy():
    """A puzzle of a genre that only this file knows. Its black cells touch, and its white ones are connected."""
    names = dict(IDENTITIES)
    register(CORRIDORS)
    yield draw("corridors", "abbc abbb adde ddee", "31.1 .... .... 0.2.")
    del GENRES[CORRIDORS.name]
    IDENTITIES.clear()
    IDENTITIES.update(names)


def test_a_genre_is_one_definition_and_one_registration(toy, tmp_path):
    (solution,) = brute_force(toy)
    for engine in ("backtrack", "sat"):
        assert [result.solution for result in roomscan.solve(toy, engine=engine)] == [solution]
    for text in (to_url(toy), to_pzprv3(toy), to_penpa(toy, solution), json.dumps(to_dict(toy))):
        assert linked(text) == toy

    slip = lists(solution)
    slip[0][0] = BLACK - slip[0][0]
    (checked,) = roomscan.check(json.dumps(to_dict(toy) | {"marks": slip}).encode())
    assert checked.mistakes == ((0, 0),)

    (hinted,) = roomscan.hint(toy, steps=100)
    placed = {cell: value for step in hinted.steps for cell, value in zip(step.cells, step.values, strict=True)}
    blacks = {(r, c) for r, row in enumerate(solution) for c, value in enumerate(row) if value == BLACK}
    assert {cell for cell, value in placed.items() if value == BLACK} == blacks

    cv2.imwrite(str(tmp_path / "page.png"), padded(*printed(toy), 40)[0])
    roomscan.digitise(tmp_path / "page.png", tmp_path / "book")
    record = json.loads((tmp_path / "book" / "puzzles.jsonl").read_text())
    assert (record["genre"], record["solution"], record["url"]) == ("corridors", lists(solution), to_url(toy))
    assert record["difficulty"]

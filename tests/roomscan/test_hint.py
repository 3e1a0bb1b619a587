import json
import re
from dataclasses import replace

import cv2
import pytest

import roomscan
from roomscan.errors import UsageError
from roomscan.jobs.run import run_on_transcript
from roomscan.render.hint import hint_stages, step_by_step
from roomscan.render.pens import ANSWER
from roomscan.render.shapes import caption_of, result_shapes
from roomscan.request import Request
from roomscan.transcript import Transcript
from solver.formats import to_dict
from tests.solver.boards import draw
from tests.support import SAMPLES, run
from vision.draw.shapes import Label
from vision.load import list_pages

HARD_HEYAWAKE = (
    "https://puzz.link/p?heyawake/8/8/ou7hsfbqun5g000bofi181ugh51i2i1g1h"  # the first on page 3 of samples/book.pdf
)


def roles(shapes):
    return {shape.role for shape in shapes}


def texts(shapes, role):
    return [shape.text for shape in shapes if isinstance(shape, Label) and shape.role == role]


def up_to(result, wanted):
    """The result as it is after the first step of which `wanted` holds."""
    count = 1 + next(index for index, step in enumerate(result.steps) if wanted(step))
    return replace(result, steps=result.steps[:count])


@pytest.fixture(scope="module")
def walk():
    return roomscan.hint(SAMPLES / "ayeheya.json", steps=99)[0]


def test_the_json_keeps_its_keys_and_adds_the_stages(walk):
    step = up_to(walk, lambda step: step.lead_up).to_dict()["steps"][-1]
    for part in (step, *step["lead_up"]):
        assert part.keys() >= {"cells", "values", "excluded", "rule", "because", "message", "nudge", "lead_up"}
        assert part["nudge"].keys() == {"cells", "message"}
        assert all(cell in step["cells"] for cell in part["cells"])


def test_a_nudge_gives_no_value_away():
    (nudged,) = roomscan.hint(SAMPLES / "ripple.json", nudge=True)
    (step,) = nudged.steps
    assert step.nudge.message in str(nudged) and step.answer not in str(nudged)
    assert str(nudged).split("\n1. ")[0] == str(replace(nudged, steps=())).split("\nNo further")[0]
    assert roles(result_shapes(nudged)) == {"reason"}
    assert caption_of(nudged).paragraphs == (step.nudge.message,)


def test_only_the_last_stage_shows_the_value():
    (result,) = roomscan.hint(draw("ripple", "aaab", "3..1"))
    nudge, why, answer = hint_stages(result, ANSWER)
    assert [stage.name for stage in (nudge, why, answer)] == ["nudge", "why", "answer"]
    assert "answer" not in roles(nudge.shapes) | roles(why.shapes)
    assert (texts(why.shapes, "letter"), texts(why.shapes, "excluded")) == (["A", "B"], ["1"])
    assert "ruled out" in [meaning for _, meaning in why.caption.key]
    assert (texts(answer.shapes, "answer"), answer.cells) == (["2"], ((0, 2),))


def test_a_supposition_is_drawn_in_a_panel_and_never_on_the_puzzle(walk):
    result = up_to(walk, lambda step: step.rule == "what-if")
    caption, step = caption_of(result), result.steps[-1]
    assert not roles(result_shapes(result)) & {"supposed", "forced", "broken"}
    assert roles(caption.panels[-1].shapes) >= {"supposed", "forced", "broken", "print"}
    assert texts(caption.panels[-1].shapes, "letter") == [letter for letter, _ in step.sketches[-1].labels]
    assert caption.panels[-1].paragraphs[-1].startswith("But then")
    assert "where it breaks" in [meaning for _, meaning in caption.key]


def test_the_text_places_every_letter_and_tells_every_link(walk):
    text = str(walk)
    for part in (part for step in walk.steps for part in (*step.lead_up, step)):
        assert part.message in text and all(sentence in text for sentence in part.chain)
    assert "(B is at row 1, column 4.)" in str(roomscan.hint(draw("ripple", "aaab", "3..1"))[0])
    assert "\n     column " in text


def test_the_saved_picture_has_the_words_and_the_panels(walk, tmp_path):
    result = up_to(walk, lambda step: step.rule == "what-if")
    result.save(tmp_path / "hint.png")
    result.save(tmp_path / "hint.svg")
    picture = cv2.imread(str(tmp_path / "hint.png"))
    below = picture[picture.shape[1] :]
    assert (below == (220, 40, 120)).all(axis=2).any(), "the supposed cell's frame"
    assert "Suppose A is" in (tmp_path / "hint.svg").read_text(encoding="utf-8")


def each_step(result):
    return [replace(result, steps=result.steps[:count]) for count in range(1, len(result.steps) + 1)]


@pytest.fixture(scope="module")
def hard():
    """Its first step is long, and counts the ways to fill rooms."""
    return roomscan.hint(HARD_HEYAWAKE)[0]


def test_where_to_look_tints_just_what_it_names(walk):
    for result in (*each_step(walk), *each_step(roomscan.hint(SAMPLES / "ripple.json", steps=99)[0])):
        nudge = hint_stages(result, ANSWER)[0]
        ((top, bottom, left, right),) = re.findall(
            r"rows? (\d+)(?: to (\d+))?, columns? (\d+)(?: to (\d+))?", *nudge.words
        )
        rows, cols = range(int(top) - 1, int(bottom or top)), range(int(left) - 1, int(right or left))
        tinted = {shape.points[0][::-1] for shape in nudge.shapes if shape.role == "reason"}
        if "the room that spans" in nudge.words[0]:
            assert tinted in map(set, result.puzzle.room_cells)
            assert ({r for r, _ in tinted}, {c for _, c in tinted}) == (set(rows), set(cols))
        else:
            black = {cell for step in result.steps[:-1] for cell, value in step.placed.items() if value == 1}
            shaded = black if result.genre == "ayeheya" else set()
            assert tinted == {(r, c) for r in rows for c in cols} - shaded


def test_the_key_shows_no_digit_that_could_be_taken_for_the_answer():
    (result,) = roomscan.hint(draw("ripple", "aaab", "3..1"))
    samples = {meaning: sample for sample, meaning in hint_stages(result, ANSWER)[1].caption.key}
    assert result.steps[0].values == (2,)
    assert texts(samples["ruled out"], "excluded") == ["n"]


def test_the_ways_that_a_sentence_counts_are_all_shown(hard):
    counting = [stage for stage in hint_stages(hard, ANSWER) if " ways." in " ".join(stage.words)]
    assert max(len(stage.ways) for stage in counting) == 18
    for stage in counting:
        words = " ".join(stage.words)
        needed, count = map(int, re.search(r"needs (\d+) more .* there are (\d+) ways", words).groups())
        struck = re.findall(r"Ways? (\d+)(?: (?:to|and) (\d+))? would", words)
        assert [way.number for way in stage.ways] == list(range(1, count + 1))
        assert len({way.black for way in stage.ways}) == count
        assert all(len(way.black) == needed and way.black < way.area for way in stage.ways)
        flawed = [number for first, last in struck for number in range(int(first), int(last or first) + 1)]
        assert [way.number for way in stage.ways if way.flawed] == flawed
    assert "way 18" in str(hard)
    assert any("13" in texts(panel.shapes, "way") for panel in caption_of(hard).panels)


def test_the_stages_of_a_step_share_their_view(hard):
    stages = hint_stages(hard, ANSWER)
    assert len(stages) > 20 and {stage.focus for stage in stages} == {((0, 0), (7, 7))}


def test_a_walk_has_a_page_for_each_step(walk):
    pages = step_by_step([walk])
    assert len(pages) == len(walk.steps) > 1
    for number, ((page,), step) in enumerate(zip(pages, walk.steps, strict=True), 1):
        words = caption_of(page).paragraphs[0]
        assert words.startswith(f"Step {number}. ") and words.endswith(step.answer)


def test_the_command_binds_a_walk_into_a_pdf(tmp_path):
    puzzle = tmp_path / "puzzle.json"
    puzzle.write_text(json.dumps(to_dict(draw("ripple", "aab#ccd", "..1...1"))))
    run("hint", puzzle, "--steps", "99", "-o", tmp_path / "walk.pdf")
    assert len(list_pages(tmp_path / "walk.pdf", "PDF")) == 4


def test_a_hint_about_a_cell_leads_there(walk):
    (row, col), puzzle = walk.steps[-3].cells[0], Transcript(walk.puzzle)
    steps = run_on_transcript(puzzle, Request("hint", steps=99, cell=(row, col))).steps
    assert steps[-1].placed[row, col] == walk.solution[row][col]
    assert len(steps) < len(walk.steps) - 2
    with pytest.raises(UsageError, match="no cell at row 100, column 1"):
        run_on_transcript(puzzle, Request("hint", cell=(99, 0)))

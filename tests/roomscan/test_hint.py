from dataclasses import replace

import cv2
import pytest

import roomscan
from roomscan.render.hint import hint_stages
from roomscan.render.pens import ANSWER
from roomscan.render.shapes import caption_of, result_shapes
from tests.solver.boards import draw
from tests.support import SAMPLES
from vision.draw.shapes import Label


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
    assert (texts(answer.shapes, "answer"), answer.focus) == (["2"], ((0, 2),))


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

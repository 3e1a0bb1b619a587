"""The viewfinder's call, frame by frame, on simulated frames."""

import json

import numpy as np
import pytest

import roomscan
from roomscan.errors import UsageError
from roomscan.request import Request
from roomscan.web.calls import to_json
from roomscan.web.live import answer_frame
from tests.live.films import TWINS, Shot, printed, sample
from tests.web.support import answer_digits, truth

RIPPLE, HEYAWAKE = sample("ripple"), sample("heyawake")


class Viewfinder:
    """Does the page's part: it sends back the memory, and the frame that it was asked to hold."""

    def __init__(self, job="solve"):
        self.job, self.memory, self.spare, self.photos = job, "", None, []

    def show(self, page, **how):
        frame = Shot(page, **how).frame()
        body = frame if self.spare is None else np.vstack([frame, self.spare])
        query = {"job": self.job, "memory": self.memory, "spare": str(self.spare is not None)}
        answer = answer_frame(body, query, Request())
        self.memory, self.spare = answer["memory"], {"this": frame, "same": self.spare, None: None}[answer["hold"]]
        self.photos += [answer["photo"]] if answer["photo"] else []
        return json.loads(to_json(answer, lambda _: "a picture"))


def says(answer):
    return (answer["grids"][0] if answer["grids"] else answer)["status"]["headline"]


def digits(grid):
    return [shape["text"] for shape in grid["overlay"] or () if "text" in shape]


def with_spot(page, cell, colour, radius):
    """`page` is the Ripple Effect."""
    corners, size = np.array(truth("ripple")["corners"]), truth("ripple")["rows"]
    down, across = (np.array(cell) + 0.5) / size
    x, y = np.array([(1 - down) * (1 - across), (1 - down) * across, down * across, down * (1 - across)]) @ corners
    rows, cols = np.ogrid[: page.shape[0], : page.shape[1]]
    return np.where((np.hypot(cols - x, rows - y) < radius)[..., None], np.uint8(colour), page)


@pytest.mark.parametrize(
    ("page", "how", "headline"),
    [
        (np.full_like(RIPPLE, 200), {}, "Looking for a puzzle"),
        (np.full_like(RIPPLE, 10), {}, "Too dark"),
        (RIPPLE, {"zoom": 0.25}, "Too far"),
        (RIPPLE, {"shift": (200, 0)}, "Cut off"),
        (HEYAWAKE, {"blur": 4}, "Blurred"),
        (RIPPLE, {"glare": (400, 400)}, "Glare"),
        (RIPPLE, {"glare": (500, 500), "glare_radius": 220}, "Glare"),
        (with_spot(RIPPLE, (3, 3), (90, 110, 160), 90), {}, "Covered"),
    ],
    ids=["blank", "dark", "far", "cut", "blurred", "glare", "much glare", "finger"],
)
def test_what_is_in_the_way_is_named_and_nothing_is_taken_while_it_stays(page, how, headline):
    viewfinder = Viewfinder()
    for _ in range(2):
        answer = viewfinder.show(page, **how)
        assert says(answer) == headline
        assert not answer["photo"] and not any(grid["overlay"] for grid in answer["grids"])


def test_a_sure_reading_is_taken_at_once_and_only_once():
    viewfinder = Viewfinder()
    first = viewfinder.show(RIPPLE)
    assert says(first) == "Solved" and digits(first["grids"][0]) == answer_digits("ripple")
    assert first["photo"]["puzzles"][0]["solution"] == truth("ripple")["solution"]
    assert np.abs(first["grids"][0]["corners"] - Shot(RIPPLE).place(truth("ripple")["corners"])).max() < 3
    for how in {"angle": 5, "zoom": 0.8}, {"glare": (400, 400)}:
        later = viewfinder.show(RIPPLE, **how)
        assert says(later) == "Solved" and digits(later["grids"][0]) == answer_digits("ripple")
    assert len(viewfinder.photos) == 1


@pytest.mark.slow
def test_another_puzzle_gets_its_own_photo_and_never_the_old_solution():
    viewfinder = Viewfinder()
    viewfinder.show(RIPPLE)
    assert viewfinder.show(sample("suguru"), glare=(450, 450))["grids"][0]["overlay"] is None
    (grid,) = viewfinder.show(sample("suguru"))["grids"]
    assert (digits(grid), grid["photo"]) == (answer_digits("suguru"), 1)
    assert viewfinder.show(RIPPLE)["grids"][0]["photo"] == 0
    assert len(viewfinder.photos) == 2


@pytest.mark.slow
def test_a_reading_with_doubts_is_taken_when_two_frames_agree_and_keeps_them():
    viewfinder, page = Viewfinder(), sample("ayeheya")  # its genre is in doubt in any picture
    viewfinder.show(HEYAWAKE, blur=4)
    assert says(viewfinder.show(page, zoom=1.1)) == "Hold still" and not viewfinder.photos
    answer = viewfinder.show(page, zoom=1.15, angle=2)
    assert answer["photo"]["puzzles"][0]["doubts"] and answer["grids"][0]["status"]["tone"] == "warn"


@pytest.mark.parametrize("name", ["ripple", pytest.param("heyawake", marks=pytest.mark.slow)])
def test_one_frame_settles_what_glare_hides_in_another(name):
    viewfinder = Viewfinder()
    assert says(viewfinder.show(sample(name), glare=(400, 400))) == "Glare"
    assert says(viewfinder.show(sample(name), glare=(420, 410))) == "Glare"
    moved = {"glare": (600, 650), "angle": 4, "zoom": 1.05}
    assert says(Viewfinder().show(sample(name), **moved)) == "Glare"
    assert says(viewfinder.show(sample(name), **moved)) == "Solved"
    (kept,) = roomscan.solve(viewfinder.photos[0]["picture"]["src"].pixels)
    assert kept.sure and kept.to_dict()["solution"] == truth(name)["solution"]


@pytest.mark.slow
def test_a_frame_of_another_puzzle_of_the_same_size_settles_nothing():
    viewfinder, (one, other) = Viewfinder(), map(printed, TWINS)
    assert says(viewfinder.show(one, glare=(300, 300))) == "Glare"
    assert says(viewfinder.show(other, glare=(600, 600))) == "Glare"
    assert says(viewfinder.show(other, glare=(300, 300))) == "Solved"
    assert [photo["puzzles"][0]["url"] for photo in viewfinder.photos] == [TWINS[1]]


@pytest.mark.slow
def test_the_picture_waits_a_little_for_the_other_puzzles_in_view():
    both = np.vstack([RIPPLE[150:950, :880], sample("suguru")[100:900, :880]])
    viewfinder = Viewfinder()
    for _ in range(2):
        assert not viewfinder.show(both, zoom=0.75, shift=(0, 20), glare=(450, 1250))["photo"]
    answer = viewfinder.show(both, zoom=0.75, shift=(0, 20), glare=(450, 1250))
    assert [grid["status"]["headline"] for grid in answer["grids"]] == ["Solved", "Glare"]
    assert len(answer["photo"]["puzzles"]) == 2


@pytest.mark.parametrize("job", ["hint", pytest.param("check", marks=pytest.mark.slow)])
def test_hint_and_check_get_the_marks_and_nothing_of_the_solution(job):
    viewfinder = Viewfinder(job)
    answers = [viewfinder.show(sample("ripple-filled"), angle=angle) for angle in (0, 2)]
    assert all(says(answer) == "Hold still" and answer["grids"][0]["overlay"] is None for answer in answers)
    (puzzle,) = viewfinder.photos[0]["puzzles"]
    assert puzzle["solution"] is None and len(puzzle["mistakes"]) == 1


@pytest.mark.parametrize(
    ("body", "query", "word"),
    [
        (b"a file", {}, "raw pixels"),
        (RIPPLE[:9], {"spare": "true"}, "raw pixels"),
        (RIPPLE[:8], {"job": "read"}, "job takes"),
        (RIPPLE[:8], {"memory": '{"last": [1]}'}, "memory takes"),
    ],
    ids=["file", "odd", "job", "memory"],
)
def test_a_bad_call_is_refused_in_plain_words(body, query, word):
    with pytest.raises(UsageError, match=word):
        answer_frame(body, query, Request())

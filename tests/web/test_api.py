"""The JSON API, as a script would use it."""

import base64
import io
import json

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from tests.web.pictures import as_file
from tests.web.support import SAMPLES, cells, marks_of, truth, typed


def shown(data_url):
    return Image.open(io.BytesIO(base64.b64decode(data_url.removeprefix("data:image/jpeg;base64,"))))


def test_a_photo_gives_its_solution_and_its_place(client):
    answer = client.post("/api/solve", content=(SAMPLES / "heyawake.jpg").read_bytes()).json()
    [puzzle], expected = answer["puzzles"], truth("heyawake")
    assert (answer["error"], puzzle["solution"]) == (None, expected["solution"])
    assert np.shape(puzzle["place"]["mesh"]) == (expected["rows"] + 1, expected["cols"] + 1, 2)
    width, height = shown(puzzle["place"]["crop"]).size
    assert width * (expected["rows"] + 1) == height * (expected["cols"] + 1)
    assert len(puzzle["overlay"]) == len(cells(expected["solution"], bool))


def test_a_heic_without_a_grid_still_comes_back_as_a_picture(client):
    pillow_heif.from_pillow(Image.new("RGB", (96, 64), "white")).save(file := io.BytesIO())
    response = client.post("/api/solve", content=file.getvalue())
    assert (response.status_code, response.json()["error"]["code"]) == (422, "no-puzzle")
    assert shown(response.json()["picture"]["src"]).size == (96, 64)


def test_the_picture_keeps_its_colour_profile(client):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    answer = client.post("/api/solve", content=as_file(Image.new("RGB", (64, 64)), icc_profile=profile)).json()
    assert shown(answer["picture"]["src"]).info["icc_profile"] == profile


def test_a_pdf_is_read_a_page_at_a_time(client):
    first, second = (Image.new("RGB", size, "white") for size in ((60, 60), (400, 20)))
    pdf = as_file(first, "PDF", save_all=True, append_images=[second])
    answer = client.post("/api/solve?page=2", content=pdf).json()
    assert (answer["pages"], answer["picture"]["width"] // answer["picture"]["height"]) == (2, 20)
    assert client.post("/api/solve?page=3", content=pdf).status_code == 404


@pytest.mark.parametrize("job", ["hint", "check"])
def test_hint_and_check_hold_no_solution(client, job):
    [puzzle] = client.post(f"/api/{job}", json=typed("ripple")).json()["puzzles"]
    digits = [shape for shape in puzzle["board"] if shape.get("text", "").isdigit()]
    placed = sum(len(step["cells"]) for step in puzzle.get("steps", []))
    assert (puzzle["solution"], puzzle["settled"]) == (None, None)
    assert len(digits) == len(cells(puzzle["clues"], bool)) + placed


def test_a_mark_that_was_unclear_stays_unjudged_after_a_correction(client):
    r, c = cells(truth("ripple")["clues"], lambda clue: clue is None)[0]
    doubt = {"cells": [[r, c]], "message": "the mark is unclear", "kind": "mark"}
    read = typed("ripple", marks=marks_of("ripple", wrong=[(r, c)]), doubts=[doubt])

    def again(job, **changes):
        return client.post(f"/api/{job}", json=read | changes).json()["puzzles"][0]

    assert (again("check")["mistakes"], again("check")["doubts"]) == ([], read["doubts"])
    assert again("check", doubts=[])["mistakes"] == [[r, c]]
    assert again("solve")["doubts"] == []


def test_a_check_reveals_only_the_wrong_or_missing_cells_asked_for(client):
    right, wrong, other, missing = cells(truth("ripple")["clues"], lambda clue: clue is None)[:4]
    body = typed("ripple", marks=marks_of("ripple", wrong=[wrong, other], blank=[missing]))

    def shown(*asked, **more):
        query = {"show": ",".join(str(number) for cell in asked for number in cell), **more}
        [puzzle] = client.post("/api/check", params=query, json=body).json()["puzzles"]
        assert puzzle["solution"] is None
        return [tuple(one["cell"]) for one in puzzle["shown"]]

    assert shown(right, other, (99, 99)) == [other]
    assert shown(other, show_next=True) == [other, wrong]
    assert shown(other, wrong, show_next=True) == [other, wrong, missing]


OPEN = {"genre": "heyawake", "rooms": [[0] * 4] * 4, "clues": [[None] * 4] * 4, "marks": [[0] * 4] * 4}
DOUBT = {"cells": [], "message": "a border is faint", "kind": "edge"}


@pytest.mark.parametrize(
    ("job", "body", "tone", "headline"),
    [
        ("check", typed("heyawake", marks=marks_of("heyawake")), "good", "All correct"),
        ("check", typed("heyawake", marks=marks_of("heyawake"), doubts=[DOUBT]), "warn", "Not sure yet"),
        ("check", typed("heyawake"), "warn", "No marks found"),
        ("check", OPEN, "warn", "Cannot tell"),
        ("hint", OPEN, "warn", "Cannot tell"),
        ("hint", typed("heyawake", marks=marks_of("heyawake", wrong=[(0, 0)])), "bad", "A mistake"),
        ("solve", typed("heyawake", doubts=[DOUBT]), "warn", "Solved, with 1 doubt"),
    ],
)
def test_only_a_sure_result_is_called_good(client, job, body, tone, headline):
    summary = client.post(f"/api/{job}", json=body).json()["puzzles"][0]["summary"]
    assert (summary["tone"], summary["headline"]) == (tone, headline)


def test_notes_of_another_shape_are_ignored(client):
    body = typed("ripple", doubts=[{"cells": [[99, 0]], "message": "far off"}, 5], repairs="none")
    [puzzle] = client.post("/api/solve", json=body).json()["puzzles"]
    assert (puzzle["status"], puzzle["doubts"], puzzle["repairs"]) == ("unique", [], [])


def test_any_caption_comes_back_as_it_went(client):
    label = "問 3 \ud800"
    body = json.dumps(typed("ripple", label=label))
    assert client.post("/api/solve", content=body).json()["puzzles"][0]["label"] == label


def test_a_body_is_never_taken_for_a_path(client):
    path = str(SAMPLES / "ripple.json")
    assert client.post("/api/solve", content=path).json()["error"]["code"] == "malformed"
    blank = as_file(Image.new("RGB", (8, 8)), "PNG")
    assert client.post("/api/solve", params={"puzzle": path}, content=blank).json()["error"]["code"] == "malformed"


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/api/solve", b"", 422, "empty"),
        ("/api/solve", b"\xff\xd8\xff\xe0 cut off", 422, "unreadable"),
        ("/api/solve", b'{"genre": "ripple"}', 422, "malformed"),
        ("/api/solve?genre=chess", b"{}", 400, "usage"),
        ("/api/solve?page=0", b"{}", 400, "usage"),
        ("/api/hint?steps=0", b"{}", 400, "usage"),
        ("/api/solve?corners=1,2,3&rows=5&cols=5", b"{}", 400, "usage"),
        ("/api/solve?corners=0,0,0,99,99,99,99,0&rows=5&cols=5", b"{}", 400, "usage"),
        ("/api/check?show=1,x", b"{}", 400, "usage"),
        ("/api/size?corners=0,0,9,0,9,9,0,9", b"{}", 422, "malformed"),
        ("/api/size?corners=0,0,9,0,9,9,0,nan", as_file(Image.new("RGB", (8, 8)), "PNG"), 400, "usage"),
        ("/api/digitise", b"{}", 400, "usage"),
        ("/api/solve?shape=2,2,3", b"{}", 400, "usage"),
        ("/api/check?final=perhaps", b"{}", 400, "usage"),
        ("/api/collection/1", b"{}", 404, "not-found"),
    ],
)
def test_bad_requests_are_explained(client, path, body, status, code):
    response = client.post(path, content=body)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)


def test_raw_pixels_are_read_like_a_file(client):
    pixels = np.asarray(Image.open(SAMPLES / "ripple.jpg").reduce(2))[..., ::-1]
    answer = client.post("/api/solve", params={"shape": ",".join(map(str, pixels.shape))}, content=pixels.tobytes())
    assert answer.json()["puzzles"][0]["solution"] == truth("ripple")["solution"]

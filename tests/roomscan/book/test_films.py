"""A film or an animation of a book's pages. All here are simulated."""

import shutil
import struct
import subprocess
from itertools import pairwise

import cv2
import numpy as np
import pytest
from PIL import Image

import roomscan
from roomscan.book.run import Order, run_book
from roomscan.request import Request
from tests.roomscan.book.support import lines, puzzle_in, small, spread
from training.simulator.films import film_frames, write_film
from vision.load import Page, film
from vision.page.stills import find_stills

SIZE, RATE = (800, 450), 10
PUZZLES = [small("suguru" if seed % 2 else "ripple", seed) for seed in range(6)]


def filmed(path, rests, pause=0, change=lambda frame: frame, size=SIZE):
    pages = [spread([one]) for one in PUZZLES]
    spreads = list(zip(pages[::2], pages[1::2], strict=True))[: len(rests)]
    return write_film(path, map(change, film_frames(spreads, rests, SIZE, RATE, 0, pause)), size, RATE)


def read(summary):
    return [(puzzle_in(line), line["page"]) for line in summary.entries()]


def expected(spreads):
    return [(one, index // 2 + 1) for index, one in enumerate(PUZZLES[: 2 * spreads])]


@pytest.fixture(scope="module")
def steady(tmp_path_factory):
    return filmed(tmp_path_factory.mktemp("film") / "IMG_1.mp4", [0.9, 0.9, 0.9])


def test_a_stopped_film_goes_on_and_gives_each_spread_once(steady, tmp_path):
    told = []

    def stop_late(done, total, unit="page"):
        if unit == "second" and done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_book([steady.parent], tmp_path, Request("read"), Order(), stop_late)
    summary = run_book([steady.parent], tmp_path, Request("read"), Order(), lambda *progress: told.append(progress))
    assert (read(summary), summary.pages, summary.review) == (expected(3), 3, ())
    assert (told[0][1:], told[-1]) == ((4, "second"), (3, 3))
    told.clear()
    run_book([steady.parent], tmp_path, Request("read"), Order(title="Again"), lambda *progress: told.append(progress))
    assert not told


@pytest.mark.slow
def test_scanning_goes_on_from_a_rest_with_the_same_stills(steady):
    source = film.Film(Page(steady, film.FILM))
    whole = list(find_stills(source.frames()))
    assert [still.fleeting for still in whole] == [False] * 3
    assert list(find_stills(source.frames(whole[2].start))) == whole[2:]


@pytest.mark.slow
def test_a_page_that_is_held_half_turned_is_no_spread(tmp_path):
    summary = roomscan.digitise(filmed(tmp_path / "a.mp4", [0.9, 0.9, 0.9], pause=0.6), tmp_path / "out")
    assert (read(summary), summary.review) == (expected(3), ())


@pytest.mark.slow
def test_a_spread_that_went_by_too_fast_is_an_item_with_its_time(tmp_path):
    blurs = iter([1] * 11 + [25] * 11 + [1] * 11)
    path = filmed(tmp_path / "a.mp4", [1.1, 0, 1.1], change=lambda frame: cv2.blur(frame, (next(blurs), 1)))
    summary = roomscan.digitise(path, tmp_path / "out", timeout=2)
    assert [one for one in read(summary) if one[1] != 2] == [one for one in expected(3) if one[1] != 2]
    assert [line[:36] for line in summary.review] == ["A spread in the film (a.mp4, at 0:01"]


def test_a_film_is_turned_as_a_player_shows_it(tmp_path):
    path = filmed(tmp_path / "a.mp4", [0.5], change=lambda frame: np.rot90(frame).copy(), size=SIZE[::-1])
    data, one = bytearray(path.read_bytes()), 1 << 16
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, 0, one, 0, -one, 0)  # the track's matrix
    path.write_bytes(data)
    upright, turned = (
        next(film.Film(Page(own, film.FILM)).frames()) for own in (filmed(tmp_path / "b.mp4", [0.5]), path)
    )
    assert cv2.absdiff(upright.picture, turned.picture).mean() < 5


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs the ffmpeg program to encode a film")
@pytest.mark.parametrize(("codec", "name"), [("libx264", "a.mp4"), ("libx265", "a.MOV"), ("libvpx-vp9", "a.webm")])
def test_a_phones_codecs_are_read(steady, tmp_path, codec, name):
    subprocess.run(
        ["ffmpeg", "-v", "quiet", "-i", steady, "-c:v", codec, tmp_path / name], check=True, capture_output=True
    )
    assert read(roomscan.digitise(tmp_path / name, tmp_path / "out")) == expected(3)


@pytest.mark.slow
def test_an_animation_gives_a_page_for_each_of_its_pictures(tmp_path):
    first, *others = (Image.fromarray(spread(pair)) for pair in list(pairwise(PUZZLES))[:4:2])
    first.save(tmp_path / "pages.gif", save_all=True, append_images=others, duration=100)
    summary = roomscan.digitise(tmp_path / "pages.gif", tmp_path / "out")
    assert (read(summary), summary.review) == (expected(2), ())
    assert lines(tmp_path / "out") == summary.entries()


def test_a_damaged_or_overlong_film_is_named_with_its_remedy(steady, tmp_path, monkeypatch, capfd):
    (tmp_path / "torn.mp4").write_bytes(steady.read_bytes()[:5000])
    monkeypatch.setattr(film, "MOST_MINUTES", 0.01)
    summary = roomscan.digitise([tmp_path / "torn.mp4", steady], tmp_path / "out")
    assert [message.split("; ")[1] for _, message in summary.failures] == [
        "copy it again, or save it as H.264",
        "cut it into parts",
    ]
    assert capfd.readouterr().err == ""

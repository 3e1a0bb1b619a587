"""Each function of the bridge, run in the browser, gives what the real `cv2` gives for the reader's own calls."""

import base64
import copy
import pickle
import sys
from collections import defaultdict
from functools import partial

import cv2
import numpy as np
import pytest

import roomscan
from roomscan.pipeline import load_picture_stages
from tests.app.support import phone
from tests.app.test_imports import bridged_functions
from tests.web.support import SAMPLES
from vision import network

pytestmark = pytest.mark.slow
CALLS_OF_A_KIND = 2
# Rounding differs without SIMD, so a level of eight bits may be off by one.
LEVELS, RELATIVE = 1, 2e-3
REPLAY = """async ([source, base64]) => {
    window.python ??= await (await import("./static/app/python.js")).startPython();
    python.runPython(source);
    return python.globals.get("replay")(base64);
}"""
IN_PYTHON = """
import base64, pickle, cv2
from vision import network

def replay(text):
    name, calls = pickle.loads(base64.b64decode(text))
    function = network.infer if name == "infer" else getattr(cv2, name)
    return base64.b64encode(pickle.dumps([function(*args, **keywords) for args, keywords in calls], 5)).decode()
"""
NAMES = [*bridged_functions(), "infer"]


def kind_of(value):
    """What may send a call down another path: an array's type and channels, or one of OpenCV's flags."""
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.ndim, value.shape[2:] if value.ndim == 3 else None
    return value if isinstance(value, int) and value in range(9) else type(value)


def rare_calls():
    """Those that no sample leads to."""
    noise = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)
    grey, quad = noise[..., 0].copy(), np.array([[3, 4], [30, 2], [33, 25], [5, 22]], np.int32)
    cv2.transpose(noise)
    cv2.flip(noise, -1)
    cv2.multiply(noise, cv2.merge([grey] * 3), scale=1 / 255)
    cv2.Sobel(grey.astype(np.float32), cv2.CV_32F, 1, 0, ksize=1)
    cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 15, 14)
    cv2.warpPerspective(noise, np.array([[1, 0.1, 2], [0, 1, 3], [0.001, 0, 1]]), (20, 25), borderMode=1)
    cv2.fillConvexPoly(np.zeros_like(grey), quad, 255)
    cv2.fillPoly(np.zeros_like(grey), [quad], (1,))
    cv2.boxPoints(cv2.minAreaRect(quad))
    cv2.boundingRect((grey > 250).astype(np.uint8))
    cv2.boundingRect(np.zeros_like(grey))
    cv2.findContours(np.zeros((5, 5, 1), np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    cv2.findHomography(np.zeros((4, 2)), np.zeros((4, 2)))
    cv2.getRectSubPix(grey.astype(np.float32), (9, 9), (10.5, 12.25))
    cv2.moments(grey.astype(np.float32))
    cv2.transform(quad.reshape(2, 2, 2).astype(np.float32), np.array([[2.0, 0, 1], [0, 3, 1]]))
    cv2.pointPolygonTest(quad, (10.0, 10.0), False)
    cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


@pytest.fixture(scope="module")
def recorded():
    """For each function, a few calls of each kind: their arguments and keywords, and what the real one gave."""
    calls = defaultdict(lambda: defaultdict(list))

    def record(name, function, *args, **keywords):
        given = copy.deepcopy((args, keywords))
        result = function(*args, **keywords)
        kind = repr([args[0] if name == "infer" else None, *map(kind_of, (*args, *keywords.values())), *keywords])
        if len(calls[name][kind]) < CALLS_OF_A_KIND:
            calls[name][kind].append((given, copy.deepcopy(result)))
        return result

    load_picture_stages()
    with pytest.MonkeyPatch.context() as patch:
        for name in bridged_functions():
            patch.setattr(cv2, name, partial(record, name, getattr(cv2, name)))
        infer = network.infer
        for module in [one for one in list(sys.modules.values()) if getattr(one, "__dict__", {}).get("infer") is infer]:
            patch.setattr(module, "infer", partial(record, "infer", infer))
        for name in ("ripple-filled", "heyawake-filled"):
            roomscan.check(cv2.imread(str(SAMPLES / f"{name}.jpg")))
        rare_calls()
    return {name: [call for some in kinds.values() for call in some] for name, kinds in calls.items()}


@pytest.fixture(scope="module")
def replay(browser, app_url):
    with phone(browser) as visitor:
        visitor.page.goto(f"{app_url}icons/")  # any page of the host that starts no engine of its own
        visitor.page.evaluate("history.replaceState(null, '', '..')")

        def in_the_browser(name, calls):
            text = base64.b64encode(pickle.dumps((name, calls), 5)).decode()
            return pickle.loads(base64.b64decode(visitor.page.evaluate(REPLAY, [IN_PYTHON, text])))

        yield in_the_browser


def assert_alike(found, expected):
    if isinstance(expected, dict):
        assert found.keys() == expected.keys()
        assert_alike([found[key] for key in expected], list(expected.values()))
    elif isinstance(expected, tuple | list):
        assert len(found) == len(expected)
        for pair in zip(found, expected, strict=True):
            assert_alike(*pair)
    elif isinstance(expected, np.ndarray):
        assert (found.shape, found.dtype, found.flags.writeable) == (expected.shape, expected.dtype, True)
        if expected.dtype.kind == "f":
            slack = RELATIVE * np.abs(np.nan_to_num(expected)).max()
        else:
            slack = LEVELS if len(np.unique(expected)) > 2 and expected.dtype == np.uint8 else 0
        np.testing.assert_allclose(found.astype(float), expected.astype(float), rtol=0, atol=slack)
    else:
        assert type(found) is type(expected)
        assert expected is None or found == pytest.approx(expected, rel=RELATIVE, abs=1e-6)


@pytest.mark.parametrize("name", NAMES)
def test_a_function_gives_what_opencv_gives(name, recorded, replay):
    assert name in recorded, "nothing calls it; add a call to rare_calls, or take it out of the bridge"
    calls, expected = zip(*recorded[name], strict=True)
    assert_alike(replay(name, calls), expected)

"""Carry one call to OpenCV.js and its results back. The other half is `web/static/app/opencv.js`.

Each crossing between Python and JavaScript is slow, so a call makes only two, however many arrays it has.
"""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import _opencv  # type: ignore[import-not-found]  # from JavaScript
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
DEPTHS = tuple(map(np.dtype, ("u1", "i1", "u2", "i2", "i4", "f4", "f8")))  # in the order of CV_8U to CV_64F
OUT = {"out": "Mat"}  # stands where OpenCV writes an array
OUT_LIST = {"out": "MatVector"}  # and where it writes a list of them


class error(Exception):
    """OpenCV refused its arguments."""


class InOut(NamedTuple):
    """An array that OpenCV draws on."""

    array: Array


class Arrays(NamedTuple):
    """A list of arrays as one argument."""

    arrays: Sequence[Array]


def call(name: str, *arguments: Any) -> list[Any]:
    """The function's return value, then each array that it wrote. An empty array is None, as in `cv2`."""
    inputs: list[Array] = []
    described = [_describe(argument, inputs) for argument in arguments]
    reply = json.loads(_opencv.run(name, json.dumps(described, default=lambda number: number.item()), *inputs))
    if "failure" in reply:
        raise error(f"{name}: {reply['failure']}")
    memory = np.empty(reply["bytes"], np.uint8)
    if reply["bytes"]:
        _opencv.collect(memory)
    return [_restore(result, memory) for result in reply["results"]]


def _describe(argument: Any, inputs: list[Array]) -> Any:
    if isinstance(argument, InOut):
        return _describe(argument.array, inputs) | {"written": True}
    if isinstance(argument, Arrays):
        return {"mats": [_describe(array, inputs) for array in argument.arrays]}
    if not isinstance(argument, np.ndarray):
        return argument
    array = np.ascontiguousarray(np.atleast_2d(argument), np.int32 if argument.dtype == np.int64 else None)
    if array.dtype not in DEPTHS or array.ndim > 3:
        raise error(f"an array of {array.dtype} in shape {array.shape} is not supported")
    inputs.append(array)
    return {"mat": [*array.shape[:2], math.prod(array.shape[2:]), DEPTHS.index(array.dtype)]}


def _restore(result: dict[str, Any], memory: Array) -> Any:
    if "mats" in result:
        return tuple(_restore(one, memory) for one in result["mats"])
    if "mat" not in result:
        return result.get("value")
    rows, cols, channels, depth = result["mat"]
    shape = (rows, cols) if channels == 1 else (rows, cols, channels)
    return np.ndarray(shape, DEPTHS[depth], memory, result["offset"]) if rows * cols else None

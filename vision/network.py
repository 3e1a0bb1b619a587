"""Run the small networks that ship in `models/`."""

from __future__ import annotations

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array

MODELS = Path(__file__).parent / "models"
_lock = threading.Lock()  # a cv2.dnn.Net keeps its input between calls, so threads must take turns


@cache
def _load(name: str) -> cv2.dnn.Net:
    # From bytes, because OpenCV cannot open a path outside the local code page on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))


def preload(names: tuple[str, ...]) -> None:
    with _lock:
        for name in names:
            _load(name)


def infer(name: str, batch: Array) -> Array:
    """The raw outputs of the named network for one batch."""
    with _lock:
        net = _load(name)
        net.setInput(np.ascontiguousarray(batch, np.float32))
        return np.array(net.forward())


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))


def against_best(scores: Array, most: float) -> Array:
    """How far each choice along the last axis lies behind the best, by `most` at most."""
    return np.asarray(np.maximum(scores - scores.max(-1, keepdims=True), -most))

"""`cv2.dnn` over ONNX Runtime, whose WebAssembly uses SIMD where that of OpenCV.js does not."""

from __future__ import annotations

import json
from collections.abc import Sequence

import _networks  # type: ignore[import-not-found]  # web/static/app/networks.js
import numpy as np

from .crossing import Array


class Net:
    def __init__(self, model: Array) -> None:
        self._network = _networks.load(model)
        self._inputs: dict[str, Array] = {}

    def setInput(self, blob: Array, name: str = "") -> None:
        self._inputs[name or self._network.inputs[0]] = np.ascontiguousarray(blob, np.float32)

    def getUnconnectedOutLayersNames(self) -> tuple[str, ...]:
        return tuple(self._network.outputs)

    def forward(self, names: Sequence[str] | None = None) -> Array | tuple[Array, ...]:
        if names is None:
            return self.forward(self.getUnconnectedOutLayersNames()[:1])[0]
        order = {"inputs": [(name, blob.shape) for name, blob in self._inputs.items()], "outputs": list(names)}
        shapes = json.loads(self._network.run(json.dumps(order), *self._inputs.values()))
        outputs = tuple(np.empty(shape, np.float32) for shape in shapes)
        self._network.collect(*outputs)
        return outputs


def readNetFromONNX(buffer: Array) -> Net:
    return Net(buffer)

"""Writes the network as the ONNX graph that onnxruntime takes.

A model's file holds only numbers, since a graph from a file would be a program.
"""

from functools import partialmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyground.games.inputs import InputSpec
from plyground.models.network import onnx_writer
from plyground.models.network.architecture import RANK_ANCHORS, Shape, forward, layers


def unpacked(spec: InputSpec, shape: Shape, weights: bytes) -> dict[str, list[NDArray[np.float32]]]:
    """Each layer's kernel and biases."""
    rest, found = np.frombuffer(weights, "<f2").astype(np.float32), {}
    for name, layer in layers(spec, shape).items():
        kernel, biases, rest = np.split(rest, [layer.size - layer.outputs, layer.size])
        found[name] = [kernel.reshape(layer.kernel), biases]
    return found


class Graph:
    """An ONNX graph, built by `Operations` on names. Its inputs are `planes` and `scalars`."""

    def __init__(self, spec: InputSpec, shape: Shape, weights: bytes) -> None:
        self._spec, self._weights = spec, unpacked(spec, shape, weights)
        self._parts: list[bytes] = []
        self._output = forward(self, spec, shape, "planes", "scalars")

    def model(self, outputs: list[str] | None = None) -> bytes:
        """The file of the network, or of its part up to `outputs`, which are stacks of planes."""
        spec = self._spec
        inputs = {
            "planes": [spec.planes, spec.rows, spec.cols],
            "scalars": [spec.scalars + len(RANK_ANCHORS), 1, 1],
        }
        shapes = dict.fromkeys(outputs, (None,) * 3) if outputs else {self._output: (None,)}
        return onnx_writer.model(self._parts, inputs, shapes)

    def layer(self, name: str, x: str) -> str:
        kernel, biases = self._weights[name]
        pads = [kernel.shape[-1] // 2] * 4
        return self._node("Conv", x, self._constant(kernel), self._constant(biases), pads=pads)

    def scaled(self, x: str, factor: float) -> str:
        return self.times(x, self._constant(np.array([factor], np.float32)))

    def channels(self, x: str, start: int, stop: int) -> str:
        bounds = (self._constant(np.array([each], np.int64)) for each in (start, stop, 1))
        return self._node("Slice", x, *bounds)

    def row(self, *parts: str) -> str:
        return self._node("Concat", *(self._node("Flatten", part) for part in parts), axis=1)

    def _node(self, kind: str, *inputs: str, **attributes: int | list[int]) -> str:
        name = f"value {len(self._parts)}"
        self._parts.append(onnx_writer.node(kind, inputs, name, attributes))
        return name

    relu = partialmethod(_node, "Relu")
    tanh = partialmethod(_node, "Tanh")
    softplus = partialmethod(_node, "Softplus")
    add = partialmethod(_node, "Add")
    times = partialmethod(_node, "Mul")
    mean = partialmethod(_node, "GlobalAveragePool")

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant {len(self._parts)}"
        self._parts.append(onnx_writer.constant(name, array))
        return name

"""Quantizes the network's 3x3 layers to int8.

The graph only says where numbers are rounded, and onnxruntime then finds the steps between that it
can do in whole numbers. The heads stay as they are: they are little work, and the lead is a sum
over all cells, in which rounding would add up.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground.games.inputs import InputSpec
from plyground.models.network.architecture import Shape
from plyground.models.network.graph import Graph

MAX_WEIGHT = 63
"""The largest weight. AVX2 adds two products in 16 bits, which larger ones would overflow."""
MAX_VALUE = 255
HEADROOM = 255 / 212
"""The room for values beyond the calibration's. A plane's 1 stays a whole number of steps."""
MIN_STEP, MAX_STEP = 1e-6, 1e6
"""The range of a quantization step, whatever a file's weights may give."""
MAX_RANGE = MAX_STEP * MAX_VALUE


class CalibrationGraph(Graph):
    """A graph that lists the inputs of the trunk's operations: the values to be quantized."""

    def __init__(self, spec: InputSpec, shape: Shape, weights: bytes) -> None:
        self.trunk_inputs: list[str] = []
        self._trunk_values = {"planes"}
        super().__init__(spec, shape, weights)

    def layer(self, name: str, x: str) -> str:
        if self._weights[name][0].shape[-1] == 1:
            return super().layer(name, self._as_input(x) if x in self._trunk_values else x)
        return self._as_output(self._trunk_layer(name, x))

    def relu(self, x: str) -> str:
        return self._as_output(super().relu(x)) if x in self._trunk_values else super().relu(x)

    def add(self, x: str, y: str) -> str:
        if x not in self._trunk_values:
            return super().add(x, y)
        return self._as_output(super().add(self._as_input(x), self._as_input(y)))

    def mean(self, x: str) -> str:
        return super().mean(self._as_input(x) if x in self._trunk_values else x)

    def _trunk_layer(self, name: str, x: str) -> str:
        return super().layer(name, self._as_input(x))

    def _as_input(self, x: str) -> str:
        if x not in self.trunk_inputs:
            self.trunk_inputs.append(x)
        return x

    def _as_output(self, x: str) -> str:
        self._trunk_values.add(x)
        return x


class Statistics(NamedTuple):
    """What calibration found for one value."""

    low: float
    high: float
    means: NDArray[Any]
    """The mean of each channel."""


class Quantized(NamedTuple):
    """A value stored as bytes: the size of one step, and the graph's names for it."""

    step: float
    names: tuple[str, str, str]
    """The names of its bytes, its step, and the byte that stands for zero."""
    means: NDArray[Any]


class QuantizedGraph(CalibrationGraph):
    """The quantized graph. `statistics` describes each value in `trunk_inputs`, in order."""

    def __init__(
        self, spec: InputSpec, shape: Shape, weights: bytes, statistics: list[Statistics]
    ) -> None:
        self._statistics = iter(statistics)
        self._quantized: dict[str, Quantized] = {}
        super().__init__(spec, shape, weights)

    def _trunk_layer(self, name: str, x: str) -> str:
        kernel, biases = self._weights[name]
        entered = self._as_input(x)
        steps = np.maximum(abs(kernel).max((1, 2, 3)) / MAX_WEIGHT, MIN_STEP)
        sum_steps = steps * self._quantized[x].step
        whole_kernel = np.rint(kernel / steps[:, None, None, None]).astype(np.int8)
        # Bias correction: the biases make up for what the rounding changes on average.
        errors = kernel - whole_kernel * steps[:, None, None, None]
        biases = biases + errors.sum((2, 3)) @ self._quantized[x].means
        whole_biases = np.rint(biases / sum_steps).clip(-(1 << 30), 1 << 30).astype(np.int32)
        constants = self._scaled(whole_kernel, steps), self._scaled(whole_biases, sum_steps)
        return self._node("Conv", entered, *constants, pads=[1] * 4)

    def _as_input(self, x: str) -> str:
        if x not in self._quantized:
            low, high, means = (
                np.nan_to_num(each).clip(-MAX_RANGE, MAX_RANGE) for each in next(self._statistics)
            )
            low, high = min(low, 0), max(high, 0)
            step = float(np.clip(HEADROOM * (high - low) / MAX_VALUE, MIN_STEP, MAX_STEP))
            zero = np.array(min(round(-HEADROOM * low / step), MAX_VALUE), np.uint8)
            scale = self._constant(np.array(step, np.float32)), self._constant(zero)
            names = self._node("QuantizeLinear", x, *scale), *scale
            self._quantized[x] = Quantized(step, names, means)
        return self._node("DequantizeLinear", *self._quantized[x].names)

    def _scaled(self, whole: NDArray[Any], steps: NDArray[Any]) -> str:
        parts = whole, steps.astype(np.float32), np.zeros(len(steps), whole.dtype)
        return self._node("DequantizeLinear", *map(self._constant, parts), axis=0)

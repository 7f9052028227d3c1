"""The network with its 3x3 layers in bytes (int8).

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
"""AVX2 adds two products in 16 bits, which larger weights would overflow."""
MAX_VALUE = 255
HEADROOM = 255 / 212
"""For values beyond those of the samples. A plane's 1 stays a whole number of steps."""
FINEST, COARSEST = 1e-6, 1e6
"""Steps, whatever a file's weights may give."""
BEYOND = COARSEST * MAX_VALUE


class CalibrationGraph(Graph):
    """Lists the values that the trunk's steps take in, which are those to be rounded."""

    def __init__(self, spec: InputSpec, shape: Shape, weights: bytes) -> None:
        self.entering: list[str] = []
        self._made = {"planes"}
        super().__init__(spec, shape, weights)

    def layer(self, name: str, x: str) -> str:
        if self._weights[name][0].shape[-1] == 1:
            return super().layer(name, self._take(x) if x in self._made else x)
        return self._note(self._wide_layer(name, x))

    def relu(self, x: str) -> str:
        return self._note(super().relu(x)) if x in self._made else super().relu(x)

    def add(self, x: str, y: str) -> str:
        if x not in self._made:
            return super().add(x, y)
        return self._note(super().add(self._take(x), self._take(y)))

    def mean(self, x: str) -> str:
        return super().mean(self._take(x) if x in self._made else x)

    def _wide_layer(self, name: str, x: str) -> str:
        return super().layer(name, self._take(x))

    def _take(self, x: str) -> str:
        if x not in self.entering:
            self.entering.append(x)
        return x

    def _note(self, x: str) -> str:
        self._made.add(x)
        return x


class Quantized(NamedTuple):
    """A value that has been rounded."""

    step: float
    names: tuple[str, str, str]
    """Of its bytes, its step, and the byte that stands for zero."""


class QuantizedGraph(CalibrationGraph):
    """`ranges` has the least and the greatest of each value that enters the trunk, in order."""

    def __init__(
        self, spec: InputSpec, shape: Shape, weights: bytes, ranges: list[tuple[float, float]]
    ) -> None:
        self._ranges = iter(np.nan_to_num(ranges).clip(-BEYOND, BEYOND))
        self._quantized: dict[str, Quantized] = {}
        super().__init__(spec, shape, weights)

    def _wide_layer(self, name: str, x: str) -> str:
        kernel, biases = self._weights[name]
        entered = self._take(x)
        steps = np.maximum(abs(kernel).max((1, 2, 3)) / MAX_WEIGHT, FINEST)
        sum_steps = steps * self._quantized[x].step
        whole_kernel = np.rint(kernel / steps[:, None, None, None]).astype(np.int8)
        whole_biases = np.rint(biases / sum_steps).clip(-(1 << 30), 1 << 30).astype(np.int32)
        constants = self._scaled(whole_kernel, steps), self._scaled(whole_biases, sum_steps)
        return self._node("Conv", entered, *constants, pads=[1] * 4)

    def _take(self, x: str) -> str:
        if x not in self._quantized:
            low, high = next(self._ranges)
            low, high = min(low, 0), max(high, 0)
            step = float(np.clip(HEADROOM * (high - low) / MAX_VALUE, FINEST, COARSEST))
            zero = np.array(min(round(-HEADROOM * low / step), MAX_VALUE), np.uint8)
            scale = self._constant(np.array(step, np.float32)), self._constant(zero)
            self._quantized[x] = Quantized(step, (self._node("QuantizeLinear", x, *scale), *scale))
        return self._node("DequantizeLinear", *self._quantized[x].names)

    def _scaled(self, whole: NDArray[Any], steps: NDArray[Any]) -> str:
        parts = whole, steps.astype(np.float32), np.zeros(len(steps), whole.dtype)
        return self._node("DequantizeLinear", *map(self._constant, parts), axis=0)

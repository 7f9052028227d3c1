"""Backpropagation through the network with NumPy alone, for where there is no PyTorch.

Each operation works out its result, and notes on a tape how a gradient goes back through it. Arrays
are of (position, row, column, channel), so that a layer is one product of matrices.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from plyground.games.inputs import InputSpec
from plyground.learning.alphazero.loss import Losses, loss_of
from plyground.learning.alphazero.replay import Batch, Floats
from plyground.learning.alphazero.weights import Weights
from plyground.models.network.architecture import Shape, forward

CACHED_NUMBERS = 80_000


@dataclass(eq=False)
class Value:
    data: Any
    gradient: Any = None
    is_input: bool = False

    def receive(self, gradient: Floats) -> None:
        """Adds to its gradient, summed over the board if it was broadcast over that."""
        if gradient.size > self.data.size:
            gradient = gradient.sum((1, 2), keepdims=True)
        self.gradient = gradient if self.gradient is None else self.gradient + gradient


def gradients(
    spec: InputSpec, shape: Shape, weights: Weights, batch: Batch
) -> tuple[Losses, Weights]:
    tape = Tape(weights)
    inputs = (Value(each, is_input=True) for each in (batch.planes, batch.scalars))
    rows = forward(tape, spec, shape, *inputs)
    losses, rows.gradient = loss_of(rows.data, batch)
    for value, back in reversed(tape.steps):
        back(value.gradient)
    return losses, tape.gradients


class Tape:
    """The network's `Operations`."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.gradients: Weights = {}
        self.steps: list[tuple[Value, Callable[[Floats], object]]] = []

    def layer(self, name: str, x: Value) -> Value:
        kernel, biases = self._weights[name]
        outputs, inputs = len(kernel), x.data.shape[-1]
        is_wide, flat = kernel.shape[1] > inputs, x.data.reshape(-1, inputs)
        sums = np.empty((len(flat), outputs), flat.dtype)
        for cells, rows in _neighbourhoods(x.data) if is_wide else [(slice(None), flat)]:
            np.matmul(rows, kernel.T, out=sums[cells])
        sums += biases

        def back(gradient: Floats) -> None:
            by_sum = gradient.reshape(-1, outputs)
            if is_wide:
                by_kernel, by_x = _back_through_convolution(gradient, kernel, flat)
            else:
                by_kernel, by_x = by_sum.T @ flat, by_sum @ kernel
            self.gradients[name] = [by_kernel, np.ones(len(by_sum), by_sum.dtype) @ by_sum]
            x.receive(by_x.reshape(x.data.shape))

        return self._step(sums.reshape(*x.data.shape[:-1], outputs), back)

    def relu(self, x: Value) -> Value:
        return self._step(np.maximum(x.data, 0), lambda g: x.receive(g * (x.data > 0)))

    def tanh(self, x: Value) -> Value:
        y = np.tanh(x.data)
        return self._step(y, lambda g: x.receive(g * (1 - y * y)))

    def softplus(self, x: Value) -> Value:
        y = np.logaddexp(0, x.data)
        return self._step(y, lambda g: x.receive(g * np.exp(x.data - y)))

    def add(self, x: Value, y: Value) -> Value:
        def back(gradient: Floats) -> None:
            x.receive(gradient)
            y.receive(gradient)

        return self._step(x.data + y.data, back)

    def times(self, x: Value, y: Value) -> Value:
        def back(gradient: Floats) -> None:
            x.receive(gradient * y.data)
            y.receive(gradient * x.data)

        return self._step(x.data * y.data, back)

    def scaled(self, x: Value, factor: float) -> Value:
        return self._step(x.data * factor, lambda g: x.receive(g * factor))

    def mean(self, x: Value) -> Value:
        _, rows, cols, _ = shape = x.data.shape
        y = x.data.mean((1, 2), keepdims=True)
        return self._step(y, lambda g: x.receive(np.broadcast_to(g / (rows * cols), shape)))

    def channels(self, x: Value, start: int, stop: int) -> Value:
        if x.is_input:
            return Value(x.data[..., start:stop], is_input=True)

        def back(gradient: Floats) -> None:
            whole = np.zeros_like(x.data)
            whole[..., start:stop] = gradient
            x.receive(whole)

        return self._step(x.data[..., start:stop], back)

    def row(self, *parts: Value) -> Value:
        flat = [part.data.reshape(len(part.data), -1) for part in parts]

        def back(gradient: Floats) -> None:
            ends = np.cumsum([each.shape[1] for each in flat])
            for part, own in zip(parts, np.split(gradient, ends[:-1], 1), strict=True):
                part.receive(own.reshape(part.data.shape))

        return self._step(np.hstack(flat), back)

    def _step(self, data: Any, back: Callable[[Floats], object]) -> Value:
        self.steps.append((value := Value(data), back))
        return value


def _back_through_convolution(gradient: Floats, kernel: Floats, x: Floats) -> tuple[Floats, Floats]:
    """The gradients of the kernel and the input. Both come from those of each cell's neighbours."""
    outputs, inputs = len(kernel), x.shape[1]
    turned = kernel.reshape(outputs, 9, inputs)[:, ::-1].transpose(1, 0, 2).reshape(-1, inputs)
    by_turned, by_x = np.zeros_like(turned), np.empty_like(x)
    for cells, rows in _neighbourhoods(gradient):
        np.matmul(rows, turned, out=by_x[cells])
        by_turned += rows.T @ x[cells]
    by_kernel = by_turned.reshape(9, outputs, inputs)[::-1].transpose(1, 0, 2)
    return by_kernel.reshape(outputs, -1), by_x


def _neighbourhoods(x: Floats) -> Iterator[tuple[slice, Floats]]:
    """Yields some cells of the batch, and a row for each with the three by three cells around it.

    Each part overwrites the one before, and is small enough to stay in the processor's cache.
    """
    count, rows, cols, channels = x.shape
    step = max(CACHED_NUMBERS // (9 * x[0].size), 1)
    padded = np.zeros((step, rows + 2, cols + 2, channels), x.dtype)
    by_position, by_row, by_col, by_channel = padded.strides
    strides = by_position, by_row, by_col, by_row, by_channel
    windows = as_strided(padded, (step, rows, cols, 3, 3 * channels), strides)
    copies = np.empty(windows.shape, x.dtype)
    for first in range(0, count, step):
        length = min(step, count - first)
        padded[:length, 1:-1, 1:-1] = x[first : first + length]
        copies[:length] = windows[:length]
        cells = slice(first * rows * cols, (first + length) * rows * cols)
        yield cells, copies[:length].reshape(-1, 9 * channels)

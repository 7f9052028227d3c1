"""A network's weights while it learns: one vector of floats, and each layer's view of it."""

from typing import TypeAlias

import numpy as np

from plyground.games.inputs import InputSpec
from plyground.learning.alphazero.replay import Floats
from plyground.models.network.architecture import Shape, layers
from plyground.models.network.graph import unpacked

Weights: TypeAlias = dict[str, list[Floats]]
"""Each layer's kernel, as a matrix with the channels last, and its biases."""


def by_layer(vector: Floats, spec: InputSpec, shape: Shape) -> Weights:
    found = {}
    for name, layer in layers(spec, shape).items():
        kernel, biases, vector = np.split(vector, [layer.size - layer.outputs, layer.size])
        found[name] = [kernel.reshape(layer.outputs, -1), biases]
    return found


def from_stored(stored: bytes, spec: InputSpec, shape: Shape) -> Floats:
    parts = unpacked(spec, shape, stored).values()
    return np.concatenate([part for k, b in parts for part in (k.transpose(0, 2, 3, 1).ravel(), b)])


def to_stored(vector: Floats, spec: InputSpec, shape: Shape) -> bytes:
    parts, weights = [], by_layer(vector, spec, shape)
    for name, (outputs, inputs, side) in layers(spec, shape).items():
        kernel, biases = weights[name]
        parts += [kernel.reshape(outputs, side, side, inputs).transpose(0, 3, 1, 2), biases]
    return b"".join(part.astype("<f2").tobytes() for part in parts)

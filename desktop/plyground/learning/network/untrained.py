"""The random weights with which a network starts."""

import numpy as np

from plyground.games.inputs import InputSpec
from plyground.models.network.architecture import Shape, layers

INITIAL_CERTAINTY = -2.0
"""The last bias starts low, so that an untrained network's wild leads leave it unsure who wins."""
INITIAL_SCALES = {"second": 0.3, "pooling": 0.1, "policy": 0.1, "ownership": 0.05, "value": 0.05}
"""These layers start small, so that each block at first changes little, and no head is sure."""


def untrained_weights(spec: InputSpec, shape: Shape, seed: int) -> bytes:
    rng, parts = np.random.default_rng(seed), []
    for name, layer in layers(spec, shape).items():
        spread = (2 / (layer.inputs * layer.side**2)) ** 0.5
        parts.append(rng.normal(0, spread * INITIAL_SCALES.get(name.split()[0], 1), layer.kernel))
        parts.append(np.zeros(layer.outputs))
    parts[-1][-1] = INITIAL_CERTAINTY
    return b"".join(part.astype("<f2").tobytes() for part in parts)
